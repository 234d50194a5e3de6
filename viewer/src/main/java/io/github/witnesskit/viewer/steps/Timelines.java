package io.github.witnesskit.viewer.steps;

import io.github.witnesskit.Counterexample;
import io.github.witnesskit.InputException;
import io.github.witnesskit.ReportedProof;
import io.github.witnesskit.Task;
import io.github.witnesskit.Task.Language;
import io.github.witnesskit.Witness;
import io.github.witnesskit.smackd.SmackTrace;
import io.github.witnesskit.viewer.replayed.RunProgress;
import java.util.Optional;

/** Makes the {@link Timeline} of each kind of input. */
public final class Timelines {
  private final String name;
  private final Optional<Task> task;

  /** The name is what a view calls the input. A task must be in the input's language. */
  public Timelines(String name, Optional<Task> task) {
    this.name = name;
    this.task = task;
  }

  /** The language in which to spell the values of a run that comes without a task. */
  public static Language spellingOf(Counterexample run) {
    return EventSteps.spellingOf(run);
  }

  /** A step for each waypoint or claim. */
  public Timeline ofWitness(Witness witness) throws InputException {
    Timeline timeline = new Timeline(name, task);
    WaypointSteps waypoints = WaypointSteps.of(timeline, witness.metadata());
    if (witness.proof().isPresent()) {
      new ClaimSteps(timeline).add(witness.proof().get());
    } else {
      waypoints.addAll(witness);
      Endings.explain(timeline);
    }
    return timeline;
  }

  /** A step for each event. */
  public Timeline ofRun(Counterexample run, Language language) throws InputException {
    Timeline timeline = new Timeline(name, task);
    timeline.describe(Optional.empty(), run.producer());
    new EventSteps(timeline, new WaypointSteps(timeline, timeline.resolver, language)).add(run);
    Endings.explain(timeline);
    return timeline;
  }

  /** A step for each claim. */
  public Timeline ofProof(ReportedProof proof) throws InputException {
    Timeline timeline = new Timeline(name, task);
    timeline.describe(Optional.empty(), proof.producer());
    new ClaimSteps(timeline).add(proof);
    return timeline;
  }

  /** The events of a run among the waypoints that it passed, and then what failed. */
  public Timeline ofReplay(Counterexample run, Witness witness, RunProgress progress, String ending)
      throws InputException {
    Timeline timeline = new Timeline(name, task);
    new ReplayedSteps(timeline, witness).add(run, progress, ending);
    return timeline;
  }

  /** The events of a run along a witness, and then the first segment that it did not pass. */
  public Timeline ofReplay(Counterexample run, Witness witness, int segmentsPassed, String ending)
      throws InputException {
    Timeline timeline = new Timeline(name, task);
    new ReplayedSteps(timeline, witness).add(run, segmentsPassed, ending);
    return timeline;
  }

  /** The last execution of a trace, up to its failure. */
  public Timeline ofTrace(SmackTrace trace) throws InputException {
    Timeline timeline = new Timeline(name, task);
    new TraceWalk(timeline, trace).walk();
    return timeline;
  }
}
