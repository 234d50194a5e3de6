package io.github.witnesskit.lint;

import static io.github.witnesskit.io.Printable.excerpt;

import io.github.witnesskit.Code;
import io.github.witnesskit.FieldPlaces;
import io.github.witnesskit.FieldPlaces.Field;
import io.github.witnesskit.InputException;
import io.github.witnesskit.Location;
import io.github.witnesskit.Waypoint;
import io.github.witnesskit.expression.Vocabulary;
import io.github.witnesskit.io.Diagnostics;
import io.github.witnesskit.source.CIndex;
import io.github.witnesskit.source.CNondetType;
import io.github.witnesskit.source.Construct;
import io.github.witnesskit.source.Outline;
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
    SourceFile file = place.existing().orElse(null);
    if (file == null) {
      return Vocabulary.ANY_NAME;
    }
    Outline outline = program.outline(file);
    if (waypoint instanceof Waypoint.FunctionReturn result) {
      checkResult(result, file);
    } else if (waypoint instanceof Waypoint.FunctionEnter enter && enter.fork().isPresent()) {
      checkFork(outline);
    } else if (waypoint instanceof Waypoint.FunctionEnter && !program.isJava()) {
      checkCall(outline);
    } else if (waypoint instanceof Waypoint.Branching) {
      checkControl(outline);
    }
    EdgeScope scope = new EdgeScope(program, at, file);
    scope.check(places, findings);
    return scope::meaningOf;
  }

  private void requireFunction(Optional<String> name, Field field) {
    if (!program.isJava()
        && name.isPresent()
        && !CNondetType.isNondet(name.get())
        && program.names().anywhere(name.get()) == Meaning.UNDECLARED) {
      findings.error(
          Code.WRONG_FUNCTION,
          places.of(field),
          "the program has no function " + excerpt(name.get()) + "; name one that it has");
    }
  }

  private void checkResult(Waypoint.FunctionReturn result, SourceFile file) throws InputException {
    ResultRules results = new ResultRules(program, places, findings);
    List<? extends Construct> calls = program.resolver().constructsOf(result);
    if (calls.isEmpty()) {
      if (!results.warnsOfUnseenCall(at, file)) {
        checkCall(program.outline(file));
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

  /** An edge into or out of a function has the line of the call, or a line of the function. */
  private void checkCall(Outline outline) throws InputException {
    String callee = at.context().callee().orElse(null);
    List<Construct.Call> calls = outline.calls().touching(at.line());
    if (callee == null
        || !program.resolver().constructsOf(waypoint).isEmpty()
        || outline.functions().touching(at.line()).stream().anyMatch(f -> f.name().equals(callee))
        || calls.stream().anyMatch(this::mayCallAnother)) {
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

  private boolean mayCallAnother(Construct.Call call) {
    return !program.isJava()
        && call.nondetType().isEmpty()
        && (call.startsThread()
            || program.isIndirect(call)
            || call.scope().meaningOf(call.callee().orElseThrow()) == Meaning.UNKNOWN);
  }

  private void checkFork(Outline outline) throws InputException {
    if (outline.calls().touching(at.line()).stream()
        .allMatch(call -> ThreadRules.starts(call, program) == Answer.NO)) {
      place.wrong("a call that creates a thread", this::lines);
    }
  }

  /** Tools also branch at a case, at {@code &&} and in a macro, of which the index has no list. */
  private void checkControl(Outline outline) throws InputException {
    if (!program.resolver().constructsOf(waypoint).isEmpty()) {
      return;
    }
    List<Construct.FullExpression> expressions = outline.fullExpressions().touching(at.line());
    boolean mayBranch =
        expressions.isEmpty()
            ? outline.branches().touching(at.line()).stream().anyMatch(Construct.Branch::isSwitch)
            : expressions.stream().anyMatch(expression -> !isBareCall(expression, outline));
    if (!mayBranch) {
      place.wrong("a condition", this::lines);
    }
  }

  /** Whether an expression is just a nondet call, or a call of the error function. */
  private static boolean isBareCall(Construct expression, Outline outline) {
    return outline.calls().startingIn(expression.range()).stream()
        .filter(call -> call.range().equals(expression.range()) && !call.isHidden())
        .anyMatch(
            call ->
                call.nondetType().isPresent()
                    || call.callee().equals(Optional.of(CIndex.REACH_ERROR)));
  }

  private List<Position> lines(int line) throws InputException {
    Location other = Location.wholeLine(at.file(), line).with(at.context());
    return program.resolver().constructsOf(waypoint.at(other)).stream()
        .map(found -> found.range().start())
        .toList();
  }
}
