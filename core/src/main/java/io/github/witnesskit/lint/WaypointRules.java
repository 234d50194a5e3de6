package io.github.witnesskit.lint;

import static java.util.Comparator.comparingInt;

import io.github.witnesskit.Code;
import io.github.witnesskit.Constraint;
import io.github.witnesskit.Diagnostic;
import io.github.witnesskit.Diagnostic.Place;
import io.github.witnesskit.InputException;
import io.github.witnesskit.Location;
import io.github.witnesskit.Waypoint;
import io.github.witnesskit.io.Diagnostics;
import io.github.witnesskit.io.Printable;
import io.github.witnesskit.resolve.Resolver;
import io.github.witnesskit.source.Construct;
import io.github.witnesskit.source.JavaIndex;
import io.github.witnesskit.source.SourceFile;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Checks that each waypoint points at the right character, and that its value fits its call. */
final class WaypointRules {
  /** A comparison with a literal that is no value: a String under ==, or a number out of range. */
  private static final Pattern ODD_LITERAL =
      Pattern.compile(
          "[\\s(]*+\\\\result\\s*+==\\s*+(\"[^\"]*+\"|-?+\\d{19,}+[lL]?+|-?+[\\d.]++[eE][-+]?+\\d++[fFdD]?+)[\\s)]*+");

  private final Resolver resolver;
  private final Diagnostics findings;
  private final boolean java;

  WaypointRules(Resolver resolver, Diagnostics findings) {
    this.resolver = resolver;
    this.findings = findings;
    java = resolver.index() instanceof JavaIndex;
  }

  /** Findings go to the waypoint's own place in the witness. */
  void check(Waypoint waypoint, Place place) {
    Location at = waypoint.location();
    SourceFile file = resolver.fileOf(at).orElse(null);
    try {
      if (file == null) {
        if (!at.isAnywhere() && !resolver.isInJdk(at)) {
          findings.error(
              Code.UNKNOWN_FILE,
              place,
              Printable.excerpt(at.file())
                  + " is no single one of the inputs; correct it, or add the input");
        }
      } else if (!file.text().hasLine(at.line())) {
        findings.error(
            Code.NO_SUCH_PLACE,
            place,
            at
                + " does not exist: the file has "
                + file.text().lineCount()
                + " lines; correct the line");
      } else if (at.column().isPresent()
          && file.text().position(at.line(), at.column().getAsInt()).isEmpty()) {
        findings.error(
            Code.NO_SUCH_PLACE, place, at + " is past the end of the line; correct the column");
      } else if (waypoint instanceof Waypoint.FunctionReturn || !at.isWholeLine()) {
        checkConstruct(waypoint, place);
      }
    } catch (InputException e) {
      Diagnostic cause = e.diagnostic();
      findings.warning(
          cause.kind(), cause.place(), cause.message() + ", so the places in it are not checked");
    }
  }

  private void checkConstruct(Waypoint waypoint, Place place) throws InputException {
    Location at = waypoint.location();
    List<? extends Construct> meant = resolver.constructsOf(waypoint);
    if (meant.isEmpty()) {
      findings.error(
          Code.WRONG_PLACE, place, at + " is not " + anchorOf(waypoint) + hint(waypoint));
    } else if (waypoint instanceof Waypoint.FunctionReturn result) {
      List<? extends Construct> calls =
          at.column().isEmpty() && !at.isWholeLine() ? resolver.suitableFor(waypoint) : meant;
      checkResult(result, calls.stream().map(Construct.Call.class::cast).toList(), place);
    }
  }

  private void checkResult(
      Waypoint.FunctionReturn result, List<Construct.Call> calls, Place place) {
    Construct.Call first = calls.get(0);
    int start = first.range().start().line();
    if (java && result.location().isWholeLine() && start != result.location().line()) {
      findings.error(
          Code.WRONG_PLACE,
          place,
          "the edge must name the line where the call begins; write startline " + start);
    }
    if (calls.stream().anyMatch(call -> call.nondetType().isEmpty())) {
      return;
    }
    String type = first.nondetType().orElseThrow().toString();
    if (result.constraint() instanceof Constraint.Result one) {
      if (calls.stream().allMatch(call -> resolver.typed(one, call).isEmpty())) {
        wrongType(type, one.value().toString(), place);
      }
    } else if (result.constraint() instanceof Constraint.Expression expression) {
      Matcher odd = ODD_LITERAL.matcher(expression.source());
      if (odd.matches() && (java || odd.group(1).startsWith("\""))) {
        wrongType(type, odd.group(1), place);
      }
    }
  }

  private void wrongType(String type, String literal, Place place) {
    findings.error(
        Code.WRONG_TYPE,
        place,
        "the call returns "
            + type
            + ", which cannot be == "
            + Printable.excerpt(literal)
            + "; write a value of that type"
            + (type.equals("String") ? ", as in \\result.equals(\"a\")" : ""));
  }

  private static String anchorOf(Waypoint waypoint) {
    if (waypoint instanceof Waypoint.FunctionReturn || waypoint instanceof Waypoint.FunctionEnter) {
      return "the ) of a call";
    }
    return waypoint instanceof Waypoint.Branching
        ? "a branching keyword or ?"
        : "the start of a statement";
  }

  private String hint(Waypoint waypoint) throws InputException {
    int written = waypoint.location().column().orElse(0);
    return resolver.suitableFor(waypoint).stream()
        .map(found -> waypoint instanceof Waypoint.Target ? found.range().start() : found.anchor())
        .min(comparingInt(position -> Math.abs(position.column() - written)))
        .map(nearest -> "; the nearest is at column " + nearest.column())
        .orElse(", and the line has none; correct the line");
  }
}
