package io.github.witnesskit.replay.run;

import io.github.witnesskit.Value;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * A value for a nondet call of any type.
 *
 * @param bits for an integer, cut to its width as by a cast; for a boolean, 0 is false
 * @param real for a floating type, rounded as by a cast
 * @param text for a String
 * @param character for Java's char. That of the String "7" is '7', and that of the number 7 is not
 */
public record Input(long bits, double real, @Nullable String text, char character) {
  /** 0, false or "". */
  public static final Input ZERO = new Input(0, 0, "");

  private Input(long bits, double real, @Nullable String text) {
    this(bits, real, text, (char) bits);
  }

  /** A String also stands for the number that it spells, or else for its one character. */
  public static Input of(Value value) {
    String text = value.text().orElse(null);
    return switch (value.type()) {
      case FLOAT, DOUBLE -> new Input((long) value.doubleValue(), value.doubleValue(), text);
      case CHAR ->
          new Input(value.bits(), value.doubleValue(), Character.toString((int) value.bits()));
      case STRING -> ofText(text);
      default -> new Input(value.bits(), value.doubleValue(), text);
    };
  }

  public static Input of(long number) {
    return new Input(number, (double) number, Long.toString(number));
  }

  private static Input ofText(@Nullable String text) {
    if (text == null) {
      return new Input(0, 0, null);
    }
    double real = Value.parse(Value.Type.DOUBLE, text).map(Value::doubleValue).orElse(0.0);
    Optional<Long> spelled =
        Value.parse(Value.Type.LONG, text)
            .or(() -> Value.parse(Value.Type.BOOLEAN, text))
            .map(Value::bits);
    if (text.length() == 1) {
      char character = text.charAt(0);
      return new Input(spelled.orElse((long) character), real, text, character);
    }
    return new Input(spelled.orElse(0L), real, text);
  }
}
