package io.github.witnesskit.replay.facts;

import io.github.witnesskit.Value;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;

/**
 * The waypoint or claim at which a witness failed, and what the run did there.
 *
 * <pre>{@code
 * Departure departure = Replay.of(task).validate(witness).departure().orElseThrow();
 * if (departure.kind() == Departure.Kind.DID_NOT_HOLD) {
 *   Waypoint failed = witness.waypoints().get(departure.index());
 *   System.out.println("at " + failed.location() + " the run had " + departure.values());
 * }
 * }</pre>
 *
 * @param index in {@code Witness.waypoints()}, or for a correctness witness in {@code
 *     Proof.claims()}
 * @param expression that of a false claim, which tells a contract's two parts apart
 * @param way how a branch went: {@code true}, {@code false}, the number of a case, or {@code
 *     default}
 * @param values the variables of the claim or constraint that hold a number, a boolean or a String,
 *     in the order of its text. What a call returned is {@code \result}. Empty if they are not
 *     known
 */
public record Departure(
    Kind kind,
    int index,
    Optional<String> expression,
    Optional<String> way,
    Map<String, Value> values) {
  /** How the waypoint or claim failed. */
  public enum Kind {
    /** It does not fit the program at its location, so no run can pass it. */
    DOES_NOT_FIT,
    /** Replay cannot find or observe it, so no run was made. */
    NOT_OBSERVABLE,
    /** The run got to a waypoint to follow, which did not hold. */
    DID_NOT_HOLD,
    /** The run got to a waypoint to avoid, which held. */
    NOT_AVOIDED,
    /** The run ended before it passed the waypoint. For a target: without a violation there. */
    NOT_REACHED,
    /** The run got to a claim, which was false. */
    FALSE_CLAIM
  }

  public Departure {
    values = Collections.unmodifiableMap(new LinkedHashMap<>(values));
  }

  /** One at which nothing is known of a run. */
  public Departure(Kind kind, int index) {
    this(kind, index, Optional.empty(), Optional.empty(), Map.of());
  }
}
