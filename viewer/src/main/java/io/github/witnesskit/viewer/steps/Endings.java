package io.github.witnesskit.viewer.steps;

import io.github.witnesskit.Code;
import io.github.witnesskit.Diagnostic.Place;
import io.github.witnesskit.viewer.steps.ViewStep.StepMode;
import java.util.List;
import java.util.function.Predicate;
import java.util.stream.IntStream;

/** Says how the steps of a witness or of events end: in a failure, a race, a cycle, or nothing. */
final class Endings {
  private Endings() {}

  static void explain(Timeline timeline) {
    int[] failures = indexes(timeline, ViewStep::fails);
    int[] cycle = indexes(timeline, step -> step.mode() == StepMode.CYCLE);
    if (cycle.length > 0) {
      timeline.summary = Violations.ENDLESS;
      explainCycle(timeline, cycle[0], cycle[cycle.length - 1]);
    } else if (failures.length == 0) {
      timeline.heading = Timeline.Heading.RUN;
      timeline.summary = "no violation is stated";
      warn(timeline, "the events do not say that the property is violated, or where");
    } else if (failures.length == 2) {
      explainRace(timeline, failures[0], failures[1]);
    } else if (timeline.steps.get(failures[0]).spot().isNowhere()) {
      warn(timeline, "the place of the violation is not stated");
    }
    if (indexes(timeline, step -> step.mode() == StepMode.AVOID).length > 0) {
      timeline.fact("avoid", "such a step must not happen between the other steps around it");
    }
  }

  /** The cycle starts with the segment of its first waypoint. */
  private static void explainCycle(Timeline timeline, int firstWaypoint, int last) {
    int first = firstWaypoint;
    while (first > 0 && timeline.steps.get(first - 1).mode() == StepMode.AVOID) {
      first--;
    }
    String steps =
        first == last
            ? "step " + (last + 1) + " repeats"
            : "steps " + (first + 1) + " to " + (last + 1) + " repeat";
    timeline.fact("cycle", steps + " for ever");
  }

  private static void explainRace(Timeline timeline, int one, int other) {
    List<ViewStep> steps = timeline.steps;
    if (steps.get(one).frame().thread() != steps.get(other).frame().thread()) {
      timeline.summary = Violations.RACE;
      steps.set(one, steps.get(one).saying("races with step " + (other + 1)));
      steps.set(other, steps.get(other).saying("races with step " + (one + 1)));
    }
  }

  private static int[] indexes(Timeline timeline, Predicate<ViewStep> test) {
    List<ViewStep> steps = timeline.steps;
    return IntStream.range(0, steps.size()).filter(i -> test.test(steps.get(i))).toArray();
  }

  private static void warn(Timeline timeline, String message) {
    timeline.diagnostics.warning(Code.NO_TARGET, Place.of(timeline.name), message);
  }
}
