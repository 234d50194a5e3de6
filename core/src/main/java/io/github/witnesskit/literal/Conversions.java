package io.github.witnesskit.literal;

import io.github.witnesskit.Value;
import java.math.BigDecimal;
import java.util.Optional;

/** Moves numbers between types without changing them. */
public final class Conversions {
  private Conversions() {}

  /** The value in another type; empty if that would change it, or if either is no number. */
  public static Optional<Value> exactly(Value value, Value.Type to) {
    if (!isNumber(value.type()) || !isNumber(to)) {
      return Optional.empty();
    }
    double number = value.doubleValue();
    if (to.isFloating()) {
      Value converted = to == Value.Type.FLOAT ? Value.of((float) number) : Value.of(number);
      boolean same =
          value.type().isFloating()
              ? Double.compare(converted.doubleValue(), number) == 0
              : decimal(converted).compareTo(decimal(value)) == 0;
      return same ? Optional.of(converted) : Optional.empty();
    }
    return Double.isFinite(number)
        ? ValueParser.parse(to, decimal(value).toPlainString())
        : Optional.empty();
  }

  private static boolean isNumber(Value.Type type) {
    return type != Value.Type.BOOLEAN && type != Value.Type.STRING;
  }

  private static BigDecimal decimal(Value value) {
    return value.type().isFloating()
        ? new BigDecimal(value.doubleValue())
        : new BigDecimal(value.text().orElseThrow());
  }
}
