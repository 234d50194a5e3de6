package io.github.witnesskit.replay.plan;

import io.github.witnesskit.Constraint;
import io.github.witnesskit.InputException;
import io.github.witnesskit.Location;
import io.github.witnesskit.Task.Language;
import io.github.witnesskit.Value;
import io.github.witnesskit.Waypoint;
import io.github.witnesskit.Waypoint.Action;
import io.github.witnesskit.Witness;
import io.github.witnesskit.edge.AssumedResults;
import io.github.witnesskit.replay.plan.Demand.OnMiss;
import io.github.witnesskit.replay.run.Probe.Kind;
import io.github.witnesskit.resolve.PlaceWords;
import io.github.witnesskit.resolve.Resolver;
import io.github.witnesskit.source.Construct;
import io.github.witnesskit.source.Outline;
import io.github.witnesskit.source.Position;
import io.github.witnesskit.source.SourceLine;
import io.github.witnesskit.task.TypedValues;
import io.github.witnesskit.text.Printable;
import java.util.List;
import java.util.Optional;

/**
 * Plans the waypoints that name one place, as those of YAML do. Such a waypoint must hold the first
 * time that a run gets there. Without a column, it means the leftmost suitable place of its line.
 */
final class PlaceDemands {
  /** On a line with more places, replay does not look for the one that was meant. */
  private static final int MOST_TRIED = 16;

  private final Resolver resolver;
  private final Probes probes;
  private final WitnessLines lines;
  private final AssumedResults assumedResults;
  private final Language language;
  private final boolean hasThreads;

  PlaceDemands(Resolver resolver, Probes probes, WitnessLines lines, Witness witness) {
    this.resolver = resolver;
    this.probes = probes;
    this.lines = lines;
    assumedResults = new AssumedResults(resolver);
    language = witness.metadata().language();
    hasThreads = witness.hasThreads();
  }

  Demand of(Waypoint waypoint, SourceLine line, int thread) throws Settled, InputException {
    Location at = waypoint.location();
    Demand.Builder demand = new Demand.Builder(waypoint, thread);
    List<? extends Construct> meant = resolver.constructsOf(waypoint);
    List<? extends Construct> suitable = meant;
    if (at.column().isEmpty()) {
      suitable = resolver.suitableFor(waypoint);
    }
    boolean matchesHiddenCalls =
        at.column().isEmpty() && waypoint instanceof Waypoint.FunctionReturn;
    if (matchesHiddenCalls) {
      addHiddenCalls(demand, (Waypoint.FunctionReturn) waypoint, suitable, line);
    }
    if (meant.isEmpty() && !demand.hasChecks()) {
      throw lines.noPlace(at, line, PlaceWords.of(waypoint));
    }
    if (suitable.size() > MOST_TRIED) {
      demand.doubt(at + " has no column, and its line has many places");
    } else if (suitable.size() > 1 && waypoint.action() != Action.AVOID) {
      demand.anywhereOnLine(atAnyOf(suitable, waypoint, thread));
    }
    if (meant.isEmpty()) {
      return demand.build();
    }

    Construct place = meant.get(0);
    Optional<String> misfit = misfit(waypoint, place);
    if (misfit.isPresent()) {
      boolean mayMeanAnother = matchesHiddenCalls || suitable.size() > 1;
      if (!mayMeanAnother) {
        throw Settled.rejected(misfit.get());
      }
      // Without a check no run passes it, and the verdict says whether another place would do.
      return demand.build();
    }
    lines.requireFunction(at, place);
    boolean wasAddedAsHiddenCall = matchesHiddenCalls && ((Construct.Call) place).isHidden();
    if (!wasAddedAsHiddenCall) {
      addCheck(demand, place);
      giveAssumedResult(demand);
    }
    return demand.build();
  }

  /** For a tool that leaves out the column, and means another place than the leftmost. */
  private Demand atAnyOf(List<? extends Construct> places, Waypoint waypoint, int thread)
      throws Settled {
    Demand.Builder demand = new Demand.Builder(waypoint, thread);
    demand.onMiss(OnMiss.WAIT);
    for (Construct place : places) {
      if (misfit(waypoint, place).isEmpty()) {
        addCheck(demand, place);
      }
    }
    return demand.build();
  }

  /**
   * A result without a column also matches the nondet calls that have no {@code )} to name, as in
   * {@code x = INPUT;} with a macro, or through {@code Verifier::nondetInt}.
   */
  private void addHiddenCalls(
      Demand.Builder demand,
      Waypoint.FunctionReturn waypoint,
      List<? extends Construct> calls,
      SourceLine line)
      throws Settled {
    for (Construct call : calls) {
      if (((Construct.Call) call).isHidden()) {
        addCheck(demand, call);
      }
    }
    if (waypoint.action() != Action.AVOID
        && waypoint.constraint() instanceof Constraint.Result result
        && Demand.mayBeUnseen(result.value(), calls)) {
      demand.check(probes.unseenInput(line));
      demand.giveUnseen(line, result.value());
    }
  }

  private void addCheck(Demand.Builder demand, Construct place) throws Settled {
    Waypoint waypoint = demand.waypoint();
    try {
      if (waypoint instanceof Waypoint.Branching branching) {
        demand.way(branching.branch());
        demand.check(probes.at(Kind.BRANCH, place));
      } else if (waypoint instanceof Waypoint.FunctionReturn result) {
        addResult(demand, result, (Construct.Call) place);
      } else if (waypoint instanceof Waypoint.FunctionEnter) {
        demand.check(probes.at(Kind.ENTER, place));
      } else if (waypoint instanceof Waypoint.Assumption assumption) {
        demand.check(probes.that(assumption.constraint().text(language), Kind.BEFORE, place));
        doubtIfLoop(demand, place);
      } else {
        demand.check(probes.at(Kind.BEFORE, place));
        doubtIfLoop(demand, place);
      }
    } catch (InputException e) {
      throw Settled.undecided(waypoint.location() + ": " + e.diagnostic().message());
    }
  }

  /** {@code \result == 5} at a nondet call is a value to give. Any other result is a condition. */
  private void addResult(Demand.Builder demand, Waypoint.FunctionReturn result, Construct.Call call)
      throws InputException {
    if (result.action() != Action.AVOID
        && result.constraint() instanceof Constraint.Result written) {
      if (resolver.typed(written, call).orElse(null) instanceof Constraint.Result typed) {
        demand.give(call, typed.value(), written.value());
        demand.check(probes.at(Kind.RETURN, call));
        return;
      }
      if (language == Language.C) {
        demand.offer(call, written.value());
      }
    }
    demand.check(probes.that(result.constraint().text(language), Kind.RETURN, call));
  }

  /** {@code x == 5} just after {@code x = nondet();} also tells what that call must return. */
  private void giveAssumedResult(Demand.Builder demand) throws InputException {
    if (hasThreads || !(demand.waypoint() instanceof Waypoint.Assumption assumption)) {
      return;
    }
    Waypoint.FunctionReturn result = assumedResults.of(assumption).orElse(null);
    if (result != null && result.constraint() instanceof Constraint.Result typed) {
      Value written = ((Constraint.OneValue) assumption.constraint()).value();
      for (Construct call : resolver.constructsOf(result)) {
        demand.give((Construct.Call) call, typed.value(), written);
      }
      doubtIfLoop(demand, resolver.constructsOf(assumption).get(0));
    }
  }

  /** Before {@code while (i < n)}, replay checks once, and some validators before each test. */
  private void doubtIfLoop(Demand.Builder demand, Construct statement) throws InputException {
    Position start = statement.range().start();
    Outline outline = resolver.index().outline(statement.file());
    if (outline.loops().at(start.line(), start.column()).isPresent()) {
      Location at = demand.waypoint().location();
      demand.doubt("the assumption at " + at + " may be meant for each test of its loop");
    }
  }

  /** Why no run can pass a waypoint at a place, if that is so. */
  private Optional<String> misfit(Waypoint waypoint, Construct place) {
    if (waypoint instanceof Waypoint.Branching way
        && !TypedValues.canTake((Construct.Branch) place, way.branch())) {
      return Optional.of(
          "the branch at " + way.location() + " cannot be " + Printable.excerpt(way.branch()));
    }
    if (waypoint instanceof Waypoint.FunctionReturn result) {
      return misfit(result, (Construct.Call) place);
    }
    return Optional.empty();
  }

  /** {@code \result == 300} at {@code nondetByte()}. In C, both sides would be converted first. */
  private Optional<String> misfit(Waypoint.FunctionReturn waypoint, Construct.Call call) {
    boolean isJavaInput = language == Language.JAVA && call.nondetType().isPresent();
    if (!isJavaInput || waypoint.action() == Action.AVOID) {
      return Optional.empty();
    }
    if (!(waypoint.constraint() instanceof Constraint.Result result) || mayReturn(call, result)) {
      return Optional.empty();
    }
    return Optional.of(
        "the call at "
            + waypoint.location()
            + " returns "
            + call.nondetType().orElseThrow()
            + ", which cannot be "
            + Printable.excerpt(result.value().literal()));
  }

  private boolean mayReturn(Construct.Call call, Constraint.Result result) {
    if (resolver.typed(result, call).isPresent()) {
      return true;
    }
    Value.Type type = Value.Type.named(call.callee().orElse("")).orElse(null);
    if (type == null) {
      return true;
    }
    Value literal = result.value();
    if (!literal.type().isFloating() && !type.isFloating()) {
      return false;
    }
    // Java rounds an integer that it compares with a float: 16777217 == 16777216f. And 0 == -0.0.
    boolean isRounded = Math.abs(literal.doubleValue()) >= Demand.Builder.INEXACT_FLOATS;
    boolean isFloatingZero = literal.type().isFloating() && literal.doubleValue() == 0;
    return isRounded || isFloatingZero;
  }
}
