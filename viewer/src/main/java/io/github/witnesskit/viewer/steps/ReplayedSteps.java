package io.github.witnesskit.viewer.steps;

import static java.util.stream.Collectors.joining;

import io.github.witnesskit.Counterexample;
import io.github.witnesskit.InputException;
import io.github.witnesskit.Value;
import io.github.witnesskit.Waypoint;
import io.github.witnesskit.Waypoint.Action;
import io.github.witnesskit.Witness;
import io.github.witnesskit.viewer.replayed.RunProgress;
import io.github.witnesskit.viewer.replayed.RunProgress.Failed;
import io.github.witnesskit.viewer.replayed.RunProgress.Fault;
import io.github.witnesskit.viewer.replayed.RunProgress.Passed;
import io.github.witnesskit.viewer.steps.ViewStep.StepKind;
import io.github.witnesskit.viewer.steps.ViewStep.StepMode;
import java.util.List;
import java.util.Optional;

/**
 * Makes the steps of a run along a witness: its events among the waypoints that it passed, and then
 * the waypoint or claim that failed.
 *
 * <pre>
 * passed segment 1: __VERIFIER_nondet_int() returns 4
 * in the run: packed != order is true
 * segment 2, the witness expects: packed != order is false
 * </pre>
 */
final class ReplayedSteps {
  private final Timeline timeline;
  private final Witness witness;
  private final WaypointSteps waypoints;
  private final List<ViewStep> steps;

  ReplayedSteps(Timeline timeline, Witness witness) throws InputException {
    this.timeline = timeline;
    this.witness = witness;
    waypoints = WaypointSteps.of(timeline, witness.metadata());
    steps = timeline.steps;
  }

  void add(Counterexample run, RunProgress progress, String ending) {
    addRun(run, progress.passed());
    progress.failed().ifPresent(this::addDeparture);
    boolean neverRan =
        progress.segmentsPassed() == 0
            && run.events().isEmpty()
            && progress.failed().filter(ReplayedSteps::needsNoRun).isPresent();
    if (!neverRan) {
      countSegments(progress.segmentsPassed());
    }
    head(ending);
  }

  /** Without word of the waypoint that failed, all of the next segment is shown. */
  void add(Counterexample run, int segmentsPassed, String ending) {
    addRun(run, List.of());
    int segment = 0;
    for (Waypoint waypoint : witness.waypoints()) {
      if (segment == segmentsPassed) {
        boolean isAvoided = waypoint.action() == Action.AVOID;
        if (!isAvoided && timeline.departure.isEmpty()) {
          departAtNextStep("the witness expects a step at");
        }
        steps.add(
            waypoints.ofWitness(waypoint).as(isAvoided ? StepMode.FORBIDDEN : StepMode.EXPECTED));
      }
      if (isFollowedByAnotherSegment(waypoint)) {
        segment++;
      }
    }
    countSegments(segmentsPassed);
    head(ending);
  }

  private void addRun(Counterexample run, List<Passed> passed) {
    new EventSteps(timeline, waypoints).add(run);
    // From here on, a target is worded by the witness's property, whatever the run threw.
    timeline.summary = Violations.of(timeline.property);
    List<ViewStep> ofRun = List.copyOf(steps);
    steps.clear();
    int next = 0;
    for (Passed waypoint : passed) {
      int events = Math.min(waypoint.eventsBefore(), run.events().size());
      while (next < events) {
        steps.add(ofRun.get(next++));
      }
      addPassed(waypoint);
    }
    steps.addAll(ofRun.subList(next, ofRun.size()));
  }

  /** A waypoint that gave an input its value shares a step with that input. */
  private void addPassed(Passed passed) {
    Waypoint waypoint = witness.waypoints().get(passed.index());
    if (waypoint instanceof Waypoint.Target && waypoint.location().isWholeLine()) {
      // To pass a graph's last edge is to get to its line. The violation may never come.
      waypoint = new Waypoint.Visit(waypoint.location(), Action.FOLLOW, waypoint.thread());
    }
    ViewStep step = waypoints.ofWitness(waypoint);
    if (!steps.isEmpty() && isSameInput(steps.get(steps.size() - 1), step)) {
      step = steps.remove(steps.size() - 1);
    }
    steps.add(step.as(StepMode.PLAIN).inSegment(passed.segment() + 1));
  }

  private static boolean isSameInput(ViewStep event, ViewStep waypoint) {
    return event.segment() == ViewStep.NO_SEGMENT
        && event.kind() == StepKind.INPUT
        && waypoint.kind() == StepKind.INPUT
        && event.spot().isOnLineOf(waypoint.spot())
        && event.value().equals(waypoint.value());
  }

  private void addDeparture(Failed failed) {
    List<ViewStep> stated = witness.proof().isPresent() ? claim(failed) : List.of(waypoint(failed));
    if (stated.isEmpty()) {
      return;
    }
    departAtNextStep(
        switch (failed.fault()) {
          case DOES_NOT_FIT -> "the witness does not fit at";
          case NOT_OBSERVABLE -> "the witness cannot be checked at";
          case NOT_REACHED -> "the witness still expects a step at";
          case DID_NOT_HOLD, NOT_AVOIDED -> "the run left the witness at";
          case FALSE_CLAIM -> "the run broke the claim at";
        });
    boolean runGotThere = !needsNoRun(failed) && failed.fault() != Fault.NOT_REACHED;
    if (runGotThere) {
      steps.add(
          whatHappened(failed, stated.get(0)).as(StepMode.HAPPENED).inSegment(ViewStep.NO_SEGMENT));
    }
    StepMode mode =
        switch (failed.fault()) {
          case DOES_NOT_FIT -> StepMode.MISFIT;
          case NOT_OBSERVABLE -> StepMode.UNCHECKED;
          case NOT_REACHED -> StepMode.AWAITED;
          case DID_NOT_HOLD, FALSE_CLAIM -> StepMode.EXPECTED;
          case NOT_AVOIDED -> StepMode.FORBIDDEN;
        };
    stated.forEach(step -> steps.add(step.as(mode)));
  }

  private ViewStep waypoint(Failed failed) {
    List<Waypoint> all = witness.waypoints();
    return waypoints
        .ofWitness(all.get(failed.index()))
        .inSegment(segmentsEndedBy(all.subList(0, failed.index())) + 1);
  }

  /** The part of a claim that is false, or else all of its parts. */
  private List<ViewStep> claim(Failed failed) {
    List<ViewStep> parts =
        new ClaimSteps(timeline).of(witness.proof().orElseThrow().claims().get(failed.index()));
    String expression = failed.expression().map(ShownText::expression).orElse("");
    List<ViewStep> named = parts.stream().filter(part -> part.value().equals(expression)).toList();
    return named.isEmpty() ? parts : named;
  }

  /** What the run did at the place of a waypoint or claim. */
  private ViewStep whatHappened(Failed failed, ViewStep stated) {
    if (failed.way().isPresent()) {
      return WaypointSteps.branch(failed.way().get(), stated.spot(), stated.frame())
          .saying(stated.text());
    }
    Value result = failed.values().get("\\result");
    if (stated.kind() == StepKind.INPUT && result != null) {
      return new ViewStep(
          StepKind.INPUT, stated.spot(), stated.frame(), stated.text(), shown(result));
    }
    boolean held = failed.fault() == Fault.NOT_AVOIDED;
    if (held && stated.kind() != StepKind.CONDITION) {
      return stated;
    }
    String values =
        failed.values().entrySet().stream()
            .map(variable -> variable.getKey() + " = " + shown(variable.getValue()))
            .collect(joining(", "));
    String text = held ? "it holds" : "it does not hold";
    if (!values.isEmpty()) {
      text += " for";
    }
    return new ViewStep(StepKind.CONDITION, stated.spot(), stated.frame(), text, values);
  }

  private String shown(Value value) {
    return ShownText.of(value, waypoints.language);
  }

  private static boolean needsNoRun(Failed failed) {
    return failed.fault() == Fault.DOES_NOT_FIT || failed.fault() == Fault.NOT_OBSERVABLE;
  }

  private void departAtNextStep(String lead) {
    timeline.departure = Optional.of(new Timeline.Departure(lead, steps.size()));
  }

  private void countSegments(int passed) {
    List<Waypoint> all = witness.waypoints();
    if (!all.isEmpty()) {
      int segments = segmentsEndedBy(all.subList(0, all.size() - 1)) + 1;
      timeline.fact("segments passed", Math.min(passed, segments) + " of " + segments);
    }
  }

  private void head(String ending) {
    timeline.heading = Timeline.Heading.REPLAY;
    timeline.summary = ending;
  }

  private static int segmentsEndedBy(List<Waypoint> earlier) {
    return (int) earlier.stream().filter(ReplayedSteps::isFollowedByAnotherSegment).count();
  }

  /** See {@link Witness#waypoints} for where a segment ends. A race's targets share one. */
  private static boolean isFollowedByAnotherSegment(Waypoint waypoint) {
    return waypoint.action() != Action.AVOID && !(waypoint instanceof Waypoint.Target);
  }
}
