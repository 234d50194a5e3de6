package io.github.witnesskit.replay;

import static java.util.Objects.requireNonNull;

import io.github.witnesskit.Code;
import io.github.witnesskit.Counterexample;
import io.github.witnesskit.Diagnostic.Place;
import io.github.witnesskit.InputException;
import io.github.witnesskit.Metadata;
import io.github.witnesskit.Property;
import io.github.witnesskit.Task;
import io.github.witnesskit.Task.Language;
import io.github.witnesskit.Value;
import io.github.witnesskit.Witness;
import io.github.witnesskit.Witnesses;
import io.github.witnesskit.replay.c.CProgram;
import io.github.witnesskit.replay.jvm.JavaProgram;
import io.github.witnesskit.replay.monitor.Finding;
import io.github.witnesskit.replay.monitor.Monitor;
import io.github.witnesskit.replay.monitor.PlainValues;
import io.github.witnesskit.replay.monitor.Recorder;
import io.github.witnesskit.replay.run.Budget;
import io.github.witnesskit.replay.run.Input;
import io.github.witnesskit.replay.run.Instrumentation;
import io.github.witnesskit.replay.run.Script;
import io.github.witnesskit.replay.run.Tape;
import io.github.witnesskit.replay.run.Trace;
import io.github.witnesskit.resolve.Resolver;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Optional;

/**
 * Runs a task's program along a witness, or on plain values.
 *
 * <pre>{@code
 * Replay.of(task).validate(witness).assertConfirmed();
 * }</pre>
 *
 * <p><b>This runs the task's code with the caller's rights, and is no sandbox.</b> Runs have
 * processes and temporary directories of their own, which are gone when the call returns.
 *
 * <p>An instance reads its task once, is immutable, and is safe for several threads. Each method
 * throws {@link java.io.InterruptedIOException} if its thread is interrupted.
 */
public final class Replay {
  private static final Duration DEFAULT_SEARCH = Duration.ofSeconds(5);

  private final Task task;
  private final Prepared prepared;
  private final Budget budget;
  private final Duration search;

  private Replay(Task task, Prepared prepared, Budget budget, Duration search) {
    this.task = task;
    this.prepared = prepared;
    this.budget = budget;
    this.search = search;
  }

  public static Replay of(Task task) {
    return new Replay(
        requireNonNull(task), new Prepared(task, List.of()), Budget.DEFAULT, DEFAULT_SEARCH);
  }

  /**
   * Loads the Java compiler, which takes longer than most replays. Optional. In a fresh JVM, call
   * it from another thread while the witness is made or read.
   */
  public static void warmUp() {
    try {
      JavaProgram.warmUp();
    } catch (IOException e) {
      // A replay meets the same problem, and reports it.
    }
  }

  /** A replay whose runs may each take so long, in place of 60 seconds. */
  public Replay withTimeLimit(Duration limit) {
    if (limit.isNegative() || limit.isZero()) {
      throw new IllegalArgumentException("the time limit must be positive");
    }
    return new Replay(task, prepared, new Budget(limit, budget.megabytes()), search);
  }

  /** A replay whose runs may each have so large a heap, in place of 1024 MB. */
  public Replay withMemoryLimit(int megabytes) {
    if (megabytes <= 0) {
      throw new IllegalArgumentException("the memory limit must be positive");
    }
    return new Replay(task, prepared, new Budget(budget.time(), megabytes), search);
  }

  /**
   * A replay that tries values for open calls so long, in place of 5 seconds. Zero turns it off.
   */
  public Replay withSearch(Duration time) {
    if (time.isNegative()) {
      throw new IllegalArgumentException("the time of the search must not be negative");
    }
    return new Replay(task, prepared, budget, time);
  }

  /** A replay whose C compiler also looks for headers here, as with {@code -I}. */
  public Replay withIncludeDirectory(Path directory) {
    return new Replay(task, prepared.including(directory), budget, search);
  }

  /**
   * Looks for a run that confirms a violation witness, or that breaks a correctness witness. The
   * property and data model are the task's, or else the witness's. A program that does not compile
   * leaves the witness undecided.
   *
   * @throws InputException if the task cannot be read, or is in another language than the witness
   */
  public Verdict validate(Witness witness) throws IOException {
    return find(witness).verdict();
  }

  /**
   * Runs the program, and gives each nondet call the next value. A value needs only to fit its
   * call: 1 can be a long or true, and "a" a char. Calls after the last value get 0, false or "".
   * If a Java task has no property, a violation of either of Java's counts.
   *
   * @throws InputException if the task cannot be read or compiled, or a value does not fit its call
   */
  public Recording run(List<Value> values) throws IOException {
    List<Value> given = List.copyOf(values);
    return new Recorder(Optional.empty())
        .record(feed(given, completed(Metadata.builder(task.language()).build())), given);
  }

  /**
   * Runs the program on the values of a counterexample, which so gets each exact call and its
   * target, whatever the verifier knew of them. It keeps its producer and its diagnostics.
   */
  public Recording settle(Counterexample counterexample) throws IOException {
    List<Value> values = PlainValues.of(counterexample);
    if (values.size() < counterexample.events().size()) {
      return upgrade(Witnesses.of(task).from(counterexample).onDiagnostic(ignored -> {}).build());
    }
    Recorder recorder = new Recorder(counterexample.producer());
    recorder.inherit(counterexample.diagnostics());
    return recorder.record(
        feed(values, completed(Metadata.builder(task.language()).build())), values);
  }

  /**
   * The exact run of a violation witness: the one that {@link #validate} finds, or else that on its
   * values in their order. The counterexample keeps the witness's producer.
   *
   * @throws InputException for a C witness with threads, whose schedule a recording would lose
   */
  public Recording upgrade(Witness witness) throws IOException {
    if (witness.proof().isPresent() || (witness.hasThreads() && task.language() == Language.C)) {
      throw new InputException(
          Code.INEXPRESSIBLE,
          Place.NONE,
          "a recording holds the values of one thread's way to a violation, and this witness has more");
    }
    Metadata metadata = completed(witness.metadata());
    Recorder recorder = new Recorder(Optional.of(metadata.producer()));
    Finding finding = metadata.property().isPresent() ? find(witness) : null;
    if (finding != null && finding.match().isPresent()) {
      return recorder.record(finding.run().orElseThrow(), finding.match().get());
    }
    Resolver resolver = prepared.resolver().with(metadata);
    List<Value> values = PlainValues.of(witness, resolver);
    Trace trace = feed(values, metadata);
    if (witness.target().isPresent()) {
      recorder.compare(witness.target().get(), trace, resolver);
    }
    return recorder.record(trace, values);
  }

  /**
   * A C file that defines the task's nondet functions, so that they return a witness's values in
   * order. Compile it with the program, to watch the violation in a debugger.
   */
  public String harness(Witness witness) throws IOException {
    if (!(prepared.program() instanceof CProgram c)) {
      throw new InputException(
          Code.WRONG_LANGUAGE, Place.NONE, "a harness needs C, but the sources are Java");
    }
    Metadata metadata = completed(witness.metadata());
    Finding finding = find(witness);
    List<Value> values =
        finding.match().isPresent()
            ? finding.run().orElseThrow().inputs().stream()
                .flatMap(input -> input.value().stream())
                .toList()
            : PlainValues.of(witness, prepared.resolver().with(metadata));
    return c.harness(values, metadata.dataModel().orElseThrow());
  }

  private Finding find(Witness witness) throws IOException {
    Metadata metadata = completed(witness.metadata());
    Property property =
        metadata
            .property()
            .orElseThrow(
                () ->
                    new InputException(
                        Code.NO_PROPERTY,
                        Place.NONE,
                        "neither the task nor the witness names a property"));
    return new Monitor(prepared.program(), prepared.resolver().with(metadata), budget, search)
        .validate(witness, property, metadata.dataModel());
  }

  private Trace feed(List<Value> values, Metadata metadata) throws IOException {
    if (task.language() == Language.C && metadata.property().isEmpty()) {
      throw new InputException(Code.NO_PROPERTY, Place.NONE, "a C task needs its property");
    }
    return prepared
        .program()
        .build(
            new Instrumentation(
                metadata.property(), metadata.dataModel(), List.of(), Optional.empty()))
        .run(Script.FREE, new Tape(values.stream().map(Input::of).toList(), Input.ZERO), budget);
  }

  /** A witness's metadata, with the task's property and data model in place of its own. */
  private Metadata completed(Metadata known) throws InputException {
    if (known.language() != task.language()) {
      throw new InputException(
          Code.WRONG_LANGUAGE,
          Place.NONE,
          "the witness is for " + known.language() + ", but the sources are " + task.language());
    }
    Metadata.Builder builder = known.toBuilder();
    task.property().ifPresent(builder::property);
    task.dataModel().ifPresent(builder::dataModel);
    Metadata metadata = builder.build();
    if (task.language() == Language.C && metadata.dataModel().isEmpty()) {
      throw new InputException(
          Code.NO_DATA_MODEL, Place.NONE, "a C task needs its data model, ILP32 or LP64");
    }
    return metadata;
  }
}
