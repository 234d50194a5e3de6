package io.github.witnesskit.lint;

import static io.github.witnesskit.text.Printable.excerpt;

import io.github.witnesskit.Code;
import io.github.witnesskit.Constraint;
import io.github.witnesskit.Diagnostic;
import io.github.witnesskit.Diagnostic.Severity;
import io.github.witnesskit.InputException;
import io.github.witnesskit.Location;
import io.github.witnesskit.Task.Language;
import io.github.witnesskit.Waypoint;
import io.github.witnesskit.Waypoint.Action;
import io.github.witnesskit.edge.AssumedResults;
import io.github.witnesskit.format.FieldPlaces;
import io.github.witnesskit.format.FieldPlaces.Field;
import io.github.witnesskit.io.Diagnostics;
import io.github.witnesskit.resolve.ResultTypes;
import io.github.witnesskit.source.Construct;
import io.github.witnesskit.source.Construct.Statement.Form;
import io.github.witnesskit.source.Outline;
import io.github.witnesskit.source.SourceFile;
import java.util.List;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The rules for what a witness says that a call returns. */
final class ResultRules {
  /** {@code ==} compares a String's identity, so it pins no value. */
  private static final Pattern SAME_STRING =
      Pattern.compile("[\\s(]*+\\\\result\\s*+==\\s*+(\"[^\"]*+\")[\\s)]*+");

  private final Program program;
  private final FieldPlaces places;
  private final Diagnostics findings;

  ResultRules(Program program, FieldPlaces places, Diagnostics findings) {
    this.program = program;
    this.places = places;
    this.findings = findings;
  }

  /** Warns, and returns true, if a Java line has no nondet call but may have a method reference. */
  boolean warnsOfUnseenCall(Location at, SourceFile file) throws InputException {
    if (!program.isJava()) {
      return false;
    }
    boolean mayRefer = mayHaveMethodReference(program.outline(file), at.line());
    if (mayRefer) {
      findings.warning(
          Code.NO_COLUMN,
          places.of(Field.LINE),
          at
              + " has no nondet call; validators miss a value that came through a method reference,"
              + " and for any other, point at its call");
    }
    return mayRefer;
  }

  /** As in {@code IntSupplier next = Verifier::nondetInt;} and {@code next.getAsInt()}. */
  private static boolean mayHaveMethodReference(Outline outline, int line) {
    List<Construct.Call> calls = outline.calls().touching(line);
    if (!calls.isEmpty()) {
      return calls.stream().allMatch(call -> call.nondetType().isEmpty());
    }
    return outline.fullExpressions().touching(line).stream()
        .map(expression -> expression.statement().form())
        .anyMatch(Set.of(Form.DECLARATION, Form.EXPRESSION, Form.RETURN)::contains);
  }

  /** Takes the calls that the waypoint can mean, one of which its value must fit. */
  void check(Waypoint.FunctionReturn result, List<? extends Construct> meant) {
    if (ResultTypes.areVoid(meant)) {
      findings.error(
          Code.WRONG_TYPE,
          places.of(Field.VALUE),
          "the call at " + result.location() + " returns nothing; point at one with a result");
      return;
    }
    if (result.constraint() instanceof Constraint.Result one) {
      if (new ResultTypes(program.resolver()).exclude(one, meant)) {
        report(result, (Construct.Call) meant.get(0), one.value().literal());
      }
    } else if (meant.stream()
        .allMatch(found -> found instanceof Construct.Call call && call.nondetType().isPresent())) {
      Matcher string = SAME_STRING.matcher(result.constraint().text(Language.JAVA));
      if (string.matches()) {
        report(result, (Construct.Call) meant.get(0), string.group(1));
      }
    }
  }

  /** Warns of {@code \result == null} at a nondet call, and of {@code s == null} just after one. */
  void checkNull(Waypoint waypoint) throws InputException {
    if (!program.isJava() || waypoint.action() == Action.AVOID) {
      return;
    }
    Waypoint stated = waypoint;
    if (waypoint instanceof Waypoint.Assumption assumption && isNull(assumption.constraint())) {
      stated = new AssumedResults(program.resolver()).of(assumption).orElse(null);
    }
    if (!(stated instanceof Waypoint.FunctionReturn result) || !isNull(result.constraint())) {
      return;
    }
    for (Construct found : program.resolver().constructsOf(result)) {
      if (found instanceof Construct.Call call
          && program.resolver().typed(result.constraint(), call).isPresent()) {
        findings.warning(
            Code.WRONG_TYPE,
            places.of(Field.VALUE),
            "nondetString never gives null, so validators may not confirm this; look for a violation with a String");
        return;
      }
    }
  }

  private static boolean isNull(Constraint constraint) {
    return constraint instanceof Constraint.OneValue one && one.value().text().isEmpty();
  }

  /** To avoid what cannot happen is harmless. */
  private void report(Waypoint.FunctionReturn result, Construct.Call call, String literal) {
    String type = call.nondetType().orElseThrow().toString();
    findings.add(
        new Diagnostic(
            result.action() == Action.AVOID ? Severity.WARNING : Severity.ERROR,
            Code.WRONG_TYPE,
            places.of(Field.VALUE),
            "the call returns %s, which cannot be == %s; write a value of that type%s"
                .formatted(
                    type,
                    excerpt(literal),
                    type.equals("String") ? ", as in \\result.equals(\"a\")" : "")));
  }
}
