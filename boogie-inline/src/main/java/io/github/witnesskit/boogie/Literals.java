package io.github.witnesskit.boogie;

import java.math.BigDecimal;
import java.math.MathContext;
import java.util.HexFormat;
import java.util.Optional;

/** Numbers as SMACK writes them in Boogie. */
final class Literals {
  /** {@code $fp} holds one digit before the point and six after it. */
  private static final MathContext FP_DIGITS = new MathContext(7);

  private static final int MILLION = 1_000_000;

  private Literals() {}

  /** With the type's top bit set, the literal is a subtraction from zero. */
  static String integer(long value, CType type, Encoding encoding) {
    int unused = Long.SIZE - type.bits;
    long signed = value << unused >> unused;
    String suffix = encoding.bitVectors() ? encoding.typeName(type) : "";
    if (signed >= 0) {
      return signed + suffix;
    }
    String magnitude = Long.toUnsignedString(-signed);
    return "$sub." + encoding.typeName(type) + "(0" + suffix + ", " + magnitude + suffix + ")";
  }

  /** Boogie's hexadecimal form, whose exponent is a power of 16. */
  static String ieee(double value, boolean single) {
    int precision = single ? 24 : 53;
    String sizes = single ? "24e8" : "53e11";
    if (!Double.isFinite(value)) {
      return (Double.isNaN(value) ? "0NaN" : value > 0 ? "0+oo" : "0-oo") + sizes;
    }
    int exponent =
        Math.max(Math.getExponent(value), single ? Float.MIN_EXPONENT : Double.MIN_EXPONENT);
    int power = Math.floorDiv(exponent, 4);
    int fractionBits = precision - 1 - Math.floorMod(exponent, 4);
    int fractionDigits = (fractionBits + 3) / 4;
    long significand = (long) Math.scalb(Math.abs(value), 4 * (fractionDigits - power));
    String digits = HexFormat.of().withUpperCase().toHexDigits(significand, 1 + fractionDigits);
    String prefix = Math.copySign(1, value) < 0 ? "-0x" : "0x";
    return prefix + digits.charAt(0) + "." + digits.substring(1) + "e" + power + "f" + sizes;
  }

  /**
   * {@code $fp(digit, millionths, exponent)}, if that decimal reads back as the same double. So no
   * two values share a literal.
   */
  static Optional<String> uninterpreted(double value) {
    if (!Double.isFinite(value)) {
      return Optional.empty();
    }
    BigDecimal decimal = new BigDecimal(value).round(FP_DIGITS);
    if (Double.compare(Double.parseDouble(decimal.toString()), value) != 0) {
      return Optional.empty();
    }
    int exponent = decimal.precision() - decimal.scale() - 1;
    int digits = decimal.scaleByPowerOfTen(6 - exponent).intValueExact();
    return Optional.of(
        "$fp(" + digits / MILLION + ", " + Math.abs(digits % MILLION) + ", " + exponent + ")");
  }
}
