package io.github.witnesskit.viewer.steps;

import static java.util.stream.Collectors.joining;

import io.github.witnesskit.Task.Language;
import io.github.witnesskit.Value;
import java.util.HexFormat;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Spells values and expressions for a reader. A witness has them in ASCII. */
final class ShownText {
  /** An escaped backslash, the Unicode escapes of a surrogate pair, or a single one. */
  private static final Pattern ESCAPE =
      Pattern.compile(
          "\\\\\\\\|\\\\u([dD][89abAB]\\p{XDigit}{2})\\\\u([dD][c-fC-F]\\p{XDigit}{2})"
              + "|\\\\u(\\p{XDigit}{4})");

  /** Letters, digits, punctuation and symbols. Spaces and lone accents would be hard to tell. */
  private static final Pattern VISIBLE = Pattern.compile("[\\pL\\pN\\pP\\pS&&\\P{ASCII}]");

  private ShownText() {}

  static String of(Value value, Language language) {
    if (language == Language.JAVA || value.type() == Value.Type.STRING) {
      return unescaped(value.literal());
    }
    return value.text().orElseThrow();
  }

  static String expression(String text) {
    return unescaped(oneLine(text));
  }

  static String oneLine(String text) {
    return text.lines().map(String::strip).collect(joining(" "));
  }

  /** Replaces the escape of each visible character by that character. */
  private static String unescaped(String text) {
    if (!text.contains("\\u")) {
      return text;
    }
    return ESCAPE.matcher(text).replaceAll(escape -> Matcher.quoteReplacement(shown(escape)));
  }

  private static String shown(MatchResult escape) {
    StringBuilder character = new StringBuilder();
    for (int group = 1; group <= escape.groupCount(); group++) {
      if (escape.group(group) != null) {
        character.append((char) HexFormat.fromHexDigits(escape.group(group)));
      }
    }
    return VISIBLE.matcher(character).matches() ? character.toString() : escape.group();
  }
}
