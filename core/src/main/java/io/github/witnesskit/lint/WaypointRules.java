package io.github.witnesskit.lint;

import static java.util.Comparator.comparingInt;

import io.github.witnesskit.Code;
import io.github.witnesskit.Constraint;
import io.github.witnesskit.Diagnostic;
import io.github.witnesskit.Diagnostic.Place;
import io.github.witnesskit.InputException;
import io.github.witnesskit.Location;
import io.github.witnesskit.Metadata;
import io.github.witnesskit.Task.Language;
import io.github.witnesskit.Value;
import io.github.witnesskit.Waypoint;
import io.github.witnesskit.io.Diagnostics;
import io.github.witnesskit.io.Printable;
import io.github.witnesskit.locate.Locator;
import io.github.witnesskit.locate.WitnessIndex;
import io.github.witnesskit.source.SourceFile;
import io.github.witnesskit.source.SourceText;
import java.util.Collection;
import java.util.List;
import java.util.NavigableSet;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Checks that each waypoint points at the right character, and that its value fits its call. */
final class WaypointRules {
  /** A comparison with a literal that is no value: a String under ==, or a number out of range. */
  private static final Pattern ODD_LITERAL =
      Pattern.compile(
          "[\\s(]*+\\\\result\\s*+==\\s*+(\"[^\"]*+\"|-?+\\d{19,}+[lL]?+|-?+[\\d.]++[eE][-+]?+\\d++[fFdD]?+)[\\s)]*+");

  private final WitnessIndex index;
  private final Diagnostics findings;
  private final boolean graph;
  private final boolean java;

  WaypointRules(WitnessIndex index, Metadata metadata, Diagnostics findings) {
    this.index = index;
    this.findings = findings;
    graph = index.graph;
    java = metadata.language() == Language.JAVA;
  }

  /** Findings go to the waypoint's own place in the witness. */
  void check(Waypoint waypoint, Place place) {
    Location at = waypoint.location();
    if (at.isAnywhere()) return;
    SourceFile file = index.fileOf(at).orElse(null);
    try {
      if (file == null) {
        if (!index.isInJdk(at)) {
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
      } else if (waypoint instanceof Waypoint.FunctionReturn call) {
        checkReturn(call, file, place);
      } else if (!graph) { // Any other edge may stand on any line of an operation.
        checkColumn(waypoint, file, place);
      }
    } catch (InputException e) {
      Diagnostic cause = e.diagnostic();
      findings.warning(
          cause.kind(), cause.place(), cause.message() + ", so the places in it are not checked");
    }
  }

  private void checkColumn(Waypoint waypoint, SourceFile file, Place place) throws InputException {
    Location at = waypoint.location();
    if (waypoint instanceof Waypoint.Branching) {
      expect(
          index.words(file).branchesOn(at.line()).navigableKeySet(),
          at,
          "a branching keyword or ?",
          place);
    } else if (waypoint instanceof Waypoint.FunctionEnter
        || waypoint instanceof Waypoint.FunctionReturn) {
      expect(
          index.words(file).callsClosedOn(at.line()).navigableKeySet(),
          at,
          "the ) of a call",
          place);
    } else if (!(waypoint instanceof Waypoint.Target) || !isErrorCall(at, file.text())) {
      expect(index.line(file, at.line()).statements(), at, "the start of a statement", place);
    }
  }

  private boolean isErrorCall(Location at, SourceText text) {
    return !java
        && text.position(at.line(), at.column().orElse(0))
            .filter(c -> text.content().startsWith("reach_error", c.offset()))
            .isPresent();
  }

  private void checkReturn(Waypoint.FunctionReturn call, SourceFile file, Place place)
      throws InputException {
    Location at = call.location();
    Collection<List<Locator.Call>> calls = index.line(file, at.line()).callsAt(at);
    if (calls.isEmpty()) {
      // Java's validators bind values to the Verifier's calls alone.
      if (java) {
        findings.error(
            Code.WRONG_PLACE,
            place,
            at + " is no call of Verifier.nondet*; point at the ) that closes one");
      } else if (!graph) {
        checkColumn(call, file, place);
      }
      return;
    }
    Locator.Call first = calls.iterator().next().get(0);
    Location close = first.location();
    if (graph && java && first.start().line() != at.line()) {
      findings.error(
          Code.WRONG_PLACE,
          place,
          "wit4java needs the line where the call begins; write startline " + first.start().line());
    } else if (!graph
        && (close.line() != at.line()
            || (at.column().isPresent() && !close.column().equals(at.column())))) {
      findings.error(
          Code.WRONG_PLACE,
          place,
          at
              + " is not the ) that closes the call; write line "
              + close.line()
              + ", column "
              + close.column().orElse(0));
    }
    checkValue(call.constraint(), calls, first.type(), place);
  }

  private void checkValue(
      Constraint constraint, Collection<List<Locator.Call>> calls, String type, Place place) {
    if (constraint instanceof Constraint.Result result) {
      Value value = result.value();
      List<WitnessIndex.Fit> fits = index.fitting(calls, value);
      if (fits.isEmpty()) {
        wrongType(type, value.toString(), place);
      } else if (graph
          && java
          && fits.stream().allMatch(fit -> wit4javaMisreads(value, fit.value()))) {
        findings.error(
            Code.WIT4JAVA_MISREADS,
            place,
            "wit4java cannot read "
                + value
                + " as "
                + type
                + "; write "
                + fits.get(0).value().text().orElse(""));
      }
    } else if (constraint instanceof Constraint.Expression expression) {
      Matcher odd = ODD_LITERAL.matcher(expression.source());
      if (odd.matches() && (java || odd.group(1).startsWith("\""))) {
        wrongType(type, odd.group(1), place);
      }
    }
  }

  /** It takes any word but true for false, and no point in an integer. */
  private static boolean wit4javaMisreads(Value written, Value meant) {
    return meant.type() == Value.Type.BOOLEAN
        ? written.type() != Value.Type.BOOLEAN && meant.bits() == 1
        : written.type() == Value.Type.DOUBLE
            && meant.type() != Value.Type.DOUBLE
            && meant.type() != Value.Type.FLOAT;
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

  private void expect(NavigableSet<Integer> columns, Location at, String what, Place place) {
    int written = at.column().orElse(0);
    if (columns.isEmpty()) {
      findings.error(
          Code.WRONG_PLACE,
          place,
          at + " is not " + what + ", and the line has none; correct the line");
    } else if (at.column().isPresent() && !columns.contains(written)) {
      int nearest =
          Stream.of(columns.floor(written), columns.ceiling(written))
              .filter(Objects::nonNull)
              .min(comparingInt(column -> Math.abs(column - written)))
              .orElseThrow();
      findings.error(
          Code.WRONG_PLACE,
          place,
          at + " is not " + what + "; the nearest is at column " + nearest);
    }
  }
}
