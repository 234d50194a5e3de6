package io.github.witnesskit.events;

import static java.util.Comparator.comparing;
import static java.util.Objects.requireNonNullElse;

import io.github.witnesskit.Counterexample;
import io.github.witnesskit.Diagnostic;
import io.github.witnesskit.Diagnostic.Place;
import io.github.witnesskit.InputException;
import io.github.witnesskit.Task.Producer;
import io.github.witnesskit.Violation;
import io.github.witnesskit.events.EventLine.Field;
import io.github.witnesskit.io.Diagnostics;
import io.github.witnesskit.io.JsonParsers;
import io.github.witnesskit.io.Lines;
import io.github.witnesskit.io.Printable;
import jakarta.json.JsonException;
import jakarta.json.stream.JsonParser;
import jakarta.json.stream.JsonParserFactory;
import jakarta.json.stream.JsonParsingException;
import java.io.IOException;
import java.io.StringReader;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.NoSuchElementException;
import java.util.Optional;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Reads one event file. */
public final class EventReader {
  static final String SCHEMA = "witnesscreator-events";
  static final String VALUE_KIND = "nondet_return";

  /** Python's json.dumps writes these floats without quotes, which JSON does not allow. */
  private static final Pattern BARE_FLOAT =
      Pattern.compile("(\"value\"\\s*+:\\s*+)(NaN|-?Infinity)\\b");

  private final Lines lines;
  private final JsonParserFactory parsers = JsonParsers.factory();
  private final Diagnostics diagnostics = new Diagnostics();
  private final EventDecoder decoder = new EventDecoder();
  private final List<Counterexample.Event> events = new ArrayList<>();
  private Violation violation = Violation.unknown();
  private Optional<Producer> producer = Optional.empty();
  private boolean valuesEnded;
  private boolean usable;

  public EventReader(Lines lines) {
    this.lines = lines;
  }

  public Counterexample read() throws IOException {
    for (String line = lines.next(); line != null; line = lines.next()) {
      if (!line.isBlank()) {
        readLine(line.strip());
      }
    }
    List<Diagnostic> found = diagnostics.list();
    if (!usable) {
      Diagnostic first = found.stream().max(comparing(Diagnostic::severity)).orElse(null);
      throw first == null
          ? new InputException("no-events", Place.of(lines.place().file()), "the file is empty")
          : new InputException(
              "no-events",
              first.place(),
              "the file holds no usable event, one JSON object a line: "
                  + first.message().split(";", 2)[0]);
    }
    return new Counterexample(events, violation, producer, found);
  }

  private void readLine(String line) throws InputException {
    EventLine event = new EventLine();
    String problem = line.startsWith("{") ? parse(line, event) : "the line is no JSON object";
    if (problem != null && line.startsWith("{") && BARE_FLOAT.matcher(line).find()) {
      event = new EventLine();
      problem = parse(BARE_FLOAT.matcher(line).replaceFirst("$1\"$2\""), event);
    }
    String kind = event.getOrEmpty(Field.KIND).strip().toLowerCase(Locale.ROOT);
    if (problem != null) {
      reject(
          kind.isEmpty()
              ? mayBeValue(line, event)
              : line.contains(VALUE_KIND) || kind.equals(VALUE_KIND),
          problem);
      return;
    }
    try {
      switch (kind) {
        case "header" -> readHeader(event);
        case "violation" -> violation = decoder.violation(event);
        case VALUE_KIND -> readValue(event);
        default ->
            throw new EventDecoder.Unusable(
                kind.isEmpty()
                    ? "the object has no kind"
                    : "the kind " + Printable.excerpt(kind) + " is unknown");
      }
      usable |= !kind.equals(VALUE_KIND) || !valuesEnded;
    } catch (EventDecoder.Unusable e) {
      boolean hasValue = event.get(Field.VALUE) != null && event.nested().isPresent();
      reject(kind.equals(VALUE_KIND) || (kind.isEmpty() && hasValue), e.reason());
    }
  }

  /** Returns what is wrong with the JSON, or null. */
  private @Nullable String parse(String line, EventLine event) {
    try (JsonParser json = parsers.createParser(new StringReader(line))) {
      json.next();
      event.read(json, 1);
      return json.hasNext() ? "text follows the JSON object" : null;
    } catch (JsonParsingException e) {
      long offset = e.getLocation().getStreamOffset();
      return offset < 0 || offset >= line.length() - 1 || !line.endsWith("}")
          ? "the JSON is cut off or broken at its end"
          : "the JSON is broken near column " + (offset + 1);
    } catch (JsonException | NoSuchElementException e) {
      return requireNonNullElse(e.getMessage(), "the JSON is cut off");
    }
  }

  /** A line that broke before its kind is a value's unless it begins with a field that none has. */
  private static boolean mayBeValue(String line, EventLine event) {
    boolean startsLikeEvent = line.matches("(?s)\\{\\s*+(\".*+)?");
    return line.contains("\"" + VALUE_KIND + "\"")
        || line.contains("'" + VALUE_KIND + "'")
        || (startsLikeEvent && !event.beginsUnlikeValue());
  }

  private void reject(boolean isValue, String problem) {
    if (!isValue) {
      diagnostics.warning("skipped-line", lines.place(), problem + "; skipped");
    } else if (!valuesEnded) {
      valuesEnded = true;
      diagnostics.lostValue(lines.place(), problem);
    }
  }

  private void readValue(EventLine event) throws EventDecoder.Unusable {
    if (lines.undecodable() && event.getOrEmpty(Field.VALUE).indexOf('\ufffd') >= 0) {
      throw new EventDecoder.Unusable("the value is not UTF-8");
    }
    if (!valuesEnded) {
      events.add(decoder.value(event));
    }
  }

  private void readHeader(EventLine header) throws InputException {
    String version = requireNonNullElse(header.get(Field.VERSION), "1").strip();
    if (!version.equals("1") && !version.startsWith("1.")) {
      throw new InputException(
          "unknown-version",
          lines.place(),
          "the file has version "
              + Printable.excerpt(version)
              + ", but only version 1 can be read");
    }
    producer =
        header
            .nested()
            .map(
                named ->
                    new Producer(
                        requireNonNullElse(named.get(Field.NAME), Producer.UNKNOWN.name()),
                        requireNonNullElse(named.get(Field.VERSION), Producer.UNKNOWN.version())));
  }
}
