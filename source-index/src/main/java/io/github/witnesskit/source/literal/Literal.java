package io.github.witnesskit.source.literal;

import java.math.BigDecimal;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * The value of a literal, with its type. It has a plain text, such as {@code 7}, that is the same
 * for both languages. {@link JavaLiterals} and {@link CLiterals} read and print it as source code,
 * such as {@code 7L} and {@code 7LL}.
 *
 * @param bits the number of an integer or char, 1 or 0, or the raw bits of a float; 0 for a String
 * @param string only for a String, and null for the null String
 */
public record Literal(ValueType type, long bits, @Nullable String string) {
  /** Bits above the type's width are ignored. */
  public static Literal ofBits(ValueType type, long bits) {
    return new Literal(type, type.truncate(bits), null);
  }

  public static Literal ofFloat(float number) {
    return ofBits(ValueType.FLOAT, Float.floatToRawIntBits(number));
  }

  public static Literal ofDouble(double number) {
    return ofBits(ValueType.DOUBLE, Double.doubleToRawLongBits(number));
  }

  public static Literal ofString(@Nullable String string) {
    return new Literal(ValueType.STRING, 0, string);
  }

  /**
   * Parses what {@link #text} gives; also {@code 1} and {@code 0} as booleans, and {@code nan} and
   * {@code inf}. Empty if the text is no value of the type.
   */
  public static Optional<Literal> parse(ValueType type, String text) {
    if (type == ValueType.STRING) {
      return Optional.of(ofString(text));
    }
    String word = text.strip().toLowerCase(Locale.ROOT);
    return switch (type) {
      case BOOLEAN -> parseBoolean(word);
      case FLOAT, DOUBLE -> parseFloating(type, word);
      default -> parseInteger(type, word);
    };
  }

  /** A decimal number, also for a char; true or false; or the String. Empty for a null String. */
  public Optional<String> text() {
    return Optional.ofNullable(
        switch (type) {
          case BOOLEAN -> Boolean.toString(bits != 0);
          case FLOAT -> Float.toString(Float.intBitsToFloat((int) bits));
          case DOUBLE -> Double.toString(doubleValue());
          case UNSIGNED_LONG -> Long.toUnsignedString(bits);
          case STRING -> string;
          default -> Long.toString(bits);
        });
  }

  /** A float or double exactly, or the double nearest to an integer. */
  public double doubleValue() {
    return switch (type) {
      case FLOAT -> Float.intBitsToFloat((int) bits);
      case DOUBLE -> Double.longBitsToDouble(bits);
      case UNSIGNED_LONG -> Double.parseDouble(Long.toUnsignedString(bits));
      default -> (double) bits;
    };
  }

  /** The same value in another type, if that type holds it exactly. */
  public Optional<Literal> as(ValueType other) {
    if (other == type) {
      return Optional.of(this);
    }
    if (!type.isNumber() || !other.isNumber()) {
      return Optional.empty();
    }
    if (other.isFloating()) {
      return asFloating(other);
    }
    if (!Double.isFinite(doubleValue())) {
      return Optional.empty();
    }
    return parseInteger(other, decimal().toPlainString());
  }

  private Optional<Literal> asFloating(ValueType other) {
    double number = doubleValue();
    Literal nearest = other == ValueType.FLOAT ? ofFloat((float) number) : ofDouble(number);
    boolean isExact;
    if (type.isFloating()) {
      isExact = Double.compare(nearest.doubleValue(), number) == 0;
    } else {
      isExact = nearest.decimal().compareTo(decimal()) == 0;
    }
    return isExact ? Optional.of(nearest) : Optional.empty();
  }

  private BigDecimal decimal() {
    return type.isFloating() ? new BigDecimal(doubleValue()) : new BigDecimal(text().orElseThrow());
  }

  private static Optional<Literal> parseBoolean(String word) {
    return switch (word) {
      case "true", "1" -> Optional.of(ofBits(ValueType.BOOLEAN, 1));
      case "false", "0" -> Optional.of(ofBits(ValueType.BOOLEAN, 0));
      default -> Optional.empty();
    };
  }

  private static Optional<Literal> parseInteger(ValueType type, String word) {
    try {
      long number =
          type == ValueType.UNSIGNED_LONG ? Long.parseUnsignedLong(word) : Long.parseLong(word);
      return type.truncate(number) == number ? Optional.of(ofBits(type, number)) : Optional.empty();
    } catch (NumberFormatException e) {
      return Optional.empty();
    }
  }

  private static Optional<Literal> parseFloating(ValueType type, String word) {
    return switch (word) {
      case "nan", "-nan" -> ofDouble(Double.NaN).as(type);
      case "inf", "+inf", "infinity", "+infinity" -> ofDouble(Double.POSITIVE_INFINITY).as(type);
      case "-inf", "-infinity" -> ofDouble(Double.NEGATIVE_INFINITY).as(type);
      default -> parseFinite(type, word);
    };
  }

  /** As for a literal in Java, a number that rounds to infinity or to zero does not fit. */
  private static Optional<Literal> parseFinite(ValueType type, String word) {
    if (!Forms.DECIMAL.matcher(word).matches()) {
      return Optional.empty();
    }
    double number = type == ValueType.FLOAT ? Float.parseFloat(word) : Double.parseDouble(word);
    boolean roundsToZero = number == 0 && !Forms.ZERO.matcher(word).matches();
    if (roundsToZero || Double.isInfinite(number)) {
      return Optional.empty();
    }
    return ofDouble(number).as(type);
  }

  /** Loaded only for a witness that has a float. */
  private static final class Forms {
    static final Pattern DECIMAL =
        Pattern.compile("[-+]?+(?:\\d++\\.?+\\d*+|\\.\\d++)(?:e[-+]?+\\d++)?+");
    static final Pattern ZERO = Pattern.compile("[-+0.]++(?:e.*+)?+");
  }
}
