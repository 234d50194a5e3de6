package io.github.witnesskit.source.c.lex;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Decodes C's string literals. */
public final class StringLiterals {
  private static final Pattern ESCAPE =
      Pattern.compile(
          "\\\\(?:([0-7]{1,3})|x0*(\\p{XDigit}{1,8})|(u\\p{XDigit}{4}|U\\p{XDigit}{8})|(.))");

  private StringLiterals() {}

  /** The text that a string token stands for. Octal and hexadecimal escapes are bytes of UTF-8. */
  public static String value(String token) {
    int start = token.indexOf('"') + 1;
    boolean closed = token.length() > start && token.endsWith("\"");
    int end = closed ? token.length() - 1 : token.length();
    String body = token.substring(start, end);
    if (body.indexOf('\\') < 0) {
      return body;
    }
    String bytes =
        ESCAPE.matcher(asBytes(body)).replaceAll(found -> Matcher.quoteReplacement(bytes(found)));
    return new String(bytes.getBytes(ISO_8859_1), UTF_8);
  }

  private static String bytes(MatchResult escape) {
    String octal = escape.group(1);
    if (octal != null) {
      return Character.toString(Integer.parseInt(octal, 8) & 0xff);
    }
    String hexadecimal = escape.group(2);
    if (hexadecimal != null) {
      return Character.toString(Integer.parseUnsignedInt(hexadecimal, 16) & 0xff);
    }
    String universal = escape.group(3);
    if (universal != null) {
      int point = Integer.parseUnsignedInt(universal.substring(1), 16);
      return asBytes(Character.toString(Character.isValidCodePoint(point) ? point : 0xfffd));
    }
    return switch (escape.group(4)) {
      case "a" -> "\7";
      case "b" -> "\b";
      case "e" -> "\33";
      case "f" -> "\f";
      case "n" -> "\n";
      case "r" -> "\r";
      case "t" -> "\t";
      case "v" -> "\13";
      default -> escape.group(4);
    };
  }

  /** One char for each byte of the text's UTF-8. */
  private static String asBytes(String text) {
    return new String(text.getBytes(UTF_8), ISO_8859_1);
  }
}
