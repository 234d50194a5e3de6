package io.github.witnesskit.lint;

import static io.github.witnesskit.text.Printable.excerpt;

import io.github.witnesskit.Code;
import io.github.witnesskit.InputException;
import io.github.witnesskit.Location;
import io.github.witnesskit.Waypoint;
import io.github.witnesskit.edge.Edge;
import io.github.witnesskit.expression.Expressions;
import io.github.witnesskit.format.FieldPlaces;
import io.github.witnesskit.format.FieldPlaces.Field;
import io.github.witnesskit.io.Diagnostics;
import io.github.witnesskit.resolve.MarkedEdges;
import io.github.witnesskit.source.CNondetType;
import io.github.witnesskit.source.Construct;
import io.github.witnesskit.source.Position;
import io.github.witnesskit.source.Scope.Meaning;
import io.github.witnesskit.source.SourceFile;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;

/** The rules for a waypoint that means any operation of a line, as a graph's edge does. */
final class EdgeRules {
  private final Program program;
  private final Waypoint waypoint;
  private final FieldPlaces places;
  private final Diagnostics findings;
  private final Location at;
  private final PlaceRules place;

  EdgeRules(Program program, Waypoint waypoint, FieldPlaces places, Diagnostics findings) {
    this.program = program;
    this.waypoint = waypoint;
    this.places = places;
    this.findings = findings;
    at = waypoint.location();
    place = new PlaceRules(program, at, places, findings);
  }

  /** Returns what names mean after its operation. */
  Function<String, Meaning> check() throws InputException {
    if (at.isAnywhere()) {
      requireFunction(at.context().function(), Field.FUNCTION);
      requireFunction(at.context().callee(), Field.CALLEE);
      return program.names()::anywhere;
    }
    Optional<String> unplaced = MarkedEdges.whyUnplaced(at, program.resolver());
    if (unplaced.isPresent()) {
      findings.warning(
          Code.UNLOCATED,
          places.of(Field.LINE),
          unplaced.get() + "; name the input and its own line");
      return Expressions.ANY_NAME;
    }
    SourceFile file = place.existing().orElse(null);
    if (file == null) {
      return Expressions.ANY_NAME;
    }
    Edge edge = Edge.of(waypoint, program.resolver());
    if (waypoint instanceof Waypoint.FunctionReturn result) {
      checkResult(result, edge);
    } else if (waypoint instanceof Waypoint.FunctionEnter enter) {
      checkEntry(enter, edge);
    } else if (waypoint instanceof Waypoint.Branching && edge.noToolBranchesHere()) {
      place.wrong("a condition", this::lines);
    }
    EdgeScope scope = new EdgeScope(program, edge);
    scope.check(places, findings);
    return scope::meaningOf;
  }

  private void requireFunction(Optional<String> name, Field field) {
    if (program.isJava() || name.isEmpty()) {
      return;
    }
    boolean needsDeclaration = !CNondetType.isNondet(name.get());
    if (needsDeclaration && program.names().anywhere(name.get()) == Meaning.UNDECLARED) {
      findings.error(
          Code.WRONG_FUNCTION,
          places.of(field),
          "the program has no function " + excerpt(name.get()) + "; name one that it has");
    }
  }

  private void checkResult(Waypoint.FunctionReturn result, Edge edge) throws InputException {
    ResultRules results = new ResultRules(program, places, findings);
    List<? extends Construct> calls = edge.calls();
    if (calls.isEmpty()) {
      if (!results.warnsOfUnseenCall(at, edge.line().file())) {
        checkCall(edge);
      }
      return;
    }
    int start = calls.get(0).range().start().line();
    if (program.isJava() && start != at.line()) {
      findings.error(
          Code.WRONG_PLACE,
          places.of(Field.LINE),
          "the edge must name the line where the call begins; write startline " + start);
    }
    results.check(result, calls);
  }

  private void checkEntry(Waypoint.FunctionEnter enter, Edge edge) throws InputException {
    if (enter.fork().isPresent()) {
      checkFork(edge);
    } else if (!program.isJava()) {
      checkCall(edge);
    }
  }

  /** An edge into or out of a function has the line of the call, or a line of the function. */
  private void checkCall(Edge edge) throws InputException {
    String callee = at.context().callee().orElse(null);
    if (callee == null || edge.isInCallee()) {
      return;
    }
    List<Construct.Call> calls = edge.callsOnLine();
    if (!edge.calls().isEmpty() || calls.stream().anyMatch(this::mayCallAnother)) {
      return;
    }
    List<String> called =
        calls.stream().flatMap(call -> call.callee().stream()).distinct().toList();
    if (called.size() == 1) {
      findings.error(
          Code.WRONG_FUNCTION,
          places.of(Field.CALLEE),
          at
              + " calls "
              + called.get(0)
              + ", not "
              + excerpt(callee)
              + "; correct the name or the line");
    } else {
      place.wrong("a call of " + excerpt(callee), this::lines);
    }
  }

  /**
   * {@code pthread_create(&t, 0, f, 0)}, {@code (*p)()} and an unread macro may all enter {@code
   * f}.
   */
  private boolean mayCallAnother(Construct.Call call) {
    if (program.isJava() || call.nondetType().isPresent()) {
      return false;
    }
    if (call.startsThread() || program.isIndirect(call)) {
      return true;
    }
    return call.scope().meaningOf(call.callee().orElseThrow()) == Meaning.UNKNOWN;
  }

  private void checkFork(Edge edge) throws InputException {
    if (edge.callsOnLine().stream()
        .allMatch(call -> ThreadRules.starts(call, program) == Answer.NO)) {
      place.wrong("a call that creates a thread", this::lines);
    }
  }

  /** Where the same edge would fit on another line. */
  private List<Position> lines(int line) throws InputException {
    Location other = Location.wholeLine(at.file(), line).with(at.context());
    return program.resolver().constructsOf(waypoint.at(other)).stream()
        .map(found -> found.range().start())
        .toList();
  }
}
