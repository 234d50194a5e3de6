package io.github.witnesskit.replay.plan;

import io.github.witnesskit.Constraint;
import io.github.witnesskit.InputException;
import io.github.witnesskit.Property;
import io.github.witnesskit.Task.Language;
import io.github.witnesskit.Waypoint;
import io.github.witnesskit.Waypoint.Action;
import io.github.witnesskit.edge.CurrentVisit;
import io.github.witnesskit.edge.Edge;
import io.github.witnesskit.replay.plan.Demand.From;
import io.github.witnesskit.replay.plan.Demand.Need;
import io.github.witnesskit.replay.plan.Demand.OnMiss;
import io.github.witnesskit.replay.run.Probe.Kind;
import io.github.witnesskit.resolve.Resolver;
import io.github.witnesskit.source.Construct;
import io.github.witnesskit.source.Position;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Plans the waypoints that name a whole line, as the edges of a graph do. {@link Edge} says what
 * each can mean, and this class puts a check at each of those operations.
 *
 * <p>Tools cut a line into operations in different ways, so only a call's result and a line's only
 * test are observed just as they were meant. Any other edge leaves a doubt.
 */
final class LineDemands {
  private static final String MAIN = "main";

  /** How an edge stands to the one before it. See {@link CurrentVisit}. */
  private enum Visit {
    NEW,
    SAME
  }

  /**
   * A control edge that may be about a part of its condition.
   *
   * @param index that of its demand
   */
  private record PartialTest(int index, List<Construct.Branch> branches) {}

  private final Resolver resolver;
  private final Probes probes;
  private final boolean isC;
  private final Language language;
  private final Set<String> errorFunctions;

  /** The plan's demands so far, to which this adds. */
  private final List<Demand> demands;

  private final CurrentVisit currentVisit = new CurrentVisit();

  /** The latest edge to follow that said something new. */
  private @Nullable Demand previous;

  /**
   * The latest control edge on a condition such as {@code a && b}, as long as the edges stay within
   * its condition.
   */
  private @Nullable PartialTest partialTest;

  /** Until an edge is inside a function, the graph lists the declarations of globals. */
  private boolean hasEnteredFunction;

  LineDemands(
      Resolver resolver,
      Probes probes,
      Language language,
      Property property,
      List<Demand> demands) {
    this.resolver = resolver;
    this.probes = probes;
    this.language = language;
    this.demands = demands;
    isC = language == Language.C;
    errorFunctions = property.errorFunctions();
  }

  /** Adds the demand of the next edge. */
  void add(Edge edge, int thread) throws Settled, InputException {
    if (edge.waypoint().action() == Action.AVOID) {
      demands.add(toAvoid(edge, thread));
      return;
    }
    boolean isControlEdge = edge.waypoint() instanceof Waypoint.Branching;
    if (isC && isControlEdge && edge.hasNoBranchingStatement()) {
      throw Settled.undecided("replay finds no branch for the edge at " + edge.location());
    }
    Visit visit = visitOf(edge, thread);
    Demand demand = toFollow(edge, thread, visit);
    if (visit == Visit.SAME && repeatsValues(demand)) {
      demand = demand.implied();
    }
    keepLastTestOfCondition(edge, demand);
    demands.add(demand);

    if (!hasEnteredFunction && !demand.checks().isEmpty()) {
      hasEnteredFunction = !edge.functions().isEmpty();
    }
    boolean saysNothing = demand.isImplied() && demand.given().isEmpty();
    if (!saysNothing) {
      previous = demand;
    }
  }

  private Visit visitOf(Edge edge, int thread) throws InputException {
    if (!staysOnLine(edge, thread)) {
      currentVisit.end();
    }
    return currentVisit.addToSameVisit(edge.subject()) ? Visit.SAME : Visit.NEW;
  }

  private boolean staysOnLine(Edge edge, int thread) {
    if (previous == null) {
      return false;
    }
    return previous.thread() == thread && previous.location().equals(edge.location());
  }

  /** {@code x == 5} after {@code \result == 5}: the call has been given that value already. */
  private boolean repeatsValues(Demand demand) {
    if (previous == null || demand.given().isEmpty()) {
      return false;
    }
    return previous.given().containsAll(demand.given());
  }

  /**
   * For {@code if (a && b)}, some tools write a control edge for each operand, and others one for
   * the whole. Either way the last says how the whole goes, so it implies those before it.
   */
  private void keepLastTestOfCondition(Edge edge, Demand demand) {
    if (partialTest != null && !partialTest.branches().equals(edge.branches())) {
      partialTest = null;
    }
    boolean isObservedTest = demand.way().isPresent() && !demand.checks().isEmpty();
    if (!isObservedTest || edge.hasOneTest()) {
      return;
    }
    if (partialTest != null) {
      demands.set(partialTest.index(), demands.get(partialTest.index()).implied());
    }
    partialTest = new PartialTest(demands.size(), edge.branches());
  }

  /** An edge to a sink. One with an assumption gets no check, as it cannot choose an operation. */
  private Demand toAvoid(Edge edge, int thread) throws InputException {
    Waypoint waypoint = edge.waypoint();
    Demand.Builder demand = new Demand.Builder(waypoint, thread);
    if (waypoint instanceof Waypoint.Branching control) {
      addTest(demand, edge, control);
    } else if (waypoint instanceof Waypoint.FunctionEnter) {
      addEntry(demand, edge);
    } else if (waypoint instanceof Waypoint.Visit) {
      return toReachLine(edge, thread, Visit.NEW);
    }
    return demand.build();
  }

  private Demand toFollow(Edge edge, int thread, Visit visit) throws InputException {
    Waypoint waypoint = edge.waypoint();
    if (waypoint instanceof Waypoint.Visit || waypoint instanceof Waypoint.Target) {
      return toReachLine(edge, thread, visit);
    }
    Demand.Builder demand = new Demand.Builder(waypoint, thread);
    if (waypoint instanceof Waypoint.FunctionReturn result) {
      addResult(demand, edge, result.constraint());
      return demand.build();
    }
    if (waypoint instanceof Waypoint.Assumption assumption) {
      Optional<Waypoint.FunctionReturn> result = edge.assumedResult();
      if (result.isPresent()) {
        addAssumedResult(demand, result.get(), assumption.constraint());
        return demand.build();
      }
      addAssumption(demand, edge, assumption.constraint(), visit);
    } else if (waypoint instanceof Waypoint.Branching control) {
      addTest(demand, edge, control);
    } else {
      addEntry(demand, edge);
    }
    demand.weaker(toReachLine(edge, thread, visit));
    return demand.build();
  }

  // Results

  /**
   * {@code \result == 5}, at each call that it can mean, also one that the index does not show,
   * such as a call through {@code Verifier::nondetInt}.
   */
  private void addResult(Demand.Builder demand, Edge edge, Constraint result)
      throws InputException {
    List<Construct.Call> calls = edge.calls();
    // In new Main().nondetInt() + Verifier.nondetInt(), the name fits both, and the input is meant.
    boolean namesInput = calls.stream().anyMatch(call -> call.nondetType().isPresent());
    for (Construct.Call call : calls) {
      if (call.nondetType().isPresent() || !namesInput) {
        addResultOf(call, demand, result, result);
      }
    }
    if (result instanceof Constraint.Result one && Demand.mayBeUnseen(one.value(), calls)) {
      demand.check(probes.unseenInput(edge.line()));
      demand.giveUnseen(edge.line(), one.value());
    }
    if (calls.size() > 1) {
      demand.doubt("the edge at " + edge.location() + " can mean more than one call");
    }
  }

  /** {@code x == 5} at {@code x = nondet();}. */
  private void addAssumedResult(
      Demand.Builder demand, Waypoint.FunctionReturn result, Constraint written)
      throws InputException {
    for (Construct call : resolver.constructsOf(result)) {
      addResultOf((Construct.Call) call, demand, result.constraint(), written);
    }
  }

  /** One value for a nondet call is given to it. Any other result is a condition. */
  private void addResultOf(
      Construct.Call call, Demand.Builder demand, Constraint result, Constraint written) {
    if (resolver.typed(result, call).orElse(null) instanceof Constraint.Result typed) {
      demand.give(call, typed.value(), ((Constraint.OneValue) written).value());
      demand.check(probes.at(Kind.RETURN, call));
    } else {
      if (isC
          && demand.waypoint().action() != Action.AVOID
          && result instanceof Constraint.Result one) {
        demand.offer(call, one.value());
      }
      addCondition(demand, result, Kind.RETURN, call);
    }
  }

  // Assumptions

  /** An assumption holds after some operation of its line, so it is checked after each. */
  private void addAssumption(Demand.Builder demand, Edge edge, Constraint constraint, Visit visit) {
    List<Construct.Statement> statements = edge.statements();
    List<Construct.Call> calls = edge.callsThatLeaveLine();
    demand.doubt("the edge at " + edge.location() + " does not say after which operation it holds");
    if (visit == Visit.SAME) {
      demand.from(From.SAME_PROBE);
    }
    boolean hasSeveralOperations = statements.size() > 1 || !calls.isEmpty();
    if (hasSeveralOperations) {
      demand.onMiss(OnMiss.WAIT);
    }
    if (isC && isAboutCallee(edge, calls)) {
      return;
    }
    if (isC && isAboutGlobal(edge)) {
      // int g = 1; has its value when main begins, as have all other globals.
      demand.from(From.SAME_PROBE);
      for (Construct.Function main : functionsNamed(MAIN, edge)) {
        addCondition(demand, constraint, Kind.REQUIRES, main);
      }
    }
    for (Construct.Statement statement : statements) {
      switch (statement.form()) {
        case DECLARATION, EXPRESSION -> addCondition(demand, constraint, Kind.AFTER, statement);
        // An if or a loop is checked at its branch, below.
        case OTHER -> {}
        // Nothing comes after return x; in its function.
        default -> addCondition(demand, constraint, Kind.BEFORE, statement);
      }
    }
    for (Construct branch : edge.branches()) {
      addCondition(demand, constraint, Kind.BRANCH, branch);
    }
    for (Construct call : calls) {
      addCondition(demand, constraint, Kind.ENTER, call);
    }
  }

  /** At {@code f(3);}, {@code n == 3} with the scope {@code f} is about its parameter. */
  private static boolean isAboutCallee(Edge edge, List<Construct.Call> calls) {
    Optional<String> scope = edge.location().context().function();
    if (scope.isEmpty() || calls.isEmpty()) {
      return false;
    }
    return !calls.get(0).scope().function().equals(scope);
  }

  private boolean isAboutGlobal(Edge edge) {
    return !hasEnteredFunction && edge.functions().isEmpty();
  }

  /** An assumption that is no expression, such as {@code a == {1, 2}}, cannot be observed. */
  private void addCondition(Demand.Builder demand, Constraint constraint, Kind kind, Construct at) {
    try {
      demand.check(probes.that(constraint.text(language), kind, at));
    } catch (InputException e) {
      demand.doubt(demand.waypoint().location() + ": " + e.diagnostic().message());
    }
  }

  // Control edges

  /** A probe sees only how a whole condition goes. No check is added if that would not do. */
  private void addTest(Demand.Builder demand, Edge edge, Waypoint.Branching control) {
    demand.way(control.branch());
    demand.onMiss(OnMiss.WAIT);
    if (edge.hasOneTest()) {
      demand.check(probes.at(Kind.BRANCH, edge.branches().get(0)));
      return;
    }
    if (control.action() == Action.AVOID || !edge.hasUnbrokenConditions()) {
      return;
    }
    for (Construct.Branch branch : edge.branches()) {
      demand.check(probes.at(Kind.BRANCH, branch));
    }
    if (demand.hasChecks()) {
      demand.doubt("the edge at " + edge.location() + " does not say which test it means");
      demand.from(From.SAME_PROBE);
    }
  }

  // Edges that only name a function or a line

  private void addEntry(Demand.Builder demand, Edge edge) throws InputException {
    for (Construct.Call call : edge.calls()) {
      demand.check(probes.at(Kind.ENTER, call));
    }
    if (!isC || demand.hasChecks()) {
      return;
    }
    String callee = edge.location().context().callee().orElse(MAIN);
    if (callee.equals(MAIN) || errorFunctions.contains(callee)) {
      return;
    }
    // The line enters f without a call of f: it is (*p)(x); or the head of f.
    for (Construct.Function function : functionsNamed(callee, edge)) {
      demand.check(probes.at(Kind.REQUIRES, function));
    }
    demand.doubt("the edge at " + edge.location() + " is at no call of " + callee);
  }

  /** Demands no more than that a run gets to the edge's line. */
  private Demand toReachLine(Edge edge, int thread, Visit visit) {
    Demand.Builder demand = new Demand.Builder(edge.waypoint(), thread);
    if (!(edge.waypoint() instanceof Waypoint.Target)) {
      demand.doubt("the edge at " + edge.location() + " does not say which operation it means");
    }
    // Inside reach_error(), the violation has happened already.
    if (visit == Visit.SAME || edge.isInOneOf(errorFunctions)) {
      demand.need(Need.IMPLIED);
    } else if (isC) {
      demand.need(Need.IF_PLANNED);
    }
    if (visit == Visit.NEW) {
      addWaysOntoLine(demand, edge);
    }
    for (Construct.Function function : edge.functions()) {
      if (isC && edge.waypoint() instanceof Waypoint.Target) {
        addClosingBrace(demand, edge, function);
      }
      if (!demand.hasChecks()) {
        addHeadOrEnd(demand, edge, function);
      }
    }
    return demand.build();
  }

  /** A run gets to a line at the start of a statement, at a loop's next test, or from a call. */
  private void addWaysOntoLine(Demand.Builder demand, Edge edge) {
    for (Construct.Statement statement : edge.statements()) {
      Position start = statement.range().start();
      Optional<Construct.Loop> loop = edge.outline().loops().at(start.line(), start.column());
      if (loop.isPresent()) {
        demand.check(probes.at(Kind.LOOP, loop.get()));
      } else {
        demand.check(probes.at(Kind.BEFORE, statement));
      }
    }
    for (Construct call : edge.callsThatLeaveLine()) {
      demand.check(probes.at(Kind.RETURN, call));
    }
  }

  /** A line without a statement may be {@code int f(int x)}, or the closing brace of that. */
  private void addHeadOrEnd(Demand.Builder demand, Edge edge, Construct.Function function) {
    if (function.name().equals(MAIN) || errorFunctions.contains(function.name())) {
      return;
    }
    if (edge.isInHeadOf(function)) {
      demand.from(From.SAME_PROBE);
      demand.check(probes.at(Kind.REQUIRES, function));
    } else if (isC && edge.isAtEndOf(function)) {
      demand.check(probes.at(Kind.ENSURES, function));
    }
  }

  /**
   * A graph may end at the closing brace of main, which a {@code return} passes too, before a leak.
   */
  private void addClosingBrace(Demand.Builder demand, Edge last, Construct.Function function) {
    boolean isLoneBrace =
        last.isAtEndOf(function)
            && last.outline().fullExpressions().touching(last.location().line()).isEmpty();
    if (isLoneBrace && !errorFunctions.contains(function.name())) {
      demand.check(probes.at(Kind.ENSURES, function));
      demand.doubt("the edge at " + last.location() + " may stand for any end of the program");
    }
  }

  private static List<Construct.Function> functionsNamed(String name, Edge inSameFile) {
    return inSameFile.outline().functions().all().stream()
        .filter(function -> function.name().equals(name))
        .toList();
  }
}
