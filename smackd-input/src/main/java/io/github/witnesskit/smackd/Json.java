package io.github.witnesskit.smackd;

import io.github.witnesskit.Code;
import io.github.witnesskit.Diagnostic.Place;
import io.github.witnesskit.InputException;
import io.github.witnesskit.io.Limits;
import io.github.witnesskit.text.Printable;
import jakarta.json.JsonException;
import jakarta.json.stream.JsonLocation;
import jakarta.json.stream.JsonParser;
import jakarta.json.stream.JsonParser.Event;
import jakarta.json.stream.JsonParserFactory;
import jakarta.json.stream.JsonParsingException;
import java.io.IOException;
import java.io.Reader;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The events of one JSON value within a larger text, with limits and that text's positions. */
final class Json {
  private final Place start;
  private final JsonParser parser;
  private int spent;
  private boolean ended;

  /**
   * Reads on from the reader's position, and does not close it.
   *
   * @param start where that is
   * @param budget how many characters may be read between two calls of {@link #renew}
   */
  Json(JsonParserFactory parsers, Reader in, Place start, int budget) {
    this.start = start;
    parser =
        parsers.createParser(
            new Reader() {
              @Override
              public int read(char[] buffer, int offset, int length) throws IOException {
                if (spent >= budget) {
                  throw Limits.exceeded(place(), "a step or field", budget, "characters");
                }
                int read = in.read(buffer, offset, Math.min(length, budget - spent));
                if (read < 0 && !ended) {
                  // Parsson's position is wrong at the end of input, but right at a bad character.
                  ended = true;
                  buffer[offset] = '\0';
                  return 1;
                }
                spent += Math.max(read, 0);
                return read;
              }

              @Override
              public void close() {}
            });
  }

  void renew() {
    spent = 0;
  }

  Event next() throws IOException {
    try {
      return parser.next();
    } catch (JsonParsingException e) {
      throw ended
          ? new InputException(Code.BAD_JSON, place(e.getLocation()), "the JSON is cut off")
          : new InputException(Code.BAD_JSON, place(e.getLocation()), "broken JSON: " + reason(e));
    } catch (JsonException e) {
      throw e.getCause() instanceof IOException cause ? cause : new IOException(e.getMessage(), e);
    }
  }

  /** The text of the current key, string or number. */
  String text() {
    return parser.getString();
  }

  /** Reads to the end of the value that begins with this event. */
  void skip(Event first) throws IOException {
    for (int depth = nesting(first); depth > 0; depth += nesting(next())) {
      if (depth > Limits.DATA_DEPTH) {
        throw Limits.exceeded(place(), "the nesting", Limits.DATA_DEPTH, "levels");
      }
    }
  }

  /** How many characters the events so far took. */
  long length() {
    return parser.getLocation().getStreamOffset();
  }

  /** The last character of the current event. */
  Place place() {
    Place after = place(parser.getLocation());
    return new Place(after.file(), after.line(), Math.max(after.column() - 1, 1));
  }

  /** What an event begins, in the words of JSON Schema. */
  static String typeOf(Event event) {
    return switch (event) {
      case START_OBJECT -> "object";
      case START_ARRAY -> "array";
      case VALUE_STRING -> "string";
      case VALUE_NUMBER -> "number";
      case VALUE_TRUE, VALUE_FALSE -> "boolean";
      default -> "null";
    };
  }

  private Place place(JsonLocation at) {
    long column = at.getColumnNumber() + (at.getLineNumber() == 1 ? start.column() - 1 : 0);
    return new Place(start.file(), (int) (start.line() + at.getLineNumber() - 1), (int) column);
  }

  /** Parsson's own position counts from the brace, and it gives a character as its number. */
  private static String reason(JsonParsingException e) {
    String message = String.valueOf(e.getMessage()).replaceAll(" at \\(line no=.*?\\)", "");
    Matcher number = Pattern.compile("Unexpected char (\\d+)").matcher(message);
    if (number.lookingAt()) {
      return "unexpected character "
          + Printable.json(Character.toString(Integer.parseInt(number.group(1))));
    }
    return message
        .replace("Invalid token=", "found ")
        .replace(". Expected tokens are: [", ", but expected ")
        .replace("]", "")
        .replace("CURLYOPEN", "{")
        .replace("CURLYCLOSE", "}")
        .replace("SQUAREOPEN", "[")
        .replace("SQUARECLOSE", "]")
        .toLowerCase(Locale.ROOT);
  }

  private static int nesting(Event event) {
    return switch (event) {
      case START_OBJECT, START_ARRAY -> 1;
      case END_OBJECT, END_ARRAY -> -1;
      default -> 0;
    };
  }
}
