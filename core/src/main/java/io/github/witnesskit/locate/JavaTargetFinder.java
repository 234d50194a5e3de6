package io.github.witnesskit.locate;

import io.github.witnesskit.CallSite;
import io.github.witnesskit.Code;
import io.github.witnesskit.Diagnostic.Place;
import io.github.witnesskit.InputException;
import io.github.witnesskit.Location;
import io.github.witnesskit.Violation;
import io.github.witnesskit.io.Diagnostics;
import io.github.witnesskit.source.JavaOutline;
import io.github.witnesskit.source.JavaScope;
import io.github.witnesskit.source.JavaStatement;
import io.github.witnesskit.source.SourceFile;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Picks the statement that a frame's line stands for. */
final class JavaTargetFinder {
  private final SourceFile file;
  private final JavaOutline outline;
  private final CallSite frame;

  JavaTargetFinder(SourceFile file, JavaOutline outline, CallSite frame) {
    this.file = file;
    this.outline = outline;
    this.frame = frame;
  }

  /**
   * Returns the target, without a column if several statements remain. Empty if the frame is in a
   * method that javac generated, such as an enum's {@code valueOf}, which has no source.
   *
   * @param callee the frame that this one called, if it is not the innermost
   */
  Optional<Location> find(Violation violation, @Nullable CallSite callee, Diagnostics diagnostics)
      throws InputException {
    List<JavaStatement> statements = atColumn().map(List::of).orElseGet(this::onLine);
    List<Predicate<JavaStatement>> clues = clues(violation, callee);
    if (frame instanceof CallSite.InClass in) {
      statements = JavaScope.narrow(statements, JavaStatement::scope, in);
      if (outline.startsType(in.line())
          && statements.stream().noneMatch(s -> clues.stream().anyMatch(clue -> clue.test(s)))) {
        return Optional.empty();
      }
    }
    statements = narrow(statements, clues);
    if (statements.size() == 1) {
      return Optional.of(JavaLocations.ofStatement(file, statements.get(0)));
    }
    diagnostics.warning(
        Code.NO_COLUMN,
        Place.of(file.name(), frame.line()),
        (statements.isEmpty() ? "no statement" : "more than one statement")
            + " on this line can be the violation, so the target has no column");
    int line = statements.stream().mapToInt(s -> s.start().line()).max().orElse(frame.line());
    return Optional.of(JavaLocations.ofLine(file, line));
  }

  /** The innermost statement around the frame's column. */
  private Optional<JavaStatement> atColumn() throws InputException {
    int column = frame instanceof CallSite.InFile in ? in.column().orElse(0) : 0;
    return file.text()
        .position(frame.line(), column)
        .flatMap(
            at ->
                innermost(
                    s -> s.start().offset() <= at.offset() && at.offset() <= s.end().offset()));
  }

  private List<JavaStatement> onLine() {
    int line = frame.line();
    List<JavaStatement> own =
        outline.statements().stream().filter(s -> s.lines().contains(line)).toList();
    // A line with only an operator on it belongs to the statement whose parts surround it.
    return own.isEmpty()
        ? innermost(s -> s.start().line() < line && line < Collections.max(s.lines())).stream()
            .toList()
        : own;
  }

  private Optional<JavaStatement> innermost(Predicate<JavaStatement> around) {
    return outline.statements().stream().filter(around).reduce((outer, inner) -> inner);
  }

  /** What marks the violating statement, the most telling first. */
  private static List<Predicate<JavaStatement>> clues(
      Violation violation, @Nullable CallSite callee) {
    if (violation.throwable().isEmpty()) {
      return List.of(s -> !s.raises().isEmpty() || !s.calls().isEmpty());
    }
    String thrown = violation.throwable().get(0);
    String name =
        thrown
            .substring(Math.max(thrown.lastIndexOf('.'), thrown.lastIndexOf('$')) + 1)
            .replaceFirst("^\\d+", "");
    Predicate<JavaStatement> raises = s -> s.raises().contains(name);
    Predicate<JavaStatement> calls = s -> !s.calls().isEmpty();
    if (!(callee instanceof CallSite.InClass called) || called.className().equals(thrown)) {
      return List.of(raises, JavaStatement::isThrow, calls);
    }
    // The throwable came out of a call, unless the verifier's runtime threw it for an instruction.
    String method = called.method().orElse("").split("\\(", 2)[0];
    Predicate<JavaStatement> callsIt = s -> s.calls().contains(method);
    if (called.className().startsWith("java.")) {
      return List.of(callsIt, calls);
    }
    return name.equals("AssertionError")
        ? List.of(callsIt, raises, calls)
        : List.of(callsIt, raises.or(calls));
  }

  /** The statements that meet the first clue that any meets, or all of them. */
  private static List<JavaStatement> narrow(
      List<JavaStatement> statements, List<Predicate<JavaStatement>> clues) {
    return clues.stream()
        .map(clue -> statements.stream().filter(clue).toList())
        .filter(matching -> !matching.isEmpty())
        .findFirst()
        .orElse(statements);
  }
}
