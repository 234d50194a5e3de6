package io.github.witnesskit.events;

import static java.util.Comparator.comparing;
import static java.util.Objects.requireNonNullElse;

import io.github.witnesskit.BytecodeSites;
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
import io.github.witnesskit.io.Limits;
import io.github.witnesskit.io.Lines;
import io.github.witnesskit.text.Printable;
import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Reads one event file, and decides what each line that is no usable event costs. */
public final class EventReader {
  private final Diagnostics diagnostics = new Diagnostics();
  private final EventDecoder decoder;
  private final List<Counterexample.Event> events = new ArrayList<>();
  private Violation violation = Violation.unknown();
  private Optional<Producer> producer = Optional.empty();
  private int version = 1;

  /** A line that was meant as a header. Until one states a version, that may have been 2. */
  private @Nullable Place doubtfulHeader;

  private boolean versionStated;
  private int targets;
  private boolean begun;
  private boolean ended;
  private boolean usable;

  /** Takes what resolves offsets, if anything does. */
  public EventReader(@Nullable BytecodeSites bytecode) {
    decoder = new EventDecoder(bytecode, diagnostics);
  }

  public Counterexample read(InputStream in, String name) throws IOException {
    new EventParser(new Lines(in, name)).forEach(this::read);
    List<Diagnostic> found = diagnostics.list();
    if (!usable) {
      Diagnostic worst = found.stream().max(comparing(Diagnostic::severity)).orElse(null);
      if (worst == null) {
        throw new InputException(Code.NO_EVENTS, Place.of(name), "the file is empty");
      }
      throw new InputException(
          Code.NO_EVENTS,
          worst.place(),
          "the file holds no usable event, one JSON object a line: "
              + worst.message().replaceFirst(";[^;]*$", ""));
    }
    return new Counterexample(events, violation, producer, found);
  }

  private void read(Line line) throws InputException {
    if (line.problem != null) {
      reject(line, line.problem);
      return;
    }
    try {
      EventKind kind = kindOf(line.event);
      if (kind == EventKind.HEADER) {
        readHeader(line);
      } else if (kind == EventKind.VIOLATION) {
        violation = decoder.violation(line, version);
        targets = 0;
      } else if (kind == EventKind.TARGET) {
        add(decoder.target(line.event));
      } else if (ended) {
        return;
      } else if (kind != EventKind.NONDET_RETURN
          // nondetObject has no value of its own: the calls of its factory are the inputs.
          || !line.event.getOrEmpty(Field.FUNCTION).endsWith("nondetObject")) {
        events.add(decoder.event(kind, line, version));
        Limits.requireFewParts(events.size(), line.place, "events");
      }
      usable = true;
    } catch (UnusableEvent e) {
      reject(line, e.reason());
    }
  }

  private EventKind kindOf(EventLine event) throws UnusableEvent, InputException {
    String word = event.word(Field.KIND);
    if (word.isEmpty()) {
      throw new UnusableEvent("the object has no kind");
    }
    EventKind kind = EventKind.named(word);
    begun |= kind != EventKind.HEADER;
    if (kind != null
        && kind.version > version
        && !versionStated
        && doubtfulHeader != null
        && event.nested().isPresent()) {
      throw new InputException(
          Code.UNKNOWN_VERSION,
          doubtfulHeader,
          "this header is broken or has no version, and a later " + word + " needs version 2");
    }
    if (kind == null || kind.version > version) {
      throw new UnusableEvent(
          "the kind "
              + Printable.excerpt(word)
              + (kind == null ? " is unknown" : " needs a header with version 2"));
    }
    return kind;
  }

  private void add(Violation target) throws UnusableEvent {
    if (targets == 2) {
      throw new UnusableEvent("this is a third target, and even a data race has only two");
    }
    targets++;
    if (targets == 1) {
      violation = target;
    } else {
      violation =
          Violation.race(
              violation.frames().get(0),
              violation.thread(),
              target.frames().get(0),
              target.thread());
    }
  }

  private void reject(Line line, String problem) {
    if (!BadLines.mayBeWaypoint(line, version)) {
      diagnostics.warning(Code.SKIPPED_LINE, line.place, problem + "; skipped");
      if (BadLines.mayBeHeader(line)) {
        doubtfulHeader = line.place;
      }
    } else if (!ended) {
      ended = true;
      diagnostics.lostValue(line.place, problem);
    }
  }

  private void readHeader(Line line) throws InputException {
    versionStated |= line.event.get(Field.VERSION) != null;
    doubtfulHeader = line.place;
    String stated = requireNonNullElse(line.event.get(Field.VERSION), "1").strip();
    if (stated.equals("2") || stated.startsWith("2.")) {
      if (begun && version < 2) {
        throw new InputException(
            Code.UNKNOWN_VERSION, line.place, "a header with version 2 must precede the events");
      }
      version = 2;
    } else if (!stated.equals("1") && !stated.startsWith("1.")) {
      throw new InputException(
          Code.UNKNOWN_VERSION,
          line.place,
          "the file has version "
              + Printable.excerpt(stated)
              + ", but only versions 1 and 2 can be read");
    }
    producer = line.event.nested().map(fields -> EventDecoder.producer(fields, version));
  }
}
