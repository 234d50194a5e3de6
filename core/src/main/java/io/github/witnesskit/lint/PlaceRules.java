package io.github.witnesskit.lint;

import static io.github.witnesskit.io.Printable.excerpt;
import static java.util.Comparator.comparingInt;

import io.github.witnesskit.Code;
import io.github.witnesskit.Diagnostic;
import io.github.witnesskit.FieldPlaces;
import io.github.witnesskit.FieldPlaces.Field;
import io.github.witnesskit.InputException;
import io.github.witnesskit.Location;
import io.github.witnesskit.io.Diagnostics;
import io.github.witnesskit.resolve.PlaceWords;
import io.github.witnesskit.source.Construct;
import io.github.witnesskit.source.Position;
import io.github.witnesskit.source.Scope;
import io.github.witnesskit.source.SourceFile;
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
    } else if (!file.text().hasLine(at.line())) {
      findings.error(
          Code.NO_SUCH_PLACE,
          places.of(Field.LINE),
          at
              + " does not exist: the file has "
              + file.text().lineCount()
              + " lines; correct the line");
    } else if (at.column().isPresent()
        && file.text().position(at.line(), at.column().getAsInt()).isEmpty()) {
      findings.error(
          Code.NO_SUCH_PLACE,
          places.of(Field.COLUMN),
          at + " is past the end of the line; correct the column");
    } else {
      return Optional.of(file);
    }
    return Optional.empty();
  }

  /** Reports that the location is not what it must be, with the nearest place that is. */
  void wrong(String expected, Anchors anchors) throws InputException {
    String fault = PlaceWords.fault(at, expected);
    for (int distance = 0; distance <= NEAR_LINES; distance++) {
      List<Position> near = new ArrayList<>(anchors.on(at.line() + distance));
      if (distance > 0 && at.line() > distance) {
        near.addAll(anchors.on(at.line() - distance));
      }
      if (!near.isEmpty()) {
        findings.error(
            Code.WRONG_PLACE,
            places.of(distance == 0 ? Field.COLUMN : Field.LINE),
            fault + advice(near, distance == 0));
        return;
      }
    }
    findings.error(Code.WRONG_PLACE, places.of(Field.LINE), fault + "; correct the line");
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
    String actual =
        meant instanceof Construct.Function function
            ? function.name()
            : meant.scope().function().orElse(null);
    if (named != null && actual != null && !names(named, actual, meant.scope())) {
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
    return plain.equals(actual)
        || plain.contains("$")
        || (actual.equals("<init>") && ("." + className.replace('$', '.')).endsWith("." + plain));
  }

  private String advice(List<Position> near, boolean sameLine) {
    int written = at.column().orElse(0);
    List<Position> sorted =
        near.stream()
            .distinct()
            .sorted(comparingInt(position -> Math.abs(position.column() - written)))
            .toList();
    Position best = sorted.get(0);
    if (sameLine) {
      boolean tie = sorted.size() > 1 && sorted.get(1).column() + best.column() == 2 * written;
      return "; the nearest is at column "
          + best.column()
          + (tie ? " or " + sorted.get(1).column() : "");
    }
    if (sorted.stream().anyMatch(other -> other.line() != best.line())) {
      return "; correct the line";
    }
    return "; the nearest is on line "
        + best.line()
        + (sorted.size() == 1 && !at.isWholeLine() ? ", column " + best.column() : "");
  }
}
