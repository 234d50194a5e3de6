package io.github.witnesskit.lint;

import io.github.witnesskit.Code;
import io.github.witnesskit.InputException;
import io.github.witnesskit.Location;
import io.github.witnesskit.Property;
import io.github.witnesskit.format.FieldPlaces;
import io.github.witnesskit.format.FieldPlaces.Field;
import io.github.witnesskit.io.Diagnostics;
import io.github.witnesskit.source.Construct;
import io.github.witnesskit.source.Construct.Statement.Form;
import io.github.witnesskit.source.Outline;
import io.github.witnesskit.source.Position;
import io.github.witnesskit.source.SourceFile;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;

/** A target must be able to violate the property itself: to call the error function, or to fail. */
final class TargetRules {
  private final Program program;
  private final SourceFile file;
  private final Outline outline;
  private final Set<String> errorFunctions;

  TargetRules(Program program, SourceFile file) throws InputException {
    this.program = program;
    this.file = file;
    outline = program.outline(file);
    errorFunctions =
        program
            .propertyOfOnly(Property.Kind.UNREACH_CALL)
            .map(Property::errorFunctions)
            .orElse(Set.of());
  }

  /** Takes the constructs that the target can mean. */
  void check(
      Location at,
      List<? extends Construct> meant,
      PlaceRules place,
      FieldPlaces places,
      Diagnostics findings)
      throws InputException {
    if (program.isJava()) {
      checkAssertion(meant, place);
      return;
    }
    if (errorFunctions.isEmpty()) {
      return;
    }
    Answer calls = anyCallsError(meant);
    String names = String.join(" or ", new TreeSet<>(errorFunctions));
    if (calls == Answer.NO) {
      place.wrong("a place that can call " + names, this::errorCalls);
    } else if (calls == Answer.MAYBE) {
      findings.warning(
          Code.WRONG_PLACE,
          places.of(Field.LINE),
          at + " can reach " + names + " only through another statement; point at the call itself");
    }
  }

  private void checkAssertion(List<? extends Construct> meant, PlaceRules place)
      throws InputException {
    if (program.propertyOfOnly(Property.Kind.VALID_ASSERT).isEmpty()) {
      return;
    }
    if (meant.stream().noneMatch(this::mayFail)) {
      place.wrong("a place where an assertion can fail", this::assertions);
    }
  }

  /**
   * Yes for {@code reach_error();}. Maybe for a target that only leads there: {@code check(x);},
   * where that function calls it, or the label of {@code ERROR: reach_error();}.
   */
  private Answer anyCallsError(List<? extends Construct> targets) throws InputException {
    Answer answer = Answer.NO;
    for (Construct target : targets) {
      for (Construct.Call call : outline.calls().startingIn(target.range())) {
        if (isPartOf(call, target)) {
          if (isErrorOrOutside(call)) {
            return Answer.YES;
          }
        } else if (controlsOthers(target)) {
          continue; // if (x) reach_error(); need not get to its call.
        }
        if (answer == Answer.NO && leadsToError(call)) {
          answer = Answer.MAYBE;
        }
      }
    }
    return answer;
  }

  private boolean controlsOthers(Construct target) {
    Position start = target.range().start();
    return outline.branches().at(start.line(), start.column()).isPresent()
        || outline.loops().at(start.line(), start.column()).isPresent();
  }

  private boolean leadsToError(Construct.Call first) throws InputException {
    Set<String> seen = new HashSet<>();
    Deque<Construct.Call> open = new ArrayDeque<>(List.of(first));
    while (!open.isEmpty()) {
      Construct.Call call = open.pop();
      if (isErrorOrOutside(call)) {
        return true;
      }
      String callee = call.callee().orElse("");
      if (seen.add(callee)) {
        for (Construct.Function function : program.defining(callee, file)) {
          open.addAll(program.outline(function.file()).calls().startingIn(function.body()));
        }
      }
    }
    return false;
  }

  private boolean isErrorOrOutside(Construct.Call call) {
    return errorFunctions.contains(call.callee().orElse("")) || program.isOutside(call);
  }

  /** Whether a call belongs to a target, and not to a statement that is nested in it. */
  private boolean isPartOf(Construct.Call call, Construct target) {
    if (!(target instanceof Construct.Statement statement) || statement.form() != Form.OTHER) {
      return true; // No statement is nested in it.
    }
    int offset = call.range().start().offset();
    if (outline.statements().innermost(offset).equals(Optional.of(statement))) {
      return true;
    }
    return outline.fullExpressions().around(offset).stream()
        .anyMatch(expression -> expression.statement().equals(statement));
  }

  /** Any method but a nondet one may throw an AssertionError, even one outside the task. */
  private boolean mayFail(Construct target) {
    Construct whole = target instanceof Construct.FullExpression part ? part.statement() : target;
    if (whole instanceof Construct.Statement statement && statement.form().throwsItself()) {
      return true;
    }
    return outline.calls().startingIn(target.range()).stream()
        .filter(call -> call.nondetType().isEmpty())
        .anyMatch(call -> isPartOf(call, target));
  }

  private List<Position> assertions(int line) {
    return outline.statements().on(line).stream()
        .filter(statement -> statement.form().throwsItself())
        .map(Construct::anchor)
        .toList();
  }

  private List<Position> errorCalls(int line) {
    return outline.calls().startingOn(line).stream()
        .filter(call -> errorFunctions.contains(call.callee().orElse("")))
        .map(call -> call.range().start())
        .toList();
  }
}
