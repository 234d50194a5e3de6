package io.github.witnesskit.replay.testcomp;

import io.github.witnesskit.Value;
import io.github.witnesskit.source.literal.CLiterals;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The text of an {@code input}: a C literal, or what C's {@code printf} makes of a number. */
final class InputLiterals {
  /** A char beyond ASCII: {@code '\xff'} or {@code '\377'}. */
  private static final Pattern HIGH_CHAR =
      Pattern.compile("'\\\\(?:x([89a-fA-F]\\p{XDigit})|([23][0-7]{2}))'");

  private static final Pattern LONG_DOUBLE = Pattern.compile("(?:.*[.p].*|\\d++e.*)[\\d.]l");

  /** No number needs more, not even a double with all its digits. */
  private static final int MAX_CHARS = 2000;

  private InputLiterals() {}

  /** The value in the literal's own type. Empty if the text is no literal. */
  static Optional<Value> parse(String text) {
    if (text.length() > MAX_CHARS) {
      return Optional.empty();
    }
    if (text.startsWith("'")) {
      return character(text);
    }
    String word = text.toLowerCase(Locale.ROOT);
    if (word.equals("true") || word.equals("false")) {
      return Optional.of(Value.of(word.equals("true") ? 1 : 0));
    }
    if (word.startsWith("-")) {
      return unsigned(word.substring(1)).flatMap(InputLiterals::negated);
    }
    return unsigned(word.startsWith("+") ? word.substring(1) : word);
  }

  /** A number without a suffix. A float is widened, so that no reader rounds it twice. */
  static String print(Value value) {
    if (!value.type().isFloating()) {
      boolean isUnsigned = value.type() == Value.Type.UNSIGNED_LONG;
      return isUnsigned ? Long.toUnsignedString(value.bits()) : Long.toString(value.bits());
    }
    return Double.toString(value.doubleValue()).replace("Infinity", "inf").replace("NaN", "nan");
  }

  private static Optional<Value> character(String text) {
    Matcher high = HIGH_CHAR.matcher(text);
    if (!high.matches()) {
      return literal(text);
    }
    String hex = high.group(1);
    int code = hex == null ? Integer.parseInt(high.group(2), 8) : Integer.parseInt(hex, 16);
    // In the competition, char is signed.
    return Optional.of(Value.of((int) (byte) code));
  }

  private static Optional<Value> unsigned(String word) {
    if (word.startsWith("-") || word.startsWith("+")) {
      return Optional.empty();
    }
    // printf's "%.0f" gives more digits than any integer has.
    boolean isHuge = word.matches("[1-9]\\d{19,}+");
    if (word.equals("nan") || word.equals("inf") || word.equals("infinity")) {
      return Value.parse(Value.Type.DOUBLE, word);
    }
    if (isHuge) {
      return literal(word).or(() -> Value.parse(Value.Type.DOUBLE, word));
    }
    return literal(
        LONG_DOUBLE.matcher(word).matches() ? word.substring(0, word.length() - 1) : word);
  }

  private static Optional<Value> negated(Value value) {
    // Only a floating type has minus zero, which printf's "%g" spells "-0".
    if (value.type().isFloating() || value.bits() == 0) {
      return Optional.of(Value.of(-value.doubleValue()));
    }
    String text = "-" + print(value);
    return Value.parse(Value.Type.INT, text)
        .or(() -> Value.parse(Value.Type.LONG, text))
        .or(() -> Value.parse(Value.Type.DOUBLE, text));
  }

  private static Optional<Value> literal(String text) {
    return CLiterals.parse(text)
        .map(literal -> Value.ofBits(Value.Type.valueOf(literal.type().name()), literal.bits()));
  }
}
