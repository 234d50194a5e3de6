package io.github.witnesskit.events;

import static java.nio.charset.StandardCharsets.US_ASCII;
import static java.util.stream.Collectors.joining;

import io.github.witnesskit.CallSite;
import io.github.witnesskit.Counterexample;
import io.github.witnesskit.Counterexample.Event;
import io.github.witnesskit.Producer;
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
  private final Counterexample counterexample;
  private final int version;

  public EventWriter(Counterexample counterexample, OutputStream out) {
    this.out = new BufferedWriter(new OutputStreamWriter(out, US_ASCII));
    this.counterexample = counterexample;
    version = fitsVersion1(counterexample) ? 1 : 2;
  }

  public void write() throws IOException {
    StringJoiner header = line(EventKind.HEADER);
    header.add(field(Field.SCHEMA, "witnesscreator-events")).add(field(Field.VERSION, version));
    counterexample.producer().ifPresent(named -> header.add("\"producer\": " + producer(named)));
    out.write(header + "\n");
    for (Event event : counterexample.events()) {
      out.write(event(event) + "\n");
    }
    Violation violation = counterexample.violation();
    if (violation.rival().isPresent()) {
      out.write(target(violation) + "\n" + target(violation.rival().get()) + "\n");
    } else if (!violation.throwable().isEmpty()
        || !violation.frames().isEmpty()
        || violation.isInvalidAccess()
        || violation.thread() != 0) {
      out.write(violation(violation) + "\n");
    }
    out.flush();
  }

  private static boolean fitsVersion1(Counterexample counterexample) {
    Producer producer = counterexample.producer().orElse(Producer.UNKNOWN);
    Violation violation = counterexample.violation();
    return producer.equals(new Producer(producer.name(), producer.version()))
        && violation.rival().isEmpty()
        && !violation.isInvalidAccess()
        && violation.frames().stream().noneMatch(CallSite.InDebugInfo.class::isInstance)
        && counterexample.events().stream().allMatch(EventWriter::isJavaValue);
  }

  private static boolean isJavaValue(Event event) {
    return !(event.site() instanceof CallSite.InDebugInfo)
        && (event instanceof Counterexample.ReturnedText
            || (event instanceof Counterexample.Returned returned
                && !returned.value().type().descriptor().isEmpty()));
  }

  private static StringJoiner producer(Producer producer) {
    StringJoiner object = object();
    object.add(field(Field.NAME, producer.name())).add(field(Field.VERSION, producer.version()));
    producer.configuration().ifPresent(text -> object.add(field(Field.CONFIGURATION, text)));
    producer.commandLine().ifPresent(text -> object.add(field(Field.COMMAND_LINE, text)));
    producer.description().ifPresent(text -> object.add(field(Field.DESCRIPTION, text)));
    return object;
  }

  private StringJoiner event(Event event) {
    if (event instanceof Counterexample.Avoided avoided) {
      return event(avoided.event()).add(field(Field.ACTION, "avoid"));
    }
    if (event instanceof Counterexample.Repeated repeated) {
      return event(repeated.event()).add(field(Field.ACTION, "cycle"));
    }
    return located(what(event), event.site(), event.thread());
  }

  private StringJoiner what(Event event) {
    if (event instanceof Counterexample.Returned returned) {
      return value(returned.value());
    }
    if (event instanceof Counterexample.ReturnedText untyped) {
      return line(EventKind.NONDET_RETURN).add(field(Field.VALUE, untyped.text()));
    }
    if (event instanceof Counterexample.ReturnedWith result) {
      return line(EventKind.FUNCTION_RETURN).add(field(Field.CONSTRAINT, result.constraint()));
    }
    if (event instanceof Counterexample.Assumed assumed) {
      return line(EventKind.ASSUMPTION).add(field(Field.CONSTRAINT, assumed.expression()));
    }
    if (event instanceof Counterexample.Branched branched) {
      return line(EventKind.BRANCHING).add(field(Field.CONSTRAINT, branched.branch()));
    }
    if (event instanceof Counterexample.Forked forked) {
      StringJoiner line = line(EventKind.FORK);
      forked.function().ifPresent(function -> line.add(field(Field.FUNCTION, function)));
      return line;
    }
    return line(EventKind.FUNCTION_ENTER);
  }

  private StringJoiner value(Value value) {
    StringJoiner line = line(EventKind.NONDET_RETURN);
    if (version == 1) {
      line.add(field(Field.FUNCTION, value.type().function()));
    }
    line.add(field(Field.TYPE, value.type().toString()));
    // Only its bits tell one NaN from another.
    if (Double.isNaN(value.doubleValue())
        && !Value.parse(value.type(), "NaN").equals(Optional.of(value))) {
      return line.add(field(Field.VALUE, ""))
          .add(field(Field.BITS, "0x" + Long.toHexString(value.bits())));
    }
    return line.add(field(Field.VALUE, value.text().orElse(null)));
  }

  private StringJoiner target(Violation access) {
    return located(line(EventKind.TARGET), access.frames().get(0), access.thread());
  }

  private StringJoiner violation(Violation violation) {
    StringJoiner line = line(EventKind.VIOLATION);
    List<String> classes = violation.throwable();
    line.add(field(Field.THROWABLE, classes.isEmpty() ? "" : classes.get(0)));
    if (classes.size() > 1) {
      line.add(array("superclasses", classes.stream().skip(1).map(Printable::json)));
    }
    line.add(array("frames", violation.frames().stream().map(EventWriter::site)));
    if (violation.isInvalidAccess()) {
      line.add(flag(Field.INVALID_ACCESS));
    }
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
        in.count().ifPresent(count -> object.add(field(Field.CALL_COUNT, count)));
      }
    } else if (site instanceof CallSite.InFile in) {
      object.add(field(Field.FILE_NAME, in.file())).add(field(Field.LINE, in.line()));
      in.column().ifPresent(column -> object.add(field(Field.COLUMN, column)));
    } else if (site instanceof CallSite.InDebugInfo in) {
      object.add(field(Field.FILE_NAME, in.file())).add(field(Field.LINE, in.line()));
      in.byteColumn().ifPresent(column -> object.add(field(Field.COLUMN, column)));
      object.add(flag(Field.DEBUG_INFO));
    }
    return object.toString();
  }

  private StringJoiner located(StringJoiner line, CallSite site, int thread) {
    return withThread(line.add("\"location\": " + site(site)), thread);
  }

  private StringJoiner withThread(StringJoiner line, int thread) {
    return thread == 0
        ? line
        : line.add(field(version == 1 ? Field.WITNESS_THREAD : Field.THREAD_ID, thread));
  }

  private static StringJoiner line(EventKind kind) {
    return object().add(field(Field.KIND, kind.word));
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

  private static String flag(Field field) {
    return "\"" + field.key() + "\": true";
  }

  private static String field(Field field, int number) {
    return "\"" + field.key() + "\": " + number;
  }
}
