package io.github.witnesskit.edge;

import static java.util.Comparator.comparingInt;

import io.github.witnesskit.Constraint;
import io.github.witnesskit.InputException;
import io.github.witnesskit.Location;
import io.github.witnesskit.Waypoint;
import io.github.witnesskit.resolve.Pointing;
import io.github.witnesskit.resolve.Resolver;
import io.github.witnesskit.resolve.c.CTaskIndex;
import io.github.witnesskit.source.Construct;
import io.github.witnesskit.source.Construct.Statement.Form;
import io.github.witnesskit.source.Constructs;
import io.github.witnesskit.source.Outline;
import io.github.witnesskit.source.Scope.Meaning;
import io.github.witnesskit.source.SourceFile;
import io.github.witnesskit.source.SourceLine;
import io.github.witnesskit.task.TaskSources;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/**
 * What one edge of a graph can mean on its line.
 *
 * <p>An edge has no column, and tools cut a line into operations in different ways. On the line
 *
 * <pre>{@code
 * if (x > 0 && y > 0) z = f(__VERIFIER_nondet_int());
 * }</pre>
 *
 * a result can only be that of the nondet call. But a control edge can mean either operand or the
 * whole condition, and a plain edge any part of either statement. So most answers are lists.
 */
public final class Edge {
  private final Waypoint waypoint;
  private final SourceFile file;
  private final int line;
  private final int lineStart;
  private final Outline outline;
  private final Resolver resolver;

  private Edge(Waypoint waypoint, SourceFile file, Resolver resolver) throws InputException {
    this.waypoint = waypoint;
    this.file = file;
    this.resolver = resolver;
    line = waypoint.location().line();
    lineStart = TaskSources.textOf(file).lineStart(line);
    outline = resolver.index().outline(file);
  }

  /**
   * Reads a waypoint whose location is a whole line.
   *
   * @throws InputException if the task has no such line, or its file does not parse
   */
  public static Edge of(Waypoint waypoint, Resolver resolver) throws InputException {
    return new Edge(waypoint, resolver.requireLine(waypoint.location()), resolver);
  }

  public Waypoint waypoint() {
    return waypoint;
  }

  public Location location() {
    return waypoint.location();
  }

  public SourceLine line() {
    return new SourceLine(file, line, Optional.empty());
  }

  /** The constructs of the edge's whole file. */
  public Outline outline() {
    return outline;
  }

  // Calls

  /**
   * The calls whose result the edge states, or which it enters: those of the function that it
   * names, or else the nondet calls. Empty for any other kind of edge.
   */
  public List<Construct.Call> calls() throws InputException {
    boolean aboutCall =
        waypoint instanceof Waypoint.FunctionReturn || waypoint instanceof Waypoint.FunctionEnter;
    if (!aboutCall) {
      return List.of();
    }
    return resolver.constructsOf(waypoint).stream().map(Construct.Call.class::cast).toList();
  }

  /** All calls of which a part is on the line, whatever the edge names. */
  public List<Construct.Call> callsOnLine() {
    return outline.calls().touching(line);
  }

  /**
   * The calls that start on the line and may run code with edges of its own: in {@code
   * f(__VERIFIER_nondet_int())}, only {@code f}.
   */
  public List<Construct.Call> callsThatLeaveLine() {
    return outline.calls().startingOn(line).stream()
        .filter(call -> call.nondetType().isEmpty() && !call.isHidden())
        .toList();
  }

  // Branches

  /** The branches whose keyword or condition is on the line. */
  public List<Construct.Branch> branches() {
    return Pointing.branchesTesting(outline.branches(), line);
  }

  /**
   * Whether the line has one test and no other, as {@code if (x > 0)} has. Only then do all tools
   * mean the same by a control edge: for {@code if (a && b)}, some write one for each operand.
   */
  public boolean hasOneTest() {
    List<Construct.Branch> branches = branches();
    if (branches.size() != 1) {
      return false;
    }
    return branches.get(0).isOneTest() && !branches.get(0).isSwitch();
  }

  /**
   * Whether the control edges of each condition follow each other directly. In {@code if (a &&
   * f())} they do not, since the edges of {@code f} come between them. Nor do those of a switch,
   * which stand at its cases.
   */
  public boolean hasUnbrokenConditions() {
    for (Construct.Branch branch : branches()) {
      List<Construct.Call> calls =
          branch.condition().map(outline.calls()::startingIn).orElse(List.of());
      if (branch.isSwitch() || calls.stream().anyMatch(call -> call.nondetType().isEmpty())) {
        return false;
      }
    }
    return true;
  }

  /**
   * Whether no tool can have a test on the line, as on {@code reach_error();} or a lone brace.
   * Tools also branch at a case, in {@code x = a && b;} and in a macro, of which the index has no
   * list.
   */
  public boolean noToolBranchesHere() {
    if (!branches().isEmpty()) {
      return false;
    }
    List<Construct.FullExpression> expressions = outline.fullExpressions().touching(line);
    if (expressions.isEmpty()) {
      return outline.branches().touching(line).stream().noneMatch(Construct.Branch::isSwitch);
    }
    return expressions.stream().allMatch(this::isBareCall);
  }

  /**
   * Whether a line of C is known to have no branch, no case, and no call that may be a macro with
   * one. Unlike {@link #noToolBranchesHere}, this holds of {@code x = a && b;}.
   */
  public boolean hasNoBranchingStatement() {
    boolean mayBeCase = statements().stream().anyMatch(each -> each.form() == Form.OTHER);
    if (mayBeCase || !branches().isEmpty()) {
      return false;
    }
    return callsOnLine().stream()
        .allMatch(call -> call.scope().meaningOf(call.callee().orElse("")) == Meaning.FUNCTION);
  }

  /** Whether an expression is just a nondet call, or just {@code reach_error()}. */
  private boolean isBareCall(Construct expression) {
    for (Construct.Call call : outline.calls().startingIn(expression.range())) {
      boolean isAllOfIt = call.range().equals(expression.range()) && !call.isHidden();
      boolean isError = call.callee().equals(Optional.of(CTaskIndex.REACH_ERROR));
      if (isAllOfIt && (isError || call.nondetType().isPresent())) {
        return true;
      }
    }
    return false;
  }

  // Statements

  /** The statements that have code of their own on the line, the outer before the inner. */
  public List<Construct.Statement> statements() {
    return Pointing.statementsRunning(outline, line);
  }

  /**
   * The statement that starts on the line and holds all others of it, as the {@code if} does in
   * {@code if (x) y++;}. Empty for {@code x++; y++;}, and for a statement's second line.
   */
  public Optional<Construct.Statement> statementThatStartsLine() {
    List<Construct.Statement> statements = statements();
    if (statements.isEmpty()) {
      return Optional.empty();
    }
    Construct.Statement first = statements.get(0);
    boolean holdsAll = first.range().contains(statements.get(statements.size() - 1).range());
    return Optional.of(first).filter(outer -> holdsAll && outer.anchor().line() == line);
  }

  /**
   * The statements that start on the line or have code on it, blocks among them, and the innermost
   * that it is in. The outer come first. Those further out are left out, as an {@code else if} is
   * in each {@code if} before it.
   */
  public List<Construct.Statement> nearestStatements() {
    Constructs<Construct.Statement> all = outline.statements();

    Set<Construct.Statement> nearest = new LinkedHashSet<>(statements());
    nearest.addAll(all.on(line));
    all.innermost(lineStart).ifPresent(nearest::add);
    all.innermost(lineStart, around -> around.form() != Form.BLOCK).ifPresent(nearest::add);
    return nearest.stream().sorted(comparingInt(Construct::startOffset)).toList();
  }

  // Functions

  /** The functions of which a part is on the line, the outer before the inner. */
  public List<Construct.Function> functions() {
    return outline.functions().touching(line);
  }

  /** The last of those. */
  public Optional<Construct.Function> innermostFunction() {
    return functions().stream().reduce((outer, inner) -> inner);
  }

  /** Whether the line is in one of these functions, such as {@code reach_error}. */
  public boolean isInOneOf(Set<String> names) {
    return functions().stream().anyMatch(function -> names.contains(function.name()));
  }

  /** Whether the line is one of the head, {@code int f(int x)}, up to the opening brace. */
  public boolean isInHeadOf(Construct.Function function) {
    return line <= function.body().start().line();
  }

  /** Whether the line is that of the closing brace. */
  public boolean isAtEndOf(Construct.Function function) {
    return line == function.body().end().line();
  }

  /** Whether a run may come into a function on this line, or return from it. */
  public boolean mayEnterOrReturn() {
    boolean returns = nearestStatements().stream().anyMatch(each -> each.form() == Form.RETURN);
    return functions().stream()
        .anyMatch(function -> returns || isInHeadOf(function) || isAtEndOf(function));
  }

  /**
   * Whether the line is in the function that the edge enters or returns from. Some tools put such
   * an edge there, and not at the call.
   */
  public boolean isInCallee() {
    return location().context().callee().filter(name -> isInOneOf(Set.of(name))).isPresent();
  }

  // What the edge says

  /** The result of a nondet call that the edge states as an assumption on a variable. */
  public Optional<Waypoint.FunctionReturn> assumedResult() throws InputException {
    if (waypoint instanceof Waypoint.Assumption assumption) {
      return new AssumedResults(resolver).of(assumption);
    }
    return Optional.empty();
  }

  /** What the edge is about, for {@link CurrentVisit}. */
  public Subject subject() throws InputException {
    if (waypoint instanceof Waypoint.FunctionReturn) {
      return Subject.RESULT;
    }
    if (waypoint instanceof Waypoint.FunctionEnter) {
      return Subject.ENTRY;
    }
    if (waypoint instanceof Waypoint.Assumption assumption) {
      return subjectOf(assumption.constraint());
    }
    if (waypoint instanceof Waypoint.Branching && hasOneTest()) {
      return Subject.TEST;
    }
    if (waypoint instanceof Waypoint.Visit && isOneOperation()) {
      return Subject.STATEMENT;
    }
    return Subject.ANY_PART;
  }

  private Subject subjectOf(Constraint constraint) throws InputException {
    if (!(constraint instanceof Constraint.Variable variable)) {
      // a[i] == 3 is about a[i].
      return Subject.valueOf(constraint.text(resolver.language()).split("==", 2)[0]);
    }
    if (assumedResult().isPresent()) {
      return Subject.inputIn(variable.name());
    }
    return Subject.valueOf(variable.name());
  }

  private boolean isOneOperation() {
    return callsOnLine().isEmpty() && statements().size() == 1;
  }
}
