package io.github.witnesskit.viewer;

import io.github.witnesskit.CallSite;
import io.github.witnesskit.Code;
import io.github.witnesskit.Counterexample;
import io.github.witnesskit.Diagnostic.Place;
import io.github.witnesskit.InputException;
import io.github.witnesskit.Task.Language;
import io.github.witnesskit.Violation;
import io.github.witnesskit.Waypoint;
import io.github.witnesskit.Witnesses;
import io.github.witnesskit.io.Printable;
import io.github.witnesskit.source.JavaSources;
import io.github.witnesskit.viewer.ViewStep.StepKind;
import java.util.List;
import java.util.Optional;

/** Makes a step of each event: located as far as a witness would have it, then as reported. */
final class EventSteps {
  private final Timeline timeline;
  private final Optional<JavaSources> classes;

  EventSteps(Timeline timeline) {
    this.timeline = timeline;
    classes = timeline.spots.sources().map(JavaSources::new);
  }

  void add(Counterexample run) throws InputException {
    run.diagnostics().forEach(timeline.diagnostics::add);
    timeline.describe(Optional.empty(), run.producer());
    Violation violation = run.violation();
    timeline.violation = violation.throwable().stream().findFirst().orElse(Violations.UNKNOWN);
    for (CallSite frame : violation.frames()) {
      timeline.stack.add(new Timeline.StackFrame(function(frame), spot(frame, false)));
    }

    List<Waypoint> located = locate(run);
    int values = (int) located.stream().filter(w -> !(w instanceof Waypoint.Target)).count();
    WitnessSteps waypoints = new WitnessSteps(timeline);
    located.subList(0, values).forEach(waypoint -> waypoints.add(waypoint, Language.JAVA));
    run.events().subList(values, run.events().size()).forEach(this::addAsReported);
    if (values < located.size()) {
      waypoints.add(located.get(values), Language.JAVA);
    } else if (!timeline.stack.isEmpty()) {
      Timeline.StackFrame top = timeline.stack.get(0);
      ViewStep.StepFrame frame = new ViewStep.StepFrame(violation.thread(), top.function(), -1);
      timeline.steps.add(new ViewStep(StepKind.FAILURE, top.spot(), frame, timeline.violation, ""));
    }
  }

  /** What locating reports is about the witness that it makes, which is not wanted here. */
  private List<Waypoint> locate(Counterexample run) throws InputException {
    return timeline.task.isEmpty()
        ? List.of()
        : Witnesses.of(timeline.task.get()).from(run).onDiagnostic(found -> {}).build().waypoints();
  }

  private void addAsReported(Counterexample.Event event) {
    ViewStep.StepFrame frame = new ViewStep.StepFrame(event.thread(), function(event.site()), -1);
    SourceSpot spot = spot(event.site(), true);
    if (event instanceof Counterexample.Returned returned) {
      String call = returned.value().type().function() + "()";
      timeline.steps.add(
          new ViewStep(StepKind.INPUT, spot, frame, call, returned.value().toString()));
    } else if (event instanceof Counterexample.ReturnedText untyped) {
      timeline.steps.add(
          new ViewStep(StepKind.INPUT, spot, frame, "the call", Printable.json(untyped.text())));
    }
  }

  private static String function(CallSite site) {
    return site instanceof CallSite.InClass in
        ? WitnessSteps.function(Optional.of(in.className()), in.method())
        : "";
  }

  /** Only a site that is expected in the sources is worth a warning: a frame may be the JDK's. */
  private SourceSpot spot(CallSite site, boolean expected) {
    if (!(site instanceof CallSite.InClass in)) {
      return timeline.spots.at(((CallSite.InFile) site).place());
    }
    Optional<String> declaring =
        classes
            .flatMap(all -> all.declaring(in.className(), in.sourceFile()).stream().findFirst())
            .map(file -> file.source().name());
    if (declaring.isPresent()) {
      return timeline.spots.at(Place.of(declaring.get(), in.line()));
    }
    if (expected && classes.isPresent()) {
      timeline.diagnostics.warning(
          Code.NO_SOURCE_LINE,
          Place.NONE,
          "no source of the task declares the class "
              + Printable.excerpt(in.className())
              + ", so steps there have no source");
    }
    return timeline.spots.outside(Place.of(in.sourceFile().orElse(in.className()), in.line()));
  }
}
