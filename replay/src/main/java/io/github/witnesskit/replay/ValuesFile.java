package io.github.witnesskit.replay;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.github.witnesskit.Code;
import io.github.witnesskit.Diagnostic.Place;
import io.github.witnesskit.InputException;
import io.github.witnesskit.Value;
import io.github.witnesskit.io.Failures;
import io.github.witnesskit.io.JsonParsers;
import io.github.witnesskit.io.Limits;
import io.github.witnesskit.io.Utf8;
import io.github.witnesskit.replay.testcomp.FileStart;
import io.github.witnesskit.replay.testcomp.TestCase;
import io.github.witnesskit.replay.testcomp.TestCaseReader;
import io.github.witnesskit.text.Printable;
import jakarta.json.JsonException;
import jakarta.json.stream.JsonLocation;
import jakarta.json.stream.JsonParser;
import jakarta.json.stream.JsonParser.Event;
import jakarta.json.stream.JsonParsingException;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.nio.charset.CharacterCodingException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/**
 * Reads the values for {@link Replay#run} from a JSON array, such as {@code [42, true, "a", null]}.
 * A number becomes an int, a long, an unsigned long or a double, and later gets the type of its
 * call. A string also serves for Java's char, and for the numbers that JSON lacks: {@code "NaN"}
 * and {@code "-Infinity"}.
 *
 * <p>The file may also be a test case of Test-Comp. To convert its values as C does where they do
 * not fit their calls, or to read a whole suite, use {@link TestSuite}.
 */
public final class ValuesFile {
  private ValuesFile() {}

  public static List<Value> read(Path file) throws InputException {
    try (InputStream in = Utf8.open(file)) {
      return read(in, file.toString());
    } catch (IOException e) {
      throw Failures.unreadable(file.toString(), e);
    }
  }

  /** Reads to the end of a stream, and leaves it open. The name is for messages. */
  public static List<Value> read(InputStream in, String name) throws InputException {
    try {
      InputStream text = Utf8.withoutBom(Limits.bound(in, TestCase.MAX_BYTES, name), name);
      FileStart start = FileStart.of(text);
      if (start == FileStart.XML) {
        return new TestCaseReader().read(text, name).values();
      }
      if (start == FileStart.ZIP) {
        throw new InputException(
            Code.BAD_VALUES, Place.of(name), "this is a zip; read a suite with TestSuite.read");
      }
      return read(
          JsonParsers.factory().createParser(new InputStreamReader(text, UTF_8.newDecoder())),
          name);
    } catch (JsonParsingException e) {
      throw bad(
          name,
          e.getLocation(),
          "the values must be one whole JSON array, with no comment, final comma or other text");
    } catch (JsonException e) {
      if (e.getCause() instanceof CharacterCodingException) {
        throw new InputException(Code.BAD_VALUES, Place.of(name), "the file is not UTF-8");
      }
      throw Failures.unreadable(
          name, e.getCause() instanceof IOException cause ? cause : new IOException(e));
    } catch (IOException e) {
      throw Failures.unreadable(name, e);
    }
  }

  private static List<Value> read(JsonParser json, String name) throws InputException {
    if (!json.hasNext() || json.next() != Event.START_ARRAY) {
      throw bad(name, json.getLocation(), "the values must be a JSON array, such as [1, true]");
    }
    List<Value> values = new ArrayList<>();
    for (Event event = json.next(); event != Event.END_ARRAY; event = json.next()) {
      if (values.size() == TestCase.MAX_VALUES) {
        throw Limits.exceeded(Place.of(name), "the file", TestCase.MAX_VALUES, "values");
      }
      values.add(
          switch (event) {
            case VALUE_TRUE, VALUE_FALSE -> Value.of(event == Event.VALUE_TRUE);
            case VALUE_NULL -> Value.of((String) null);
            case VALUE_STRING -> Value.of(text(json, name));
            case VALUE_NUMBER -> number(json, name);
            default ->
                throw bad(
                    name, json.getLocation(), "a value must be a number, boolean, string or null");
          });
    }
    if (json.hasNext()) {
      throw bad(name, json.getLocation(), "there is more after the array");
    }
    return values;
  }

  private static String text(JsonParser json, String name) throws InputException {
    String text = json.getString();
    if (text.length() > Limits.VALUE_CHARS) {
      Place place = Place.of(name, (int) json.getLocation().getLineNumber());
      throw Limits.exceeded(place, "a value", Limits.VALUE_CHARS, "characters");
    }
    return text;
  }

  private static Value number(JsonParser json, String name) throws InputException {
    String text = text(json, name);
    // Only a double can be minus zero.
    Optional<Value> whole =
        text.equals("-0") ? Optional.empty() : Value.parse(Value.Type.LONG, text);
    return whole
        .map(value -> value.as(Value.Type.INT).orElse(value))
        .or(() -> Value.parse(Value.Type.UNSIGNED_LONG, text).filter(value -> value.bits() < 0))
        .or(() -> Value.parse(Value.Type.DOUBLE, text))
        .orElseThrow(
            () ->
                bad(
                    name,
                    json.getLocation(),
                    Printable.excerpt(text) + " is too large for any type"));
  }

  private static InputException bad(String name, JsonLocation at, String message) {
    return new InputException(Code.BAD_VALUES, Place.of(name, (int) at.getLineNumber()), message);
  }
}
