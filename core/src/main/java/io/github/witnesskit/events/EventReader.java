package io.github.witnesskit.events;

import static java.util.Comparator.comparing;
import static java.util.Objects.requireNonNullElse;

import io.github.witnesskit.Code;
import io.github.witnesskit.Counterexample;
import io.github.witnesskit.Diagnostic;
import io.github.witnesskit.Diagnostic.Place;
import io.github.witnesskit.InputException;
import io.github.witnesskit.Producer;
import io.github.witnesskit.Violation;
import io.github.witnesskit.events.EventLine.Field;
import io.github.witnesskit.events.EventParser.Line;
import io.github.witnesskit.io.Diagnostics;
import io.github.witnesskit.io.Lines;
import io.github.witnesskit.io.Printable;
import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Pattern;

/** Reads one event file, and decides what each line that is no usable event costs. */
public final class EventReader {
  static final String SCHEMA = "witnesscreator-events";
  static final String VALUE_KIND = "nondet_return";

  private static final Pattern STARTS_LIKE_EVENT = Pattern.compile("\\{\\s*+(\"|$)");

  private static final Pattern LOCATION =
      Pattern.compile("\"location\"\\s*+:\\s*+\\{\\s*+\"(class_name|file_name)\"");

  private final Diagnostics diagnostics = new Diagnostics();
  private final EventDecoder decoder = new EventDecoder();
  private final List<Counterexample.Event> events = new ArrayList<>();
  private Violation violation = Violation.unknown();
  private Optional<Producer> producer = Optional.empty();
  private boolean valuesEnded;
  private boolean usable;

  public Counterexample read(InputStream in, String name) throws IOException {
    EventParser parser = new EventParser(new Lines(in, name));
    for (List<List<Line>> batch = parser.next(); !batch.isEmpty(); batch = parser.next()) {
      for (List<Line> chunk : batch) {
        for (Line line : chunk) {
          read(line);
        }
      }
    }
    List<Diagnostic> found = diagnostics.list();
    if (!usable) {
      Diagnostic worst = found.stream().max(comparing(Diagnostic::severity)).orElse(null);
      throw worst == null
          ? new InputException(Code.NO_EVENTS, Place.of(name), "the file is empty")
          : new InputException(
              Code.NO_EVENTS,
              worst.place(),
              "the file holds no usable event, one JSON object a line: "
                  + worst.message().replaceFirst(";[^;]*$", ""));
    }
    return new Counterexample(events, violation, producer, found);
  }

  private void read(Line line) throws InputException {
    EventLine event = line.event;
    String kind = event.getOrEmpty(Field.KIND).strip().toLowerCase(Locale.ROOT);
    if (line.problem != null) {
      reject(line, mayBeValue(line, kind), line.problem);
      return;
    }
    try {
      switch (kind) {
        case "header" -> readHeader(line);
        case "violation" -> violation = decoder.violation(event);
        case VALUE_KIND -> readValue(line);
        default ->
            throw new EventDecoder.Unusable(
                kind.isEmpty()
                    ? "the object has no kind"
                    : "the kind " + Printable.excerpt(kind) + " is unknown");
      }
      usable |= !kind.equals(VALUE_KIND) || !valuesEnded;
    } catch (EventDecoder.Unusable e) {
      boolean hasValue = event.get(Field.VALUE) != null && event.nested().isPresent();
      reject(line, kind.equals(VALUE_KIND) || hasValue, e.reason());
    }
  }

  /** A line that broke before its kind is a value's unless it begins with a field that none has. */
  private static boolean mayBeValue(Line line, String kind) {
    return kind.equals(VALUE_KIND)
        || line.text.contains("\"" + VALUE_KIND + "\"")
        || line.text.contains("'" + VALUE_KIND + "'")
        || (kind.isEmpty()
            && line.text.endsWith("}")
            && (line.text.contains("\"call_index\"") || LOCATION.matcher(line.text).find()))
        || (kind.isEmpty()
            && STARTS_LIKE_EVENT.matcher(line.text).lookingAt()
            && !line.event.beginsUnlikeValue());
  }

  private void reject(Line line, boolean isValue, String problem) {
    if (!isValue) {
      diagnostics.warning(Code.SKIPPED_LINE, line.place, problem + "; skipped");
    } else if (!valuesEnded) {
      valuesEnded = true;
      diagnostics.lostValue(line.place, problem);
    }
  }

  private void readValue(Line line) throws EventDecoder.Unusable {
    if (line.undecodable && line.event.getOrEmpty(Field.VALUE).indexOf('\ufffd') >= 0) {
      throw new EventDecoder.Unusable("the value is not UTF-8");
    }
    // nondetObject has no value of its own: the calls of its factory are the inputs.
    if (!valuesEnded && !line.event.getOrEmpty(Field.FUNCTION).endsWith("nondetObject")) {
      events.add(decoder.value(line.event));
    }
  }

  private void readHeader(Line line) throws InputException {
    String version = requireNonNullElse(line.event.get(Field.VERSION), "1").strip();
    if (!version.equals("1") && !version.startsWith("1.")) {
      throw new InputException(
          Code.UNKNOWN_VERSION,
          line.place,
          "the file has version "
              + Printable.excerpt(version)
              + ", but only version 1 can be read");
    }
    producer =
        line.event
            .nested()
            .map(
                named ->
                    new Producer(
                        requireNonNullElse(named.get(Field.NAME), Producer.UNKNOWN.name()),
                        requireNonNullElse(named.get(Field.VERSION), Producer.UNKNOWN.version())));
  }
}
