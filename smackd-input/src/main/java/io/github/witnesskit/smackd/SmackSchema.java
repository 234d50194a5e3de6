package io.github.witnesskit.smackd;

import io.github.witnesskit.Diagnostic.Place;
import io.github.witnesskit.InputException;
import io.github.witnesskit.io.Failures;
import io.github.witnesskit.io.Utf8;
import jakarta.json.stream.JsonParser.Event;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;

/**
 * Checks a trace against the JSON Schema that SMACK'D documents. {@link SmackTrace} reads much that
 * deviates from it. The schema makes every field optional, and allows further ones.
 *
 * <pre>{@code
 * for (SmackSchema.Deviation deviation : SmackSchema.check(Path.of("trace.json"))) {
 *   System.out.println(deviation.path() + " should be " + deviation.expected());
 * }
 * }</pre>
 */
public final class SmackSchema {
  /**
   * A value of the wrong type. Types have the schema's names, such as {@code number}.
   *
   * @param path such as {@code $.traces[3].line}
   */
  public record Deviation(String path, String expected, String found, Place place) {
    /** What is wrong, without the place. */
    public String message() {
      return path + ": expected " + expected + ", found " + found;
    }
  }

  /** The type of a value and, by name, of its fields. The only array is that of the steps. */
  private record JsonType(String name, Map<String, JsonType> parts) {}

  private static final JsonType STRING = new JsonType("string", Map.of());
  private static final JsonType NUMBER = new JsonType("number", Map.of());
  private static final JsonType FAILURE =
      object(Map.of("file", STRING, "line", NUMBER, "column", NUMBER, "description", STRING));
  private static final JsonType STEP =
      object(
          Map.of(
              "threadid", NUMBER,
              "file", STRING,
              "line", NUMBER,
              "column", NUMBER,
              "description", STRING));
  private static final JsonType TRACE =
      object(
          Map.of(
              "verifier", STRING,
              "passed?", new JsonType("boolean", Map.of()),
              "threadCount", NUMBER,
              "failsAt", FAILURE,
              "traces", new JsonType("array", Map.of())));

  private SmackSchema() {}

  /**
   * Lists the deviations of a file, in its order.
   *
   * @throws InputException if it cannot be read, or holds no trace or broken JSON
   */
  public static List<Deviation> check(Path file) throws InputException {
    List<Deviation> deviations = new ArrayList<>();
    try (InputStream in = Utf8.open(file)) {
      check(in, file.toString(), deviations::add);
    } catch (IOException e) {
      throw Failures.unreadable(file.toString(), e);
    }
    return deviations;
  }

  /**
   * Streams the deviations, in constant memory, and does not close the stream.
   *
   * @param name what places call the stream
   */
  public static void check(InputStream in, String name, Consumer<Deviation> listener)
      throws InputException {
    try {
      Json json = new Framing(in, name).find();
      check(json, json.next(), TRACE, "$", listener);
    } catch (IOException e) {
      throw Failures.unreadable(name, e);
    }
  }

  private static void check(
      Json json, Event first, JsonType type, String path, Consumer<Deviation> listener)
      throws IOException {
    if (!Json.typeOf(first).equals(type.name)) {
      listener.accept(new Deviation(path, type.name, Json.typeOf(first), json.place()));
      json.skip(first);
    } else if (first == Event.START_ARRAY) {
      int index = 0;
      for (Event event = json.next(); event != Event.END_ARRAY; event = json.next()) {
        check(json, event, STEP, path + "[" + index++ + "]", listener);
        json.renew();
      }
    } else if (first == Event.START_OBJECT) {
      while (json.next() == Event.KEY_NAME) {
        String key = json.text();
        JsonType field = type.parts.get(key);
        if (field == null) {
          json.skip(json.next());
        } else {
          String step = key.endsWith("?") ? "['" + key + "']" : "." + key;
          check(json, json.next(), field, path + step, listener);
        }
      }
    }
  }

  private static JsonType object(Map<String, JsonType> fields) {
    return new JsonType("object", fields);
  }
}
