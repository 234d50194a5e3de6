package io.github.witnesskit.replay.search;

import io.github.witnesskit.Value;
import io.github.witnesskit.replay.run.Input;
import java.util.EnumMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.stream.LongStream;
import java.util.stream.Stream;

/** The values that are worth trying for an open call, the likeliest first. */
public final class Guesses {
  private static final int MOST_CONSTANTS = 300;
  private static final int MOST_COMBINED = 24;
  private static final List<Long> SMALL =
      List.of(0L, 1L, -1L, 2L, 3L, 4L, 5L, -2L, 6L, 7L, 8L, 9L, 10L, 100L);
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

  private final List<Value> near;
  private final List<Value> constants;
  private final Map<Value.Type, List<Input>> byType = new EnumMap<>(Value.Type.class);

  /**
   * Takes the literals of the segment that is to be passed, and those of the witness and program.
   */
  public Guesses(List<Value> near, List<Value> others) {
    this.near = near.stream().filter(Guesses::isInput).limit(MOST_CONSTANTS).toList();
    constants =
        Stream.concat(near.stream(), others.stream())
            .filter(Guesses::isInput)
            .distinct()
            .limit(MOST_CONSTANTS)
            .toList();
  }

  /** No nondet call returns null. */
  private static boolean isInput(Value constant) {
    return constant.text().isPresent();
  }

  List<Input> of(Value.Type type) {
    return byType.computeIfAbsent(type, this::listed);
  }

  /** A listed value, or a random one of any size. */
  Input any(Value.Type type, Random random) {
    List<Input> listed = of(type);
    if (type == Value.Type.BOOLEAN || random.nextInt(4) > 0) {
      // Squaring favours the start of the list.
      double draw = random.nextDouble();
      return listed.get(
          (int) (draw * draw * (type == Value.Type.BOOLEAN ? 4 : listed.size())) % listed.size());
    }
    long number = random.nextLong() >> random.nextInt(64);
    return switch (type) {
      case FLOAT, DOUBLE -> Input.of(Value.of(number * random.nextDouble()));
      case STRING ->
          Input.of(
              Value.of(
                  listed.get(random.nextInt(listed.size())).text()
                      + (char) ('0' + random.nextInt(75))));
      default -> cut(type, number);
    };
  }

  /** Some constants that follow each other in the text, as in {@code a == 3 && b == 8}. */
  List<Input> row(int most, Random random) {
    int first = random.nextInt(constants.size() + 1);
    return constants.stream().skip(first).limit(most).map(Input::of).toList();
  }

  static Input cut(Value.Type type, long number) {
    return Input.of(
        type == Value.Type.STRING || type.isFloating()
            ? Value.of(number)
            : Value.ofBits(type, number));
  }

  private List<Input> listed(Value.Type type) {
    Set<Input> listed = new LinkedHashSet<>();
    if (type == Value.Type.STRING) {
      listed.add(Input.ZERO);
      constants.stream()
          .filter(value -> value.text().isPresent())
          .map(Input::of)
          .forEach(listed::add);
      integers(constants)
          .filter(length -> length > 0 && length < 1000)
          .forEach(length -> listed.add(Input.of(Value.of("a".repeat((int) length)))));
      Stream.concat(Stream.of("a", "A", "0", " ", "ab"), combinedTexts())
          .map(Value::of)
          .map(Input::of)
          .forEach(listed::add);
    }
    if (type.isFloating()) {
      Stream.concat(
              constants.stream()
                  .filter(value -> value.type().isFloating())
                  .map(Value::doubleValue)
                  .flatMap(
                      real ->
                          Stream.of(
                              real,
                              -real,
                              Math.nextUp(real),
                              Math.nextDown(real),
                              real + 1,
                              real - 1)),
              REALS.stream())
          .forEach(real -> listed.add(Input.of(Value.of(real))));
    }
    if (type != Value.Type.STRING) {
      numbers().forEach(number -> listed.add(cut(type, number)));
    }
    return List.copyOf(listed);
  }

  /** The strings and printable characters in the other letter case, padded, and joined in pairs. */
  private Stream<String> combinedTexts() {
    List<String> texts =
        constants.stream()
            .filter(
                value ->
                    value.type() == Value.Type.STRING
                        || (value.bits() > ' ' && value.bits() <= '~'))
            .map(
                value ->
                    value.type() == Value.Type.STRING
                        ? value.text().orElse("")
                        : Character.toString((int) value.bits()))
            .distinct()
            .limit(MOST_COMBINED)
            .toList();
    return Stream.concat(
        texts.stream()
            .flatMap(
                text ->
                    Stream.of(
                        text.toUpperCase(Locale.ROOT),
                        text.toLowerCase(Locale.ROOT),
                        text + "a".repeat(10),
                        "a" + text)),
        texts.stream().flatMap(first -> texts.stream().map(second -> first + second)));
  }

  private LongStream numbers() {
    long[] few = integers(constants).limit(MOST_COMBINED).toArray();
    return Stream.of(
            integers(near),
            integers(near).flatMap(Guesses::neighbours),
            SMALL.stream().mapToLong(Long::longValue),
            integers(constants),
            integers(constants).flatMap(Guesses::neighbours),
            LongStream.of(7, 8, 15, 16, 31, 32, 63)
                .flatMap(bit -> LongStream.of((1L << bit) - 1, 1L << bit, -(1L << bit))),
            LongStream.of(few)
                .flatMap(
                    a ->
                        LongStream.of(few)
                            .flatMap(b -> LongStream.of(a + b, a - b, b == 0 ? 0 : a / b))))
        .flatMapToLong(part -> part);
  }

  private static LongStream neighbours(long number) {
    return LongStream.of(number + 1, number - 1, -number);
  }

  private static LongStream integers(List<Value> values) {
    return values.stream()
        .filter(value -> value.type() != Value.Type.STRING)
        .mapToLong(value -> Input.of(value).bits())
        .distinct();
  }
}
