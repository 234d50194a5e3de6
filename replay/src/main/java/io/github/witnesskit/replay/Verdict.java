package io.github.witnesskit.replay;

import io.github.witnesskit.Counterexample;
import io.github.witnesskit.Diagnostic.Place;
import io.github.witnesskit.Property;
import io.github.witnesskit.Value;
import io.github.witnesskit.Waypoint;
import io.github.witnesskit.Witness;
import io.github.witnesskit.replay.facts.Departure;
import io.github.witnesskit.replay.facts.PassedWaypoint;
import io.github.witnesskit.replay.facts.UncheckedClaim;
import io.github.witnesskit.replay.monitor.Finding;
import io.github.witnesskit.replay.monitor.Recorded;
import io.github.witnesskit.replay.monitor.Recorder;
import io.github.witnesskit.replay.monitor.Ruling;
import io.github.witnesskit.replay.run.Trace;
import io.github.witnesskit.source.SourceLine;
import io.github.witnesskit.text.Printable;
import java.util.List;
import java.util.Locale;
import java.util.Optional;

/**
 * What replay says of a witness, with the facts of the run that decided, or else of the one that
 * got furthest. If no run was made, the facts are empty. Immutable.
 *
 * <pre>{@code
 * Verdict verdict = Replay.of(task).validate(witness);
 * if (verdict.outcome() == Verdict.Outcome.REJECTED) {
 *   Verdict.Cause cause = verdict.cause().orElseThrow();
 *   System.out.println(cause + ": " + verdict.reason());
 * }
 * }</pre>
 */
public final class Verdict {
  /** The three answers. */
  public enum Outcome {
    /** A run matched each segment, and violated the property at the target. */
    CONFIRMED,
    /** No run can match a violation witness, or a run breaks a correctness witness. */
    REJECTED,
    /** A limit, a waypoint that cannot be checked, or an open input that led nowhere. */
    UNDECIDED
  }

  /** Why a witness is rejected. */
  public enum Cause {
    /**
     * A waypoint or claim does not fit the program at its location. That says nothing of the
     * program: verifiers write such places for programs that do have the fault.
     */
    PLACE_DOES_NOT_FIT,
    /** The one possible run was made. It missed the witness, and did not violate the property. */
    RUN_MISSED,
    /** The one possible run violated the property, but not where or when the witness says. */
    OTHER_VIOLATION,
    /** A run broke a claim of a correctness witness, or its property. */
    PROOF_BROKEN
  }

  private final boolean ofProof;
  private final Finding finding;
  private final Optional<Recorded> recorded;

  /** The waypoint that ends each segment. */
  private final List<Waypoint> ends;

  Verdict(Witness witness, Finding finding) {
    this.finding = finding;
    ofProof = witness.proof().isPresent();
    recorded = new Recorder(Optional.of(witness.metadata().producer())).record(finding);
    List<Waypoint> followed =
        witness.waypoints().stream()
            .filter(each -> each.action() != Waypoint.Action.AVOID)
            .toList();
    // The two targets of a race are one segment.
    long targets = followed.stream().filter(Waypoint.Target.class::isInstance).count();
    ends = followed.subList(0, followed.size() - (int) Math.max(targets - 1, 0));
  }

  public Outcome outcome() {
    return switch (finding.ruling().answer()) {
      case CONFIRMED -> Outcome.CONFIRMED;
      case REJECTED, MISFIT -> Outcome.REJECTED;
      case UNDECIDED -> Outcome.UNDECIDED;
    };
  }

  /** Present if the witness is rejected. */
  public Optional<Cause> cause() {
    if (outcome() != Outcome.REJECTED) {
      return Optional.empty();
    }
    if (finding.ruling().answer() == Ruling.Answer.MISFIT) {
      return Optional.of(Cause.PLACE_DOES_NOT_FIT);
    }
    if (ofProof) {
      return Optional.of(Cause.PROOF_BROKEN);
    }
    return Optional.of(failure().isPresent() ? Cause.OTHER_VIOLATION : Cause.RUN_MISSED);
  }

  /** One line for people; may change between releases. */
  public String reason() {
    return Printable.escape(finding.ruling().reason());
  }

  public boolean isConfirmed() {
    return outcome() == Outcome.CONFIRMED;
  }

  /** How many segments the witness has, with that of its target. A correctness witness has none. */
  public int segments() {
    return ends.size();
  }

  /** How many of them the run passed. It passes the last by violating the property there. */
  public int segmentsPassed() {
    if (finding.match().isPresent() || ends.isEmpty()) {
      return segments();
    }
    // Only a match passes the segment of a target. A witness that ends in a cycle has none.
    boolean endsAtTarget = ends.get(ends.size() - 1) instanceof Waypoint.Target;
    return Math.min(
        finding.progress().segmentsPassed(), endsAtTarget ? segments() - 1 : segments());
  }

  /**
   * The waypoints to follow that the run passed, in order. Neither a target nor an edge that replay
   * cannot observe is among them, unless it is the last edge of a graph.
   */
  public List<PassedWaypoint> passed() {
    return finding.progress().passed();
  }

  /**
   * The waypoint or claim that failed, with what the run did there. Empty if the run matched, or if
   * no single one is at fault, as when a proved program violates its property.
   */
  public Optional<Departure> departure() {
    return finding.progress().departure();
  }

  /** The claims that threw in some run, or that replay cannot check, in the order of the proof. */
  public List<UncheckedClaim> uncheckedClaims() {
    return finding.progress().uncheckedClaims();
  }

  /**
   * What the nondet calls returned, up to any violation: the witness's values and the search's. A
   * null pointer is the {@code int} 0, as C writes it. Any other pointer is left out, as are the
   * bytes of {@code __VERIFIER_nondet_memory}.
   */
  public List<Value> values() {
    return List.copyOf(recorded.map(Recorded::values).orElse(List.of()));
  }

  /**
   * Where the run left the witness, broke a claim or violated the property. Empty if it ended in
   * another way, which the {@link #reason} tells.
   */
  public Optional<Place> endedAt() {
    return stop().map(Recorded::placeOf);
  }

  /** The part of the property that the run violated, at the target or elsewhere. */
  public Optional<Property.Kind> violated() {
    return failure().map(Trace.Failure::violated);
  }

  /**
   * That violation: for Java the throwable's class and message, such as {@code
   * java.lang.AssertionError: too large}, and for C words such as {@code a signed overflow}.
   */
  public Optional<String> violation() {
    return failure().map(Trace.Failure::description);
  }

  /** The task's frames at a Java violation, innermost first, in the lines of its own sources. */
  public List<StackTraceElement> stack() {
    return recorded.map(Recorded::stack).orElse(List.of());
  }

  /** The last few kilobytes that the program printed, to either stream. */
  public String output() {
    return recorded.map(Recorded::output).orElse("");
  }

  /** The run's calls, and its violation, which is unknown if it had none. */
  public Optional<Counterexample> run() {
    return recorded.map(Recorded::run);
  }

  /**
   * For a test in any framework.
   *
   * @throws AssertionError with the facts, one a line, unless the witness is confirmed
   */
  public void assertConfirmed() {
    if (!isConfirmed()) {
      throw new AssertionError(facts("a confirmed witness").layOut());
    }
  }

  /**
   * For a test in any framework. It passes for any {@link #cause}, also if an edit has only moved
   * the witness's lines.
   *
   * @throws AssertionError with the facts, one a line, if the witness is confirmed or undecided
   */
  public void assertRejected() {
    if (outcome() != Outcome.REJECTED) {
      throw new AssertionError(facts("a rejected witness").layOut());
    }
  }

  /** One line, such as {@code rejected: the program ended without a violation}. */
  @Override
  public String toString() {
    return outcome().name().toLowerCase(Locale.ROOT) + ": " + reason();
  }

  private Optional<Trace.Failure> failure() {
    return recorded.flatMap(Recorded::failure);
  }

  private Optional<SourceLine> stop() {
    Optional<SourceLine> violation = failure().flatMap(Trace.Failure::at);
    if (finding.match().isPresent()) {
      return violation;
    }
    return finding.progress().stop().or(() -> violation);
  }

  private VerdictFacts facts(String expected) {
    VerdictFacts facts = new VerdictFacts();
    facts.add("expected", expected);
    facts.addWhole("but was", toString());
    if (recorded.isPresent()) {
      addProgress(facts);
      facts.addValues("values", values());
    }
    endedAt().ifPresent(place -> facts.add("ended at", place.toString()));
    stop().ifPresent(line -> facts.addSource("source line", line));
    departure().flatMap(Departure::way).ifPresent(way -> facts.add("branch went", way));
    departure().ifPresent(departure -> facts.addVariables("variables", departure.values()));
    violation().ifPresent(violation -> facts.add("violation", violation));
    facts.addStack("stack", stack());
    facts.addLastLines("end of output", output());
    return facts;
  }

  private void addProgress(VerdictFacts facts) {
    if (segmentsPassed() >= segments()) {
      return;
    }
    facts.add("segments passed", segmentsPassed() + " of " + segments());
    Waypoint awaited = ends.get(segmentsPassed());
    if (!awaited.location().isAnywhere()) {
      facts.add("next waypoint", awaited.location().toString());
    }
  }
}
