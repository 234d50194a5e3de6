package io.github.witnesskit.source.c.lex;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import java.math.BigInteger;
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
    String body = token.substring(start, token.length() - (closed ? 1 : 0));
    if (body.indexOf('\\') < 0) {
      return body;
    }
    String bytes =
        ESCAPE.matcher(asBytes(body)).replaceAll(found -> Matcher.quoteReplacement(bytes(found)));
    return new String(bytes.getBytes(ISO_8859_1), UTF_8);
  }

  private static String bytes(MatchResult escape) {
    if (escape.group(1) != null) {
      return Character.toString(Integer.parseInt(escape.group(1), 8) & 0xff);
    }
    if (escape.group(2) != null) {
      return Character.toString(new BigInteger(escape.group(2), 16).intValue() & 0xff);
    }
    if (escape.group(3) != null) {
      int point = Integer.parseUnsignedInt(escape.group(3).substring(1), 16);
      return asBytes(Character.toString(Character.isValidCodePoint(point) ? point : 0xfffd));
    }
    int known = "abefnrtv".indexOf(escape.group(4));
    return known < 0 ? escape.group(4) : "\7\b\33\f\n\r\t\13".substring(known, known + 1);
  }

  /** One char for each byte of the text's UTF-8. */
  private static String asBytes(String text) {
    return new String(text.getBytes(UTF_8), ISO_8859_1);
  }
}
