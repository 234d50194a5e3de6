package io.github.witnesskit.resolve;

import io.github.witnesskit.Code;
import io.github.witnesskit.Constraint;
import io.github.witnesskit.InputException;
import io.github.witnesskit.Location;
import io.github.witnesskit.Task.Language;
import io.github.witnesskit.Waypoint;
import io.github.witnesskit.Waypoint.Action;
import io.github.witnesskit.expression.Vocabulary;
import io.github.witnesskit.io.Printable;
import io.github.witnesskit.source.Construct;
import io.github.witnesskit.source.Outline;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Turns waypoints at whole lines into exact ones, or refuses. Such a waypoint matches any operation
 * on its line, and a run waits for it; an exact one must hold the first time that its place is
 * reached.
 */
final class LineConverter {
  private static final String RESULT = "\\result";

  private final Resolver resolver;
  private final boolean threads;
  private final List<Waypoint> out;
  private final Repetition repetition;
  private final AssumedResults results;
  private final CallOrder order;

  /** The results that wait for {@link #finish}, each with its edge. */
  private final IdentityHashMap<Waypoint, Waypoint.FunctionReturn> deferred =
      new IdentityHashMap<>();

  /**
   * What the waypoints so far have said of the latest call: its result, a temporary, its variable.
   */
  private final Set<String> subjects = new HashSet<>();

  /** The latest waypoint that was taken, as it was written. */
  private @Nullable Waypoint previous;

  LineConverter(Resolver resolver, boolean threads, List<Waypoint> out) {
    this.resolver = resolver;
    this.threads = threads;
    this.out = out;
    repetition = new Repetition(resolver);
    results = new AssumedResults(resolver);
    order = new CallOrder(resolver.index());
  }

  static InputException refusal(Location at, String reason) {
    return new InputException(
        Code.INEXPRESSIBLE,
        at.place(),
        reason + "; a replay can find the exact run (convert --replay)");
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
      result(exact(result), RESULT);
    } else if (waypoint instanceof Waypoint.Assumption assumption) {
      assumption(assumption);
    } else if (waypoint instanceof Waypoint.Branching branching) {
      branch(branching);
    } else if (waypoint instanceof Waypoint.FunctionEnter enter && !isAtDefinition(enter)) {
      out.add(enter.at(Locations.of(theOne(enter, "call"), at.context())));
    } else {
      visit(new Waypoint.Visit(at, waypoint.action(), waypoint.thread()));
    }
    previous = waypoint.action() == Action.AVOID ? previous : waypoint;
  }

  private Waypoint.FunctionReturn exact(Waypoint.FunctionReturn result) throws InputException {
    resolver.requireLine(result.location());
    List<Construct.Call> calls =
        resolver.constructsOf(result).stream().map(Construct.Call.class::cast).toList();
    Constraint constraint = result.constraint();
    if (constraint instanceof Constraint.Result one && !one.typed() && !calls.isEmpty()) {
      Construct.Call first = calls.get(0);
      calls = calls.stream().filter(call -> resolver.typed(one, call).isPresent()).toList();
      if (calls.isEmpty()) {
        throw first.nondetType().isPresent()
            ? Converter.wrongType(result, first)
            : refusal(result.location(), "the value has no type, and is no nondet call's");
      }
    }
    if (order.canTell(calls)) {
      Waypoint.FunctionReturn open = result.at(Locations.withoutColumn(Locations.of(calls.get(0))));
      order.defer(open, calls);
      deferred.put(open, result);
      return open;
    }
    return at(theOne(calls, result.location(), "call"), result);
  }

  /** Gives their calls to the results that only the order of all edges tells apart. */
  void finish() throws InputException {
    if (deferred.isEmpty()) {
      return;
    }
    IdentityHashMap<Waypoint, Construct.Call> calls = order.settle(out);
    for (int i = 0; i < out.size(); i++) {
      Waypoint.FunctionReturn edge = deferred.get(out.get(i));
      if (edge != null) {
        Construct.Call call = calls.get(out.get(i));
        if (call == null) {
          throw refusal(edge.location(), "the edge can mean more than one call on its line");
        }
        out.set(i, at(call, edge));
      }
    }
  }

  private Waypoint.FunctionReturn at(Construct.Call call, Waypoint.FunctionReturn result) {
    Constraint constraint = result.constraint();
    return new Waypoint.FunctionReturn(
        Locations.of(call, result.location().context()),
        resolver.typed(constraint, call).orElse(constraint),
        result.action(),
        result.thread());
  }

  private void result(Waypoint.FunctionReturn result, String subject) throws InputException {
    if (result.action() == Action.AVOID) {
      throw refusal(result.location(), "an edge to a sink has an assumption");
    }
    if (last() instanceof Waypoint.FunctionReturn earlier
        && earlier.location().equals(result.location())
        && earlier.thread() == result.thread()
        && subjects.add(subject)) {
      if (!earlier.equals(result)) {
        throw refusal(result.location(), "two edges may speak of one call, and differ");
      }
      return;
    }
    subjects.clear();
    subjects.add(subject);
    out.add(result);
  }

  /** What holds after a plain statement holds before the next, if only that one leads there. */
  private void assumption(Waypoint.Assumption assumption) throws InputException {
    Location at = assumption.location();
    resolver.requireLine(at);
    Waypoint.FunctionReturn result = results.of(assumption).orElse(null);
    if (result != null) {
      result(result, ((Constraint.Variable) assumption.constraint()).name());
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
    if (next == null || moved == null || !isInScope(moved, next) || isLast(moved.location())) {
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
    Construct.Branch branch = (Construct.Branch) theOne(branching, "condition");
    if (branch.isSwitch() || !branch.isOneTest()) {
      throw refusal(at, "the control edge may mean only a part of this line's condition");
    }
    Waypoint.Branching exact = branching.at(Locations.of(branch));
    if (branching.action() == Action.FOLLOW) {
      String other = Boolean.toString(branching.branch().equals("false"));
      // To follow a branch at its first visit is to avoid its other way.
      boolean first =
          removeAvoided(
              new Waypoint.Branching(exact.location(), other, Action.AVOID, exact.thread()));
      if (!first && !repetition.runsOnce(branch)) {
        throw refusal(
            at,
            "the control edge waits for whichever visit goes its way, and YAML means the first");
      }
    }
    out.add(exact);
  }

  private boolean removeAvoided(Waypoint avoided) {
    for (int i = out.size() - 1; i >= 0 && out.get(i).action() == Action.AVOID; i--) {
      if (out.get(i).equals(avoided)) {
        out.remove(i);
        return true;
      }
    }
    return false;
  }

  private void visit(Waypoint.Visit visit) throws InputException {
    Location at = visit.location();
    Outline outline = resolver.index().outline(resolver.requireLine(at));
    List<? extends Construct> line = resolver.constructsOf(visit);
    Construct.Function function =
        outline.functions().touching(at.line()).stream()
            .reduce((outer, inner) -> inner)
            .orElse(null);
    boolean follows = visit.action() == Action.FOLLOW;
    if (function != null && resolver.errorFunctions().contains(function.name())) {
      return; // The violation has happened by then.
    }
    if (line.isEmpty() && follows && (function == null || repetition.isEntry(function))) {
      return; // Each run passes the declarations, and the start of its first function.
    }
    if (line.isEmpty() && function != null && at.line() <= function.body().start().line()) {
      line =
          outline.statements().startingIn(function.body()).stream()
              .filter(statement -> statement.form() != Construct.Statement.Form.BLOCK)
              .limit(1)
              .toList();
    }
    if (line.isEmpty()
        || (line.size() > 1 && !line.get(0).range().contains(line.get(line.size() - 1).range()))) {
      throw refusal(at, "the edge means no single statement");
    }
    Construct statement = line.get(0);
    Location exact = Locations.of(statement);
    boolean again =
        previous != null && previous.thread() == visit.thread() && previous.location().equals(at);
    if (follows && (again ? repetition.runsOnce(statement) : isLast(exact))) {
      return; // It is a further operation of the same visit.
    }
    if (again || (follows && repetition.mayBeUnderWay(statement, lastOf(visit.thread())))) {
      throw refusal(at, "the edge may mean a later part of its statement, or the next visit");
    }
    out.add(visit.at(exact));
  }

  private void target(Waypoint.Target target) throws InputException {
    // The call of an error function is the violation itself.
    if (last() instanceof Waypoint.FunctionEnter enter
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
        visit(new Waypoint.Visit(at, Action.FOLLOW, target.thread()));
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

  private Construct theOne(Waypoint waypoint, String kind) throws InputException {
    resolver.requireLine(waypoint.location());
    return theOne(resolver.constructsOf(waypoint), waypoint.location(), kind);
  }

  private static <T> T theOne(List<T> constructs, Location at, String kind) throws InputException {
    if (constructs.size() != 1) {
      throw refusal(
          at,
          constructs.isEmpty()
              ? "the line shows no such " + kind
              : "the edge can mean more than one " + kind + " on its line");
    }
    return constructs.get(0);
  }

  private boolean isLast(Location at) {
    return last() instanceof Waypoint.Assumption assumption && assumption.location().equals(at);
  }

  private @Nullable Waypoint last() {
    return out.isEmpty() ? null : out.get(out.size() - 1);
  }

  private Optional<Location> lastOf(int thread) {
    for (int i = out.size() - 1; i >= 0; i--) {
      if (out.get(i).thread() == thread && out.get(i).action() != Action.AVOID) {
        return Optional.of(out.get(i).location());
      }
    }
    return Optional.empty();
  }
}
