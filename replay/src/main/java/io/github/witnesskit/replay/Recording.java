package io.github.witnesskit.replay;

import io.github.witnesskit.Counterexample;
import io.github.witnesskit.Value;
import io.github.witnesskit.Violation;
import io.github.witnesskit.replay.monitor.Recorded;
import io.github.witnesskit.text.Printable;
import java.util.List;
import java.util.NoSuchElementException;
import java.util.Optional;

/** What a program did with a list of values. Immutable. */
public final class Recording {
  private final Recorded recorded;

  Recording(Recorded recorded) {
    this.recorded = recorded;
  }

  /** For a run that was not made. */
  Recording(String reason) {
    this(
        new Recorded(
            new Counterexample(List.of(), Violation.unknown()),
            List.of(),
            Optional.empty(),
            reason,
            ""));
  }

  /**
   * Each call and the target, if the run violated the property. Unless it comes from {@link
   * QuickRuns}, replay has confirmed its witness, or writing that witness reports an error.
   */
  public Optional<Counterexample> counterexample() {
    return recorded.failure().map(failure -> recorded.run());
  }

  /**
   * The counterexample.
   *
   * @throws NoSuchElementException with the ending, if the run did not violate the property
   */
  public Counterexample orElseThrow() {
    return counterexample().orElseThrow(() -> new NoSuchElementException(ending()));
  }

  /** How the run ended, in one line for people. */
  public String ending() {
    return Printable.escape(recorded.ending());
  }

  /**
   * What the nondet calls returned, each in the type of its call, up to any violation. Pointers are
   * as in {@link Verdict#values}.
   */
  public List<Value> values() {
    return recorded.values();
  }

  /** The task's frames at a Java violation, innermost first, in the lines of its own sources. */
  public List<StackTraceElement> stack() {
    return recorded.stack();
  }

  /** The last few kilobytes that the program printed, to either stream. */
  public String output() {
    return recorded.output();
  }

  /** The {@link #ending}. */
  @Override
  public String toString() {
    return ending();
  }
}
