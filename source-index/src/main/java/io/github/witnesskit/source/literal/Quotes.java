package io.github.witnesskit.source.literal;

import io.github.witnesskit.text.Printable;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Puts a text in quotes and takes it out again, with the escapes of Java. */
final class Quotes {
  /** The characters that have a short escape, in the order of {@link #ESCAPE_LETTERS}. */
  private static final String ESCAPED = "\b\t\n\f\r\\\"'";

  private static final String ESCAPE_LETTERS = "btnfr\\\"'";

  private Quotes() {}

  /**
   * A literal in ASCII. Java resolves Unicode escapes before it reads a literal, so line ends,
   * quotes and the backslash must take their short escapes.
   */
  static String quote(String text, char quote) {
    StringBuilder out = new StringBuilder(text.length() + 2).append(quote);
    for (int i = 0; i < text.length(); i++) {
      char c = text.charAt(i);
      boolean isSyntax = c == quote || c == '\\';
      if (Printable.isPlain(c) && !isSyntax) {
        out.append(c);
      } else if (ESCAPED.indexOf(c) >= 0) {
        out.append('\\').append(ESCAPE_LETTERS.charAt(ESCAPED.indexOf(c)));
      } else {
        out.append(Printable.unicodeEscape(c));
      }
    }
    return out.append(quote).toString();
  }

  /** The text between the quotes; empty unless all of the input is one well-formed literal. */
  static Optional<String> unquote(String literal) {
    char quote = literal.charAt(0);
    StringBuilder text = new StringBuilder();
    Matcher escape = Forms.ESCAPE.matcher(literal);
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

  /** The one character of a literal such as {@code '\n'}. */
  static Optional<Character> character(String literal) {
    return unquote(literal).filter(text -> text.length() == 1).map(text -> text.charAt(0));
  }

  private static char unescape(Matcher escape) {
    if (escape.group("hex") != null) {
      return (char) Integer.parseInt(escape.group("hex"), 16);
    }
    if (escape.group("octal") != null) {
      return (char) Integer.parseInt(escape.group("octal"), 8);
    }
    String letter = escape.group("letter");
    return letter.equals("s") ? ' ' : ESCAPED.charAt(ESCAPE_LETTERS.indexOf(letter));
  }

  /** Loaded only when a literal is read. */
  private static final class Forms {
    static final Pattern ESCAPE =
        Pattern.compile(
            "\\\\(?:u++(?<hex>[0-9a-fA-F]{4})|(?<octal>[0-3][0-7]{2}|[0-7]{1,2})"
                + "|(?<letter>[btnfrs\\\\\"']))");
  }
}
