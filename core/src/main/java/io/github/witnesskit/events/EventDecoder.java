package io.github.witnesskit.events;

import io.github.witnesskit.CallSite;
import io.github.witnesskit.Counterexample;
import io.github.witnesskit.Value;
import io.github.witnesskit.Violation;
import io.github.witnesskit.events.EventLine.Field;
import io.github.witnesskit.io.Printable;
import io.github.witnesskit.literal.ValueParser;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Checks the fields of an event and gives them their types. */
final class EventDecoder {
  /** An event lacks a field, or one has the wrong form. */
  static final class Unusable extends Exception {
    private static final long serialVersionUID = 1;

    Unusable(String reason) {
      super(reason, null, false, false);
    }

    String reason() {
      return String.valueOf(getMessage());
    }
  }

  /** A million values come from a few calls, so they share their sites. */
  private final Map<List<@Nullable String>, CallSite> sites = new HashMap<>();

  private final Map<String, Optional<Value.Type>> types = new HashMap<>();

  Counterexample.Event value(EventLine event) throws Unusable {
    EventLine location =
        event.nested().orElseThrow(() -> new Unusable("the value has no location"));
    CallSite site = sites.get(location.key());
    if (site == null) {
      site = site(location);
      sites.put(location.key(), site);
    }
    int thread = thread(event);
    String text = event.get(Field.VALUE);
    String name =
        event.getOrEmpty(event.getOrEmpty(Field.TYPE).isEmpty() ? Field.FUNCTION : Field.TYPE);
    if (name.isEmpty() && text != null) {
      return new Counterexample.ReturnedText(text, site, thread);
    }
    Value.Type type =
        types
            .computeIfAbsent(name, EventDecoder::typeNamed)
            .orElseThrow(() -> new Unusable("the type " + Printable.excerpt(name) + " is unknown"));
    return new Counterexample.Returned(value(event, type), site, thread);
  }

  Violation violation(EventLine event) throws Unusable {
    List<CallSite> frames = new ArrayList<>();
    for (EventLine frame : event.frames()) {
      // A frame that names nothing is not the task's.
      if (Stream.of(Field.CLASS_NAME, Field.FILE_NAME, Field.SOURCE_FILE)
          .anyMatch(field -> !frame.getOrEmpty(field).isBlank())) {
        frames.add(site(frame));
      }
    }
    List<String> classes = new ArrayList<>(event.superclasses());
    classes.add(0, event.getOrEmpty(Field.THROWABLE).strip());
    return new Violation(classes.get(0).isEmpty() ? List.of() : classes, frames, thread(event));
  }

  /** A function may come with its class, as in {@code Verifier.nondetInt}. */
  private static Optional<Value.Type> typeNamed(String name) {
    return Value.Type.named(name.substring(name.lastIndexOf('.') + 1).strip())
        .or(() -> Value.Type.named(name.substring(name.lastIndexOf('/') + 1).strip()))
        .or(() -> Value.Type.named(name.strip()));
  }

  private static Value value(EventLine event, Value.Type type) throws Unusable {
    String text = event.get(Field.VALUE);
    String bits = event.get(Field.BITS);
    if (type == Value.Type.STRING && event.hasNullValue()) {
      return Value.of((String) null);
    }
    if (type != Value.Type.STRING && bits != null && (text == null || text.isBlank())) {
      return ValueParser.parseBits(type, bits)
          .orElseThrow(
              () ->
                  new Unusable(
                      Printable.excerpt(bits) + " are not the bits of a value of type " + type));
    }
    if (text == null) {
      throw new Unusable("the " + type + " has no value");
    }
    return Value.parse(type, text)
        .orElseThrow(() -> new Unusable(Printable.excerpt(text) + " is no value of type " + type));
  }

  private static CallSite site(EventLine location) throws Unusable {
    int line = number(location, Field.LINE, -1);
    int column = number(location, Field.COLUMN, 0);
    String className = location.getOrEmpty(Field.CLASS_NAME).strip();
    String file = location.getOrEmpty(Field.FILE_NAME);
    String sourceFile = location.getOrEmpty(Field.SOURCE_FILE).strip();
    if (!file.isEmpty() && (column > 0 || className.isEmpty())) {
      return CallSite.inFile(file, line, column);
    }
    if (className.isEmpty()) {
      if (sourceFile.isEmpty()) {
        throw new Unusable("a location has neither class_name nor file_name");
      }
      return CallSite.inFile(sourceFile, line, column);
    }
    CallSite.InClass site =
        CallSite.inClass(className, sourceFile, line, number(location, Field.CALL_INDEX, -1))
            .inMethod(location.getOrEmpty(Field.METHOD));
    return "bytecode".equals(location.get(Field.CALL_ORDER)) ? site.inBytecodeOrder() : site;
  }

  private static int thread(EventLine event) throws Unusable {
    int thread = number(event, Field.WITNESS_THREAD, 0);
    if (thread < 0) {
      throw new Unusable("witness_thread is " + thread + ", but threads count from 0");
    }
    return thread;
  }

  private static int number(EventLine object, Field field, int absent) throws Unusable {
    String text = object.getOrEmpty(field).strip();
    try {
      return text.isEmpty()
          ? absent
          : Integer.parseInt(text.endsWith(".0") ? text.substring(0, text.length() - 2) : text);
    } catch (NumberFormatException e) {
      throw new Unusable(
          field.key() + " is " + Printable.excerpt(text) + ", which is no whole number");
    }
  }
}
