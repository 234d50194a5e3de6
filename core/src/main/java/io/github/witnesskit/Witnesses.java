package io.github.witnesskit;

import static java.util.Objects.requireNonNull;

import io.github.witnesskit.Task.Language;
import io.github.witnesskit.write.Draft;
import io.github.witnesskit.write.WitnessMaker;
import java.nio.file.Path;
import java.time.Clock;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Collects a counterexample, finds its places in the task's sources, and writes the witness.
 *
 * <pre>{@code
 * Report report = Witnesses.of(task)
 *     .returned(Value.of(42), CallSite.inClass("Main", "Main.java", 12, 0))
 *     .violation(Violation.of(assertionError))
 *     .writeTo(Path.of("output"));
 * }</pre>
 *
 * <p>Each call adds the next thing that happened. A site may be any character of its construct, a
 * compiler's debug position, or a line. Expressions are in the task's language, without side
 * effects or calls. What cannot be used ends the waypoints: the witness keeps the earlier ones and
 * the target, and the report has an error.
 *
 * <p>An instance serves one witness and one thread at a time; only {@link #prepare} may run beside
 * the other calls. Bad data becomes a {@link Diagnostic}, and only {@link #build} throws for it. A
 * null argument throws at once.
 */
public final class Witnesses {
  private final WitnessMaker maker;
  private final Language language;
  private final List<Counterexample.Event> events = new ArrayList<>();
  private final List<Diagnostic> inherited = new ArrayList<>();
  private final List<String> skippedPrefixes = new ArrayList<>();
  private Violation violation = Violation.unknown();
  private Producer producer = Producer.UNKNOWN;
  private @Nullable Witness earlier;
  private int thread;
  private boolean avoidsNext;
  private boolean cycles;

  private Witnesses(Task task) {
    maker = new WitnessMaker(task);
    language = task.language();
  }

  public static Witnesses of(Task task) {
    return new Witnesses(task);
  }

  /** A call returned a value. Without a column, the site means the nondet calls on its line. */
  public Witnesses returned(Value value, CallSite site) {
    return add(new Counterexample.Returned(value, site, thread));
  }

  /** Any call returned a result of which an expression holds, such as {@code \result > 0}. */
  public Witnesses returnedWith(String constraint, CallSite site) {
    return add(new Counterexample.ReturnedWith(constraint, site, thread));
  }

  /** The condition of an {@code if}, a loop or a {@code ?} was true or false. */
  public Witnesses branched(boolean way, CallSite site) {
    return add(new Counterexample.Branched(Boolean.toString(way), site, thread));
  }

  /** A {@code switch} went to the case of this value. */
  public Witnesses switched(long value, CallSite site) {
    return add(new Counterexample.Branched(Long.toString(value), site, thread));
  }

  /** No case of a {@code switch} matched. */
  public Witnesses switchedToDefault(CallSite site) {
    return add(new Counterexample.Branched("default", site, thread));
  }

  /** An expression held just before a statement. */
  public Witnesses assumed(String expression, CallSite site) {
    return add(new Counterexample.Assumed(expression, site, thread));
  }

  /** The current thread got to a statement. This is how to state a schedule. */
  public Witnesses visited(CallSite site) {
    return assumed(Waypoint.Visit.expression(language), site);
  }

  /** A call was entered, after its arguments were evaluated. */
  public Witnesses entered(CallSite site) {
    return add(new Counterexample.Entered(site, thread));
  }

  /** A call started a thread. The first such call starts thread 1, the next thread 2, and so on. */
  public Witnesses forked(CallSite site) {
    return add(new Counterexample.Forked(site, thread, Optional.empty()));
  }

  /** What is added from here on happened in this thread. The main thread is 0. */
  public Witnesses inThread(int number) {
    thread = Checks.thread(number);
    return this;
  }

  /** Turns the next thing that is added into one that did not happen, up to the next that did. */
  public Witnesses avoid() {
    avoidsNext = true;
    return this;
  }

  /**
   * What is added from here on repeats for ever. Such a witness of non-termination has no
   * violation.
   */
  public Witnesses cycle() {
    cycles = true;
    return this;
  }

  /** Sets how the run ended. Unless the violation names other threads, it is the current one's. */
  public Witnesses violation(Violation violation) {
    boolean namesThread = violation.thread() != 0 || violation.rival().isPresent();
    this.violation = namesThread ? violation : violation.inThread(thread);
    return this;
  }

  /** Adds the events of a counterexample, and takes its violation. */
  public Witnesses from(Counterexample counterexample) {
    events.addAll(counterexample.events());
    inherited.addAll(counterexample.diagnostics());
    producer = counterexample.producer().orElse(Producer.UNKNOWN);
    violation = counterexample.violation();
    return this;
  }

  /**
   * Starts from a witness of either kind, such as one that was read, in place of a counterexample.
   * It gets columns, hashes and what other formats need, and keeps its UUID and time, and its
   * property, producer and data model unless the task has its own. It also keeps its meaning: if a
   * waypoint has no exact equal, that is an error, there is no witness, and no file is touched.
   */
  public Witnesses from(Witness witness) {
    earlier = requireNonNull(witness);
    return this;
  }

  /** Keeps the target out of classes whose names start like this, even if they are in the task. */
  public Witnesses skipFrames(String classNamePrefix) {
    skippedPrefixes.add(classNamePrefix.replace('/', '.'));
    return this;
  }

  /** Sets the source of the creation time. With a fixed UUID too, equal input gives equal bytes. */
  public Witnesses clock(Clock clock) {
    maker.clock(clock);
    return this;
  }

  /** Sets the witness's UUID, which is otherwise random. */
  public Witnesses uuid(UUID uuid) {
    maker.uuid(uuid);
    return this;
  }

  /** Sends diagnostics here, in place of the {@link System.Logger} {@code io.github.witnesskit}. */
  public Witnesses onDiagnostic(Consumer<Diagnostic> listener) {
    maker.onDiagnostic(listener);
    return this;
  }

  /**
   * Does now what needs no counterexample: reads, hashes and parses the sources, and loads the
   * classes that writing needs. Optional. Call it from another thread while the verifier works, and
   * little is left for the last moment. Problems are reported when the witness is made.
   */
  public Witnesses prepare() {
    maker.prepare();
    return this;
  }

  /**
   * Locates the counterexample and returns the witness.
   *
   * @throws InputException with the first error that {@link #writeTo} would report about the data,
   *     such as a lost value, a missing target or an unreadable source
   */
  public Witness build() throws InputException {
    return maker.build(draft());
  }

  /**
   * Writes each {@linkplain WitnessFormat#available available} format into a directory. If YAML can
   * express the witness and GraphML cannot, that is only a note.
   */
  public Report writeTo(Path directory) {
    return writeTo(directory, InstalledFormats.byDefault());
  }

  /**
   * Writes a file for each format into a directory, which is created if need be. Each file appears
   * whole or not at all. If a format fails, an older file of its name is removed.
   */
  public Report writeTo(Path directory, List<? extends WitnessFormat> formats) {
    return maker.write(draft(), directory, formats);
  }

  /**
   * Writes a witness as it is, without a task, in the same way. Each failure is an error in the
   * report. What lint calls an error, or a format that cannot express the witness, leaves the
   * directory as it was.
   */
  public static Report write(
      Witness witness, Path directory, List<? extends WitnessFormat> formats) {
    return WitnessMaker.writeAsItIs(witness, directory, formats);
  }

  private Witnesses add(Counterexample.Event event) {
    if (avoidsNext) {
      events.add(new Counterexample.Avoided(event));
    } else if (cycles) {
      events.add(new Counterexample.Repeated(event));
    } else {
      events.add(event);
    }
    avoidsNext = false;
    return this;
  }

  private Draft draft() {
    if (avoidsNext) {
      throw new IllegalStateException("avoid() must be followed by what is avoided");
    }
    if (earlier == null) {
      Counterexample run = new Counterexample(events, violation, Optional.of(producer), inherited);
      return new Draft.OfViolation(run, skippedPrefixes);
    }
    if (!events.isEmpty() || !violation.frames().isEmpty()) {
      throw new IllegalStateException("start from a witness or from a counterexample, not both");
    }
    return new Draft.OfWitness(earlier, inherited);
  }
}
