package io.github.witnesskit.viewer.steps;

import io.github.witnesskit.CallSite;
import io.github.witnesskit.CallSite.InDebugInfo;
import io.github.witnesskit.Code;
import io.github.witnesskit.Counterexample;
import io.github.witnesskit.Diagnostic.Place;
import io.github.witnesskit.InputException;
import io.github.witnesskit.Producer;
import io.github.witnesskit.Task;
import io.github.witnesskit.Violation;
import io.github.witnesskit.format.Context;
import io.github.witnesskit.smackd.SmackSources;
import io.github.witnesskit.smackd.SmackTrace;
import io.github.witnesskit.smackd.SmackTrace.FailsAt;
import io.github.witnesskit.smackd.SmackTrace.Outcome;
import io.github.witnesskit.viewer.steps.ViewStep.StepKind;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.function.IntFunction;

/** Walks the last execution of a trace up to its failure. What follows that never happened. */
final class TraceWalk {
  private final Timeline timeline;
  private final SmackTrace trace;
  private final TracePlaces places;
  private final TraceSteps steps;

  TraceWalk(Timeline timeline, SmackTrace trace) {
    this.timeline = timeline;
    this.trace = trace;
    places = new TracePlaces(timeline);
    steps = new TraceSteps(timeline.steps, places, timeline.task.flatMap(Task::dataModel));
  }

  void walk() throws InputException {
    String version = trace.version().orElse(Producer.UNKNOWN.version());
    timeline.describe(Optional.empty(), Optional.of(new Producer("SMACK", version)));
    trace.verifier().ifPresent(name -> timeline.fact("back end", name));
    if (trace.outcome() == Outcome.UNKNOWN) {
      throw new InputException(
          Code.UNKNOWN_RESULT,
          Place.of(timeline.name),
          "SMACK's result is unknown, as after a timeout, so there is nothing to show");
    }
    if (trace.outcome() == Outcome.PASSED) {
      timeline.heading = Timeline.Heading.PASSED;
      timeline.summary = "SMACK found no error";
      return;
    }
    if (trace.lastExecution() > 0) {
      timeline.diagnostics.note(
          Code.SEVERAL_EXECUTIONS,
          Place.of(timeline.name),
          "the trace has several executions, and the last is shown");
    }
    int end = trace.failingStep().orElse(trace.steps().size() - 1) + 1;
    int thread = 0;
    Optional<InDebugInfo> last = Optional.empty();
    IntFunction<OptionalInt> threads = trace.witnessThreads();
    for (int index = trace.lastExecution(); index < end; index++) {
      var entry = trace.steps().get(index);
      // A thread without a fork still gets a lane, by Corral's id, which is 1 for the main thread.
      thread = threads.apply(index).orElse(Math.max(entry.thread().orElse(1) - 1, 0));
      InDebugInfo at = entry.position();
      steps.add(thread, places.spot(at), !places.isLibrary(at), entry.items());
      last = Optional.of(at);
    }
    addFailure(
        thread, trace.failingStep().isPresent() ? last : trace.failsAt().map(FailsAt::position));
    timeline.steps.replaceAll(this::named);
  }

  /** A trace does not name the function in which a thread starts, but the source does. */
  private ViewStep named(ViewStep step) {
    if (!step.frame().function().isEmpty()) {
      return step;
    }
    return step.in(step.frame().named(timeline.functions.at(step.spot(), Context.NONE)));
  }

  /** The failure shows in the program if its place there is known, and else where SMACK says. */
  private void addFailure(int thread, Optional<InDebugInfo> stated) {
    ViewStep.StepFrame frame = steps.frame(thread);
    timeline.summary = violation(frame.function(), stated.filter(places::isLibrary).isPresent());
    int latest = steps.latest(thread);
    Optional<SourceSpot> spot = placeInTask().map(places::spot).map(this::targetAround);
    if (spot.isEmpty() && latest >= 0 && latest == frame.call()) {
      spot = Optional.of(timeline.steps.get(latest).spot()); // A call into the library fails.
    }
    if (spot.isPresent()
        && latest >= 0
        && timeline.steps.get(latest).spot().isOnLineOf(spot.get())) {
      frame = timeline.steps.get(latest).frame();
    }
    if (spot.isEmpty() && stated.isPresent()) {
      spot = Optional.of(places.spot(stated.get()));
      frame = places.isLibrary(stated.get()) ? frame.named("") : frame;
    }
    SourceSpot at = spot.orElseGet(timeline.spots::nowhere);
    steps.add(new ViewStep(StepKind.FAILURE, at, frame, timeline.summary, ""), true);
  }

  private String violation(String function, boolean inLibrary) {
    String stated = trace.failsAt().map(at -> at.description().strip()).orElse("");
    boolean saysNothing =
        stated.isEmpty() || stated.contains("Done") || stated.startsWith("error PF5001");
    if (!saysNothing) {
      return stated;
    }
    String words = Violations.of(timeline.property);
    boolean isAssertion =
        function.equals("__VERIFIER_assert") && (inLibrary || words.equals(Violations.UNKNOWN));
    return isAssertion ? Violations.ASSERTION : words;
  }

  /** SMACK names the operation that fails, and a witness's target is the statement around it. */
  private SourceSpot targetAround(SourceSpot spot) {
    Place at = spot.place;
    Violation violation = Violation.at(CallSite.inFile(at.file(), at.line(), at.column()));
    WaypointSteps waypoints = new WaypointSteps(timeline, timeline.resolver, Task.Language.C);
    return waypoints.resolve(new Counterexample(List.of(), violation)).stream()
        .map(target -> waypoints.ofEvent(target).spot())
        .filter(target -> target.isConstruct && !target.place.equals(at))
        .findFirst()
        .orElse(spot);
  }

  /** The position in the task that a witness's target comes from. */
  private Optional<InDebugInfo> placeInTask() {
    SmackSources sources = places.sources().orElse(null);
    if (sources == null) {
      return Optional.empty();
    }
    try {
      return trace.failurePlace(
          sources,
          note -> {
            if (note.kind() == Code.OVERFLOW) {
              timeline.diagnostics.add(note);
            }
          });
    } catch (InputException e) {
      timeline.diagnostics.warning(
          e.diagnostic().kind(), e.diagnostic().place(), e.diagnostic().message());
      return Optional.empty();
    }
  }
}
