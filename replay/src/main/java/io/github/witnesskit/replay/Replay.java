package io.github.witnesskit.replay;

import static java.util.Objects.requireNonNull;

import io.github.witnesskit.Code;
import io.github.witnesskit.Diagnostic;
import io.github.witnesskit.Diagnostic.Place;
import io.github.witnesskit.InputException;
import io.github.witnesskit.Property;
import io.github.witnesskit.Task;
import io.github.witnesskit.Task.DataModel;
import io.github.witnesskit.Task.Language;
import io.github.witnesskit.Value;
import io.github.witnesskit.Witness;
import io.github.witnesskit.io.Diagnostics;
import io.github.witnesskit.io.Printable;
import io.github.witnesskit.replay.jvm.JavaGoal;
import io.github.witnesskit.replay.jvm.JavaProgram;
import io.github.witnesskit.replay.jvm.Recorder;
import io.github.witnesskit.replay.run.Budget;
import io.github.witnesskit.replay.run.Plan;
import io.github.witnesskit.replay.run.Settled;
import io.github.witnesskit.replay.run.Trace;
import io.github.witnesskit.replay.run.Upgrade;
import io.github.witnesskit.resolve.Resolver;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.Optional;

/**
 * Runs a task's program on a witness or on plain values.
 *
 * <pre>{@code
 * Replay.of(task).validate(witness).assertConfirmed();
 * }</pre>
 *
 * <p><b>This runs the task's code with the caller's rights, and is no sandbox.</b> Each run has a
 * process and a temporary directory of its own, and both are gone when the call returns.
 *
 * <p>An instance reads and compiles its task once, and is safe for several threads. Each method
 * throws {@link java.io.InterruptedIOException} if its thread is interrupted.
 */
public final class Replay {
  private final Task task;
  private final Prepared prepared;
  private final Budget budget;

  private Replay(Task task, Prepared prepared, Budget budget) {
    this.task = task;
    this.prepared = prepared;
    this.budget = budget;
  }

  public static Replay of(Task task) {
    return new Replay(requireNonNull(task), new Prepared(task), Budget.DEFAULT);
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
    return new Replay(task, prepared, new Budget(limit, budget.megabytes()));
  }

  /** A replay whose runs may each have so large a heap, in place of 1024 MB. */
  public Replay withMemoryLimit(int megabytes) {
    if (megabytes <= 0) {
      throw new IllegalArgumentException("the memory limit must be positive");
    }
    return new Replay(task, prepared, new Budget(budget.time(), megabytes));
  }

  /**
   * Runs the program along a witness. The property and data model are the task's, or else the
   * witness's. A program that does not compile leaves the witness undecided.
   *
   * @throws InputException if the task cannot be read, or is in another language than the witness
   */
  public Verdict validate(Witness witness) throws IOException {
    requireLanguage(witness.metadata().language(), "the witness is for");
    Property property = propertyOf(witness).orElse(null);
    if (property == null) {
      throw new InputException(
          Code.NO_PROPERTY, Place.NONE, "neither the task nor the witness names a property");
    }
    Resolver resolver = prepared.resolver().with(witness.metadata());
    try {
      if (task.language() == Language.JAVA) {
        JavaGoal goal = JavaGoal.of(property);
        return prepared.java().validate(Plan.of(witness, resolver), goal, budget);
      }
      if (!Property.UNREACH_CALL.errorFunctions().equals(property.errorFunctions())) {
        return Verdict.undecided(
            "for C, replay checks unreach-call, not "
                + Printable.excerpt(property.specification()));
      }
      return prepared.c().validate(Plan.of(witness, resolver), modelOf(witness), budget);
    } catch (Settled settled) {
      return settled.verdict();
    } catch (InputException e) {
      Diagnostic cause = e.diagnostic();
      return Verdict.undecided(
          (cause.place().file().isEmpty() ? "" : cause.place() + ": ") + cause.message());
    }
  }

  /**
   * Runs a Java program, and gives each nondet call the next value. A value needs only to fit its
   * call: 1 can be a long or true, and "a" a char. Calls after the last value get 0, false or "".
   * If the task has no property, a violation of either of Java's counts.
   *
   * @throws InputException if the task cannot be read or compiled, or a value does not fit its call
   */
  public Recording run(List<Value> values) throws IOException {
    List<Value> given = List.copyOf(values);
    return Recorder.record(
        feed(given, task.property()), given, Optional.empty(), new Diagnostics());
  }

  /**
   * Does as {@link #run} with the values of a Java witness, which so gets exact places. Its other
   * waypoints are ignored. The counterexample keeps the witness's producer.
   */
  public Recording upgrade(Witness witness) throws IOException {
    requireLanguage(witness.metadata().language(), "the witness is for");
    List<Value> values = Upgrade.valuesOf(witness, prepared.resolver().with(witness.metadata()));
    Trace trace = feed(values, propertyOf(witness));
    Diagnostics diagnostics = new Diagnostics();
    Upgrade.compareTargets(witness, trace, prepared.sources(), diagnostics);
    return Recorder.record(trace, values, Optional.of(witness.metadata().producer()), diagnostics);
  }

  /**
   * A C file that defines the task's nondet functions, so that they return a witness's values in
   * order. Compile it with the program, to watch the violation in a debugger.
   */
  public String harness(Witness witness) throws IOException {
    requireLanguage(Language.C, "a harness needs");
    requireLanguage(witness.metadata().language(), "the witness is for");
    List<Value> values = Upgrade.valuesOf(witness, prepared.resolver().with(witness.metadata()));
    return prepared.c().harness(values, modelOf(witness));
  }

  private DataModel modelOf(Witness witness) throws InputException {
    return task.dataModel()
        .or(witness.metadata()::dataModel)
        .orElseThrow(
            () ->
                new InputException(
                    Code.NO_DATA_MODEL,
                    Place.NONE,
                    "a C task needs its data model, ILP32 or LP64"));
  }

  private Trace feed(List<Value> values, Optional<Property> property) throws IOException {
    requireLanguage(Language.JAVA, "recording needs");
    try {
      JavaGoal goal = property.isPresent() ? JavaGoal.of(property.get()) : JavaGoal.ANY;
      return prepared.java().feed(values, goal, budget);
    } catch (Settled settled) {
      throw new InputException(Code.BAD_PROPERTY, Place.NONE, settled.verdict().reason());
    }
  }

  private Optional<Property> propertyOf(Witness witness) throws InputException {
    return task.property().or(witness.metadata()::property);
  }

  private void requireLanguage(Language language, String who) throws InputException {
    if (language != task.language()) {
      throw new InputException(
          Code.WRONG_LANGUAGE,
          Place.NONE,
          who + " " + language + ", but the sources are " + task.language());
    }
  }
}
