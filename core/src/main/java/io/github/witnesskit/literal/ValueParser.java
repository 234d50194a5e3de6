package io.github.witnesskit.literal;

import io.github.witnesskit.Value;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Pattern;

/** Parses the plain text of a value whose type is known. */
public final class ValueParser {
  private static final Pattern DECIMAL =
      Pattern.compile("[-+]?+(?:\\d++\\.?+\\d*+|\\.\\d++)(?:e[-+]?+\\d++)?+");
  private static final Pattern ZERO = Pattern.compile("[-+0.]++(?:e.*+)?+");

  private ValueParser() {}

  /** See {@link Value#parse}. */
  public static Optional<Value> parse(Value.Type type, String text) {
    if (type == Value.Type.STRING) {
      return Optional.of(Value.of(text));
    }
    String word = text.strip().toLowerCase(Locale.ROOT);
    return switch (type) {
      case BOOLEAN -> bool(word);
      case FLOAT, DOUBLE -> floating(type, word);
      default -> integer(type, word);
    };
  }

  /** Parses the raw bits of a float or double: hexadecimal, or decimal with or without a sign. */
  public static Optional<Value> parseBits(Value.Type type, String text) {
    String word = text.strip().toLowerCase(Locale.ROOT);
    try {
      long bits =
          word.startsWith("0x")
              ? Long.parseUnsignedLong(word.substring(2), 16)
              : word.startsWith("-") ? Long.parseLong(word) : Long.parseUnsignedLong(word);
      boolean fitsFloat = word.startsWith("-") ? bits == (int) bits : bits >>> 32 == 0;
      return type == Value.Type.DOUBLE || (type == Value.Type.FLOAT && fitsFloat)
          ? Optional.of(Value.ofBits(type, bits))
          : Optional.empty();
    } catch (NumberFormatException e) {
      return Optional.empty();
    }
  }

  private static Optional<Value> bool(String word) {
    return switch (word) {
      case "true", "1" -> Optional.of(Value.of(true));
      case "false", "0" -> Optional.of(Value.of(false));
      default -> Optional.empty();
    };
  }

  private static Optional<Value> integer(Value.Type type, String word) {
    try {
      long number =
          type == Value.Type.UNSIGNED_LONG ? Long.parseUnsignedLong(word) : Long.parseLong(word);
      Value value = Value.ofBits(type, number);
      return value.bits() == number ? Optional.of(value) : Optional.empty();
    } catch (NumberFormatException e) {
      return Optional.empty();
    }
  }

  private static Optional<Value> floating(Value.Type type, String word) {
    return switch (word) {
      case "nan", "-nan" -> Value.of(Double.NaN).as(type);
      case "inf", "+inf", "infinity", "+infinity" -> Value.of(Double.POSITIVE_INFINITY).as(type);
      case "-inf", "-infinity" -> Value.of(Double.NEGATIVE_INFINITY).as(type);
      default -> DECIMAL.matcher(word).matches() ? finite(type, word) : Optional.empty();
    };
  }

  /** As for a literal in Java, a number that rounds to infinity or to zero does not fit. */
  private static Optional<Value> finite(Value.Type type, String word) {
    double number = type == Value.Type.FLOAT ? Float.parseFloat(word) : Double.parseDouble(word);
    return Double.isInfinite(number) || (number == 0 && !ZERO.matcher(word).matches())
        ? Optional.empty()
        : Value.of(number).as(type);
  }
}
