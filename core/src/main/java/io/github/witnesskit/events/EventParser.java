package io.github.witnesskit.events;

import static java.util.Objects.requireNonNullElse;

import io.github.witnesskit.Diagnostic.Place;
import io.github.witnesskit.InputException;
import io.github.witnesskit.io.JsonParsers;
import io.github.witnesskit.io.Lines;
import io.github.witnesskit.io.Parallel;
import jakarta.json.JsonException;
import jakarta.json.stream.JsonParser;
import jakarta.json.stream.JsonParserFactory;
import jakarta.json.stream.JsonParsingException;
import java.io.IOException;
import java.io.StringReader;
import java.util.ArrayList;
import java.util.List;
import java.util.NoSuchElementException;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Parses the JSON of an event file's lines, a batch at a time. That is most of a long file's work.
 */
final class EventParser {
  private static final int CHUNK_CHARS = 1 << 14;
  private static final int BATCH_CHARS = 1 << 18;

  /** Python's json.dumps writes these floats without quotes, which JSON does not allow. */
  private static final Pattern BARE_FLOAT =
      Pattern.compile("(\"value\"\\s*+:\\s*+)(NaN|-?Infinity)\\b");

  /** A line that is not blank, and what it holds. */
  static final class Line {
    final String text;
    final Place place;
    final boolean undecodable;

    /** The fields up to the end, or up to the problem. */
    EventLine event = new EventLine();

    /** What is wrong with the JSON, if anything. */
    @Nullable String problem;

    private Line(String text, Lines source) {
      this.text = text;
      place = source.place();
      undecodable = source.undecodable();
    }
  }

  /** Takes the parsed lines. */
  interface Receiver {
    void take(Line line) throws InputException;
  }

  private final Lines lines;
  private final JsonParserFactory parsers = JsonParsers.factory();
  private boolean ended;

  EventParser(Lines lines) {
    this.lines = lines;
  }

  /** Hands over each line in order. Other cores parse the next batch in the meantime. */
  void forEach(Receiver receiver) throws IOException {
    List<List<Line>> parsed = List.of();
    do {
      List<List<Line>> batch = nextBatch();
      int threads = ended ? 1 : Math.min(Runtime.getRuntime().availableProcessors(), 4);
      Parallel<List<Line>> parsing = Parallel.begin(batch, threads, this::parseAll);
      try {
        for (List<Line> chunk : parsed) {
          for (Line line : chunk) {
            receiver.take(line);
          }
        }
      } finally {
        parsed = parsing.results();
      }
    } while (!parsed.isEmpty());
  }

  /** The next lines, in chunks; none after the last. */
  private List<List<Line>> nextBatch() throws IOException {
    List<List<Line>> chunks = new ArrayList<>();
    for (int chars = 0; chars < BATCH_CHARS && !ended; ) {
      List<Line> chunk = new ArrayList<>();
      for (int full = chars + CHUNK_CHARS; chars < full && !ended; ) {
        String text = lines.next();
        ended = text == null;
        if (text != null && !text.isBlank()) {
          chunk.add(new Line(text.strip(), lines));
          // A short line still costs its objects.
          chars += Math.max(text.length(), 100);
        }
      }
      chunks.add(chunk);
    }
    return chunks;
  }

  private List<Line> parseAll(List<Line> chunk) {
    for (Line line : chunk) {
      if (!line.text.startsWith("{")) {
        line.problem = "the line is no JSON object";
        continue;
      }
      line.problem = parse(line.text, line.event);
      if (line.problem != null && BARE_FLOAT.matcher(line.text).find()) {
        line.event = new EventLine();
        line.problem = parse(BARE_FLOAT.matcher(line.text).replaceFirst("$1\"$2\""), line.event);
      }
    }
    return chunk;
  }

  private @Nullable String parse(String text, EventLine event) {
    try (JsonParser json = parsers.createParser(new StringReader(text))) {
      json.next();
      event.read(json, 1);
      return json.hasNext() ? "text follows the JSON object" : null;
    } catch (JsonParsingException e) {
      long offset = e.getLocation().getStreamOffset();
      boolean brokenAtEnd = offset < 0 || offset >= text.length() - 1 || !text.endsWith("}");
      if (brokenAtEnd) {
        return "the JSON is cut off or broken at its end";
      }
      return "the JSON is broken near column " + (offset + 1);
    } catch (JsonException | NoSuchElementException e) {
      return requireNonNullElse(e.getMessage(), "the JSON is cut off");
    }
  }
}
