package io.github.witnesskit.replay;

import static io.github.witnesskit.io.RecordCaches.clearedAfter;
import static java.util.Objects.requireNonNull;

import io.github.witnesskit.Code;
import io.github.witnesskit.Counterexample;
import io.github.witnesskit.Diagnostic.Place;
import io.github.witnesskit.InputException;
import io.github.witnesskit.Metadata;
import io.github.witnesskit.Task;
import io.github.witnesskit.Task.Language;
import io.github.witnesskit.Value;
import io.github.witnesskit.Witness;
import io.github.witnesskit.replay.c.CProgram;
import io.github.witnesskit.replay.jvm.JavaHarness;
import io.github.witnesskit.replay.jvm.JavaProgram;
import io.github.witnesskit.replay.monitor.Finding;
import io.github.witnesskit.replay.monitor.PlainValues;
import io.github.witnesskit.replay.monitor.Recorded;
import io.github.witnesskit.replay.monitor.Recorder;
import io.github.witnesskit.replay.run.Budget;
import io.github.witnesskit.replay.run.Script;
import io.github.witnesskit.replay.run.Tape;
import io.github.witnesskit.replay.run.Trace;
import io.github.witnesskit.replay.search.Effort;
import io.github.witnesskit.replay.shrink.Shrinker;
import io.github.witnesskit.resolve.Resolver;
import io.github.witnesskit.resolve.java.JavaTaskIndex;
import io.github.witnesskit.write.WitnessMaker;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.IntConsumer;
import java.util.function.LongConsumer;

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
 * <p>Each method that returns a {@link Recording} of a violation validates its witness first. If
 * that is not confirmed, the counterexample has the error {@code unconfirmed}.
 *
 * <p>An instance reads its task once, is immutable, and is safe for several threads. Each method
 * throws {@link java.io.InterruptedIOException} if its thread is interrupted. A time of more than
 * 20 days counts as 20 days.
 */
public final class Replay {
  /** How long {@link #shrink(Witness)} tries at most: 10 seconds. */
  public static final Duration DEFAULT_SHRINKING = Duration.ofSeconds(10);

  private final Replayer runs;

  private Replay(Prepared prepared, Budget budget, Effort search) {
    runs = new Replayer(prepared, budget, search);
  }

  public static Replay of(Task task) {
    return new Replay(new Prepared(requireNonNull(task)), Budget.DEFAULT, Replayer.DEFAULT_SEARCH);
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
    return new Replay(runs.prepared, runs.budget.withTime(limit), runs.search);
  }

  /** A replay whose runs may each have so large a heap, in place of 1024 MB. */
  public Replay withMemoryLimit(int megabytes) {
    if (megabytes <= 0) {
      throw new IllegalArgumentException("the memory limit must be positive");
    }
    return new Replay(runs.prepared, runs.budget.withMegabytes(megabytes), runs.search);
  }

  /**
   * A replay that tries values for open calls so long, in place of 5 seconds. Zero turns it off.
   */
  public Replay withSearch(Duration time) {
    if (time.isNegative()) {
      throw new IllegalArgumentException("the time of the search must not be negative");
    }
    return new Replay(runs.prepared, runs.budget, Effort.of(time));
  }

  /**
   * A replay whose search makes so many runs, however long they take. Its result then does not
   * depend on the machine's load. Zero turns the search off.
   */
  public Replay withSearchRuns(long count) {
    if (count < 0) {
      throw new IllegalArgumentException("the runs of the search must not be negative");
    }
    return new Replay(runs.prepared, runs.budget, Effort.ofRuns(count));
  }

  /**
   * A replay whose runs may reach the network. Without this, their calls to it fail, as they do in
   * the competition, or the program is not run. A search repeats each call of the program many
   * times.
   */
  public Replay allowingNetwork() {
    return new Replay(runs.prepared, runs.budget.allowingNetwork(), runs.search);
  }

  /** A replay whose C compiler also looks for headers here, as with {@code -I}. */
  public Replay withIncludeDirectory(Path directory) {
    return new Replay(runs.prepared.including(directory), runs.budget, runs.search);
  }

  /**
   * A replay whose Java program has these jars and directories of classes as its libraries. A class
   * that the task's sources define, and {@code Verifier}, never come from there. A run that uses a
   * library is not the only possible one, and the library reaches the network only if the program
   * may.
   */
  public Replay withClassPath(List<Path> entries) {
    return new Replay(runs.prepared.withClassPath(entries), runs.budget, runs.search);
  }

  /**
   * Looks for a run that confirms a violation witness, or that breaks a correctness witness. The
   * property and data model are the task's, or else the witness's. A program that does not compile
   * leaves the witness undecided.
   *
   * @throws InputException if the task cannot be read, or is in another language than the witness
   */
  public Verdict validate(Witness witness) throws IOException {
    return clearedAfter(() -> new Verdict(witness, runs.find(witness)));
  }

  /**
   * Searches for inputs with which the program violates the task's property. The recording has a
   * counterexample only if replay has confirmed its witness. Otherwise its {@link Recording#ending}
   * says how many runs were made, which proves nothing about the program.
   *
   * <pre>{@code
   * Witnesses.of(task).from(Replay.of(task).find().orElseThrow()).writeTo(Path.of("output"));
   * }</pre>
   *
   * @throws InputException if the task cannot be read or compiled
   */
  public Recording find() throws IOException {
    return find(count -> {});
  }

  /**
   * Like {@link #find()}.
   *
   * @param progress gets the number of runs so far, a few times a second
   */
  public Recording find(LongConsumer progress) throws IOException {
    return clearedAfter(() -> runs.discover(requireNonNull(progress)));
  }

  /**
   * Runs the program, and gives each nondet call the next value. A value needs only to fit its
   * call: 1 can be a long or true, and "a" a char. Calls after the last value get 0, false or "".
   * If a Java task has no property, a violation of either of Java's counts.
   *
   * @throws InputException if the task cannot be read or compiled, or a value does not fit its call
   */
  public Recording run(List<Value> values) throws IOException {
    return clearedAfter(() -> recordRun(values));
  }

  private Recording recordRun(List<Value> values) throws IOException {
    List<Value> given = PlainValues.in(language(), values);
    Metadata metadata = runs.ownMetadata();
    return checked(
        new Recorder(Optional.empty()).record(runs.feed(given, metadata), given), metadata);
  }

  /**
   * Runs a suite's test cases in turn, and records the first that violates the property. Each value
   * is converted to the type of its call as in C, with a warning if that changes it. A case that
   * runs out of values, or whose witness has an error, counts only if no other violates.
   *
   * @throws InputException if the task cannot be read or compiled
   */
  public Recording run(TestSuite suite) throws IOException {
    return clearedAfter(() -> new SuiteRuns(runs).firstViolation(suite));
  }

  /**
   * Writes the run that confirms a C witness as a Test-Comp suite of one case, and returns the
   * files. The directory is created if need be, and keeps its other files.
   *
   * @throws InputException if the witness is not confirmed, or the run's values alone do not lead
   *     to a violation. Then nothing is written
   */
  public List<Path> writeTestSuite(Witness witness, Path directory) throws IOException {
    return clearedAfter(() -> new SuiteRuns(runs).write(witness, requireNonNull(directory)));
  }

  /** Starts a process for many runs that are each much quicker than {@link #run}. Close it. */
  public QuickRuns quickRuns() throws IOException {
    Budget budget = runs.budget;
    return new QuickRuns(
        runs.plain(runs.ownMetadata()).start(Script.FREE, budget), budget.time(), language());
  }

  /**
   * Runs the program on the values of a counterexample, which so gets each exact call and its
   * target, whatever the verifier knew of them. It keeps its producer and its diagnostics.
   */
  public Recording settle(Counterexample counterexample) throws IOException {
    return clearedAfter(() -> settled(counterexample));
  }

  private Recording settled(Counterexample counterexample) throws IOException {
    List<Value> values = PlainValues.in(language(), PlainValues.of(counterexample));
    boolean hasMoreThanValues = values.size() < counterexample.events().size();
    if (hasMoreThanValues) {
      return upgrade(new WitnessMaker(runs.prepared.task).sketch(counterexample));
    }
    Recorder recorder = new Recorder(counterexample.producer());
    recorder.inherit(counterexample.diagnostics());
    Metadata metadata = runs.ownMetadata();
    return checked(recorder.record(runs.feed(values, metadata), values), metadata);
  }

  /**
   * The exact run of a violation witness: the one that {@link #validate} finds, or else that on its
   * values in their order. The counterexample keeps the witness's producer.
   *
   * @throws InputException for a C witness with threads, whose schedule a recording would lose
   */
  public Recording upgrade(Witness witness) throws IOException {
    return clearedAfter(() -> upgraded(witness));
  }

  private Recording upgraded(Witness witness) throws IOException {
    requireRecordable(witness);
    Metadata metadata = runs.completed(witness.metadata());
    Recorder recorder = new Recorder(Optional.of(metadata.producer()));
    if (metadata.property().isPresent()) {
      Finding finding = runs.find(witness);
      if (finding.match().isPresent()) {
        return checked(
            recorder.record(finding.run().orElseThrow(), finding.match().get()), metadata);
      }
    }
    Resolver resolver = runs.prepared.resolver().with(metadata);
    List<Value> values = PlainValues.of(witness, resolver);
    Trace trace = runs.feed(values, metadata);
    if (witness.target().isPresent()) {
      recorder.compare(witness.target().get(), trace, resolver);
    }
    return checked(recorder.record(trace, values), metadata);
  }

  /** Like {@link #shrink(Witness, Duration, IntConsumer)}, for the default time. */
  public Recording shrink(Witness witness) throws IOException {
    return shrink(witness, DEFAULT_SHRINKING, values -> {});
  }

  /**
   * Drops values of a witness's run and makes the others simpler, while the program still fails in
   * the same way at the same place. The counterexample is exact, and keeps the witness's producer.
   * There is none if no run matches the witness.
   *
   * @param time for trying; when it is up, the smallest run so far is the result, with a note
   * @param progress gets the number of values, at the start and with each smaller run
   * @throws InputException as {@link #upgrade} does
   */
  public Recording shrink(Witness witness, Duration time, IntConsumer progress) throws IOException {
    return clearedAfter(() -> shrunk(witness, time, progress));
  }

  private Recording shrunk(Witness witness, Duration time, IntConsumer progress)
      throws IOException {
    if (time.isNegative()) {
      throw new IllegalArgumentException("the time for shrinking must not be negative");
    }
    requireNonNull(progress);
    requireRecordable(witness);
    Metadata metadata = runs.completed(witness.metadata());
    Recorder recorder = new Recorder(Optional.of(metadata.producer()));
    Finding finding = runs.recall(witness);
    if (finding.match().isEmpty()) {
      return new Recording("the witness is " + new Verdict(witness, finding));
    }
    Shrinker shrinker = new Shrinker(runs.plain(metadata), runs.budget, time, progress);
    Trace first = finding.run().orElseThrow();
    Trace.Failure failure = finding.match().get();
    Recorded smallest = runs.rechecked(shrinker.shrink(first, failure, recorder), metadata);
    if (!smallest.isUnconfirmed()) {
      return new Recording(smallest);
    }
    // The smaller run may need inputs that no witness states and no search finds.
    Recorded whole = new Recorder(Optional.of(metadata.producer())).record(first, failure);
    return whole.values().equals(smallest.values())
        ? new Recording(smallest)
        : checked(whole, metadata);
  }

  /**
   * A source file whose nondet functions return a witness's values in order, with those that the
   * search found. Compile it with the program, to watch the violation in a debugger. For Java it is
   * a {@code Verifier.java}, which takes the place of the task's and needs only the JDK.
   *
   * <p>A C harness is built and run once. Its first line has the command, and its second starts
   * with {@code // Warning: } if the program did not fail.
   */
  public String harness(Witness witness) throws IOException {
    return harness(witness, Path.of("harness.c"));
  }

  /** The same, for a harness that will be saved as this file, which the command for C names. */
  public String harness(Witness witness, Path file) throws IOException {
    return clearedAfter(() -> harnessSource(witness, file));
  }

  private String harnessSource(Witness witness, Path file) throws IOException {
    Metadata metadata = runs.completed(witness.metadata());
    if (runs.prepared.program() instanceof CProgram c) {
      return c.harness(
          callsOf(witness),
          metadata.property().orElseThrow(),
          metadata.dataModel().orElseThrow(),
          file,
          runs.budget);
    }
    return javaHarness().verifier(runs.values(witness), metadata.property());
  }

  /**
   * A JUnit 5 test that runs a Java program on a witness's values, and fails while that violates
   * the property. It needs the {@link #harness} of any witness for the program.
   *
   * @param className of the test, with its package if it has one
   * @throws IllegalArgumentException if that is no name of a class
   * @throws InputException for C, if no throwable leaves the program for the test to see, and if
   *     the program uses the network but this replay may not
   */
  public String junitTest(Witness witness, String className) throws IOException {
    return clearedAfter(() -> testSource(witness, className));
  }

  private String testSource(Witness witness, String className) throws IOException {
    JavaHarness harness = javaHarness();
    Metadata metadata = runs.completed(witness.metadata());
    List<Value> values = runs.values(witness);
    String test = harness.test(className, values, metadata.property());
    if (!runs.budget.allowsNetwork() && harness.namesNetwork(metadata.property())) {
      throw new InputException(
          Code.NO_VIOLATION,
          Place.NONE,
          "a test cannot keep the program from the network, as replay did; "
              + Budget.HOW_TO_ALLOW_NETWORK);
    }
    Trace trace = runs.plain(metadata).run(Script.UNATTENDED, Tape.of(values), runs.budget);
    if (trace.ending() != Trace.Ending.VIOLATED) {
      throw new InputException(
          Code.NO_VIOLATION,
          Place.NONE,
          "a test would not fail, as "
              + (trace.failures().isEmpty() ? trace.detail() : "the program catches its error"));
    }
    return test;
  }

  /**
   * The task's sources, property file and class path, and each file that a C source includes, as
   * the compiler finds it. Whoever saves a harness should replace none of them.
   */
  public Set<Path> inputFiles() throws IOException {
    return runs.prepared.inputFiles();
  }

  private Recording checked(Recorded recorded, Metadata metadata) throws IOException {
    return new Recording(runs.rechecked(recorded, metadata));
  }

  private Language language() {
    return runs.prepared.task.language();
  }

  /** The calls of the run that matches a witness, or else one for each value that it states. */
  private List<Trace.InputCall> callsOf(Witness witness) throws IOException {
    Finding finding = runs.recall(witness);
    if (finding.match().isPresent()) {
      return finding.run().orElseThrow().inputs();
    }
    return runs.values(witness).stream()
        .map(
            value ->
                new Trace.InputCall(Optional.empty(), Optional.empty(), Optional.of(value), true))
        .toList();
  }

  private JavaHarness javaHarness() throws InputException {
    if (!(runs.prepared.resolver().index() instanceof JavaTaskIndex index)) {
      throw new InputException(
          Code.WRONG_LANGUAGE, Place.NONE, "a JUnit test needs Java, but the sources are C");
    }
    return new JavaHarness(index);
  }

  private static void requireRecordable(Witness witness) throws InputException {
    if (witness.proof().isPresent()) {
      throw new InputException(
          Code.INEXPRESSIBLE,
          Place.NONE,
          "a correctness witness has no run to a violation that replay could record");
    }
    if (witness.hasThreads() && witness.metadata().language() == Language.C) {
      throw new InputException(
          Code.INEXPRESSIBLE,
          Place.NONE,
          "replay cannot record a C run with threads, as its schedule would be lost; write the witness without replay");
    }
  }
}
