package io.github.witnesskit.replay.search;

import io.github.witnesskit.Value;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.stream.LongStream;
import java.util.stream.Stream;

/**
 * Values for an open call where no comparison points to one: the witness's constants, small numbers
 * and the types' limits, and then operands that the program has compared.
 */
final class Guesses {
  private static final int MOST_CONSTANTS = 100;
  private static final int MOST_OPERANDS = 512;
  private static final List<Long> SMALL =
      List.of(0L, 1L, -1L, 2L, 3L, 4L, 5L, -2L, 6L, 7L, 8L, 9L, 10L, 100L);
  private static final List<Integer> WIDTHS = List.of(31, 63, 7, 8, 15, 16, 32);
  private static final List<Double> REALS =
      List.of(
          0.5,
          -0.5,
          -0.0,
          0.1,
          Double.NaN,
          Double.POSITIVE_INFINITY,
          Double.NEGATIVE_INFINITY,
          (double) Float.MAX_VALUE,
          Double.MAX_VALUE,
          (double) Float.MIN_VALUE,
          Double.MIN_VALUE);

  private final Random random;
  private final List<Value> constants;
  private final Map<Value.Type, List<Value>> byType = new EnumMap<>(Value.Type.class);
  private final List<Value> operands = new ArrayList<>();
  private final Set<Value> knownOperands = new HashSet<>();

  /** Takes the witness's constants, the likeliest first. */
  Guesses(Random random, Stream<Value> constants) {
    this.random = random;
    // No nondet call returns null.
    this.constants =
        constants
            .filter(constant -> constant.text().isPresent())
            .distinct()
            .limit(MOST_CONSTANTS)
            .toList();
  }

  void learn(Value operand) {
    if (operands.size() < MOST_OPERANDS && knownOperands.add(operand)) {
      operands.add(operand);
    }
  }

  /** The values to start from, the likeliest first. */
  List<Value> listed(Value.Type type) {
    return byType.computeIfAbsent(type, this::list);
  }

  private List<Value> list(Value.Type type) {
    Set<Value> listed = new LinkedHashSet<>();
    for (Value constant : constants) {
      if (constant.type() != Value.Type.STRING) {
        Value number = Numbers.cast(type, constant);
        listed.add(number);
        if (type != Value.Type.STRING) {
          listed.add(Numbers.next(number, 1));
          listed.add(Numbers.next(number, -1));
        }
      } else if (type == Value.Type.STRING) {
        listed.add(constant);
      }
    }
    if (type == Value.Type.STRING) {
      Stream.of("", "a", "A", " ", "abcdefghijklmnopqrstuvwxyz")
          .map(Value::of)
          .forEach(listed::add);
    }
    SMALL.forEach(number -> listed.add(Numbers.whole(type, number)));
    if (type.isFloating()) {
      REALS.forEach(number -> listed.add(Numbers.real(type, number)));
    }
    for (int width : WIDTHS) {
      long power = 1L << width;
      LongStream.of(power - 1, -power, power)
          .forEach(number -> listed.add(Numbers.whole(type, number)));
    }
    return List.copyOf(listed);
  }

  /** A small number, a listed one, an operand or a random one. */
  Value any(Value.Type type) {
    if (type == Value.Type.BOOLEAN) {
      return Value.of(random.nextBoolean());
    }
    return switch (random.nextInt(8)) {
      case 0, 1 -> small(type);
      case 2, 3 -> oneOf(listed(type));
      case 4, 5, 6 -> operands.isEmpty() ? small(type) : operand(type);
      default -> ofAnySize(type);
    };
  }

  Value small(Value.Type type) {
    return Numbers.whole(type, random.nextInt(2 << random.nextInt(4)));
  }

  private Value operand(Value.Type type) {
    Value operand = oneOf(operands);
    if (type == Value.Type.STRING) {
      return Value.of(String.valueOf(character()));
    }
    Value number = Numbers.cast(type, operand);
    return random.nextInt(4) > 0 ? number : Numbers.next(number, random.nextBoolean() ? 1 : -1);
  }

  private Value ofAnySize(Value.Type type) {
    long number = random.nextLong() >> random.nextInt(Long.SIZE);
    if (!type.isFloating()) {
      return Numbers.whole(type, number);
    }
    // Clang reports no comparison of floats, so short decimals such as 2.75 must come by chance.
    return switch (random.nextInt(4)) {
      case 0 -> Numbers.real(type, number * random.nextDouble());
      case 1 -> Numbers.real(type, Math.scalb(random.nextGaussian(), random.nextInt(80) - 40));
      default ->
          Numbers.real(
              type,
              (random.nextInt(2 << random.nextInt(12)) - 2)
                  / Math.pow(10, random.nextInt(3))
                  * (random.nextInt(4) == 0 ? -1 : 1));
    };
  }

  /** A printable character, often one that the program has compared. */
  char character() {
    long operand = operands.isEmpty() ? 0 : oneOf(operands).bits();
    boolean isPrintable = operand >= ' ' && operand <= '~';
    return (char) (isPrintable ? operand : ' ' + random.nextInt('~' - ' ' + 1));
  }

  private Value oneOf(List<Value> values) {
    return values.get(random.nextInt(values.size()));
  }
}
