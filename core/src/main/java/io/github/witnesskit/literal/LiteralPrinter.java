package io.github.witnesskit.literal;

import io.github.witnesskit.Task.Language;
import io.github.witnesskit.Value;
import io.github.witnesskit.io.Printable;

/** Prints values as source code, in ASCII and in the forms that validators understand. */
public final class LiteralPrinter {
  /** The characters that have a short escape, in the order of {@link #ESCAPE_LETTERS}. */
  static final String ESCAPED = "\b\t\n\f\r\\\"'";

  static final String ESCAPE_LETTERS = "btnfr\\\"'";

  private LiteralPrinter() {}

  /** An expression that holds just when the variable has the value. */
  public static String equality(String variable, Value value, Language language) {
    if (value.type() == Value.Type.STRING && value.text().isPresent()) {
      return variable + ".equals(" + of(value, language) + ")";
    }
    if (value.type().isFloating()) {
      double number = value.doubleValue();
      if (Double.isNaN(number)) {
        return variable + " != " + variable;
      }
      if (Double.isInfinite(number) && language == Language.C) {
        // C has no literal for infinity, and a witness cannot include math.h.
        return variable + (number > 0 ? " > " : " < -") + of(largest(value.type()), language);
      }
    }
    return variable + " == " + of(value, language);
  }

  /** The value as a literal or, where Java has none, as a constant. */
  public static String of(Value value, Language language) {
    boolean java = language == Language.JAVA;
    String text = value.text().orElse(null);
    if (text == null) {
      return "null";
    }
    return switch (value.type()) {
      case BOOLEAN -> java ? text : Long.toString(value.bits());
      case BYTE, SHORT, INT -> text;
      case CHAR -> java ? quoted(String.valueOf((char) value.bits()), '\'') : text;
      case LONG -> text + (java ? "L" : "LL");
      case UNSIGNED_INT -> text + "U";
      case UNSIGNED_LONG -> text + "ULL";
      case FLOAT -> floating(text, "Float", "f");
      case DOUBLE -> floating(text, "Double", "");
      case STRING -> quoted(text, '"');
    };
  }

  static Value largest(Value.Type type) {
    return type == Value.Type.FLOAT ? Value.of(Float.MAX_VALUE) : Value.of(Double.MAX_VALUE);
  }

  private static String floating(String text, String boxed, String suffix) {
    return switch (text) {
      case "NaN" -> boxed + ".NaN";
      case "Infinity" -> boxed + ".POSITIVE_INFINITY";
      case "-Infinity" -> boxed + ".NEGATIVE_INFINITY";
      default -> text + suffix;
    };
  }

  /**
   * Java resolves Unicode escapes before it reads a literal, so line ends, quotes and the backslash
   * must take their short escapes.
   */
  private static String quoted(String text, char quote) {
    StringBuilder out = new StringBuilder(text.length() + 2).append(quote);
    for (int i = 0; i < text.length(); i++) {
      char c = text.charAt(i);
      if (c >= ' ' && c <= '~' && c != quote && c != '\\') {
        out.append(c);
      } else if (ESCAPED.indexOf(c) >= 0) {
        out.append('\\').append(ESCAPE_LETTERS.charAt(ESCAPED.indexOf(c)));
      } else {
        out.append(Printable.unicodeEscape(c));
      }
    }
    return out.append(quote).toString();
  }
}
