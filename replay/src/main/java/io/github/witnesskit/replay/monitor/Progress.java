package io.github.witnesskit.replay.monitor;

import io.github.witnesskit.replay.facts.Departure;
import io.github.witnesskit.replay.facts.PassedWaypoint;
import io.github.witnesskit.replay.facts.UncheckedClaim;
import io.github.witnesskit.replay.plan.Course;
import io.github.witnesskit.replay.plan.Plan;
import io.github.witnesskit.replay.run.Observed;
import io.github.witnesskit.replay.run.Probe;
import io.github.witnesskit.replay.run.Trace;
import io.github.witnesskit.source.Construct;
import io.github.witnesskit.source.SourceLine;
import java.util.AbstractList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.RandomAccess;
import java.util.stream.IntStream;

/**
 * How far a run got in its witness, in the witness's own indices.
 *
 * @param segmentsPassed as the witness counts them, and not the script
 * @param stop the waypoint or claim at which the run was ended, if it was at one
 */
public record Progress(
    int segmentsPassed,
    List<PassedWaypoint> passed,
    Optional<SourceLine> stop,
    Optional<Departure> departure,
    List<UncheckedClaim> uncheckedClaims) {
  static final Progress NONE = withoutRun(Optional.empty());

  static Progress withoutRun(Optional<Departure> departure) {
    return new Progress(0, List.of(), Optional.empty(), departure, List.of());
  }

  /** That of a finding on a violation witness. */
  static Progress of(Finding finding, Plan plan, Course course) {
    Trace run = finding.run().orElse(null);
    if (run == null) {
      return withoutRun(
          course.unobserved().stream()
              .mapToObj(index -> new Departure(Departure.Kind.NOT_OBSERVABLE, index))
              .findFirst());
    }
    boolean matches = finding.match().isPresent();
    return new Progress(
        course.numberOf(run.passed().size()),
        new PassedWaypoints(run, course),
        run.last().map(check -> plan.probes().of(check).line()),
        matches ? Optional.empty() : departure(run, plan, course),
        List.of());
  }

  private static Optional<Departure> departure(Trace run, Plan plan, Course course) {
    int segment = run.passed().size();
    int awaited = course.indexOfFollowed(segment);
    if (run.ending() == Trace.Ending.LEFT && run.last().isPresent()) {
      return Optional.of(left(run, plan.probes().of(run.last().get()), course));
    }
    if (segment == course.followed().size()) {
      // A run that has been through a cycle has missed nothing.
      return plan.cycles()
          ? Optional.empty()
          : Optional.of(new Departure(Departure.Kind.NOT_REACHED, awaited));
    }
    boolean fits = !course.followed().get(segment).checks().isEmpty();
    return Optional.of(
        new Departure(fits ? Departure.Kind.NOT_REACHED : Departure.Kind.DOES_NOT_FIT, awaited));
  }

  private static Departure left(Trace run, Probe at, Course course) {
    int segment = run.passed().size();
    Observed observed = run.observed();
    OptionalInt avoided = OptionalInt.empty();
    if (observed.avoided().isPresent()) {
      avoided = course.indexOfAvoided(segment, observed.avoided().getAsInt());
    }
    return new Departure(
        avoided.isPresent() ? Departure.Kind.NOT_AVOIDED : Departure.Kind.DID_NOT_HOLD,
        avoided.orElse(course.indexOfFollowed(segment)),
        Optional.empty(),
        observed.choice().map(choice -> way(choice, at)),
        observed.variables());
  }

  private static String way(Observed.Choice choice, Probe at) {
    boolean isSwitch =
        at.construct().orElse(null) instanceof Construct.Branch branch && branch.isSwitch();
    if (!isSwitch) {
      return Boolean.toString(choice.value() != 0);
    }
    return choice.takesDefault() ? "default" : Long.toString(choice.value());
  }

  /** A run may pass a million, so each is made only when it is asked for. */
  private static final class PassedWaypoints extends AbstractList<PassedWaypoint>
      implements RandomAccess {
    private final List<Integer> inputsBefore;
    private final Course course;

    /** The indexes of the inputs without a value, as from {@code __VERIFIER_nondet_memory}. */
    private final int[] valueless;

    PassedWaypoints(Trace run, Course course) {
      inputsBefore = run.observed().inputsBefore();
      this.course = course;
      List<Trace.InputCall> inputs = run.inputs();
      valueless =
          IntStream.range(0, inputs.size()).filter(i -> inputs.get(i).value().isEmpty()).toArray();
    }

    @Override
    public PassedWaypoint get(int segment) {
      return new PassedWaypoint(
          course.indexOfFollowed(segment),
          course.numberOf(segment),
          valuesAmong(inputsBefore.get(segment)));
    }

    private int valuesAmong(int firstInputs) {
      int found = Arrays.binarySearch(valueless, firstInputs);
      return firstInputs - (found >= 0 ? found : -found - 1);
    }

    @Override
    public int size() {
      return inputsBefore.size();
    }
  }
}
