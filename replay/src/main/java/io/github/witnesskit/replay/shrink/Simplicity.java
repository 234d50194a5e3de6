package io.github.witnesskit.replay.shrink;

import io.github.witnesskit.Value;
import java.util.Comparator;

/**
 * Which values are simpler than others: whole before broken, small before large, plus before minus.
 */
final class Simplicity {
  static final Comparator<Value> ORDER =
      Comparator.comparing((Value value) -> !isWhole(value))
          .thenComparing(Simplicity::magnitude, Long::compareUnsigned)
          .thenComparing(Simplicity::isNegative);

  /** A long holds each whole number below this. */
  private static final double LONGS = 0x1p62;

  private Simplicity() {}

  /** False for a null String, and for a float that no long holds. */
  static boolean isWhole(Value value) {
    double real = value.doubleValue();
    if (value.type().isFloating()) {
      return fitsLong(real) && real == Math.rint(real);
    }
    return value.text().isPresent();
  }

  static boolean fitsLong(double real) {
    return Math.abs(real) < LONGS;
  }

  /** Whether it makes sense to add to the bits of a value, or to take from them. */
  static boolean isCountable(Value value) {
    return value.type() != Value.Type.BOOLEAN && !value.type().isFloating();
  }

  static boolean isNegative(Value value) {
    return Math.copySign(1, value.doubleValue()) < 0;
  }

  /** Unsigned. For a String its length, and for a float that is not whole that of its text. */
  static long magnitude(Value value) {
    if (value.type() == Value.Type.STRING || !isWhole(value)) {
      return value.text().orElse("").length();
    }
    long number = value.type().isFloating() ? (long) value.doubleValue() : value.bits();
    return isNegative(value) ? -number : number;
  }

  /** A number in the type of another value. Each number is the empty String. */
  static Value like(Value value, long number) {
    return switch (value.type()) {
      case STRING -> Value.of("");
      case FLOAT -> Value.of((float) number);
      case DOUBLE -> Value.of((double) number);
      default -> Value.ofBits(value.type(), number);
    };
  }
}
