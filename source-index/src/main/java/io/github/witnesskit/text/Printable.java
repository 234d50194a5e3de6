package io.github.witnesskit.text;

import java.util.HexFormat;

/** Makes text from an input safe to show in a message or on a terminal. */
public final class Printable {
  private static final int EXCERPT_LENGTH = 60;

  private Printable() {}

  /** Replaces what a terminal would obey or hide by escapes: controls, format marks, and so on. */
  public static String escape(String text) {
    if (isPlain(text)) {
      return text;
    }
    StringBuilder out = new StringBuilder(text.length());
    for (int i = 0; i < text.length(); ) {
      int c = text.codePointAt(i);
      switch (Character.getType(c)) {
        case Character.CONTROL,
            Character.FORMAT,
            Character.SURROGATE,
            Character.LINE_SEPARATOR,
            Character.PARAGRAPH_SEPARATOR -> {
          for (char unit : Character.toChars(c)) {
            out.append(unicodeEscape(unit));
          }
        }
        default -> out.appendCodePoint(c);
      }
      i += Character.charCount(c);
    }
    return out.toString();
  }

  /** The start of a text, in quotes. */
  public static String excerpt(String text) {
    return "\""
        + (text.length() <= EXCERPT_LENGTH ? text : text.substring(0, EXCERPT_LENGTH) + "...")
        + "\"";
  }

  /** A JSON string, in ASCII. */
  public static String json(String text) {
    return quoted(text, false);
  }

  /** A double-quoted YAML scalar, in ASCII. Unlike JSON, YAML does not join surrogate escapes. */
  public static String yaml(String text) {
    return quoted(text, true);
  }

  /** Whether a text is all visible ASCII and spaces. */
  public static boolean isPlain(String text) {
    for (int i = 0; i < text.length(); i++) {
      if (!isPlain(text.charAt(i))) {
        return false;
      }
    }
    return true;
  }

  /** Whether a character is visible ASCII or a space. */
  public static boolean isPlain(char c) {
    return c >= ' ' && c <= '~';
  }

  private static String quoted(String text, boolean longEscapes) {
    StringBuilder out = new StringBuilder(text.length() + 8).append('"');
    for (int i = 0; i < text.length(); i++) {
      char c = text.charAt(i);
      if (c == '"' || c == '\\') {
        out.append('\\').append(c);
      } else if (isPlain(c)) {
        out.append(c);
      } else if (longEscapes && text.codePointAt(i) != c) {
        out.append("\\U").append(HexFormat.of().toHexDigits(text.codePointAt(i++)));
      } else {
        out.append(unicodeEscape(c));
      }
    }
    return out.append('"').toString();
  }

  /** The escape that Java, JSON and YAML share: a backslash, a u and four hexadecimal digits. */
  public static String unicodeEscape(char unit) {
    return "\\u" + HexFormat.of().toHexDigits(unit);
  }
}
