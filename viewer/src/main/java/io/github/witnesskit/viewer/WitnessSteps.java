package io.github.witnesskit.viewer;

import io.github.witnesskit.Code;
import io.github.witnesskit.Constraint;
import io.github.witnesskit.Diagnostic;
import io.github.witnesskit.InputException;
import io.github.witnesskit.Location;
import io.github.witnesskit.Metadata;
import io.github.witnesskit.Property;
import io.github.witnesskit.Task;
import io.github.witnesskit.Task.Language;
import io.github.witnesskit.Value;
import io.github.witnesskit.Waypoint;
import io.github.witnesskit.Waypoint.Action;
import io.github.witnesskit.Witness;
import io.github.witnesskit.Witnesses;
import io.github.witnesskit.viewer.ViewStep.StepKind;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Makes a step of each waypoint. */
final class WitnessSteps {
  private final Timeline timeline;

  WitnessSteps(Timeline timeline) {
    this.timeline = timeline;
  }

  void add(Witness witness) throws InputException {
    Metadata metadata = witness.metadata();
    timeline.describe(metadata.property(), Optional.of(metadata.producer()));
    timeline.violation = Violations.of(witness);
    for (Waypoint waypoint :
        timeline.task.isPresent() ? located(witness, timeline.task.get()) : witness.waypoints()) {
      if (!waypoint.location().isAnywhere()) {
        add(waypoint, metadata.language());
      }
    }
  }

  void add(Waypoint waypoint, Language language) {
    Location at = waypoint.location();
    SourceSpot spot = timeline.spots.at(at);
    ViewStep.StepFrame frame =
        new ViewStep.StepFrame(
            waypoint.thread(), function(at.context().className(), at.context().function()), -1);
    String call = at.context().callee().map(name -> name + "()").orElse("the call");
    ViewStep step;
    if (waypoint instanceof Waypoint.FunctionReturn returned) {
      step =
          returned.constraint() instanceof Constraint.Result result
              ? new ViewStep(StepKind.INPUT, spot, frame, call, literal(result.value(), language))
              : condition(
                  spot, frame, call + " returns with", returned.constraint().text(language));
    } else if (waypoint instanceof Waypoint.FunctionEnter enter) {
      step =
          enter
              .fork()
              .map(
                  fork ->
                      new ViewStep(
                          StepKind.FORK, spot, frame, call, Integer.toString(fork.thread())))
              .orElseGet(() -> new ViewStep(StepKind.CALL, spot, frame, "enter " + call, ""));
    } else if (waypoint instanceof Waypoint.Assumption assumption) {
      String text = assumption.after() ? "afterwards" : "assume";
      step = condition(spot, frame, text, assumption.constraint().text(language));
    } else if (waypoint instanceof Waypoint.Branching branching) {
      step = condition(spot, frame, "branch", branching.branch());
    } else {
      step = new ViewStep(StepKind.FAILURE, spot, frame, timeline.violation, "");
    }
    if (waypoint.action() != Action.FOLLOW) {
      String action = waypoint.action() == Action.AVOID ? "avoid: " : "in the cycle: ";
      step = condition(spot, frame, action + step.phrase(), step.value());
    }
    timeline.steps.add(step);
  }

  private static ViewStep condition(
      SourceSpot spot, ViewStep.StepFrame frame, String text, String value) {
    return new ViewStep(StepKind.CONDITION, spot, frame, text, value);
  }

  static String literal(Value value, Language language) {
    return language == Language.JAVA ? value.toString() : value.text().orElse("null");
  }

  /** Such as {@code Main.run}: without the package and the descriptor. */
  static String function(Optional<String> className, Optional<String> method) {
    return Stream.concat(
            className.map(name -> name.substring(name.lastIndexOf('.') + 1)).stream(),
            method
                .map(name -> name.contains("(") ? name.substring(0, name.indexOf('(')) : name)
                .stream())
        .collect(Collectors.joining("."));
  }

  /** The waypoints with the columns and names that the sources add, or else as they were read. */
  private List<Waypoint> located(Witness witness, Task task) {
    try {
      List<Waypoint> located =
          Witnesses.of(task)
              .from(locatable(witness))
              .onDiagnostic(this::passOn)
              .build()
              .waypoints();
      return located.size() == witness.waypoints().size() ? located : witness.waypoints();
    } catch (InputException e) {
      passOn(e.diagnostic());
      return witness.waypoints();
    }
  }

  /** Locating wants a property and a data model. The stand-ins are never shown. */
  private static Witness locatable(Witness witness) {
    Metadata read = witness.metadata();
    return witness.with(
        read.toBuilder()
            .dataModel(read.dataModel().orElse(Task.DataModel.LP64))
            .property(read.property().orElse(Property.UNREACH_CALL))
            .build());
  }

  /** Of locating's findings, only these concern someone who looks at the witness. */
  private void passOn(Diagnostic found) {
    if (found.kind() == Code.HASH_MISMATCH || found.kind() == Code.WRONG_TYPE) {
      timeline.diagnostics.warning(found.kind(), found.place(), found.message());
    }
  }
}
