package io.github.witnesskit.lint;

import static java.util.Comparator.comparingInt;

import io.github.witnesskit.Constraint;
import io.github.witnesskit.Diagnostic;
import io.github.witnesskit.Diagnostic.Place;
import io.github.witnesskit.InputException;
import io.github.witnesskit.Location;
import io.github.witnesskit.Task.Language;
import io.github.witnesskit.Value;
import io.github.witnesskit.Waypoint;
import io.github.witnesskit.Witness.Metadata;
import io.github.witnesskit.io.Diagnostics;
import io.github.witnesskit.io.Printable;
import io.github.witnesskit.locate.CallMatcher;
import io.github.witnesskit.locate.Locator;
import io.github.witnesskit.locate.SourceWords;
import io.github.witnesskit.source.Position;
import io.github.witnesskit.source.SourceFile;
import io.github.witnesskit.source.SourceText;
import java.util.Collection;
import java.util.Collections;
import java.util.List;
import java.util.Optional;

/** Checks that each waypoint points at the right character, and that its value fits its call. */
final class WaypointRules {
  private final Locator locator;
  private final CallMatcher matcher;
  private final Diagnostics findings;
  private final boolean graph;
  private final boolean java;

  WaypointRules(Locator locator, CallMatcher matcher, Metadata metadata, Diagnostics findings) {
    this.locator = locator;
    this.matcher = matcher;
    this.findings = findings;
    graph = metadata.isFromGraphml();
    java = metadata.language() == Language.JAVA;
  }

  /** Findings go to the waypoint's own place in the witness. */
  void check(Waypoint waypoint, Place place) {
    Location at = waypoint.location();
    SourceFile file = matcher.fileOf(at).orElse(null);
    try {
      if (file == null) {
        if (!matcher.isInJdk(at)) {
          findings.error(
              "unknown-file",
              place,
              Printable.excerpt(at.file())
                  + " is no single one of the inputs; correct it, or add the input");
        }
      } else if (!file.text().hasLine(at.line())) {
        findings.error(
            "no-such-place",
            place,
            at
                + " does not exist: the file has "
                + file.text().lineCount()
                + " lines; correct the line");
      } else if (at.column().isPresent() && character(at, file).isEmpty()) {
        findings.error(
            "no-such-place", place, at + " is past the end of the line; correct the column");
      } else if (waypoint instanceof Waypoint.FunctionReturn
          || waypoint instanceof Waypoint.FunctionEnter) {
        checkCall(waypoint, file, place);
      } else if (graph) {
        return; // An edge may stand on any line of an operation.
      } else if (waypoint instanceof Waypoint.Branching) {
        List<Integer> columns =
            SourceWords.branchesOn(file.text(), at.line()).stream().map(Position::column).toList();
        expect(columns, at, "a branching keyword or ?", place);
      } else {
        checkStatement(waypoint, file, place);
      }
    } catch (InputException e) {
      Diagnostic cause = e.diagnostic();
      findings.warning(
          cause.code(), cause.place(), cause.message() + ", so the places in it are not checked");
    }
  }

  private void checkCall(Waypoint waypoint, SourceFile file, Place place) throws InputException {
    Location at = waypoint.location();
    Collection<List<Locator.Call>> calls = matcher.callsAt(at, file);
    if (calls.isEmpty() || waypoint instanceof Waypoint.FunctionEnter) {
      // Java's validators bind values to the Verifier's calls alone.
      boolean nondetOnly = java && waypoint instanceof Waypoint.FunctionReturn;
      SourceText text = file.text();
      boolean closes =
          at.column().isPresent()
              ? character(at, file).flatMap(c -> SourceWords.callClosedAt(text, c)).isPresent()
              : graph || !SourceWords.callsClosedOn(file.text(), at.line()).isEmpty();
      if (nondetOnly || !closes) {
        findings.error(
            "wrong-place",
            place,
            at
                + " is no "
                + (nondetOnly ? "call of Verifier.nondet*" : "call")
                + "; point at the ) that closes one");
      }
      return;
    }
    Locator.Call first = calls.iterator().next().get(0);
    Location close = first.location();
    boolean misplaced =
        graph
            ? java && first.start().line() != at.line()
            : close.line() != at.line()
                || (at.column().isPresent() && !close.column().equals(at.column()));
    if (misplaced) {
      findings.error(
          "wrong-place",
          place,
          graph
              ? "wit4java needs the line where the call begins; write startline "
                  + first.start().line()
              : at
                  + " is not the ) that closes the call; write line "
                  + close.line()
                  + ", column "
                  + close.column().orElse(0));
    }
    if (waypoint instanceof Waypoint.FunctionReturn call
        && call.constraint() instanceof Constraint.Result result) {
      checkValue(result.value(), calls, first, place);
    }
  }

  private void checkValue(
      Value value, Collection<List<Locator.Call>> calls, Locator.Call first, Place place) {
    List<CallMatcher.Fit> fits = matcher.fitting(calls, value);
    if (fits.isEmpty()) {
      findings.error(
          "wrong-type",
          place,
          "the call returns "
              + first.type()
              + ", which cannot be "
              + Printable.excerpt(value.toString())
              + "; write a value of that type");
    } else if (graph
        && value.type() != Value.Type.BOOLEAN
        && fits.stream().allMatch(fit -> fit.value().equals(Value.of(true)))) {
      findings.error("wit4java-misreads", place, "wit4java reads 1 as false; write true");
    }
  }

  private void checkStatement(Waypoint waypoint, SourceFile file, Place place)
      throws InputException {
    Location at = waypoint.location();
    Position character = character(at, file).orElse(null);
    if (!java
        && character != null
        && waypoint instanceof Waypoint.Target
        && SourceWords.startsCall(file.text(), character, "reach_error")) {
      return;
    }
    List<Integer> columns =
        locator.statementsOn(file, at.line()).stream()
            .map(start -> start.column().orElse(0))
            .toList();
    expect(columns, at, "the start of a statement", place);
  }

  private void expect(List<Integer> columns, Location at, String what, Place place) {
    if (columns.isEmpty()) {
      findings.error(
          "wrong-place",
          place,
          at + " is not " + what + ", and the line has none; correct the line");
    } else if (at.column().isPresent() && !columns.contains(at.column().getAsInt())) {
      int written = at.column().getAsInt();
      int nearest = Collections.min(columns, comparingInt(column -> Math.abs(column - written)));
      findings.error(
          "wrong-place", place, at + " is not " + what + "; the nearest is at column " + nearest);
    }
  }

  private static Optional<Position> character(Location at, SourceFile file) throws InputException {
    return file.text().position(at.line(), at.column().orElse(0));
  }
}
