package io.github.witnesskit.resolve;

import static java.util.Comparator.comparing;

import io.github.witnesskit.Code;
import io.github.witnesskit.Diagnostic.Place;
import io.github.witnesskit.InputException;
import io.github.witnesskit.Value;
import io.github.witnesskit.io.Printable;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Optional;

/** What the text of a value without a type can mean. */
final class UntypedText {
  private UntypedText() {}

  /**
   * The text as each of these types that it fits. All are the same number, and the first has a
   * literal that says so for every one of them.
   *
   * @throws InputException if it fits none, or means different things
   */
  static List<Value> readings(String text, Collection<Value.Type> types, Place place)
      throws InputException {
    List<Value> readings =
        new ArrayList<>(types.stream().flatMap(type -> Value.parse(type, text).stream()).toList());
    if (readings.isEmpty()) {
      throw new InputException(
          Code.LOST_VALUE,
          place,
          "no call of Verifier on this line can return " + Printable.excerpt(text));
    }
    // SWAT prints a float widened, so a text that no float holds exactly is another type's.
    Optional<Value> wide = Value.parse(Value.Type.DOUBLE, text);
    if (readings.size() > 1) {
      readings.removeIf(
          value -> value.type() == Value.Type.FLOAT && !value.as(Value.Type.DOUBLE).equals(wide));
    }
    readings.sort(comparing(value -> value.type() == Value.Type.CHAR));
    Value first = readings.get(0);
    if (readings.stream().anyMatch(value -> !value.as(first.type()).equals(Optional.of(first)))) {
      throw new InputException(
          Code.LOST_VALUE,
          place,
          Printable.excerpt(text)
              + " has no type, and means different things to the calls on this line");
    }
    return readings;
  }
}
