package io.github.witnesskit.convert;

import static io.github.witnesskit.convert.Refusals.inexpressible;

import io.github.witnesskit.Constraint;
import io.github.witnesskit.InputException;
import io.github.witnesskit.Location;
import io.github.witnesskit.Task.Language;
import io.github.witnesskit.Waypoint;
import io.github.witnesskit.Waypoint.Action;
import io.github.witnesskit.Witness;
import io.github.witnesskit.edge.AssumedResults.Echo;
import io.github.witnesskit.edge.CurrentVisit;
import io.github.witnesskit.edge.Edge;
import io.github.witnesskit.edge.Subject;
import io.github.witnesskit.expression.Vocabulary;
import io.github.witnesskit.resolve.CallOrder;
import io.github.witnesskit.resolve.Locations;
import io.github.witnesskit.resolve.Resolver;
import io.github.witnesskit.source.Construct;
import io.github.witnesskit.source.Construct.Statement.Form;
import io.github.witnesskit.text.Printable;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Turns the edges of a graph into exact waypoints, or refuses. An edge matches any operation on its
 * line, and a run waits for it. An exact waypoint must hold the first time that a run gets to its
 * place. {@link Edge} says what an edge can mean, and these rules say when both mean the same runs:
 *
 * <ol>
 *   <li><b>A result</b> goes to the only call that can have it: {@code \result == 5} at {@code
 *       f(nondet());} to the {@code )} of {@code nondet()}.
 *   <li><b>An assumption on an input</b> is such a result: {@code x == 5} at {@code x = nondet();}.
 *   <li><b>Another assumption</b> moves to the next statement: {@code x > 0} at {@code x++;} holds
 *       before the statement that follows.
 *   <li><b>A control edge</b> goes to its line's only test, {@code if (x > 0)}, if it means the
 *       first visit.
 *   <li><b>An edge into a function</b> goes to the only call of that function on its line.
 *   <li><b>A plain edge</b> becomes a visit of its line's only statement, or is left out if each
 *       run passes it anyway.
 *   <li><b>The last edge</b> means "here or later". It becomes the place on its line if no other
 *       violation can follow, or else the program's only place for one.
 * </ol>
 */
final class EdgeConverter {
  private final Resolver resolver;
  private final boolean hasThreads;
  private final Repetition repetition;

  /** The exact waypoints so far, to which this adds. */
  private final List<Waypoint> exact;

  /** The latest edge that is no sink's, as it was written. */
  private @Nullable Waypoint previous;

  /** What the edges have said of the call of the latest result. */
  private final CurrentVisit latestCall = new CurrentVisit();

  private final CallOrder order;

  /** The results that wait for {@link #finish}, each with its edge. */
  private final IdentityHashMap<Waypoint, Waypoint.FunctionReturn> deferred =
      new IdentityHashMap<>();

  EdgeConverter(Resolver resolver, Witness witness, List<Waypoint> exact) {
    this.resolver = resolver;
    this.exact = exact;
    hasThreads = witness.hasThreads();
    repetition = new Repetition(resolver);
    order = new CallOrder(resolver.index());
  }

  /** Converts the next edge. */
  void add(Waypoint waypoint) throws InputException {
    if (waypoint instanceof Waypoint.Target target) {
      addTarget(target);
    } else if (waypoint.location().isAnywhere()) {
      requireNoMeaning(waypoint);
    } else {
      add(Edge.of(waypoint, resolver));
    }
    if (waypoint.action() != Action.AVOID) {
      previous = waypoint;
    }
  }

  private void add(Edge edge) throws InputException {
    Waypoint waypoint = edge.waypoint();
    if (waypoint instanceof Waypoint.FunctionReturn result) {
      addResult(atItsCall(result, edge.calls()), Subject.RESULT);
    } else if (waypoint instanceof Waypoint.Assumption assumption) {
      Optional<Waypoint.FunctionReturn> result = edge.assumedResult();
      if (result.isPresent()) {
        addResult(result.get(), edge.subject());
      } else {
        addAssumption(assumption, edge);
      }
    } else if (waypoint instanceof Waypoint.Branching control) {
      addBranch(control, edge);
    } else if (waypoint instanceof Waypoint.FunctionEnter enter) {
      addEntry(enter, edge);
    } else {
      addVisit(edge);
    }
  }

  /** An edge without a line can be left out only if it says no more than "the run goes on". */
  private void requireNoMeaning(Waypoint edge) throws InputException {
    boolean isPlain = edge instanceof Waypoint.Visit && edge.action() != Action.AVOID;
    if (hasThreads || !isPlain) {
      throw inexpressible(edge.location(), "an edge names no line");
    }
  }

  // Rules 1 and 2: results

  /** Adds a result at its call, unless the latest waypoint has stated this call's result. */
  private void addResult(Waypoint.FunctionReturn result, Subject subject) throws InputException {
    if (result.action() == Action.AVOID) {
      throw inexpressible(result.location(), "an edge to a sink has an assumption");
    }
    Echo echo = Echo.of(last(), result);
    if (echo == Echo.UNRELATED) {
      latestCall.end();
    }
    if (!latestCall.addToSameVisit(subject)) {
      exact.add(result);
    } else if (echo == Echo.DIFFERS) {
      throw inexpressible(result.location(), "two edges may speak of one call, and differ");
    }
  }

  private Waypoint.FunctionReturn atItsCall(
      Waypoint.FunctionReturn result, List<Construct.Call> onLine) throws InputException {
    List<Construct.Call> calls = thatCanReturn(result, onLine);
    // In Java's f(nondetInt(), nondetInt()), the calls take their values in turn.
    if (order.canTell(calls)) {
      Waypoint.FunctionReturn open = result.at(Locations.withoutColumn(Locations.of(calls.get(0))));
      order.defer(open, calls);
      deferred.put(open, result);
      return open;
    }
    return at(theOnly(calls, result.location(), "call"), result);
  }

  /** A literal without a type, such as {@code 300}, rules out {@code nondetByte()}. */
  private List<Construct.Call> thatCanReturn(
      Waypoint.FunctionReturn result, List<Construct.Call> calls) throws InputException {
    boolean isUntyped = result.constraint() instanceof Constraint.Result one && !one.typed();
    if (!isUntyped || calls.isEmpty()) {
      return calls;
    }
    List<Construct.Call> fitting =
        calls.stream()
            .filter(call -> resolver.typed(result.constraint(), call).isPresent())
            .toList();
    if (!fitting.isEmpty()) {
      return fitting;
    }
    if (calls.get(0).nondetType().isPresent()) {
      throw Refusals.wrongType(result, calls.get(0));
    }
    throw inexpressible(result.location(), "the value has no type, and is no nondet call's");
  }

  /** After the last edge, gives their calls to the results that only their order tells apart. */
  void finish() throws InputException {
    if (deferred.isEmpty()) {
      return;
    }
    IdentityHashMap<Waypoint, Construct.Call> calls = order.settle(exact);
    for (int i = 0; i < exact.size(); i++) {
      Waypoint.FunctionReturn edge = deferred.get(exact.get(i));
      if (edge == null) {
        continue;
      }
      Construct.Call call = calls.get(exact.get(i));
      if (call == null) {
        throw inexpressible(edge.location(), "the edge can mean more than one call on its line");
      }
      exact.set(i, at(call, edge));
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

  // Rule 3: other assumptions

  private void addAssumption(Waypoint.Assumption assumption, Edge edge) throws InputException {
    Optional<Waypoint> moved = beforeNextStatement(assumption, edge);
    if (moved.isEmpty()) {
      throw inexpressible(
          edge.location(),
          "YAML cannot express the assumption "
              + Printable.excerpt(assumption.constraint().text(resolver.language()))
              + ", which holds after an operation on its line");
    }
    exact.add(moved.get());
  }

  /** What holds after a plain statement holds before the next, if only that one leads there. */
  private Optional<Waypoint> beforeNextStatement(Waypoint.Assumption assumption, Edge edge)
      throws InputException {
    // Another thread could change a variable between the two statements.
    boolean isSequentialC = resolver.language() == Language.C && !hasThreads;
    List<Construct.Statement> statements = edge.statements();
    if (!isSequentialC || assumption.action() != Action.FOLLOW || statements.size() != 1) {
      return Optional.empty();
    }
    Construct.Statement next = repetition.after(statements.get(0)).orElse(null);
    if (next == null) {
      return Optional.empty();
    }
    Waypoint moved =
        new Waypoint.Assumption(
            Locations.of(next), assumption.constraint(), /* after= */ false, Action.FOLLOW, 0);
    // A second assumption at one statement would mean its next visit.
    if (!isInScope(moved, next) || endsInAssumptionAt(moved.location())) {
      return Optional.empty();
    }
    return Optional.of(moved);
  }

  private boolean isInScope(Waypoint assumption, Construct at) {
    try {
      new Vocabulary(resolver.language()).check(assumption, at.scope()::meaningOf);
      return true;
    } catch (InputException e) {
      return false;
    }
  }

  // Rule 4: control edges

  private void addBranch(Waypoint.Branching control, Edge edge) throws InputException {
    Location at = edge.location();
    Construct.Branch branch = theOnly(edge.branches(), at, "condition");
    if (!edge.hasOneTest()) {
      throw inexpressible(at, "the control edge may mean only a part of this line's condition");
    }
    Waypoint.Branching way = control.at(Locations.of(branch));
    if (way.action() == Action.FOLLOW) {
      // "Follow true, and send false to a sink" is to follow true at the first visit.
      boolean meansFirstVisit = removeAvoided(otherWayAvoided(way));
      if (!meansFirstVisit && !repetition.runsOnce(branch)) {
        throw inexpressible(
            at,
            "the control edge waits for whichever visit goes its way, and YAML means the first");
      }
    }
    exact.add(way);
  }

  private static Waypoint otherWayAvoided(Waypoint.Branching way) {
    String other = way.branch().equals("false") ? "true" : "false";
    return new Waypoint.Branching(way.location(), other, Action.AVOID, way.thread());
  }

  // Rule 5: edges into functions

  private void addEntry(Waypoint.FunctionEnter enter, Edge edge) throws InputException {
    List<Construct.Call> calls = edge.calls();
    boolean namesNoCall = calls.isEmpty() && enter.fork().isEmpty();
    if (namesNoCall && edge.isInCallee()) {
      addVisit(visitOf(enter));
      return;
    }
    Location at = edge.location();
    exact.add(enter.at(Locations.of(theOnly(calls, at, "call"), at.context())));
  }

  // Rule 6: plain edges

  private Edge visitOf(Waypoint edge) throws InputException {
    return Edge.of(new Waypoint.Visit(edge.location(), edge.action(), edge.thread()), resolver);
  }

  private void addVisit(Edge edge) throws InputException {
    if (saysNothing(edge)) {
      return;
    }
    Waypoint visit = edge.waypoint();
    Construct.Statement statement = statementOf(edge);
    Location place = Locations.of(statement);
    boolean follows = visit.action() == Action.FOLLOW;
    if (isOnLineOfPrevious(visit)) {
      // It is a further operation of the same visit if there can be no other visit.
      if (follows && repetition.runsOnce(statement)) {
        return;
      }
      throw ambiguousVisit(edge);
    }
    if (follows && endsInAssumptionAt(place)) {
      return; // Rule 3 has moved an assumption here, which stands for this visit.
    }
    if (follows && repetition.mayBeUnderWay(statement, lastPlaceOf(visit.thread()))) {
      throw ambiguousVisit(edge);
    }
    exact.add(visit.at(place));
  }

  private static InputException ambiguousVisit(Edge edge) {
    return inexpressible(
        edge.location(), "the edge may mean a later part of its statement, or the next visit");
  }

  private boolean saysNothing(Edge edge) {
    boolean follows = edge.waypoint().action() == Action.FOLLOW;
    Construct.Function function = edge.innermostFunction().orElse(null);
    if (function == null) {
      // Each run passes the declarations of globals.
      return follows && edge.statements().isEmpty();
    }
    if (resolver.errorFunctions().contains(function.name())) {
      return true; // Inside reach_error(), the violation has happened already.
    }
    // Each run passes int main() {.
    return follows && isOnlyHead(edge, function) && repetition.isEntry(function);
  }

  private static boolean isOnlyHead(Edge edge, Construct.Function function) {
    return edge.isInHeadOf(function) && edge.statements().isEmpty();
  }

  /**
   * The statement whose start a plain edge means. For {@code int f(int x)}, the first of its body.
   */
  private static Construct.Statement statementOf(Edge edge) throws InputException {
    Construct.Function function = edge.innermostFunction().orElse(null);
    Optional<Construct.Statement> statement;
    if (function != null && isOnlyHead(edge, function)) {
      statement =
          edge.outline().statements().startingIn(function.body()).stream()
              .filter(each -> each.form() != Form.BLOCK)
              .findFirst();
    } else {
      statement = edge.statementThatStartsLine();
    }
    return statement.orElseThrow(
        () -> inexpressible(edge.location(), "the edge means the start of no single statement"));
  }

  private boolean isOnLineOfPrevious(Waypoint edge) {
    if (previous == null) {
      return false;
    }
    return previous.thread() == edge.thread() && previous.location().equals(edge.location());
  }

  // Rule 7: the last edge

  private void addTarget(Waypoint.Target target) throws InputException {
    // If the edge before enters reach_error(), that call is the violation itself.
    if (last() instanceof Waypoint.FunctionEnter enter && entersErrorFunction(enter)) {
      Construct call = resolver.constructsOf(enter).get(0);
      exact.set(exact.size() - 1, new Waypoint.Target(Locations.startOf(call), enter.thread()));
      return;
    }
    ViolationPlaces places = new ViolationPlaces(resolver, repetition);
    Location at = target.location();
    if (!at.isAnywhere()) {
      Optional<Construct> onLine = places.on(Edge.of(target, resolver));
      if (onLine.isPresent()) {
        exact.add(target.at(Locations.startOf(onLine.get())));
        return;
      }
    }
    // The run passes the last edge, and violates the property somewhere after it.
    Construct later = places.theOnly(at);
    if (!at.isAnywhere()) {
      addVisit(visitOf(target));
    }
    if (hasThreads) {
      throw inexpressible(at, "the graph does not say which thread violates the property");
    }
    exact.add(target.at(Locations.startOf(later)));
  }

  private boolean entersErrorFunction(Waypoint.FunctionEnter enter) {
    Optional<String> callee = enter.location().context().callee();
    return enter.action() == Action.FOLLOW
        && callee.filter(resolver.errorFunctions()::contains).isPresent();
  }

  // The exact waypoints so far

  private @Nullable Waypoint last() {
    return exact.isEmpty() ? null : exact.get(exact.size() - 1);
  }

  private boolean endsInAssumptionAt(Location at) {
    return last() instanceof Waypoint.Assumption assumption && assumption.location().equals(at);
  }

  /** The latest place that a thread has passed. */
  private Optional<Location> lastPlaceOf(int thread) {
    for (int i = exact.size() - 1; i >= 0; i--) {
      Waypoint waypoint = exact.get(i);
      if (waypoint.thread() == thread && waypoint.action() != Action.AVOID) {
        return Optional.of(waypoint.location());
      }
    }
    return Optional.empty();
  }

  /** Removes a waypoint that the current segment avoids, and says whether it did. */
  private boolean removeAvoided(Waypoint avoided) {
    for (int i = exact.size() - 1; i >= 0 && exact.get(i).action() == Action.AVOID; i--) {
      if (exact.get(i).equals(avoided)) {
        exact.remove(i);
        return true;
      }
    }
    return false;
  }

  private static <T> T theOnly(List<T> constructs, Location at, String kind) throws InputException {
    if (constructs.isEmpty()) {
      throw inexpressible(at, "the line shows no such " + kind);
    }
    if (constructs.size() > 1) {
      throw inexpressible(at, "the edge can mean more than one " + kind + " on its line");
    }
    return constructs.get(0);
  }
}
