package io.github.witnesskit.resolve;

import static io.github.witnesskit.resolve.Converted.refusal;
import static io.github.witnesskit.resolve.Converted.theOne;

import io.github.witnesskit.Constraint;
import io.github.witnesskit.InputException;
import io.github.witnesskit.Location;
import io.github.witnesskit.Task.Language;
import io.github.witnesskit.Waypoint;
import io.github.witnesskit.Waypoint.Action;
import io.github.witnesskit.expression.Vocabulary;
import io.github.witnesskit.io.Printable;
import io.github.witnesskit.source.Construct;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Turns waypoints at whole lines into exact ones, or refuses. Such a waypoint matches any operation
 * on its line, and a run waits for it; an exact one must hold the first time that its place is
 * reached.
 */
final class LineConverter {
  private final Resolver resolver;
  private final boolean threads;
  private final List<Waypoint> out;
  private final Repetition repetition;
  private final AssumedResults results;
  private final Converted converted;
  private final LineResults calls;
  private final LineVisits visits;

  /** The latest waypoint that was taken, as it was written. */
  private @Nullable Waypoint previous;

  LineConverter(Resolver resolver, boolean threads, List<Waypoint> out) {
    this.resolver = resolver;
    this.threads = threads;
    this.out = out;
    repetition = new Repetition(resolver);
    results = new AssumedResults(resolver);
    converted = new Converted(out);
    calls = new LineResults(resolver, converted);
    visits = new LineVisits(resolver, repetition, converted);
  }

  void add(Waypoint waypoint) throws InputException {
    Location at = waypoint.location();
    if (waypoint instanceof Waypoint.Target target) {
      target(target);
    } else if (at.isAnywhere()) {
      if (threads || !(waypoint instanceof Waypoint.Visit) || waypoint.action() == Action.AVOID) {
        throw refusal(at, "an edge names no line");
      }
    } else if (waypoint instanceof Waypoint.FunctionReturn result) {
      calls.add(result);
    } else if (waypoint instanceof Waypoint.Assumption assumption) {
      assumption(assumption);
    } else if (waypoint instanceof Waypoint.Branching branching) {
      branch(branching);
    } else if (waypoint instanceof Waypoint.FunctionEnter enter && !isAtDefinition(enter)) {
      out.add(enter.at(Locations.of(constructOf(enter, "call"), at.context())));
    } else {
      visits.add(new Waypoint.Visit(at, waypoint.action(), waypoint.thread()), previous);
    }
    previous = waypoint.action() == Action.AVOID ? previous : waypoint;
  }

  /** See {@link LineResults#finish}. */
  void finish() throws InputException {
    calls.finish();
  }

  /** What holds after a plain statement holds before the next, if only that one leads there. */
  private void assumption(Waypoint.Assumption assumption) throws InputException {
    Location at = assumption.location();
    resolver.requireLine(at);
    Waypoint.FunctionReturn result = results.of(assumption).orElse(null);
    if (result != null) {
      boolean temporary =
          AssumedResults.isTemporary(((Constraint.Variable) assumption.constraint()).name());
      calls.add(result, temporary ? LineResults.Subject.TEMPORARY : LineResults.Subject.VARIABLE);
      return;
    }
    List<? extends Construct> line = resolver.constructsOf(assumption);
    Construct.Statement next =
        line.size() != 1
                || threads
                || resolver.language() != Language.C
                || assumption.action() != Action.FOLLOW
            ? null
            : repetition.after((Construct.Statement) line.get(0)).orElse(null);
    Waypoint moved =
        next == null
            ? null
            : new Waypoint.Assumption(
                Locations.of(next), assumption.constraint(), false, Action.FOLLOW, 0);
    if (next == null
        || moved == null
        || !isInScope(moved, next)
        || converted.endsInAssumptionAt(moved.location())) {
      throw refusal(
          at,
          "YAML cannot express the assumption "
              + Printable.excerpt(assumption.constraint().text(resolver.language()))
              + ", which holds after an operation on its line");
    }
    out.add(moved);
  }

  private boolean isInScope(Waypoint assumption, Construct at) {
    try {
      new Vocabulary(resolver.language()).check(assumption, at.scope()::meaningOf);
      return true;
    } catch (InputException e) {
      return false;
    }
  }

  private void branch(Waypoint.Branching branching) throws InputException {
    Location at = branching.location();
    Construct.Branch branch = (Construct.Branch) constructOf(branching, "condition");
    if (branch.isSwitch() || !branch.isOneTest()) {
      throw refusal(at, "the control edge may mean only a part of this line's condition");
    }
    Waypoint.Branching exact = branching.at(Locations.of(branch));
    if (branching.action() == Action.FOLLOW) {
      String other = Boolean.toString(branching.branch().equals("false"));
      // To follow a branch at its first visit is to avoid its other way.
      boolean first =
          converted.removeAvoided(
              new Waypoint.Branching(exact.location(), other, Action.AVOID, exact.thread()));
      if (!first && !repetition.runsOnce(branch)) {
        throw refusal(
            at,
            "the control edge waits for whichever visit goes its way, and YAML means the first");
      }
    }
    out.add(exact);
  }

  private void target(Waypoint.Target target) throws InputException {
    // The call of an error function is the violation itself.
    if (converted.last() instanceof Waypoint.FunctionEnter enter
        && enter.action() == Action.FOLLOW
        && enter
            .location()
            .context()
            .callee()
            .filter(resolver.errorFunctions()::contains)
            .isPresent()) {
      Construct call = resolver.constructsOf(enter).get(0);
      out.set(out.size() - 1, new Waypoint.Target(Locations.startOf(call), enter.thread()));
      return;
    }
    ViolationPlaces places = new ViolationPlaces(resolver);
    Location at = target.location();
    Construct place = at.isAnywhere() ? null : places.on(at).orElse(null);
    if (place == null) {
      place = places.theOnly(at);
      if (!at.isAnywhere()) {
        visits.add(new Waypoint.Visit(at, Action.FOLLOW, target.thread()), previous);
      }
      if (threads) {
        throw refusal(at, "the graph does not say which thread violates the property");
      }
    }
    out.add(target.at(Locations.startOf(place)));
  }

  /** Some tools put the edge that enters a function at its definition. */
  private boolean isAtDefinition(Waypoint.FunctionEnter enter) throws InputException {
    Location at = enter.location();
    return enter.fork().isEmpty()
        && resolver.constructsOf(enter).isEmpty()
        && resolver
            .index()
            .outline(resolver.requireLine(at))
            .functions()
            .touching(at.line())
            .stream()
            .anyMatch(
                function -> at.context().callee().filter(function.name()::equals).isPresent());
  }

  private Construct constructOf(Waypoint waypoint, String kind) throws InputException {
    resolver.requireLine(waypoint.location());
    return theOne(resolver.constructsOf(waypoint), waypoint.location(), kind);
  }
}
