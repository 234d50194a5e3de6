package io.github.witnesskit.source.literal;

import java.util.Locale;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Reads and prints Java's literals, and the constants that stand in where it has none. */
public final class JavaLiterals {
  private JavaLiterals() {}

  /** The value of one literal with its sign, in the literal's own type. Empty if it is none. */
  public static Optional<Literal> parse(String text) {
    Literal constant = constantNamed(text);
    if (constant != null) {
      return Optional.of(constant);
    }
    if (text.startsWith("\"")) {
      return Quotes.unquote(text).map(Literal::ofString);
    }
    if (text.startsWith("'")) {
      return Quotes.character(text).map(c -> Literal.ofBits(ValueType.CHAR, c));
    }
    String word = withoutSeparators(text.toLowerCase(Locale.ROOT));
    Optional<Numeral> integer = Numeral.of(word);
    return integer.isPresent() ? typed(integer.get()) : Numeral.floating(word);
  }

  /** The value as source code in ASCII: {@code 7L}, {@code '\n'}, {@code Double.NaN}. */
  public static String print(Literal value) {
    String text = value.text().orElse(null);
    if (text == null) {
      return "null";
    }
    return switch (value.type()) {
      case BOOLEAN, BYTE, SHORT, INT -> text;
      case CHAR -> Quotes.quote(String.valueOf((char) value.bits()), '\'');
      case LONG -> text + "L";
      case FLOAT -> floating(text, "Float", "f");
      case DOUBLE -> floating(text, "Double", "");
      case STRING -> Quotes.quote(text, '"');
      // Java has no such types, but messages print any value this way.
      case UNSIGNED_INT -> text + "U";
      case UNSIGNED_LONG -> text + "ULL";
    };
  }

  private static String floating(String text, String box, String suffix) {
    return switch (text) {
      case "NaN" -> box + ".NaN";
      case "Infinity" -> box + ".POSITIVE_INFINITY";
      case "-Infinity" -> box + ".NEGATIVE_INFINITY";
      default -> text + suffix;
    };
  }

  private static @Nullable Literal constantNamed(String name) {
    return switch (name) {
      case "true" -> Literal.ofBits(ValueType.BOOLEAN, 1);
      case "false" -> Literal.ofBits(ValueType.BOOLEAN, 0);
      case "null" -> Literal.ofString(null);
      case "Float.POSITIVE_INFINITY" -> Literal.ofFloat(Float.POSITIVE_INFINITY);
      case "Float.NEGATIVE_INFINITY" -> Literal.ofFloat(Float.NEGATIVE_INFINITY);
      case "Double.POSITIVE_INFINITY" -> Literal.ofDouble(Double.POSITIVE_INFINITY);
      case "Double.NEGATIVE_INFINITY" -> Literal.ofDouble(Double.NEGATIVE_INFINITY);
      case "Integer.MIN_VALUE" -> Literal.ofBits(ValueType.INT, Integer.MIN_VALUE);
      case "Integer.MAX_VALUE" -> Literal.ofBits(ValueType.INT, Integer.MAX_VALUE);
      case "Long.MIN_VALUE" -> Literal.ofBits(ValueType.LONG, Long.MIN_VALUE);
      case "Long.MAX_VALUE" -> Literal.ofBits(ValueType.LONG, Long.MAX_VALUE);
      default -> null;
    };
  }

  /** An underscore may stand between two digits, as in {@code 1_000} and {@code 0xf_f}. */
  private static String withoutSeparators(String word) {
    if (!word.contains("_")) {
      return word;
    }
    String digit = word.contains("x") ? "[\\da-f]" : "\\d";
    return word.replaceAll("(?<=" + digit + ")_++(?=" + digit + ")", "");
  }

  /** A number that is too large for an int is read as a long, also without its {@code L}. */
  private static Optional<Literal> typed(Numeral numeral) {
    if (numeral.hasSuffixU() || numeral.suffix().length() > 1) {
      return Optional.empty();
    }
    ValueType spelled = numeral.hasSuffixL() ? ValueType.LONG : ValueType.INT;
    if (numeral.isDecimal()) {
      return numeral.inFirstOf(spelled, ValueType.LONG);
    }
    // The other radixes spell bits: 0xffffffff is -1.
    int width = numeral.hasSuffixL() ? Long.SIZE : Integer.SIZE;
    if (numeral.bitLength() <= width) {
      return Optional.of(Literal.ofBits(spelled, numeral.value().longValue()));
    }
    return numeral.isNegative() ? Optional.empty() : numeral.inFirstOf(ValueType.LONG);
  }
}
