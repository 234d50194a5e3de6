package io.github.witnesskit.events;

import static java.nio.charset.StandardCharsets.US_ASCII;

import io.github.witnesskit.CallSite;
import io.github.witnesskit.Claim;
import io.github.witnesskit.Counterexample;
import io.github.witnesskit.Counterexample.Event;
import io.github.witnesskit.Evidence;
import io.github.witnesskit.Producer;
import io.github.witnesskit.Proof;
import io.github.witnesskit.ReportedProof;
import io.github.witnesskit.Value;
import io.github.witnesskit.Violation;
import io.github.witnesskit.events.EventLine.Field;
import io.github.witnesskit.io.JsonWriter;
import java.io.IOException;
import java.io.OutputStream;
import java.io.OutputStreamWriter;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import org.jspecify.annotations.Nullable;

/**
 * Writes one event file, in the lowest version that can say all of it: a header, a line for each
 * event or part of a proof, and the violation if anything is known of it.
 *
 * <pre>{@code
 * {"kind": "header", "schema": "witnesscreator-events", "version": 2}
 * {"kind": "branching", "constraint": "true", "location": {"file_name": "Main.java", "line": 4}}
 * {"kind": "violation", "throwable": "", "frames": [{"file_name": "Main.java", "line": 5}]}
 * }</pre>
 */
public final class EventWriter {
  private final JsonWriter json;
  private final int version;

  private EventWriter(int version, OutputStream out) {
    json = new JsonWriter(new OutputStreamWriter(out, US_ASCII), JsonWriter.Spelling.SPACED);
    this.version = version;
  }

  public static void write(Counterexample counterexample, OutputStream out) throws IOException {
    new EventWriter(fitsVersion1(counterexample) ? 1 : 2, out).writeRun(counterexample);
  }

  public static void write(ReportedProof proof, OutputStream out) throws IOException {
    new EventWriter(3, out).writeProof(proof);
  }

  private void writeRun(Counterexample counterexample) throws IOException {
    writeHeader(counterexample);
    for (Event event : counterexample.events()) {
      beginEvent(event);
      endLine();
    }
    Violation violation = counterexample.violation();
    if (violation.rival().isPresent()) {
      writeTarget(violation);
      writeTarget(violation.rival().get());
    } else if (saysAnything(violation)) {
      writeViolation(violation);
    }
    json.flush();
  }

  private static boolean saysAnything(Violation violation) {
    return !violation.throwable().isEmpty()
        || !violation.frames().isEmpty()
        || violation.isInvalidAccess()
        || violation.violated().isPresent()
        || violation.thread() != 0;
  }

  /** Version 1 has only Java's values, an exception, and a producer's name and version. */
  private static boolean fitsVersion1(Counterexample counterexample) {
    Producer producer = counterexample.producer().orElse(Producer.UNKNOWN);
    boolean onlyNameAndVersion = producer.equals(new Producer(producer.name(), producer.version()));
    return onlyNameAndVersion
        && fitsVersion1(counterexample.violation())
        && counterexample.events().stream().allMatch(EventWriter::isJavaValue);
  }

  private static boolean fitsVersion1(Violation violation) {
    return violation.rival().isEmpty()
        && !violation.isInvalidAccess()
        && violation.violated().isEmpty()
        && violation.frames().stream().noneMatch(CallSite.InDebugInfo.class::isInstance);
  }

  private static boolean isJavaValue(Event event) {
    if (event.site() instanceof CallSite.InDebugInfo) {
      return false;
    }
    if (event instanceof Counterexample.Returned returned) {
      return !returned.value().type().descriptor().isEmpty();
    }
    return event instanceof Counterexample.ReturnedText;
  }

  private void writeHeader(Evidence evidence) throws IOException {
    beginLine(EventKind.HEADER);
    field(Field.SCHEMA, "witnesscreator-events");
    field(Field.VERSION, version);
    if (evidence instanceof ReportedProof) {
      json.field("witness_type", "correctness");
    }
    if (evidence.producer().isPresent()) {
      Producer producer = evidence.producer().get();
      json.beginObject("producer");
      field(Field.NAME, producer.name());
      field(Field.VERSION, producer.version());
      fieldIfPresent(Field.CONFIGURATION, producer.configuration());
      fieldIfPresent(Field.COMMAND_LINE, producer.commandLine());
      fieldIfPresent(Field.DESCRIPTION, producer.description());
      json.end();
    }
    endLine();
  }

  /** Writes all of an event's line but its end. */
  private void beginEvent(Event event) throws IOException {
    if (event instanceof Counterexample.Avoided avoided) {
      beginEvent(avoided.event());
      field(Field.ACTION, "avoid");
    } else if (event instanceof Counterexample.Repeated repeated) {
      beginEvent(repeated.event());
      field(Field.ACTION, "cycle");
    } else {
      beginWithWhatHappens(event);
      writeWhere(event.site(), event.thread());
    }
  }

  private void beginWithWhatHappens(Event event) throws IOException {
    if (event instanceof Counterexample.Returned returned) {
      beginLine(EventKind.NONDET_RETURN);
      writeValue(returned.value());
    } else if (event instanceof Counterexample.ReturnedText untyped) {
      beginLine(EventKind.NONDET_RETURN);
      field(Field.VALUE, untyped.text());
    } else if (event instanceof Counterexample.ReturnedWith result) {
      beginLine(EventKind.FUNCTION_RETURN);
      field(Field.CONSTRAINT, result.constraint());
    } else if (event instanceof Counterexample.Assumed assumed) {
      beginLine(EventKind.ASSUMPTION);
      field(Field.CONSTRAINT, assumed.expression());
    } else if (event instanceof Counterexample.Branched branched) {
      beginLine(EventKind.BRANCHING);
      field(Field.CONSTRAINT, branched.branch());
    } else if (event instanceof Counterexample.Forked forked) {
      beginLine(EventKind.FORK);
      fieldIfPresent(Field.FUNCTION, forked.function());
    } else {
      beginLine(EventKind.FUNCTION_ENTER);
    }
  }

  private void writeValue(Value value) throws IOException {
    if (version == 1) {
      field(Field.FUNCTION, value.type().function());
    }
    field(Field.TYPE, value.type().toString());
    if (isUnusualNan(value)) {
      field(Field.VALUE, "");
      field(Field.BITS, "0x" + Long.toHexString(value.bits()));
    } else {
      field(Field.VALUE, value.text().orElse(null));
    }
  }

  /** Whether it is a NaN with other bits than the text {@code NaN} stands for. */
  private static boolean isUnusualNan(Value value) {
    return Double.isNaN(value.doubleValue())
        && !Value.parse(value.type(), "NaN").equals(Optional.of(value));
  }

  /** One of the two accesses of a data race. */
  private void writeTarget(Violation access) throws IOException {
    beginLine(EventKind.TARGET);
    writeWhere(access.frames().get(0), access.thread());
    endLine();
  }

  private void writeViolation(Violation violation) throws IOException {
    beginLine(EventKind.VIOLATION);
    List<String> classes = violation.throwable();
    field(Field.THROWABLE, classes.isEmpty() ? "" : classes.get(0));
    if (classes.size() > 1) {
      json.beginArray("superclasses");
      for (String superclass : classes.subList(1, classes.size())) {
        json.value(superclass);
      }
      json.end();
    }
    json.beginArray("frames");
    for (CallSite frame : violation.frames()) {
      writeSite(frame);
    }
    json.end();
    if (violation.isInvalidAccess()) {
      json.field(Field.INVALID_ACCESS.key(), true);
    }
    if (violation.violated().isPresent()) {
      json.field(Field.VIOLATED.key(), violation.violated().get().word());
    }
    writeThread(violation.thread());
    endLine();
  }

  /**
   * Writes a proof.
   *
   * <pre>{@code
   * {"kind": "header", "schema": "witnesscreator-events", "version": 3, "witness_type": "correctness"}
   * {"kind": "ghost_variable", "name": "g", "type": "int", "initial": "0"}
   * {"kind": "loop_invariant", "constraint": "g < 9", "location": {"file_name": "p.c", "line": 6}}
   * }</pre>
   */
  private void writeProof(ReportedProof proof) throws IOException {
    writeHeader(proof);
    for (ReportedProof.Part part : proof.parts()) {
      if (part instanceof ReportedProof.ClaimAt at) {
        writeClaim(at.claim(), at.site());
      } else if (part instanceof ReportedProof.GhostVariable declared) {
        writeGhost(declared.ghost());
      } else {
        writePredicate(((ReportedProof.NamedPredicate) part).predicate());
      }
    }
    json.flush();
  }

  private void writeClaim(Claim claim, CallSite site) throws IOException {
    if (claim instanceof Claim.Invariant invariant) {
      beginLine(ProofKind.of(invariant.type()));
      field(Field.CONSTRAINT, invariant.expression());
      endClaim(invariant.labels(), site);
    } else if (claim instanceof Claim.Contract contract) {
      beginLine(ProofKind.FUNCTION_CONTRACT);
      if (contract.requires().isPresent()) {
        json.field("requires", contract.requires().get());
      }
      if (contract.ensures().isPresent()) {
        json.field("ensures", contract.ensures().get());
      }
      endClaim(contract.labels(), site);
    } else {
      for (Claim.GhostUpdate.NewValue update : ((Claim.GhostUpdate) claim).updates()) {
        beginLine(ProofKind.GHOST_UPDATE);
        json.field("variable", update.variable()).field("value", update.expression());
        endClaim(List.of(), site);
      }
    }
  }

  private void endClaim(List<String> labels, CallSite site) throws IOException {
    if (!labels.isEmpty()) {
      json.beginArray("labels");
      for (String label : labels) {
        json.value(label);
      }
      json.end();
    }
    json.name("location");
    writeSite(site);
    endLine();
  }

  private void writeGhost(Proof.Ghost ghost) throws IOException {
    beginLine(ProofKind.GHOST_VARIABLE);
    json.field("name", ghost.name()).field("type", ghost.type()).field("initial", ghost.initial());
    endLine();
  }

  private void writePredicate(Proof.PredicateDefinition predicate) throws IOException {
    beginLine(ProofKind.PREDICATE_DEFINITION);
    json.field("name", predicate.name()).beginArray("parameters");
    for (Proof.Parameter parameter : predicate.parameters()) {
      json.beginObject().field("name", parameter.name()).field("type", parameter.type()).end();
    }
    json.end().field("definition", predicate.definition());
    endLine();
  }

  private void writeWhere(CallSite site, int thread) throws IOException {
    json.name("location");
    writeSite(site);
    writeThread(thread);
  }

  private void writeSite(CallSite site) throws IOException {
    json.beginObject();
    if (site instanceof CallSite.InClass in) {
      field(Field.CLASS_NAME, in.className());
      field(Field.SOURCE_FILE, in.sourceFile().orElse(null));
      field(Field.LINE, in.line());
      fieldIfPresent(Field.CALL_INDEX, in.index());
      fieldIfPresent(Field.METHOD, in.method());
      if (in.bytecodeOrder()) {
        field(Field.CALL_ORDER, "bytecode");
        fieldIfPresent(Field.CALL_COUNT, in.count());
      }
    } else if (site instanceof CallSite.InFile in) {
      field(Field.FILE_NAME, in.file());
      field(Field.LINE, in.line());
      fieldIfPresent(Field.COLUMN, in.column());
    } else if (site instanceof CallSite.InDebugInfo in) {
      field(Field.FILE_NAME, in.file());
      field(Field.LINE, in.line());
      fieldIfPresent(Field.COLUMN, in.byteColumn());
      json.field(Field.DEBUG_INFO.key(), true);
      fieldIfPresent(Field.CALLEE, in.callee());
    }
    json.end();
  }

  private void writeThread(int thread) throws IOException {
    if (thread != 0) {
      field(version == 1 ? Field.WITNESS_THREAD : Field.THREAD_ID, thread);
    }
  }

  private void beginLine(EventKind kind) throws IOException {
    json.beginObject();
    field(Field.KIND, kind.word);
  }

  private void beginLine(ProofKind kind) throws IOException {
    json.beginObject();
    field(Field.KIND, kind.word);
  }

  private void endLine() throws IOException {
    json.end().endLine();
  }

  private void field(Field field, @Nullable String text) throws IOException {
    json.field(field.key(), text);
  }

  private void field(Field field, int number) throws IOException {
    json.field(field.key(), number);
  }

  private void fieldIfPresent(Field field, Optional<String> text) throws IOException {
    if (text.isPresent()) {
      field(field, text.get());
    }
  }

  private void fieldIfPresent(Field field, OptionalInt number) throws IOException {
    if (number.isPresent()) {
      field(field, number.getAsInt());
    }
  }
}
