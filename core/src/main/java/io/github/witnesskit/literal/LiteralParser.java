package io.github.witnesskit.literal;

import io.github.witnesskit.Task.Language;
import io.github.witnesskit.Value;
import java.math.BigInteger;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Parses one Java or C literal, with its sign, into a value of the literal's own type. */
public final class LiteralParser {
  private static final Pattern INTEGER =
      Pattern.compile(
          "(-?)(?:0x([0-9a-f]{1,32})|0([0-7]{1,32})|(0|[1-9]\\d{0,31})|0b([01]{1,128}))"
              + "(u?l{0,2}|l{1,2}u)");
  private static final Pattern DIGIT_SEPARATORS = Pattern.compile("(?<=\\d)_++(?=\\d)");
  private static final Pattern HEX_SEPARATORS = Pattern.compile("(?<=[\\da-f])_++(?=[\\da-f])");
  private static final Pattern C_ESCAPE =
      Pattern.compile("'\\\\(?:x0*([0-7]?\\p{XDigit})|([av?]))'");
  private static final Pattern DECIMAL_FLOAT =
      Pattern.compile("(?=.*[.efd])(-?+[\\d.]++(?:e[-+]?+\\d++)?+)([fd]?+)");
  private static final Pattern INTEGER_WITH_F = Pattern.compile("-?+\\d++f");
  private static final Pattern HEX_FLOAT =
      Pattern.compile("(-?+0x(?:[0-9a-f]++\\.?+[0-9a-f]*+|\\.[0-9a-f]++)p[-+]?+\\d{1,5}+)([fd]?+)");
  private static final Pattern ESCAPE =
      Pattern.compile("\\\\(?:u++([0-9a-fA-F]{4})|([0-3][0-7]{2}|[0-7]{1,2})|([btnfrs\\\\\"']))");
  private static final Map<String, Value> JAVA_CONSTANTS =
      Map.ofEntries(
          Map.entry("true", Value.of(true)),
          Map.entry("false", Value.of(false)),
          Map.entry("null", Value.of((String) null)),
          Map.entry("Float.POSITIVE_INFINITY", Value.of(Float.POSITIVE_INFINITY)),
          Map.entry("Float.NEGATIVE_INFINITY", Value.of(Float.NEGATIVE_INFINITY)),
          Map.entry("Double.POSITIVE_INFINITY", Value.of(Double.POSITIVE_INFINITY)),
          Map.entry("Double.NEGATIVE_INFINITY", Value.of(Double.NEGATIVE_INFINITY)),
          Map.entry("Integer.MIN_VALUE", Value.of(Integer.MIN_VALUE)),
          Map.entry("Integer.MAX_VALUE", Value.of(Integer.MAX_VALUE)),
          Map.entry("Long.MIN_VALUE", Value.of(Long.MIN_VALUE)),
          Map.entry("Long.MAX_VALUE", Value.of(Long.MAX_VALUE)));

  private LiteralParser() {}

  /** Empty if the text is no literal, or its value depends on the compiler. */
  public static Optional<Value> parse(String literal, Language language) {
    boolean java = language == Language.JAVA;
    if (java && JAVA_CONSTANTS.containsKey(literal)) {
      return Optional.of(JAVA_CONSTANTS.get(literal));
    }
    if (literal.startsWith("\"")) {
      return java ? unquote(literal).map(Value::of) : Optional.empty();
    }
    if (literal.startsWith("'")) {
      Matcher escape = C_ESCAPE.matcher(literal);
      if (!java && escape.matches()) {
        return Optional.of(
            Value.of(
                escape.group(1) != null
                    ? Integer.parseInt(escape.group(1), 16)
                    : (int) "\007\013?".charAt("av?".indexOf(escape.group(2)))));
      }
      // Above ASCII, the value of a C character constant depends on the compiler.
      return unquote(literal)
          .filter(text -> text.length() == 1 && (java || text.charAt(0) < 128))
          .map(text -> java ? Value.of(text.charAt(0)) : Value.of((int) text.charAt(0)));
    }
    String word = literal.toLowerCase(Locale.ROOT);
    if (java && word.contains("_")) {
      word = (word.contains("x") ? HEX_SEPARATORS : DIGIT_SEPARATORS).matcher(word).replaceAll("");
    }
    Matcher number = INTEGER.matcher(word);
    if (number.matches()) {
      return integer(number, java);
    }
    // C has no suffix d, and no suffix on a number that has neither a point nor an exponent.
    if (!java && (word.endsWith("d") || INTEGER_WITH_F.matcher(word).matches())) {
      return Optional.empty();
    }
    if (number.usePattern(HEX_FLOAT).matches()) {
      return Optional.of(
              number.group(2).equals("f")
                  ? Value.of(Float.parseFloat(number.group(1)))
                  : Value.of(Double.parseDouble(number.group(1))))
          .filter(value -> Double.isFinite(value.doubleValue()));
    }
    if (number.usePattern(DECIMAL_FLOAT).matches()) {
      return Value.parse(
          number.group(2).equals("f") ? Value.Type.FLOAT : Value.Type.DOUBLE, number.group(1));
    }
    return Optional.empty();
  }

  private static Optional<Value> integer(Matcher literal, boolean java) {
    String suffix = literal.group(6);
    boolean unsigned = suffix.contains("u");
    boolean wide = suffix.contains("l");
    if (java && (unsigned || suffix.length() > 1)) {
      return Optional.empty();
    }
    if (literal.start(4) >= 0) {
      String digits = literal.group(4);
      return narrowest(
          digits.equals("0") ? digits : literal.group(1) + digits, unsigned, wide, java);
    }
    BigInteger digits =
        literal.group(2) != null
            ? new BigInteger(literal.group(2), 16)
            : literal.group(3) != null
                ? new BigInteger(literal.group(3), 8)
                : new BigInteger(literal.group(5), 2);
    boolean negative = !literal.group(1).isEmpty();
    BigInteger number = negative ? digits.negate() : digits;
    if (java && digits.bitLength() <= (wide ? 64 : 32)) {
      return Optional.of(Value.ofBits(wide ? Value.Type.LONG : Value.Type.INT, number.longValue()));
    }
    // A negated unsigned literal wraps at a width that may depend on the data model.
    if (negative && digits.bitLength() >= 32) {
      return Optional.empty();
    }
    // In C, an octal or hexadecimal literal becomes unsigned before it becomes wider.
    if (!java && !wide && digits.bitLength() == 32) {
      return Optional.of(Value.ofBits(Value.Type.UNSIGNED_INT, digits.longValue()));
    }
    return narrowest(number.toString(), unsigned, wide, java);
  }

  /** A decimal number in the first type that its suffix allows and that holds it. */
  private static Optional<Value> narrowest(
      String number, boolean unsigned, boolean wide, boolean java) {
    Value.Type narrow = unsigned ? Value.Type.UNSIGNED_INT : Value.Type.INT;
    Value.Type broad = unsigned ? Value.Type.UNSIGNED_LONG : Value.Type.LONG;
    return Value.parse(wide ? broad : narrow, number)
        .or(() -> Value.parse(broad, number))
        .or(() -> java ? Optional.empty() : Value.parse(Value.Type.UNSIGNED_LONG, number));
  }

  /** The text between the quotes; empty unless all of the input is one well-formed literal. */
  private static Optional<String> unquote(String literal) {
    char quote = literal.charAt(0);
    StringBuilder text = new StringBuilder();
    Matcher escape = ESCAPE.matcher(literal);
    int at = 1;
    while (at < literal.length() && literal.charAt(at) != quote) {
      if (literal.charAt(at) != '\\') {
        text.append(literal.charAt(at++));
      } else if (escape.region(at, literal.length()).lookingAt()) {
        text.append(unescape(escape));
        at = escape.end();
      } else {
        return Optional.empty();
      }
    }
    return at == literal.length() - 1 ? Optional.of(text.toString()) : Optional.empty();
  }

  private static char unescape(Matcher escape) {
    if (escape.group(1) != null) {
      return (char) Integer.parseInt(escape.group(1), 16);
    }
    if (escape.group(2) != null) {
      return (char) Integer.parseInt(escape.group(2), 8);
    }
    int letter = LiteralPrinter.ESCAPE_LETTERS.indexOf(escape.group(3));
    return letter < 0 ? ' ' : LiteralPrinter.ESCAPED.charAt(letter);
  }
}
