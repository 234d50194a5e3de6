package io.github.witnesskit.replay.c.expansion;

import java.math.BigInteger;
import org.jspecify.annotations.Nullable;

/**
 * An integer constant that is certain not to overflow. Its value is followed only within the range
 * of {@code int}, where the data model does not matter. Each operation gives null if it cannot show
 * that its result is such a constant.
 *
 * @param value null if it is not followed
 */
record Constant(@Nullable Integer value, boolean mayBeUnsigned) {
  static final Constant UNKNOWN = new Constant(null, true);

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
    return new Constant(value.intValue(), suffix.contains("u"));
  }

  static Constant of(int value) {
    return new Constant(value, false);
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
    boolean isUnsigned = mayBeUnsigned || right.mayBeUnsigned;
    boolean hasNegative = a < 0 || b < 0;
    boolean isDefined =
        switch (operator) {
          case "/", "%" -> b > 0;
          case "<<", ">>" -> !hasNegative && b < Integer.SIZE;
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
    if (result != (int) result) {
      return null;
    }
    boolean mayWrap = isUnsigned && (hasNegative || result < 0);
    return mayWrap ? UNKNOWN : new Constant((int) result, isUnsigned);
  }
}
