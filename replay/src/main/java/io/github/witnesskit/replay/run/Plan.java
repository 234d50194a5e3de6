package io.github.witnesskit.replay.run;

import io.github.witnesskit.Constraint;
import io.github.witnesskit.InputException;
import io.github.witnesskit.Location;
import io.github.witnesskit.Task.Language;
import io.github.witnesskit.Value;
import io.github.witnesskit.Waypoint;
import io.github.witnesskit.Waypoint.Action;
import io.github.witnesskit.Witness;
import io.github.witnesskit.io.Printable;
import io.github.witnesskit.resolve.Resolver;
import io.github.witnesskit.source.Position;
import io.github.witnesskit.source.SourceFile;
import io.github.witnesskit.source.SourceText;
import io.github.witnesskit.source.Sources;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Locale;
import java.util.Optional;

/**
 * What a witness demands of a run. Its places are taken as they are written: locating them again
 * would move a wrong column onto its call.
 *
 * @param targets the places of which one must be the violation's; none if any will do
 * @param wholeLines whether the targets are whole lines
 */
public record Plan(List<Step> steps, List<Spot> targets, boolean wholeLines) {
  /**
   * A call returns a value.
   *
   * @param wholeLine whether the place is the line where the call begins
   * @param typed whether the literal has a type of its own
   */
  public record Step(Spot at, Value value, boolean wholeLine, boolean typed) {}

  /** All of a witness, or else the reason why replay cannot follow it. */
  public static Plan of(Witness witness, Resolver resolver) throws Settled, InputException {
    Sources sources = resolver.index().sources();
    boolean wholeLines = false;

    List<Step> steps = new ArrayList<>();
    List<Spot> targets = new ArrayList<>();
    for (Waypoint written : witness.waypoints()) {
      Waypoint waypoint = asResult(written, resolver);
      if (waypoint.action() != Action.FOLLOW) {
        throw unchecked(written, "the action " + waypoint.action().name().toLowerCase(Locale.ROOT));
      } else if (waypoint.thread() != 0) {
        throw unchecked(written, "a waypoint of thread " + waypoint.thread());
      } else if (waypoint instanceof Waypoint.Target) {
        wholeLines |= waypoint.location().isWholeLine();
        if (!waypoint.location().isAnywhere()) {
          targets.add(spot(waypoint.location(), sources));
        }
      } else if (!targets.isEmpty()) {
        throw unchecked(written, "a waypoint after the target");
      } else if (waypoint instanceof Waypoint.FunctionReturn call
          && call.constraint() instanceof Constraint.Result result) {
        steps.add(
            new Step(
                spot(call.location(), sources),
                result.value(),
                call.location().isWholeLine(),
                result.typed()));
      } else {
        throw unchecked(written, kindOf(waypoint, witness.metadata().language()));
      }
    }
    if (targets.isEmpty() && !wholeLines) {
      throw Settled.undecided("the witness has no target");
    }
    return new Plan(steps, targets, wholeLines);
  }

  /** Whether a violation at this spot is the one that the witness means. */
  public boolean aimsAt(Spot violation) {
    return targets.isEmpty() || targets.stream().anyMatch(target -> target.accepts(violation));
  }

  /** The {@code )} that a step's column names; empty if the step has only a line. */
  public static Optional<Position> closeAt(Spot at) throws Settled, InputException {
    SourceText text = at.file().text();
    if (!text.hasLine(at.line())) {
      throw Settled.rejected(at.file().name() + " has no line " + at.line());
    }
    Optional<Position> close =
        text.position(at.line(), at.column()).filter(p -> text.content().charAt(p.offset()) == ')');
    if (close.isEmpty() && at.column() != 0) {
      throw Settled.rejected("a value's place must be the ) of a call, but " + at + " is none");
    }
    return close;
  }

  public static Settled otherCall(Spot at) {
    return Settled.undecided("replay can check only nondet calls, and none closes at " + at);
  }

  public static Settled wrongType(Step step, Collection<?> types) {
    return Settled.rejected(
        "the call at "
            + step.at
            + " returns "
            + String.join(" or ", types.stream().map(Object::toString).toList())
            + ", which cannot be "
            + Printable.excerpt(step.value.toString()));
  }

  /** The result that an assumption states, or else the waypoint itself. */
  static Waypoint asResult(Waypoint waypoint, Resolver resolver) throws InputException {
    return waypoint instanceof Waypoint.Assumption assumption
        ? resolver.asResult(assumption).map(Waypoint.class::cast).orElse(waypoint)
        : waypoint;
  }

  private static String kindOf(Waypoint waypoint, Language language) {
    if (waypoint instanceof Waypoint.FunctionReturn call) {
      return "the constraint " + Printable.excerpt(call.constraint().text(language));
    }
    if (waypoint instanceof Waypoint.Assumption assumption) {
      return "the assumption " + Printable.excerpt(assumption.constraint().text(language));
    }
    return waypoint instanceof Waypoint.Branching
        ? "a branching waypoint"
        : "a function_enter waypoint";
  }

  private static Settled unchecked(Waypoint waypoint, String what) {
    return Settled.undecided("replay cannot check " + what + " at " + waypoint.location());
  }

  private static Spot spot(Location at, Sources sources) throws Settled {
    SourceFile file = sources.fileOf(at).orElse(null);
    if (file == null) {
      throw Settled.undecided(at.file() + " names no single file of the task");
    }
    if (at.line() < 1) {
      throw Settled.rejected(at.file() + " has no line " + at.line());
    }
    return new Spot(file, at.line(), at.column().orElse(0));
  }
}
