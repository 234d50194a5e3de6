package io.github.witnesskit.smackd;

import jakarta.json.stream.JsonParser.Event;
import java.io.IOException;
import java.util.Locale;
import java.util.Set;

/** What a JSON object in SMACK's output is. */
enum Shape {
  TRACE,
  EMPTY,
  /** The reach tool maps each file's name to a list of [line, column] pairs. */
  REACH_REPORT,
  OTHER;

  private static final Set<String> FIELDS =
      Set.of("verifier", "passed?", "failsat", "threadcount", "traces");

  /** Reads an object up to the first field of a trace, or else to its end. */
  static Shape of(Json json) throws IOException {
    Shape shape = EMPTY;
    json.next();
    while (json.next() == Event.KEY_NAME) {
      if (FIELDS.contains(json.text().toLowerCase(Locale.ROOT))) {
        return TRACE;
      }
      if (!readPairs(json)) {
        shape = OTHER;
      } else if (shape == EMPTY) {
        shape = REACH_REPORT;
      }
    }
    return shape;
  }

  /** Reads a value, and returns whether it is an array of arrays. */
  private static boolean readPairs(Json json) throws IOException {
    Event event = json.next();
    if (event != Event.START_ARRAY) {
      json.skip(event);
      return false;
    }
    boolean pairs = true;
    while ((event = json.next()) != Event.END_ARRAY) {
      pairs &= event == Event.START_ARRAY;
      json.skip(event);
    }
    return pairs;
  }
}
