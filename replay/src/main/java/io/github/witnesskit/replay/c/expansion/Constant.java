package io.github.witnesskit.replay.c.expansion;

import java.math.BigInteger;
import org.jspecify.annotations.Nullable;

/**
 * An integer constant that is certain not to overflow. Its value is followed only within the range
 * of {@code int} or {@code unsigned}, where the data model does not matter. Each operation gives
 * null if it cannot show that its result is such a constant.
 *
 * @param value null if it is not followed
 * @param isUnsigned whether its type is certain to hold each value of {@code unsigned}
 */
record Constant(@Nullable Long value, boolean isUnsigned) {
  static final Constant UNKNOWN = new Constant(null, false);
  private static final long MOST_UNSIGNED = 0xFFFFFFFFL;

  /** For {@code 0x1Fu}, the digits are {@code 0x1f} and the suffix is {@code u}. */
  static Constant of(String digits, String suffix) {
    BigInteger value;
    if (digits.startsWith("0x")) {
      value = new BigInteger(digits.substring(2), 16);
    } else {
      value = new BigInteger(digits, digits.matches("0[0-7]+") ? 8 : 10);
    }
    if (value.bitLength() >= Integer.SIZE) {
      return UNKNOWN;
    }
    return new Constant(value.longValue(), suffix.contains("u"));
  }

  static Constant of(int value) {
    return new Constant((long) value, false);
  }

  /** As the constant of an enum, which is an {@code int} even in <code>{A = 1u}</code>. */
  Constant asInt() {
    return value != null && value == value.intValue() ? of(value.intValue()) : UNKNOWN;
  }

  @Nullable Constant apply(String operator, Constant right) {
    return switch (operator) {
      case "+", "-", "*", "/", "%", "<<", ">>" -> compute(operator, right);
      case "," -> null;
      default -> UNKNOWN; // Such as | and <, which cannot overflow.
    };
  }

  private @Nullable Constant compute(String operator, Constant right) {
    if (value == null || right.value == null) {
      return null;
    }
    long a = value;
    long b = right.value;
    boolean isShift = operator.equals("<<") || operator.equals(">>");
    boolean givesUnsigned = isUnsigned || (right.isUnsigned && !isShift);
    boolean hasNegative = a < 0 || b < 0;
    if (hasNegative && (givesUnsigned || isShift)) {
      return null;
    }
    boolean isDefined =
        switch (operator) {
          case "/", "%" -> b > 0;
          case "<<", ">>" -> b < Integer.SIZE;
          default -> true;
        };
    if (!isDefined) {
      return null;
    }
    long result =
        switch (operator) {
          case "+" -> a + b;
          case "-" -> a - b;
          case "*" -> a * b;
          case "/" -> a / b;
          case "%" -> a % b;
          case "<<" -> a << b;
          default -> a >> b;
        };
    if (givesUnsigned) {
      return 0 <= result && result <= MOST_UNSIGNED ? new Constant(result, true) : null;
    }
    return result == (int) result ? of((int) result) : null;
  }
}
