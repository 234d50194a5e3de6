package io.github.witnesskit.lint;

import static io.github.witnesskit.text.Printable.excerpt;
import static java.util.Comparator.comparingInt;

import io.github.witnesskit.Code;
import io.github.witnesskit.Diagnostic;
import io.github.witnesskit.InputException;
import io.github.witnesskit.Location;
import io.github.witnesskit.format.FieldPlaces;
import io.github.witnesskit.format.FieldPlaces.Field;
import io.github.witnesskit.io.Diagnostics;
import io.github.witnesskit.resolve.PlaceWords;
import io.github.witnesskit.source.Construct;
import io.github.witnesskit.source.Position;
import io.github.witnesskit.source.Scope;
import io.github.witnesskit.source.SourceFile;
import io.github.witnesskit.task.TaskSources;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** The rules for one location: it exists, is a character that suits, and names its function. */
final class PlaceRules {
  /** How far from a wrong line a right one is looked for. */
  private static final int NEAR_LINES = 10;

  /** The characters of a line at which a waypoint or claim can point. */
  interface Anchors {
    List<Position> on(int line) throws InputException;
  }

  private final Program program;
  private final Location at;
  private final FieldPlaces places;
  private final Diagnostics findings;

  PlaceRules(Program program, Location at, FieldPlaces places, Diagnostics findings) {
    this.program = program;
    this.at = at;
    this.places = places;
    this.findings = findings;
  }

  /** Reports a source that cannot be read or parsed. */
  static void unchecked(InputException failure, Diagnostics findings) {
    Diagnostic cause = failure.diagnostic();
    findings.warning(
        cause.kind(), cause.place(), cause.message() + ", so the places in it are not checked");
  }

  /** The location's file, if that has its line and column. */
  Optional<SourceFile> existing() throws InputException {
    SourceFile file = program.resolver().fileOf(at).orElse(null);
    if (file == null) {
      if (!at.isAnywhere() && !program.resolver().isInJdk(at)) {
        findings.error(
            Code.UNKNOWN_FILE,
            places.of(Field.FILE),
            excerpt(at.file()) + " is no single one of the inputs; correct it, or add the input");
      }
      return Optional.empty();
    }
    if (!TaskSources.textOf(file).hasLine(at.line())) {
      findings.error(
          Code.NO_SUCH_PLACE,
          places.of(Field.LINE),
          at
              + " does not exist: the file has "
              + TaskSources.textOf(file).lineCount()
              + " lines; correct the line");
      return Optional.empty();
    }
    if (at.column().isPresent()
        && TaskSources.textOf(file).position(at.line(), at.column().getAsInt()).isEmpty()) {
      findings.error(
          Code.NO_SUCH_PLACE,
          places.of(Field.COLUMN),
          at + " is past the end of the line; correct the column");
      return Optional.empty();
    }
    return Optional.of(file);
  }

  /** Reports that the location is not what it must be, with the nearest place that is. */
  void wrong(String expected, Anchors anchors) throws InputException {
    String fault = PlaceWords.fault(at, expected);
    List<Position> onItsLine = anchors.on(at.line());
    if (!onItsLine.isEmpty()) {
      findings.error(Code.WRONG_PLACE, places.of(Field.COLUMN), fault + columnAdvice(onItsLine));
    } else {
      findings.error(Code.WRONG_PLACE, places.of(Field.LINE), fault + lineAdvice(anchors));
    }
  }

  /** What holds before a statement cannot be stated in the head of a {@code for}. */
  void checkInBlock(Construct meant) {
    if (meant instanceof Construct.Statement statement && statement.isClause()) {
      findings.error(
          Code.WRONG_PLACE,
          places.of(Field.COLUMN),
          at + " is a declaration in no block; point at its for");
    }
  }

  /** Checks the function that the location names, if it names one. */
  void checkFunction(Construct meant) {
    String named = at.context().function().orElse(null);
    String actual = meant.scope().function().orElse(null);
    if (meant instanceof Construct.Function function) {
      actual = function.name();
    }
    if (named == null || actual == null) {
      return;
    }
    if (!names(named, actual, meant.scope())) {
      findings.error(
          Code.WRONG_FUNCTION,
          places.of(Field.FUNCTION),
          at + " is in " + actual + ", not in " + excerpt(named) + "; write " + actual);
    }
  }

  /** In Java a class may stand before the name, or for a constructor; javac's own names pass. */
  static boolean names(String named, String actual, Scope scope) {
    String className = scope.className().orElse(null);
    if (className == null) {
      return named.equals(actual);
    }
    String plain = named.substring(named.lastIndexOf('.') + 1);
    boolean madeByJavac = plain.contains("$"); // lambda$main$0
    if (madeByJavac || plain.equals(actual)) {
      return true;
    }
    boolean isConstructor = actual.equals("<init>");
    return isConstructor && ("." + className.replace('$', '.')).endsWith("." + plain);
  }

  private String columnAdvice(List<Position> onItsLine) {
    int written = at.column().orElse(0);
    List<Position> sorted =
        onItsLine.stream()
            .distinct()
            .sorted(comparingInt(position -> Math.abs(position.column() - written)))
            .toList();
    int best = sorted.get(0).column();
    String advice = "; the nearest is at column " + best;
    boolean isMidway = sorted.size() > 1 && sorted.get(1).column() - written == written - best;
    if (isMidway) {
      return advice + " or " + sorted.get(1).column();
    }
    return advice;
  }

  private String lineAdvice(Anchors anchors) throws InputException {
    List<Position> nearest = onNearestLines(anchors);
    boolean onOneLine = nearest.stream().map(Position::line).distinct().count() == 1;
    if (!onOneLine) {
      return "; correct the line";
    }
    String advice = "; the nearest is on line " + nearest.get(0).line();
    if (nearest.size() == 1 && !at.isWholeLine()) {
      return advice + ", column " + nearest.get(0).column();
    }
    return advice;
  }

  /** The anchors of the nearest line that has any, or of two that are equally near. */
  private List<Position> onNearestLines(Anchors anchors) throws InputException {
    for (int distance = 1; distance <= NEAR_LINES; distance++) {
      List<Position> near = new ArrayList<>(anchors.on(at.line() + distance));
      if (at.line() > distance) {
        near.addAll(anchors.on(at.line() - distance));
      }
      if (!near.isEmpty()) {
        return near.stream().distinct().toList();
      }
    }
    return List.of();
  }
}
