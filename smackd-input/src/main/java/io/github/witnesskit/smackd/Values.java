package io.github.witnesskit.smackd;

import io.github.witnesskit.Task.DataModel;
import io.github.witnesskit.Value;
import io.github.witnesskit.source.CNondetType;
import io.github.witnesskit.task.TypedValues;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Reads the spellings of SMACK's values, in the C type of the function that returned them. */
final class Values {
  private static final int LONGEST = 200;

  /** A decimal of this many characters always fits a long. */
  private static final int ALWAYS_A_LONG = 18;

  /** {@code -3}, {@code 253bv8} or {@code 253UL}. */
  private static final Pattern INTEGER = Pattern.compile("(-?\\d++)(?:bv(\\d{1,3})|UL)?");

  private static final Pattern DECIMAL = Pattern.compile("-?\\d++(?:\\.\\d*+)?(?:[eE][-+]?\\d++)?");

  /** The likes of {@code 0+oo24e8}, {@code -zero} and {@code 0NaN53e11}. */
  private static final Pattern SPECIAL =
      Pattern.compile("(?i)0?([-+]?)(oo|inf|zero|nan)(?:\\d++e\\d++)?");

  /** Boogie's literal: a hexadecimal significand, times 16 to the exponent, and two widths. */
  private static final Pattern HEXADECIMAL =
      Pattern.compile("(-?)0x(\\p{XDigit}++)\\.(\\p{XDigit}+)e(-?\\d{1,5})f\\d++e\\d++");

  private Values() {}

  /** Empty if the text is no number of this kind, or no {@link Value} can hold it. */
  static Optional<Value> read(String text, CNondetType type, DataModel model) {
    if (text.length() > LONGEST || type == CNondetType.POINTER) {
      return Optional.empty();
    }
    return type.isFloating() ? floating(text, type) : integer(text, type, model);
  }

  /**
   * Whether an integer that was read has the type's width or, without a width, is in its signed or
   * its unsigned range. If not, SMACK had another data model, or left out the type's range.
   */
  static boolean suits(String text, Value read, CNondetType type, DataModel model) {
    boolean cannotWrap = type.isFloating() || type == CNondetType.BOOL;
    if (cannotWrap || text.equals(read.text().orElse(""))) {
      return true;
    }
    int width = TypedValues.width(type, model);
    Matcher spelled = INTEGER.matcher(text);
    if (!spelled.matches() || spelled.group(2) != null) {
      return text.endsWith("bv" + width);
    }
    BigInteger number = new BigInteger(spelled.group(1));
    if (number.signum() < 0) {
      return number.bitLength() < width;
    }
    return number.bitLength() <= width;
  }

  private static Optional<Value> integer(String text, CNondetType type, DataModel model) {
    boolean fitsLong = type != CNondetType.BOOL && TypedValues.width(type, model) <= Long.SIZE;
    if (fitsLong && isShortDecimal(text)) {
      int unused = Long.SIZE - TypedValues.width(type, model);
      long high = Long.parseLong(text) << unused;
      return Optional.of(
          Value.ofBits(
              TypedValues.valueType(type, model),
              type.isSigned() ? high >> unused : high >>> unused));
    }
    Matcher spelled = INTEGER.matcher(text);
    if (!spelled.matches()) {
      return Optional.empty();
    }
    BigInteger number = new BigInteger(spelled.group(1));
    if (type == CNondetType.BOOL) {
      return Optional.of(Value.of(number.signum() == 0 ? 0 : 1));
    }
    int width = TypedValues.width(type, model);
    if (spelled.group(2) != null) {
      width = Math.max(Math.min(width, Integer.parseInt(spelled.group(2))), 1);
    }
    BigInteger modulus = BigInteger.ONE.shiftLeft(width);
    number = number.and(modulus.subtract(BigInteger.ONE));
    if (type.isSigned() && number.testBit(width - 1)) {
      number = number.subtract(modulus);
    }
    if (number.bitLength() < Long.SIZE) {
      return Optional.of(Value.ofBits(TypedValues.valueType(type, model), number.longValue()));
    }
    if (number.signum() > 0 && number.bitLength() == Long.SIZE) {
      return Optional.of(Value.ofBits(Value.Type.UNSIGNED_LONG, number.longValue()));
    }
    return Optional.empty();
  }

  /** Most values are such, and need neither a pattern nor a BigInteger. */
  private static boolean isShortDecimal(String text) {
    int start = text.startsWith("-") ? 1 : 0;
    for (int at = start; at < text.length(); at++) {
      if (text.charAt(at) < '0' || text.charAt(at) > '9') {
        return false;
      }
    }
    return text.length() > start && text.length() <= ALWAYS_A_LONG;
  }

  private static Optional<Value> floating(String text, CNondetType type) {
    Matcher hexadecimal = HEXADECIMAL.matcher(text);
    Matcher special = SPECIAL.matcher(text);
    double number;
    if (hexadecimal.matches()) {
      String digits = hexadecimal.group(2) + hexadecimal.group(3);
      int exponent = 4 * (Integer.parseInt(hexadecimal.group(4)) - hexadecimal.group(3).length());
      number = Double.parseDouble(hexadecimal.group(1) + "0x" + digits + "p" + exponent);
      if (!isExactly(Math.abs(number), new BigInteger(digits, 16), exponent)) {
        return Optional.empty();
      }
    } else if (special.matches()) {
      double size =
          switch (Character.toLowerCase(special.group(2).charAt(0))) {
            case 'z' -> 0;
            case 'n' -> Double.NaN;
            default -> Double.POSITIVE_INFINITY;
          };
      boolean negative = special.group(1).equals("-") && !Double.isNaN(size);
      number = negative ? -size : size;
    } else if (DECIMAL.matcher(text).matches()) {
      number = Double.parseDouble(text);
    } else {
      return Optional.empty();
    }
    return Optional.of(type == CNondetType.FLOAT ? Value.of((float) number) : Value.of(number));
  }

  /** A long double can have more digits than a double, or a larger exponent. */
  private static boolean isExactly(double number, BigInteger significand, int exponent) {
    if (number == 0 || Double.isInfinite(number)) {
      return significand.signum() == 0;
    }
    BigDecimal power = new BigDecimal(BigInteger.ONE.shiftLeft(Math.abs(exponent)));
    BigDecimal digits = new BigDecimal(significand);
    if (exponent < 0) {
      return new BigDecimal(number).multiply(power).compareTo(digits) == 0;
    }
    return new BigDecimal(number).compareTo(digits.multiply(power)) == 0;
  }
}
