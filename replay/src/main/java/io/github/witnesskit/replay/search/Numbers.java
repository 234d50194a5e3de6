package io.github.witnesskit.replay.search;

import io.github.witnesskit.Value;
import java.math.BigInteger;
import java.util.Optional;

/** Arithmetic on the values of any numeric type. */
final class Numbers {
  private Numbers() {}

  /** Exact for near numbers, which a difference of two doubles is not. */
  static double difference(long left, long right) {
    boolean mayOverflow = (left < 0) != (right < 0);
    return mayOverflow ? (double) left - (double) right : (double) (left - right);
  }

  static double difference(Value left, Value right) {
    if (left.type().isFloating() || right.type().isFloating()) {
      return left.doubleValue() - right.doubleValue();
    }
    return difference(left.bits(), right.bits());
  }

  /** Rounded, and wrapped around at the type's limits. A boolean is flipped by an odd step. */
  static Value plus(Value value, double step) {
    if (value.type().isFloating()) {
      return real(value.type(), value.doubleValue() + step);
    }
    return whole(value.type(), value.bits() + Math.round(step));
  }

  /** The next value of the type, in the direction 1 or -1. */
  static Value next(Value value, int direction) {
    double towards = direction * Double.POSITIVE_INFINITY;
    return switch (value.type()) {
      case FLOAT -> Value.of(Math.nextAfter((float) value.doubleValue(), towards));
      case DOUBLE -> Value.of(Math.nextAfter(value.doubleValue(), towards));
      default -> plus(value, direction);
    };
  }

  static Value cast(Value.Type type, Value number) {
    return number.type().isFloating()
        ? real(type, number.doubleValue())
        : whole(type, number.bits());
  }

  /** A String spells the number. */
  static Value whole(Value.Type type, long number) {
    return switch (type) {
      case FLOAT, DOUBLE -> real(type, (double) number);
      case STRING -> Value.of(Long.toString(number));
      case BOOLEAN -> Value.of((number & 1) != 0);
      default -> Value.ofBits(type, number);
    };
  }

  static Value real(Value.Type type, double number) {
    return switch (type) {
      case FLOAT -> Value.of((float) number);
      case DOUBLE -> Value.of(number);
      default -> whole(type, (long) number);
    };
  }

  /** An x with {@code factor * x == product} in so many bits, as overflowing arithmetic has it. */
  static Optional<Long> quotient(long product, long factor, int width) {
    int twos = Long.numberOfTrailingZeros(factor);
    if (twos >= width || Long.numberOfTrailingZeros(product) < twos) {
      return Optional.empty();
    }
    BigInteger modulus = BigInteger.ONE.shiftLeft(width - twos);
    long inverse = BigInteger.valueOf(factor >> twos).modInverse(modulus).longValue();
    // Of all solutions, this gives the one that is nearest to 0.
    int unused = Long.SIZE - (width - twos);
    return Optional.of(((product >> twos) * inverse) << unused >> unused);
  }
}
