package io.github.witnesskit.viewer.steps;

import io.github.witnesskit.Code;
import io.github.witnesskit.Constraint;
import io.github.witnesskit.Counterexample;
import io.github.witnesskit.InputException;
import io.github.witnesskit.Location;
import io.github.witnesskit.Metadata;
import io.github.witnesskit.Task.Language;
import io.github.witnesskit.Waypoint;
import io.github.witnesskit.Witness;
import io.github.witnesskit.io.Diagnostics;
import io.github.witnesskit.resolve.Resolver;
import io.github.witnesskit.resolve.ResultTypes;
import io.github.witnesskit.source.Construct;
import io.github.witnesskit.source.Range;
import io.github.witnesskit.viewer.steps.ViewStep.StepFrame;
import io.github.witnesskit.viewer.steps.ViewStep.StepKind;
import io.github.witnesskit.viewer.steps.ViewStep.StepMode;
import java.util.List;
import java.util.Optional;

/** Makes a step of a waypoint, and puts it into words. */
final class WaypointSteps {
  /** A longer condition is not quoted, as each of its steps would hold a copy. */
  private static final int MAX_QUOTE = 200;

  final Language language;
  private final Timeline timeline;
  private final Optional<Resolver> resolver;
  private int forks;

  WaypointSteps(Timeline timeline, Optional<Resolver> resolver, Language language) {
    this.timeline = timeline;
    this.resolver = resolver;
    this.language = language;
  }

  /** Heads a timeline with a witness's metadata, and warns if that is about other sources. */
  static WaypointSteps of(Timeline timeline, Metadata metadata) throws InputException {
    timeline.describe(metadata.property(), Optional.of(metadata.producer()));
    timeline.resolver.ifPresent(
        known -> known.index().sources().checkHashes(metadata.files(), timeline.diagnostics));
    return new WaypointSteps(
        timeline, timeline.resolver.map(known -> known.with(metadata)), metadata.language());
  }

  /** Adds a witness's waypoints. One that has no target and no cycle still ends in a failure. */
  void addAll(Witness witness) {
    timeline.summary = Violations.of(timeline.property);
    boolean threaded = witness.hasThreads();
    boolean ends = false;
    for (Waypoint waypoint : witness.waypoints()) {
      ends |= waypoint instanceof Waypoint.Target || waypoint.action() == Waypoint.Action.CYCLE;
      boolean saysNothing =
          waypoint instanceof Waypoint.Visit
              && waypoint.location().isAnywhere()
              && waypoint.action() == Waypoint.Action.FOLLOW
              && !threaded;
      if (!saysNothing) {
        timeline.steps.add(
            ofWitness(
                waypoint instanceof Waypoint.FunctionEnter enter ? withFork(enter) : waypoint));
      }
    }
    if (!ends) {
      timeline.steps.add(ofWitness(new Waypoint.Target(Location.ANYWHERE, 0)));
    }
  }

  /** The step of a witness's waypoint, with the column and names that the sources add. */
  ViewStep ofWitness(Waypoint waypoint) {
    Optional<Construct> construct = constructOf(waypoint);
    construct.ifPresent(meant -> checkType(waypoint, meant));
    Waypoint described = resolver.map(known -> known.described(waypoint)).orElse(waypoint);
    ViewStep step = at(described, timeline.spots.at(described.location(), construct), construct);
    Location at = waypoint.location();
    boolean targetsWholeLine =
        waypoint instanceof Waypoint.Target && at.isWholeLine() && !at.isAnywhere();
    if (targetsWholeLine) {
      return step.saying(step.text() + Violations.OR_LATER);
    }
    return step;
  }

  /** The waypoints that a run's witness would have. What it would lack is of no concern here. */
  List<Waypoint> resolve(Counterexample run) {
    return resolver
        .map(known -> known.waypoints(run, List.of(), new Diagnostics()))
        .orElse(List.of());
  }

  /** The step of a waypoint that was made from an event. It lacks a column that is unknown. */
  ViewStep ofEvent(Waypoint waypoint) {
    Location at = waypoint.location();
    Optional<Construct> construct =
        at.column().isPresent() ? constructOf(waypoint) : Optional.empty();
    return at(waypoint, timeline.spots.at(at, construct), construct);
  }

  /** The step of a waypoint at a spot. Of its location, only the names count. */
  ViewStep at(Waypoint waypoint, SourceSpot spot, Optional<Construct> construct) {
    String function = timeline.functions.at(spot, waypoint.location().context());
    ViewStep step = worded(waypoint, spot, new StepFrame(waypoint.thread(), function, -1));
    if (construct.orElse(null) instanceof Construct.Branch branch) {
      step = step.saying(branch.condition().map(range -> quote(range, spot)).orElse(""));
    }
    return switch (waypoint.action()) {
      case FOLLOW -> step;
      case AVOID -> step.as(StepMode.AVOID);
      case CYCLE -> step.as(StepMode.CYCLE);
    };
  }

  /** YAML has a fork as a plain call, which only the source tells from others. */
  private Waypoint withFork(Waypoint.FunctionEnter enter) {
    boolean starts =
        enter.action() != Waypoint.Action.AVOID
            && (enter.fork().isPresent()
                || (constructOf(enter).orElse(null) instanceof Construct.Call call
                    && call.startsThread()));
    if (!starts) {
      return enter;
    }
    forks++;
    Waypoint.Fork fork = enter.fork().orElse(new Waypoint.Fork(forks, Optional.empty()));
    return new Waypoint.FunctionEnter(
        enter.location(), Optional.of(fork), enter.action(), enter.thread());
  }

  private ViewStep worded(Waypoint waypoint, SourceSpot spot, StepFrame frame) {
    String call = waypoint.location().context().callee().map(f -> f + "()").orElse("the call");
    if (waypoint instanceof Waypoint.FunctionReturn returned) {
      if (returned.constraint() instanceof Constraint.Result result) {
        return new ViewStep(
            StepKind.INPUT, spot, frame, call, ShownText.of(result.value(), language));
      }
      return condition(spot, frame, call + " returns with", returned.constraint());
    }
    if (waypoint instanceof Waypoint.FunctionEnter enter) {
      if (enter.fork().isPresent()) {
        String child = Integer.toString(enter.fork().get().thread());
        return new ViewStep(StepKind.FORK, spot, frame, call, child);
      }
      return new ViewStep(StepKind.CALL, spot, frame, "enter " + call, "");
    }
    if (waypoint instanceof Waypoint.Assumption assumption) {
      String text = assumption.after() ? "afterwards" : "assume";
      return condition(spot, frame, text, assumption.constraint());
    }
    if (waypoint instanceof Waypoint.Branching branching) {
      return branch(branching.branch(), spot, frame);
    }
    if (waypoint instanceof Waypoint.Visit) {
      return new ViewStep(StepKind.VISIT, spot, frame, "", "");
    }
    return new ViewStep(StepKind.FAILURE, spot, frame, timeline.summary, "");
  }

  static ViewStep branch(String way, SourceSpot spot, StepFrame frame) {
    return switch (way) {
      case "true", "false" -> new ViewStep(StepKind.BRANCH, spot, frame, "", way);
      case "default" -> new ViewStep(StepKind.CASE, spot, frame, "", "the default");
      default -> new ViewStep(StepKind.CASE, spot, frame, "", "case " + way);
    };
  }

  private ViewStep condition(SourceSpot spot, StepFrame frame, String text, Constraint holds) {
    return new ViewStep(
        StepKind.CONDITION, spot, frame, text, ShownText.expression(holds.text(language)));
  }

  private static String quote(Range range, SourceSpot spot) {
    int from = range.start().offset();
    int to = range.end().offset();
    if (spot.text == null || to - from > MAX_QUOTE) {
      return "";
    }
    return ShownText.oneLine(spot.text.content().substring(from, to));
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
        && returned.constraint() instanceof Constraint.Result one
        && construct instanceof Construct.Call call
        && call.nondetType().isPresent()
        && new ResultTypes(resolver.orElseThrow()).exclude(one, List.of(call))) {
      timeline.diagnostics.warning(
          Code.WRONG_TYPE,
          waypoint.location().place(),
          "the call returns " + call.nondetType().get() + ", so the value does not fit it");
    }
  }
}
