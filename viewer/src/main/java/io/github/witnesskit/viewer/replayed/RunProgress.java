package io.github.witnesskit.viewer.replayed;

import static java.util.Objects.requireNonNull;

import io.github.witnesskit.Value;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * How far a run got in its witness, as replay's verdict or any other validator tells it. A view
 * shows these facts, and does not check them. Immutable.
 *
 * <pre>{@code
 * // The run passed the first waypoint after one event, and never got to the second.
 * RunProgress.Passed first = new RunProgress.Passed(0, 0, 1);
 * RunProgress.Failed second = new RunProgress.Failed(
 *     RunProgress.Fault.NOT_REACHED, 1, Optional.empty(), Optional.empty(), Map.of());
 * RunProgress progress = new RunProgress(1, List.of(first), Optional.of(second));
 * }</pre>
 */
public final class RunProgress {
  /**
   * A waypoint to follow that the run passed.
   *
   * @param index in {@code Witness.waypoints()}
   * @param segment the one that it ends, from 0
   * @param eventsBefore how many of the run's events had happened by then, with the waypoint's own
   */
  public record Passed(int index, int segment, int eventsBefore) {}

  /** How a waypoint or claim failed. */
  public enum Fault {
    /** It does not fit the program at its location. */
    DOES_NOT_FIT,
    /** The validator cannot find or observe it. */
    NOT_OBSERVABLE,
    /** The run got to a waypoint to follow, which did not hold. */
    DID_NOT_HOLD,
    /** The run got to a waypoint to avoid, which held. */
    NOT_AVOIDED,
    /** The run ended before it passed the waypoint. */
    NOT_REACHED,
    /** The run got to a claim, which was false. */
    FALSE_CLAIM
  }

  /**
   * The waypoint or claim that failed, and what the run did there.
   *
   * @param index in {@code Witness.waypoints()}, or for a correctness witness in {@code
   *     Proof.claims()}
   * @param expression that of a false claim, which tells a contract's two parts apart
   * @param way how a branch went: {@code true}, {@code false}, the number of a case, or {@code
   *     default}
   * @param values those of the variables there. What a call returned is {@code \result}
   */
  public record Failed(
      Fault fault,
      int index,
      Optional<String> expression,
      Optional<String> way,
      Map<String, Value> values) {
    public Failed {
      requireNonNull(fault);
      requireNonNull(expression);
      requireNonNull(way);
      values = Collections.unmodifiableMap(new LinkedHashMap<>(values));
    }
  }

  private final int segmentsPassed;
  private final List<Passed> passed;
  private final Optional<Failed> failed;

  /**
   * The passed waypoints are in the order of the run.
   *
   * @param segmentsPassed may exceed the witness's number of segments, as in a cycle
   * @throws IllegalArgumentException if {@code segmentsPassed} is negative
   */
  public RunProgress(int segmentsPassed, List<Passed> passed, Optional<Failed> failed) {
    if (segmentsPassed < 0) {
      throw new IllegalArgumentException("a run cannot pass " + segmentsPassed + " segments");
    }
    this.segmentsPassed = segmentsPassed;
    this.passed = List.copyOf(passed);
    this.failed = requireNonNull(failed);
  }

  public int segmentsPassed() {
    return segmentsPassed;
  }

  public List<Passed> passed() {
    return passed;
  }

  /** Empty if the run matched, or if no single waypoint or claim is at fault. */
  public Optional<Failed> failed() {
    return failed;
  }
}
