package io.github.witnesskit.viewer;

import io.github.witnesskit.Code;
import io.github.witnesskit.Constraint;
import io.github.witnesskit.InputException;
import io.github.witnesskit.Location;
import io.github.witnesskit.Metadata;
import io.github.witnesskit.Task.Language;
import io.github.witnesskit.Value;
import io.github.witnesskit.Waypoint;
import io.github.witnesskit.Waypoint.Action;
import io.github.witnesskit.Witness;
import io.github.witnesskit.resolve.Resolver;
import io.github.witnesskit.source.Construct;
import io.github.witnesskit.viewer.ViewStep.StepKind;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Makes a step of each waypoint. */
final class WitnessSteps {
  private final Timeline timeline;
  private final Optional<Resolver> resolver;
  private final Language language;

  WitnessSteps(Timeline timeline, Optional<Resolver> resolver, Language language) {
    this.timeline = timeline;
    this.resolver = resolver;
    this.language = language;
  }

  /** Adds the waypoints that have a place, with the columns and names that the sources add. */
  static void add(Timeline timeline, Witness witness) throws InputException {
    Metadata metadata = witness.metadata();
    timeline.describe(metadata.property(), Optional.of(metadata.producer()));
    timeline.violation = Violations.of(witness);
    Optional<Resolver> resolver = timeline.resolver.map(known -> known.with(metadata));
    WitnessSteps steps = new WitnessSteps(timeline, resolver, metadata.language());
    steps.resolver.ifPresent(
        known -> known.index().sources().checkHashes(metadata.files(), timeline.diagnostics));
    for (Waypoint waypoint : witness.waypoints()) {
      if (!waypoint.location().isAnywhere()) {
        Optional<Construct> construct = steps.constructOf(waypoint);
        construct.ifPresent(meant -> steps.checkType(waypoint, meant));
        steps.add(resolver.map(known -> known.described(waypoint)).orElse(waypoint), construct);
      }
    }
  }

  /** Adds a waypoint that was resolved from an event. It lacks a column where that is unknown. */
  void addResolved(Waypoint waypoint) {
    add(
        waypoint,
        waypoint.location().column().isPresent() ? constructOf(waypoint) : Optional.empty());
  }

  private void add(Waypoint waypoint, Optional<Construct> construct) {
    Location at = waypoint.location();
    SourceSpot spot = timeline.spots.at(at, construct);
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

  /** The one construct that a waypoint means, if there is just one. */
  private Optional<Construct> constructOf(Waypoint waypoint) {
    try {
      List<? extends Construct> meant =
          resolver.isPresent() ? resolver.get().constructsOf(waypoint) : List.of();
      return meant.size() == 1 ? Optional.of(meant.get(0)) : Optional.empty();
    } catch (InputException e) {
      return Optional.empty(); // A file without an outline still shows its lines.
    }
  }

  private void checkType(Waypoint waypoint, Construct construct) {
    if (waypoint instanceof Waypoint.FunctionReturn returned
        && returned.constraint() instanceof Constraint.OneValue one
        && construct instanceof Construct.Call call
        && call.nondetType().isPresent()
        && resolver.orElseThrow().typed(one, call).isEmpty()) {
      timeline.diagnostics.warning(
          Code.WRONG_TYPE,
          waypoint.location().place(),
          "the call returns " + call.nondetType().get() + ", so the value does not fit it");
    }
  }
}
