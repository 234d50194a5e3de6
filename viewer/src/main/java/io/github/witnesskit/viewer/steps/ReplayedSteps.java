package io.github.witnesskit.viewer.steps;

import io.github.witnesskit.Counterexample;
import io.github.witnesskit.InputException;
import io.github.witnesskit.Waypoint;
import io.github.witnesskit.Waypoint.Action;
import io.github.witnesskit.Witness;
import io.github.witnesskit.viewer.steps.ViewStep.StepMode;
import java.util.ArrayList;
import java.util.List;

/** Makes the steps of a run along a witness, and of the segment at which it left the witness. */
final class ReplayedSteps {
  private ReplayedSteps() {}

  static void add(Timeline timeline, Counterexample run, Witness witness, int passed, String ending)
      throws InputException {
    WaypointSteps waypoints = WaypointSteps.of(timeline, witness.metadata());
    new EventSteps(timeline, waypoints).add(run);
    List<List<Waypoint>> segments = segments(witness);
    if (passed < segments.size()) {
      // A target is worded by the witness's property, whatever the run threw.
      timeline.summary = Violations.of(timeline.property);
      for (Waypoint waypoint : segments.get(passed)) {
        StepMode mode = waypoint.action() == Action.AVOID ? StepMode.FORBIDDEN : StepMode.EXPECTED;
        timeline.steps.add(waypoints.ofWitness(waypoint).as(mode));
      }
    }
    if (!segments.isEmpty()) {
      timeline.fact(
          "segments passed", Math.min(passed, segments.size()) + " of " + segments.size());
    }
    timeline.heading = Timeline.Heading.REPLAY;
    timeline.summary = ending;
  }

  /** See {@link Witness#waypoints} for where a segment ends. */
  private static List<List<Waypoint>> segments(Witness witness) {
    List<List<Waypoint>> segments = new ArrayList<>();
    boolean ended = true;
    for (Waypoint waypoint : witness.waypoints()) {
      if (ended) {
        segments.add(new ArrayList<>(1));
      }
      segments.get(segments.size() - 1).add(waypoint);
      ended = waypoint.action() != Action.AVOID && !(waypoint instanceof Waypoint.Target);
    }
    return segments;
  }
}
