package io.github.witnesskit.replay.monitor;

import static java.util.stream.Collectors.joining;

import io.github.witnesskit.Diagnostic.Place;
import io.github.witnesskit.Location;
import io.github.witnesskit.Value;
import io.github.witnesskit.replay.run.Trace;
import io.github.witnesskit.source.Position;
import io.github.witnesskit.source.SourceLine;
import io.github.witnesskit.text.Printable;
import java.util.List;
import java.util.Map;

/** Puts the parts of a run into words. */
final class Words {
  private static final int MOST_VALUES = 20;

  private Words() {}

  static Place place(SourceLine line) {
    return new Place(
        line.file().name(), line.number(), line.character().map(Position::column).orElse(0));
  }

  static String of(SourceLine line) {
    return place(line).toString();
  }

  static String of(Trace.Failure failure) {
    String what =
        failure.throwable().isEmpty() ? failure.description() : failure.throwable().get(0);
    return what + " at " + failure.at().map(Words::of).orElse("an unknown place");
  }

  static String of(Trace.InputCall input) {
    return input.line().map(line -> "the call at " + of(line)).orElse("a call outside the task");
  }

  /** What the nondet calls of a run returned. */
  static String inputs(List<Trace.InputCall> inputs) {
    if (inputs.isEmpty()) {
      return "with no input";
    }
    return inputs.stream()
        .limit(MOST_VALUES)
        .map(input -> input.value().map(Words::input).orElse("null"))
        .collect(joining(", ", "with the inputs ", inputs.size() > MOST_VALUES ? ", ..." : ""));
  }

  /** A String or a char is quoted, as it may be empty or a comma. */
  private static String input(Value value) {
    boolean isText = value.type() == Value.Type.STRING || value.type() == Value.Type.CHAR;
    return isText ? of(value) : value.text().orElseThrow();
  }

  /** Such as ": i = 2, packed = 4", or nothing. */
  static String variables(Map<String, Value> values) {
    if (values.isEmpty()) {
      return "";
    }
    return values.entrySet().stream()
        .map(each -> each.getKey() + " = " + of(each.getValue()))
        .collect(joining(", ", ": ", ""));
  }

  /** A String is quoted, and cut short if it is long. */
  private static String of(Value value) {
    if (value.type() == Value.Type.STRING) {
      return value.text().map(Printable::excerpt).orElse("null");
    }
    return value.literal();
  }

  static String otherColumn(String what, Location at, int column) {
    return what
        + " at "
        + at
        + " has no column, which means the leftmost place; it fits with column "
        + column;
  }

  static String count(long number, String noun) {
    return number + " " + noun + (number == 1 ? "" : "s");
  }
}
