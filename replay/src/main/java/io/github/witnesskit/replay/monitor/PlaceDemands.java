package io.github.witnesskit.replay.monitor;

import io.github.witnesskit.Constraint;
import io.github.witnesskit.InputException;
import io.github.witnesskit.Location;
import io.github.witnesskit.Task.Language;
import io.github.witnesskit.Value;
import io.github.witnesskit.Waypoint;
import io.github.witnesskit.Waypoint.Action;
import io.github.witnesskit.Witness;
import io.github.witnesskit.io.Printable;
import io.github.witnesskit.replay.run.Probe.Kind;
import io.github.witnesskit.resolve.PlaceWords;
import io.github.witnesskit.resolve.Resolver;
import io.github.witnesskit.source.Construct;
import io.github.witnesskit.source.Position;
import io.github.witnesskit.source.SourceLine;
import java.util.List;
import java.util.Optional;

/** Plans the waypoints that name one place, which must hold the first time that it is reached. */
final class PlaceDemands {
  /** On a line with more places, replay does not look for the one that was meant. */
  private static final int MOST_TRIED = 16;

  private final Resolver resolver;
  private final Probes probes;
  private final Language language;
  private final boolean threads;

  PlaceDemands(Resolver resolver, Probes probes, Witness witness) {
    this.resolver = resolver;
    this.probes = probes;
    language = witness.metadata().language();
    threads = witness.hasThreads();
  }

  Demand of(Waypoint waypoint, SourceLine line, int thread) throws Settled, InputException {
    Location at = waypoint.location();
    Demand demand = new Demand(waypoint, thread);
    boolean leftmost = at.column().isEmpty();
    boolean anyInput = leftmost && waypoint instanceof Waypoint.FunctionReturn;
    List<? extends Construct> meant = resolver.constructsOf(waypoint);
    List<? extends Construct> suitable = leftmost ? resolver.suitableFor(waypoint) : meant;
    if (anyInput) {
      addHiddenInputs(demand, suitable, line);
    }
    if (meant.isEmpty() && demand.checks.isEmpty()) {
      throw noPlace(at, line, PlaceWords.of(waypoint));
    }
    if (suitable.size() > 1 && suitable.size() <= MOST_TRIED && !demand.isAvoided()) {
      Demand lenient = new Demand(waypoint, thread);
      lenient.waits = true;
      for (Construct construct : suitable) {
        if (misfit(waypoint, construct).isEmpty()) {
          add(lenient, construct);
        }
      }
      demand.anywhereOnLine = lenient;
    } else if (suitable.size() > MOST_TRIED) {
      demand.doubt = at + " has no column, and its line has many places";
    }
    for (Construct construct : meant) {
      String misfit = misfit(waypoint, construct).orElse(null);
      if (misfit == null) {
        requireFunction(at, construct);
        if (!anyInput || !((Construct.Call) construct).isHidden()) {
          add(demand, construct);
        }
      } else if (!leftmost || (suitable.size() == 1 && !anyInput)) {
        throw Settled.rejected(misfit);
      }
    }
    return demand;
  }

  /** No place of a waypoint's or claim's type is at its location. */
  Settled noPlace(Location at, SourceLine line, String expected) throws InputException {
    boolean macro =
        at.column().isEmpty()
            && language == Language.C
            && !resolver.index().outline(line.file()).statements().on(line.number()).isEmpty()
            && !resolver.index().outline(line.file()).calls().touching(line.number()).isEmpty();
    String fault = PlaceWords.fault(at, expected);
    return macro ? Settled.undecided(fault + ", unless a macro hides it") : Settled.rejected(fault);
  }

  void requireFunction(Location at, Construct construct) throws Settled {
    Optional<String> named = at.context().function();
    if (language == Language.C
        && named.isPresent()
        && !named.equals(construct.scope().function())) {
      throw Settled.rejected(at + " is not in the function " + Printable.excerpt(named.get()));
    }
  }

  /** A result without a column also matches the nondet calls that have no {@code )} to name. */
  private void addHiddenInputs(Demand demand, List<? extends Construct> onLine, SourceLine line)
      throws Settled {
    for (Construct construct : onLine) {
      if (((Construct.Call) construct).isHidden()) {
        add(demand, construct);
      }
    }
    if (!demand.isAvoided()
        && ((Waypoint.FunctionReturn) demand.waypoint).constraint()
            instanceof Constraint.Result result) {
      demand.giveUnseen(line, result.value(), probes);
    }
  }

  /** Why no run can pass a waypoint at a construct, if that is so. */
  private Optional<String> misfit(Waypoint waypoint, Construct construct) {
    if (waypoint instanceof Waypoint.Branching way
        && !((Construct.Branch) construct).takes(way.branch())) {
      return Optional.of(
          "the branch at " + way.location() + " cannot be " + Printable.excerpt(way.branch()));
    }
    if (waypoint instanceof Waypoint.FunctionReturn returned
        && waypoint.action() != Action.AVOID
        && returned.constraint() instanceof Constraint.Result result
        && language == Language.JAVA
        && construct instanceof Construct.Call call
        && call.nondetType().isPresent()
        && resolver.typed(result, call).isEmpty()
        && cannotEqual(Value.Type.named(call.callee().orElse("")), result.value())) {
      return Optional.of(
          "the call at "
              + waypoint.location()
              + " returns "
              + call.nondetType().get()
              + ", which cannot be "
              + Printable.excerpt(result.value().literal()));
    }
    return Optional.empty();
  }

  /** Java rounds an integer that it compares with a float, so a large one may yet be equal. */
  private static boolean cannotEqual(Optional<Value.Type> type, Value literal) {
    boolean rounds = literal.type().isFloating() || type.filter(Value.Type::isFloating).isPresent();
    return type.isPresent()
        && !(rounds && Math.abs(literal.doubleValue()) >= 1 << 24)
        && !(literal.type().isFloating() && literal.doubleValue() == 0);
  }

  private void add(Demand demand, Construct construct) throws Settled {
    Waypoint waypoint = demand.waypoint;
    try {
      if (waypoint instanceof Waypoint.FunctionReturn returned) {
        addResult(demand, returned.constraint(), (Construct.Call) construct);
      } else if (waypoint instanceof Waypoint.Assumption assumption) {
        addAssumption(demand, assumption, construct);
      } else if (waypoint instanceof Waypoint.Branching way) {
        demand.way = Optional.of(way.branch());
        demand.checks.add(probes.at(Kind.BRANCH, construct));
      } else {
        demand.checks.add(
            probes.at(waypoint instanceof Waypoint.Visit ? Kind.BEFORE : Kind.ENTER, construct));
      }
      if (!(waypoint instanceof Waypoint.Branching) && isLoop(construct)) {
        demand.doubt =
            "the assumption at " + waypoint.location() + " may be meant for each test of its loop";
      }
    } catch (InputException e) {
      throw Settled.undecided(waypoint.location() + ": " + e.diagnostic().message());
    }
  }

  private void addResult(Demand demand, Constraint constraint, Construct.Call call)
      throws InputException {
    if (!demand.isAvoided()
        && constraint instanceof Constraint.Result written
        && resolver.typed(written, call).orElse(null) instanceof Constraint.Result typed) {
      demand.give(call, typed.value(), written);
      demand.checks.add(probes.at(Kind.RETURN, call));
    } else {
      demand.checks.add(probes.that(constraint.text(language), Kind.RETURN, call));
    }
  }

  /** An assumption on what a nondet call has just assigned also tells that call's result. */
  private void addAssumption(Demand demand, Waypoint.Assumption assumption, Construct statement)
      throws InputException {
    demand.checks.add(probes.that(assumption.constraint().text(language), Kind.BEFORE, statement));
    Waypoint.FunctionReturn result =
        threads || demand.waits ? null : resolver.asResult(assumption).orElse(null);
    if (result != null && result.constraint() instanceof Constraint.Result typed) {
      for (Construct call : resolver.constructsOf(result)) {
        demand.give(
            (Construct.Call) call, typed.value(), (Constraint.OneValue) assumption.constraint());
      }
    }
  }

  private boolean isLoop(Construct construct) throws InputException {
    Position start = construct.range().start();
    return construct instanceof Construct.Statement
        && resolver
            .index()
            .outline(construct.file())
            .loops()
            .at(start.line(), start.column())
            .isPresent();
  }
}
