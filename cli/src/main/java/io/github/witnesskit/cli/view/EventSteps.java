package io.github.witnesskit.cli.view;

import io.github.witnesskit.CallSite;
import io.github.witnesskit.Code;
import io.github.witnesskit.Counterexample;
import io.github.witnesskit.Diagnostic.Place;
import io.github.witnesskit.InputException;
import io.github.witnesskit.Task.Language;
import io.github.witnesskit.Violation;
import io.github.witnesskit.Waypoint;
import io.github.witnesskit.Witnesses;
import io.github.witnesskit.cli.view.Step.Kind;
import io.github.witnesskit.io.Printable;
import io.github.witnesskit.source.JavaSources;
import java.util.List;
import java.util.Optional;

/** Makes a step of each event: located as far as a witness would have it, then as reported. */
final class EventSteps {
  private final View view;
  private final Optional<JavaSources> classes;

  EventSteps(View view) {
    this.view = view;
    classes = view.spots.sources().map(JavaSources::new);
  }

  void add(Counterexample run) throws InputException {
    run.diagnostics().forEach(view.diagnostics::add);
    view.describe(Optional.empty(), run.producer());
    Violation violation = run.violation();
    view.violation = violation.throwable().stream().findFirst().orElse(Violations.UNKNOWN);
    for (CallSite frame : violation.frames()) {
      view.stack.add(new View.StackFrame(function(frame), spot(frame, false)));
    }

    List<Waypoint> located = locate(run);
    int values = (int) located.stream().filter(w -> !(w instanceof Waypoint.Target)).count();
    WitnessSteps waypoints = new WitnessSteps(view);
    located.subList(0, values).forEach(waypoint -> waypoints.add(waypoint, Language.JAVA));
    run.events().subList(values, run.events().size()).forEach(this::addAsReported);
    if (values < located.size()) {
      waypoints.add(located.get(values), Language.JAVA);
    } else if (!view.stack.isEmpty()) {
      View.StackFrame top = view.stack.get(0);
      Step.Frame frame = new Step.Frame(violation.thread(), top.function(), -1);
      view.steps.add(new Step(Kind.FAILURE, top.spot(), frame, view.violation, ""));
    }
  }

  /** What locating reports is about the witness that it makes, which is not wanted here. */
  private List<Waypoint> locate(Counterexample run) throws InputException {
    return view.task.isEmpty()
        ? List.of()
        : Witnesses.of(view.task.get()).from(run).onDiagnostic(found -> {}).build().waypoints();
  }

  private void addAsReported(Counterexample.Event event) {
    Step.Frame frame = new Step.Frame(event.thread(), function(event.site()), -1);
    Spot spot = spot(event.site(), true);
    if (event instanceof Counterexample.Returned returned) {
      String call = returned.value().type().function() + "()";
      view.steps.add(new Step(Kind.INPUT, spot, frame, call, returned.value().toString()));
    } else if (event instanceof Counterexample.ReturnedText untyped) {
      view.steps.add(new Step(Kind.INPUT, spot, frame, "the call", Printable.json(untyped.text())));
    }
  }

  private static String function(CallSite site) {
    return site instanceof CallSite.InClass in
        ? WitnessSteps.function(Optional.of(in.className()), in.method())
        : "";
  }

  /** Only a site that is expected in the sources is worth a warning: a frame may be the JDK's. */
  private Spot spot(CallSite site, boolean expected) {
    if (!(site instanceof CallSite.InClass in)) {
      return view.spots.at(((CallSite.InFile) site).place());
    }
    Optional<String> declaring =
        classes
            .flatMap(all -> all.declaring(in.className(), in.sourceFile()).stream().findFirst())
            .map(file -> file.source().name());
    if (declaring.isPresent()) {
      return view.spots.at(Place.of(declaring.get(), in.line()));
    }
    if (expected && classes.isPresent()) {
      view.diagnostics.warning(
          Code.NO_SOURCE_LINE,
          Place.NONE,
          "no source of the task declares the class "
              + Printable.excerpt(in.className())
              + ", so steps there have no source");
    }
    return view.spots.outside(Place.of(in.sourceFile().orElse(in.className()), in.line()));
  }
}
