package io.github.witnesskit.viewer;

import io.github.witnesskit.CallSite;
import io.github.witnesskit.Counterexample;
import io.github.witnesskit.InputException;
import io.github.witnesskit.Task.Language;
import io.github.witnesskit.Violation;
import io.github.witnesskit.Waypoint;
import io.github.witnesskit.io.Diagnostics;
import io.github.witnesskit.io.Printable;
import io.github.witnesskit.viewer.ViewStep.StepKind;
import java.util.List;
import java.util.Optional;

/** Makes a step of each event: resolved as far as a witness would have it, then as reported. */
final class EventSteps {
  private final Timeline timeline;
  private final Language language;
  private int forks;

  EventSteps(Timeline timeline, Language language) {
    this.timeline = timeline;
    this.language = language;
  }

  void add(Counterexample run) throws InputException {
    run.diagnostics().forEach(timeline.diagnostics::add);
    timeline.describe(Optional.empty(), run.producer());
    Violation violation = run.violation();
    timeline.violation = violation.throwable().stream().findFirst().orElse(Violations.UNKNOWN);
    for (CallSite frame : violation.frames()) {
      timeline.stack.add(new Timeline.StackFrame(function(frame), timeline.spots.at(frame, false)));
    }

    List<Waypoint> located = resolve(run);
    int values = (int) located.stream().filter(w -> !(w instanceof Waypoint.Target)).count();
    WitnessSteps waypoints = new WitnessSteps(timeline, timeline.resolver, language);
    located.subList(0, values).forEach(waypoints::addResolved);
    forks = (int) located.stream().filter(Waypoint.FunctionEnter.class::isInstance).count();
    run.events().subList(values, run.events().size()).forEach(this::addAsReported);
    if (values < located.size()) {
      waypoints.addResolved(located.get(values));
    } else if (!timeline.stack.isEmpty()) {
      Timeline.StackFrame top = timeline.stack.get(0);
      ViewStep.StepFrame frame = new ViewStep.StepFrame(violation.thread(), top.function(), -1);
      timeline.steps.add(new ViewStep(StepKind.FAILURE, top.spot(), frame, timeline.violation, ""));
    }
  }

  /** What resolving reports is about the witness that it makes, which is not wanted here. */
  private List<Waypoint> resolve(Counterexample run) {
    return timeline
        .resolver
        .map(known -> known.waypoints(run, List.of(), new Diagnostics()))
        .orElse(List.of());
  }

  private void addAsReported(Counterexample.Event event) {
    ViewStep.StepFrame frame = new ViewStep.StepFrame(event.thread(), function(event.site()), -1);
    StepKind kind = StepKind.INPUT;
    String call = "the call";
    String value;
    if (event instanceof Counterexample.Returned returned) {
      if (event.site() instanceof CallSite.InClass) {
        call = returned.value().type().function() + "()";
      }
      value = WitnessSteps.literal(returned.value(), language);
    } else if (event instanceof Counterexample.ReturnedText untyped) {
      value = Printable.json(untyped.text());
    } else {
      kind = StepKind.FORK;
      value = Integer.toString(++forks);
    }
    timeline.steps.add(
        new ViewStep(kind, timeline.spots.at(event.site(), true), frame, call, value));
  }

  private static String function(CallSite site) {
    return site instanceof CallSite.InClass in
        ? WitnessSteps.function(Optional.of(in.className()), in.method())
        : "";
  }
}
