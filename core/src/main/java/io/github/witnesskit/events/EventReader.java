package io.github.witnesskit.events;

import static java.util.Comparator.comparing;
import static java.util.Objects.requireNonNullElse;

import io.github.witnesskit.BytecodeSites;
import io.github.witnesskit.Code;
import io.github.witnesskit.Counterexample;
import io.github.witnesskit.Diagnostic;
import io.github.witnesskit.Diagnostic.Place;
import io.github.witnesskit.Evidence;
import io.github.witnesskit.InputException;
import io.github.witnesskit.Producer;
import io.github.witnesskit.Violation;
import io.github.witnesskit.events.EventLine.Field;
import io.github.witnesskit.events.EventParser.Line;
import io.github.witnesskit.io.Diagnostics;
import io.github.witnesskit.io.JsonParsers;
import io.github.witnesskit.io.Limits;
import io.github.witnesskit.io.Lines;
import io.github.witnesskit.text.Printable;
import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Reads one event file, and decides what each line that is no usable event costs. */
public final class EventReader {
  private final Diagnostics diagnostics = new Diagnostics();
  private final EventDecoder decoder;
  private final @Nullable BytecodeSites bytecode;
  private final List<Counterexample.Event> events = new ArrayList<>();
  private Violation violation = Violation.unknown();
  private Optional<Producer> producer = Optional.empty();
  private int version = 1;

  /** Takes all lines but headers, once one has said that the file holds a proof. */
  private @Nullable ProofReader proof;

  /** A line that was meant as a header. Until one states a version, that may have been 2. */
  private @Nullable Place doubtfulHeader;

  private boolean versionStated;
  private int targets;
  private boolean begun;
  private boolean ended;
  private boolean usable;

  /** Takes what resolves offsets, if anything does. */
  public EventReader(@Nullable BytecodeSites bytecode) {
    this.bytecode = bytecode;
    decoder = new EventDecoder(bytecode, diagnostics);
  }

  public Evidence read(InputStream in, String name) throws IOException {
    new EventParser(new Lines(in, name)).forEach(this::read);
    if (proof != null) {
      return proof.finish(producer);
    }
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
    if (proof != null && !isHeader(line)) {
      proof.read(line);
      return;
    }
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

  private static boolean isHeader(Line line) {
    return line.problem == null && line.event.word(Field.KIND).equals(EventKind.HEADER.word);
  }

  private EventKind kindOf(EventLine event) throws UnusableEvent, InputException {
    String word = event.word(Field.KIND);
    if (word.isEmpty()) {
      throw new UnusableEvent("the object has no kind");
    }
    EventKind kind = EventKind.named(word);
    begun |= kind != EventKind.HEADER;
    if (kind == null && ProofKind.named(word) != null) {
      throw new UnusableEvent(
          "the kind " + word + " needs a header with version 3 and the witness_type correctness");
    }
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
    int stated = versionOf(line);
    if (stated > version) {
      if (begun) {
        throw badHeader(line, "a header with version " + stated + " must precede the events");
      }
      version = stated;
    }
    boolean isOfProof = stated >= 3 && statesCorrectness(line);
    if (isOfProof && proof == null && !begun) {
      proof = new ProofReader(bytecode, diagnostics);
    }
    if (isOfProof != (proof != null)) {
      throw badHeader(
          line, "a file holds a proof or a violation, and this header begins the other");
    }
    producer = line.event.nested().map(fields -> EventDecoder.producer(fields, version));
  }

  private static int versionOf(Line header) throws InputException {
    String stated = requireNonNullElse(header.event.get(Field.VERSION), "1").strip();
    for (int known = 1; known <= 3; known++) {
      if (stated.equals(Integer.toString(known)) || stated.startsWith(known + ".")) {
        return known;
      }
    }
    throw badHeader(
        header,
        "the file has version "
            + Printable.excerpt(stated)
            + ", but only versions 1 to 3 can be read");
  }

  private static boolean statesCorrectness(Line header) throws InputException {
    String type;
    try {
      ProofFields fields = ProofFields.of(header, JsonParsers.factory());
      type = fields.optionalText("witness_type").orElse("violation");
    } catch (UnusableEvent e) {
      throw badHeader(header, e.reason());
    }
    return switch (type.strip().toLowerCase(Locale.ROOT)) {
      case "correctness" -> true;
      case "violation" -> false;
      default ->
          throw badHeader(
              header,
              "witness_type is " + Printable.excerpt(type) + ", and not correctness or violation");
    };
  }

  private static InputException badHeader(Line header, String message) {
    return new InputException(Code.UNKNOWN_VERSION, header.place, message);
  }
}
