package io.github.witnesskit.source.literal;

import java.math.BigInteger;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * The parts of an integer literal in lower case, such as {@code -0x1fl}, which both languages spell
 * alike. They differ in the type that they give it.
 *
 * @param digits without the sign and the prefix of the radix
 */
record Numeral(boolean isNegative, int radix, String digits, String suffix) {
  private static final Pattern INTEGER =
      Pattern.compile(
          "(-?)(?:(0|[1-9]\\d{0,31})|0x([0-9a-f]{1,32})|0([0-7]{1,32})|0b([01]{1,128}))"
              + "(u?l{0,2}|l{1,2}u)");

  private static final Pattern DECIMAL_FLOAT =
      Pattern.compile("(?=.*[.efd])(-?+[\\d.]++(?:e[-+]?+\\d++)?+)([fd]?+)");
  private static final Pattern HEX_FLOAT =
      Pattern.compile("(-?+0x(?:[0-9a-f]++\\.?+[0-9a-f]*+|\\.[0-9a-f]++)p[-+]?+\\d{1,5}+)([fd]?+)");

  /** Empty if the word is no integer literal. */
  static Optional<Numeral> of(String word) {
    Matcher parts = INTEGER.matcher(word);
    if (!parts.matches()) {
      return Optional.empty();
    }
    int[] radixes = {10, 16, 8, 2}; // Of the groups from 2 on.
    int form = 0;
    while (parts.start(2 + form) < 0) {
      form++;
    }
    return Optional.of(
        new Numeral(word.startsWith("-"), radixes[form], parts.group(2 + form), parts.group(6)));
  }

  /** The value of a floating literal such as {@code 1e3f} or {@code 0x1p-2}, if it has one. */
  static Optional<Literal> floating(String word) {
    Matcher parts = HEX_FLOAT.matcher(word);
    if (parts.matches()) {
      Literal value =
          parts.group(2).equals("f")
              ? Literal.ofFloat(Float.parseFloat(parts.group(1)))
              : Literal.ofDouble(Double.parseDouble(parts.group(1)));
      return Double.isFinite(value.doubleValue()) ? Optional.of(value) : Optional.empty();
    }
    if (!parts.usePattern(DECIMAL_FLOAT).matches()) {
      return Optional.empty();
    }
    ValueType type = parts.group(2).equals("f") ? ValueType.FLOAT : ValueType.DOUBLE;
    return Literal.parse(type, parts.group(1));
  }

  boolean isDecimal() {
    return radix == 10;
  }

  boolean hasSuffixU() {
    return suffix.contains("u");
  }

  boolean hasSuffixL() {
    return suffix.contains("l");
  }

  /** How many bits its digits take. */
  int bitLength() {
    return new BigInteger(digits, radix).bitLength();
  }

  BigInteger value() {
    BigInteger magnitude = new BigInteger(digits, radix);
    return isNegative ? magnitude.negate() : magnitude;
  }

  /** Its value in the first of some types that holds it. */
  Optional<Literal> inFirstOf(ValueType... types) {
    String decimal = isDecimal() && !isNegative ? digits : value().toString();
    for (ValueType type : types) {
      Optional<Literal> typed = Literal.parse(type, decimal);
      if (typed.isPresent()) {
        return typed;
      }
    }
    return Optional.empty();
  }
}
