package io.github.witnesskit.events;

import static java.nio.charset.StandardCharsets.US_ASCII;
import static java.util.stream.Collectors.joining;

import io.github.witnesskit.CallSite;
import io.github.witnesskit.Counterexample;
import io.github.witnesskit.Value;
import io.github.witnesskit.Violation;
import io.github.witnesskit.events.EventLine.Field;
import io.github.witnesskit.io.Printable;
import java.io.BufferedWriter;
import java.io.IOException;
import java.io.OutputStream;
import java.io.OutputStreamWriter;
import java.io.Writer;
import java.util.List;
import java.util.Optional;
import java.util.StringJoiner;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Writes one event file, in ASCII, so that a lone surrogate survives. */
public final class EventWriter {
  private final Writer out;

  public EventWriter(OutputStream out) {
    this.out = new BufferedWriter(new OutputStreamWriter(out, US_ASCII));
  }

  public void write(Counterexample counterexample) throws IOException {
    StringJoiner header = event("header");
    header.add(field(Field.SCHEMA, EventReader.SCHEMA)).add(field(Field.VERSION, 1));
    counterexample
        .producer()
        .ifPresent(
            p ->
                header.add(
                    "\"producer\": "
                        + object()
                            .add(field(Field.NAME, p.name()))
                            .add(field(Field.VERSION, p.version()))));
    out.write(header + "\n");
    for (Counterexample.Event event : counterexample.events()) {
      out.write(value(event) + "\n");
    }
    Violation violation = counterexample.violation();
    if (!violation.equals(Violation.unknown())) {
      out.write(violation(violation) + "\n");
    }
    out.flush();
  }

  private static StringJoiner value(Counterexample.Event event) {
    StringJoiner line = event(EventReader.VALUE_KIND);
    if (event instanceof Counterexample.ReturnedText untyped) {
      line.add(field(Field.VALUE, untyped.text()));
    } else if (event instanceof Counterexample.Returned returned
        && !returned.value().type().descriptor().isEmpty()) {
      Value value = returned.value();
      line.add(field(Field.FUNCTION, value.type().function()))
          .add(field(Field.TYPE, value.type().toString()));
      String text = value.text().orElse(null);
      // Only its bits tell one NaN from another.
      if (Double.isNaN(value.doubleValue())
          && !Value.parse(value.type(), "NaN").equals(Optional.of(value))) {
        line.add(field(Field.VALUE, ""))
            .add(field(Field.BITS, "0x" + Long.toHexString(value.bits())));
      } else {
        line.add(field(Field.VALUE, text));
      }
    } else {
      throw new IllegalArgumentException("an event file holds only Java's values, not " + event);
    }
    return withThread(line.add("\"location\": " + site(event.site())), event.thread());
  }

  private static StringJoiner violation(Violation violation) {
    StringJoiner line = event("violation");
    List<String> classes = violation.throwable();
    line.add(field(Field.THROWABLE, classes.isEmpty() ? "" : classes.get(0)));
    if (classes.size() > 1) {
      line.add(array("superclasses", classes.stream().skip(1).map(Printable::json)));
    }
    line.add(array("frames", violation.frames().stream().map(EventWriter::site)));
    return withThread(line, violation.thread());
  }

  private static String site(CallSite site) {
    StringJoiner object = object();
    if (site instanceof CallSite.InClass in) {
      object.add(field(Field.CLASS_NAME, in.className()));
      object
          .add(field(Field.SOURCE_FILE, in.sourceFile().orElse(null)))
          .add(field(Field.LINE, in.line()));
      in.index().ifPresent(index -> object.add(field(Field.CALL_INDEX, index)));
      in.method().ifPresent(method -> object.add(field(Field.METHOD, method)));
      if (in.bytecodeOrder()) {
        object.add(field(Field.CALL_ORDER, "bytecode"));
      }
    } else if (site instanceof CallSite.InFile in) {
      object.add(field(Field.FILE_NAME, in.file())).add(field(Field.LINE, in.line()));
      in.column().ifPresent(column -> object.add(field(Field.COLUMN, column)));
    } else {
      throw new IllegalArgumentException("an event file holds no C positions, such as " + site);
    }
    return object.toString();
  }

  private static StringJoiner withThread(StringJoiner line, int thread) {
    return thread == 0 ? line : line.add(field(Field.WITNESS_THREAD, thread));
  }

  private static StringJoiner event(String kind) {
    return object().add(field(Field.KIND, kind));
  }

  private static StringJoiner object() {
    return new StringJoiner(", ", "{", "}");
  }

  private static String array(String key, Stream<String> items) {
    return items.collect(joining(", ", "\"" + key + "\": [", "]"));
  }

  private static String field(Field field, @Nullable String text) {
    return "\"" + field.key() + "\": " + (text == null ? "null" : Printable.json(text));
  }

  private static String field(Field field, int number) {
    return "\"" + field.key() + "\": " + number;
  }
}
