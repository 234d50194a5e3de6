package io.github.witnesskit.events;

import static java.util.Objects.requireNonNullElse;

import io.github.witnesskit.BytecodeSites;
import io.github.witnesskit.CallSite;
import io.github.witnesskit.Code;
import io.github.witnesskit.Counterexample;
import io.github.witnesskit.Counterexample.Event;
import io.github.witnesskit.Producer;
import io.github.witnesskit.Property;
import io.github.witnesskit.Violation;
import io.github.witnesskit.Waypoint;
import io.github.witnesskit.events.EventLine.Field;
import io.github.witnesskit.events.EventParser.Line;
import io.github.witnesskit.io.Diagnostics;
import io.github.witnesskit.text.Printable;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Checks the fields of an event and gives them their types. */
final class EventDecoder {
  private final EventValues values = new EventValues();
  private final EventSites sites;
  private final Diagnostics diagnostics;

  EventDecoder(@Nullable BytecodeSites bytecode, Diagnostics diagnostics) {
    sites = new EventSites(bytecode, diagnostics);
    this.diagnostics = diagnostics;
  }

  /** A line of a kind that is a waypoint, other than a target. */
  Event event(EventKind kind, Line line, int version) throws UnusableEvent {
    requireKnownFields(line.event, version);
    Event event = plain(kind, line, thread(line.event, version));
    String action = line.event.word(Field.ACTION);
    if (action.equals("avoid") || action.equals("cycle")) {
      if (version < 2) {
        throw new UnusableEvent("the action " + action + " needs a header with version 2");
      }
      if (action.equals("avoid")) {
        return new Counterexample.Avoided(event);
      }
      return new Counterexample.Repeated(event);
    }
    if (version >= 2 && !follows(action)) {
      throw new UnusableEvent(
          "the action " + Printable.excerpt(action) + " is not follow, avoid or cycle");
    }
    return event;
  }

  Violation target(EventLine event) throws UnusableEvent {
    requireKnownFields(event, 2);
    if (!follows(event.word(Field.ACTION))) {
      throw new UnusableEvent("a target has no other action than follow");
    }
    return marked(Violation.at(sites.of(location(event, "target"))), event)
        .inThread(thread(event, 2));
  }

  Violation violation(Line line, int version) throws UnusableEvent {
    EventLine event = line.event;
    requireKnownFields(event, version);
    List<CallSite> frames = new ArrayList<>();
    for (EventLine frame : event.frames()) {
      // A frame that names nothing is not the task's.
      if (Stream.of(Field.CLASS_NAME, Field.FILE_NAME, Field.SOURCE_FILE)
          .anyMatch(field -> !frame.getOrEmpty(field).isBlank())) {
        frames.add(sites.ofFrame(frame));
      }
    }
    List<String> classes = new ArrayList<>(event.superclasses());
    classes.add(0, event.getOrEmpty(Field.THROWABLE).strip());
    Violation violation = new Violation(classes.get(0).isEmpty() ? List.of() : classes, frames, 0);
    if (version >= 2) {
      violation = marked(violation, event);
    }
    try {
      return violation.inThread(thread(event, version));
    } catch (UnusableEvent e) {
      diagnostics.error(Code.UNKNOWN_THREAD, line.place, e.reason() + "; the target has no thread");
      return violation;
    }
  }

  static Producer producer(EventLine fields, int version) {
    Producer producer =
        new Producer(
            requireNonNullElse(fields.get(Field.NAME), Producer.UNKNOWN.name()),
            requireNonNullElse(fields.get(Field.VERSION), Producer.UNKNOWN.version()));
    if (version < 2) {
      return producer;
    }
    String configuration = fields.get(Field.CONFIGURATION);
    if (configuration != null) {
      producer = producer.withConfiguration(configuration);
    }
    String commandLine = fields.get(Field.COMMAND_LINE);
    if (commandLine != null) {
      producer = producer.withCommandLine(commandLine);
    }
    String description = fields.get(Field.DESCRIPTION);
    if (description != null) {
      producer = producer.withDescription(description);
    }
    return producer;
  }

  private Event plain(EventKind kind, Line line, int thread) throws UnusableEvent {
    EventLine event = line.event;
    EventLine location = location(event, kind == EventKind.NONDET_RETURN ? "value" : kind.word);
    if (kind == EventKind.NONDET_RETURN) {
      CallSite site = sites.ofValue(event, location);
      requireUtf8(line, Field.VALUE);
      return sites.atOffset(values.returned(event, site, thread), location, line.place);
    }
    CallSite site = sites.of(location);
    return switch (kind) {
      case FUNCTION_RETURN -> new Counterexample.ReturnedWith(constraint(line), site, thread);
      case ASSUMPTION -> new Counterexample.Assumed(constraint(line), site, thread);
      case BRANCHING -> new Counterexample.Branched(way(event), site, thread);
      case FUNCTION_ENTER -> new Counterexample.Entered(site, thread);
      case FORK ->
          new Counterexample.Forked(site, thread, Optional.ofNullable(event.get(Field.FUNCTION)));
      default -> throw new IllegalArgumentException(kind + " is no event");
    };
  }

  /** A mistyped {@code action} or {@code column} would change what the line means. */
  private static void requireKnownFields(EventLine event, int version) throws UnusableEvent {
    String stray = event.stray().orElse(null);
    if (version >= 2 && stray != null) {
      throw UnusableEvent.strayField(stray);
    }
  }

  private static Violation marked(Violation violation, EventLine event) throws UnusableEvent {
    Violation marked = event.flag(Field.INVALID_ACCESS) ? violation.asInvalidAccess() : violation;
    String part = event.word(Field.VIOLATED);
    if (part.isEmpty()) {
      return marked;
    }
    for (Property.Kind kind : Property.Kind.values()) {
      if (kind.word().equals(part)) {
        return marked.violating(kind);
      }
    }
    throw new UnusableEvent(
        "violated is " + Printable.excerpt(part) + ", and no property such as valid-free");
  }

  private static boolean follows(String action) {
    return action.isEmpty() || action.equals("follow");
  }

  private static EventLine location(EventLine event, String of) throws UnusableEvent {
    if (event.nested().isEmpty()) {
      throw new UnusableEvent("the " + of + " has no location");
    }
    return event.nested().get();
  }

  private static String constraint(Line line) throws UnusableEvent {
    requireUtf8(line, Field.CONSTRAINT);
    String text = line.event.get(Field.CONSTRAINT);
    if (text == null) {
      throw new UnusableEvent("the constraint is missing, or is no text");
    }
    return text;
  }

  private static String way(EventLine event) throws UnusableEvent {
    String way = event.word(Field.CONSTRAINT);
    if (!Waypoint.Branching.isWay(way)) {
      throw new UnusableEvent(
          "the constraint "
              + Printable.excerpt(way)
              + " is not true, false, an integer or default");
    }
    return way;
  }

  private static void requireUtf8(Line line, Field field) throws UnusableEvent {
    if (line.undecodable && line.event.getOrEmpty(field).indexOf('\ufffd') >= 0) {
      throw new UnusableEvent("the " + field.key() + " is not UTF-8");
    }
  }

  private static int thread(EventLine event, int version) throws UnusableEvent {
    boolean hasThreadId = version >= 2 && event.get(Field.THREAD_ID) != null;
    Field field = hasThreadId ? Field.THREAD_ID : Field.WITNESS_THREAD;
    int thread = event.number(field, 0);
    if (thread < 0) {
      throw new UnusableEvent(field.key() + " is " + thread + ", but threads count from 0");
    }
    return thread;
  }
}
