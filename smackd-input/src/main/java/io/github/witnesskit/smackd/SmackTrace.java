package io.github.witnesskit.smackd;

import static java.nio.charset.StandardCharsets.US_ASCII;

import io.github.witnesskit.CallSite;
import io.github.witnesskit.Code;
import io.github.witnesskit.Counterexample;
import io.github.witnesskit.Diagnostic;
import io.github.witnesskit.Diagnostic.Place;
import io.github.witnesskit.InputException;
import io.github.witnesskit.Task;
import io.github.witnesskit.io.AtomicFile;
import io.github.witnesskit.io.Diagnostics;
import io.github.witnesskit.io.Failures;
import io.github.witnesskit.io.Utf8;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStreamWriter;
import java.io.Writer;
import java.nio.file.Path;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.function.Consumer;
import java.util.function.IntFunction;

/**
 * What SMACK reports as JSON, in the form that SMACK'D documents or the dialect of any release from
 * 1.4.1 to 2.8. Immutable.
 *
 * <pre>{@code
 * SmackTrace trace = SmackTrace.read(Path.of("trace.json"));
 * if (trace.outcome() == SmackTrace.Outcome.FAILED) {
 *   trace.failsAt().map(SmackTrace.FailsAt::description).ifPresent(System.out::println);
 *   Witnesses.of(task).from(trace.counterexample(task)).writeTo(Path.of("output"));
 * }
 * }</pre>
 */
@SuppressWarnings("InvalidBlockTag") // Error Prone takes @hidden on a method for a mistake.
public final class SmackTrace {
  /** The result of the verification. */
  public enum Outcome {
    PASSED,
    FAILED,
    /** Such as a timeout, which some releases print as a failure with no place and no steps. */
    UNKNOWN
  }

  /**
   * The field {@code failsAt}. It is often in SMACK's library, and from 1.5.2 to 2.4.1 it is just
   * the last step.
   */
  public record FailsAt(CallSite.InDebugInfo position, String description) {}

  private final String name;
  private final Optional<String> version;
  private final Optional<String> verifier;
  private final Optional<FailsAt> failsAt;
  private final OptionalInt threadCount;
  private final StepTable steps;
  private final Outcome outcome;
  private final Execution last;
  private final boolean empty;

  private SmackTrace(String name, Optional<String> version, TraceReader read) {
    this.name = name;
    this.version = version;
    verifier = read.verifier;
    failsAt = read.failsAt;
    threadCount = read.threadCount;
    steps = read.steps;
    empty = read.empty;
    boolean failed =
        !steps.isEmpty()
            || failsAt
                .map(at -> !at.position.file().isEmpty() || at.position.line() > 0)
                .orElse(read.passed.isPresent());
    outcome =
        read.passed.orElse(false) ? Outcome.PASSED : failed ? Outcome.FAILED : Outcome.UNKNOWN;
    last = Execution.last(steps, failsAt);
  }

  /**
   * Reads a file of {@code --json-file}, or the output of {@code --smackd}. Text before and after
   * the JSON is skipped.
   *
   * @throws InputException if it cannot be read, or holds no trace or broken JSON
   */
  public static SmackTrace read(Path file) throws InputException {
    try (InputStream in = Utf8.open(file)) {
      return read(in, file.toString());
    } catch (IOException e) {
      throw Failures.unreadable(file.toString(), e);
    }
  }

  /**
   * Reads a trace from a stream, without closing it.
   *
   * @param name what diagnostics call the stream
   */
  public static SmackTrace read(InputStream in, String name) throws InputException {
    try {
      Framing framing = new Framing(in, name);
      TraceReader reader = new TraceReader(framing.find());
      reader.read();
      return new SmackTrace(name, framing.version(), reader);
    } catch (IOException e) {
      throw Failures.unreadable(name, e);
    }
  }

  /** The release of SMACK, if its banner came before the JSON. */
  public Optional<String> version() {
    return version;
  }

  /** The back end. Before 2.8 it is {@code corral}, whatever ran. */
  public Optional<String> verifier() {
    return verifier;
  }

  public Outcome outcome() {
    return outcome;
  }

  public Optional<FailsAt> failsAt() {
    return failsAt;
  }

  /** As the trace states it. SMACK always says 1; {@link Step#thread} tells the truth. */
  public OptionalInt threadCount() {
    return threadCount;
  }

  /** All steps of all executions. They are kept compactly, and built on each access. */
  public List<Step> steps() {
    return Collections.unmodifiableList(steps);
  }

  /** The index of the last execution's first step. It is 0 unless there are several executions. */
  public int lastExecution() {
    return last.start();
  }

  /**
   * The index of the step at which the last execution fails, which is often in SMACK's library.
   * Later steps only unwind the stack. Empty if the dialect does not tell.
   */
  public OptionalInt failingStep() {
    return last.failing();
  }

  /**
   * Gives the index of a step of the last execution its thread as a witness numbers it: 0 for the
   * main thread, and k for the one that the k-th fork starts. Empty if no fork accounts for it.
   *
   * @hidden for witnesskit's own modules
   */
  public IntFunction<OptionalInt> witnessThreads() {
    Threads threads = new Threads(steps, last.start());
    return step -> {
      int number = threads.numberOf(steps.thread(step));
      return number == Threads.UNSTARTED ? OptionalInt.empty() : OptionalInt.of(number);
    };
  }

  /**
   * The inputs, thread starts and violation of the last execution. What is skipped or lost is in
   * {@link Counterexample#diagnostics}.
   *
   * @param task a C task; its files tell the program's steps from those of SMACK's library
   * @throws InputException if the outcome is no failure, the trace is of another program, or the
   *     task has no source or no data model
   */
  public Counterexample counterexample(Task task) throws InputException {
    if (task.language() != Task.Language.C) {
      throw new IllegalArgumentException("a SMACK trace needs a C task");
    }
    if (outcome == Outcome.PASSED) {
      throw new InputException(
          Code.PASSED, Place.of(name), "SMACK found no violation, so there is no witness");
    }
    if (outcome == Outcome.UNKNOWN) {
      throw new InputException(
          Code.UNKNOWN_RESULT,
          Place.of(name),
          empty
              ? "this is an empty trace or a report of SMACK's reach tool, so there is no witness"
              : "SMACK's result is unknown, as after a timeout, so there is no witness");
    }
    return new Extraction(this, steps, Place.of(name), task).counterexample();
  }

  /**
   * Where the last execution fails in the task's own files. It needs no data model. Empty if there
   * is no failure, or the trace does not tell.
   *
   * @param notes gets the reasons why the place is unknown or imprecise
   * @throws InputException if the trace is another program's, or the property cannot be read
   */
  public Optional<CallSite.InDebugInfo> failurePlace(
      SmackSources sources, Consumer<Diagnostic> notes) throws InputException {
    if (outcome != Outcome.FAILED) {
      return Optional.empty();
    }
    Diagnostics diagnostics = new Diagnostics();
    FailurePlace failure = new FailurePlace(this, steps, sources);
    failure.refuseAnotherProgram(Place.of(name));
    List<CallSite.InDebugInfo> frames =
        failure.frames(sources.task().property(), Place.of(name), diagnostics);
    diagnostics.list().forEach(notes);
    return frames.stream().findFirst();
  }

  /** Writes the documented form to a file, which appears whole or not at all. */
  public void write(Path file) throws IOException {
    AtomicFile.write(file, out -> write(new OutputStreamWriter(out, US_ASCII)));
  }

  /**
   * Writes the form that SMACK'D documents and reads: its header line, numbers as numbers, and no
   * other fields. The text is ASCII. Flushes the writer without closing it.
   */
  public void write(Writer out) throws IOException {
    new TraceWriter(out).write(this);
  }
}
