package io.github.witnesskit.smackd;

import io.github.witnesskit.CallSite;
import io.github.witnesskit.Code;
import io.github.witnesskit.InputException;
import io.github.witnesskit.smackd.SmackTrace.FailsAt;
import io.github.witnesskit.text.Printable;
import jakarta.json.stream.JsonParser.Event;
import java.io.IOException;
import java.math.BigDecimal;
import java.util.Locale;
import java.util.Optional;
import java.util.OptionalInt;

/**
 * Reads the JSON of any dialect. A field that is null counts as missing.
 *
 * <pre>
 * {"verifier": "corral", "passed?": false, "threadCount": 1,
 *  "failsAt": {"file": "main.c", "line": 9, "column": 3, "description": "..."},
 *  "traces": [{"threadid": 1, "file": "main.c", "line": 7, "column": 11, "description": "x = 42"}]}
 * </pre>
 */
final class TraceReader {
  private static final int MISSING = StepTable.NO_THREAD;

  final StepTable steps = new StepTable();
  Optional<String> verifier = Optional.empty();
  Optional<Boolean> passed = Optional.empty();
  Optional<FailsAt> failsAt = Optional.empty();
  OptionalInt threadCount = OptionalInt.empty();

  /** Whether it is an object without fields, as the reach tool prints for reachable code. */
  boolean empty;

  private final Json json;

  // The fields of the latest step, or of failsAt.
  private int thread;
  private String file = "";
  private int line;
  private int column;
  private String description = "";

  TraceReader(Json json) {
    this.json = json;
  }

  void read() throws IOException {
    if (json.next() != Event.START_OBJECT) {
      return;
    }
    empty = true;
    while (json.next() == Event.KEY_NAME) {
      empty = false;
      String key = json.text();
      switch (key.toLowerCase(Locale.ROOT)) {
        case "verifier" -> verifier = Optional.of(text(key)).filter(name -> !name.isEmpty());
        case "passed?" -> passed = truth(key);
        case "threadcount" -> {
          int count = number(key);
          threadCount = count == MISSING ? OptionalInt.empty() : OptionalInt.of(count);
        }
        case "failsat" -> {
          if (begins(json.next(), Event.START_OBJECT, key)) {
            readFields();
            failsAt =
                Optional.of(new FailsAt(CallSite.inDebugInfo(file, line, column), description));
          }
        }
        case "traces" -> {
          if (begins(json.next(), Event.START_ARRAY, key)) {
            readSteps();
          }
        }
        default -> json.skip(json.next());
      }
    }
  }

  private void readSteps() throws IOException {
    for (Event event = json.next(); event != Event.END_ARRAY; event = json.next()) {
      if (begins(event, Event.START_OBJECT, "a step")) {
        readFields();
        steps.append(thread, file, line, column, description);
      }
      json.renew();
    }
  }

  private void readFields() throws IOException {
    thread = MISSING;
    file = "";
    line = 0;
    column = 0;
    description = "";
    while (json.next() == Event.KEY_NAME) {
      String key = json.text();
      if (!readField(key) && !readField(key.toLowerCase(Locale.ROOT))) {
        json.skip(json.next());
      }
    }
  }

  private boolean readField(String key) throws IOException {
    switch (key) {
      case "threadid" -> thread = number(key);
      case "file" -> file = text(key);
      case "line" -> line = Math.max(number(key), 0);
      case "column" -> column = Math.max(number(key), 0);
      case "description" -> description = text(key);
      case "assumption" -> json.skip(json.next()); // It repeats a part of the description.
      default -> {
        return false;
      }
    }
    return true;
  }

  private boolean begins(Event found, Event wanted, String what) throws InputException {
    if (found != wanted && found != Event.VALUE_NULL) {
      throw wrong(what, "an " + Json.typeOf(wanted), "of type " + Json.typeOf(found));
    }
    return found == wanted;
  }

  private String text(String key) throws IOException {
    Event event = json.next();
    return switch (event) {
      case VALUE_STRING, VALUE_NUMBER -> json.text();
      case VALUE_TRUE -> "true";
      case VALUE_FALSE -> "false";
      case VALUE_NULL -> "";
      default -> throw wrong(key, "a single value", "of type " + Json.typeOf(event));
    };
  }

  private Optional<Boolean> truth(String key) throws IOException {
    String text = text(key).strip();
    return switch (text.toLowerCase(Locale.ROOT)) {
      case "true" -> Optional.of(true);
      case "false" -> Optional.of(false);
      case "" -> Optional.empty();
      default -> throw wrong(key, "true or false", Printable.excerpt(text));
    };
  }

  /** A negative number says that there is none. */
  private int number(String key) throws IOException {
    String text = text(key).strip();
    try {
      return text.isEmpty() ? MISSING : Math.max(parse(text), MISSING);
    } catch (NumberFormatException | ArithmeticException e) {
      throw wrong(key, "a whole number below 2^31", Printable.excerpt(text));
    }
  }

  private static int parse(String text) {
    boolean plain = text.indexOf('.') < 0 || text.length() > 40;
    return plain ? Integer.parseInt(text) : new BigDecimal(text).intValueExact();
  }

  private InputException wrong(String what, String wanted, String found) {
    return new InputException(
        Code.BAD_TRACE, json.place(), what + " must be " + wanted + ", but is " + found);
  }
}
