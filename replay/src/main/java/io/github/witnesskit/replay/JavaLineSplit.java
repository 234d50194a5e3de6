package io.github.witnesskit.replay;

import io.github.witnesskit.InputException;
import io.github.witnesskit.source.JavaFile;
import io.github.witnesskit.source.JavaOutline;
import io.github.witnesskit.source.JavaStatement;
import io.github.witnesskit.source.SourceText;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * Finds the statement behind the line of a stack frame. Where a line has several, the program runs
 * once more with that line broken wherever a statement starts or ends, and the new line tells.
 */
final class JavaLineSplit {
  private final Spot frame;
  private final SourceText text;
  private final List<JavaStatement> statements;

  JavaLineSplit(JavaFile file, Spot frame) throws InputException {
    this.frame = frame;
    text = file.source().text();
    statements =
        file.parsed().map(JavaOutline::statements).orElse(List.of()).stream()
            .filter(s -> s.start().line() <= frame.line() && frame.line() <= s.end().line())
            .toList();
  }

  /** The starts of the statements that have code on the line. */
  List<Spot> candidates() {
    List<Spot> own =
        statements.stream().filter(s -> s.lines().contains(frame.line())).map(this::start).toList();
    return own.isEmpty() && !statements.isEmpty()
        ? around(text.lineStart(frame.line())).stream().toList()
        : own;
  }

  /** The offsets at which to break the line, in order. */
  List<Integer> breaks() {
    int start = text.lineStart(frame.line());
    int end = text.lineEnd(frame.line());
    return statements.stream()
        .flatMap(s -> Stream.of(s.start().offset(), s.end().offset() + 1))
        .filter(offset -> start < offset && offset < end)
        .distinct()
        .sorted()
        .toList();
  }

  /** The start of the statement that a frame of the broken copy is in. */
  Optional<Spot> statementOf(Spot broken) {
    List<Integer> breaks = breaks();
    int piece = broken.line() - frame.line();
    // An assertion knows its own place, so a frame with a column is another failure.
    return broken.column() != 0
            || !broken.file().equals(frame.file())
            || piece < 0
            || piece > breaks.size()
        ? Optional.empty()
        : around(piece == 0 ? text.lineStart(frame.line()) : breaks.get(piece - 1));
  }

  private Optional<Spot> around(int offset) {
    return statements.stream()
        .filter(s -> s.start().offset() <= offset && offset <= s.end().offset())
        .reduce((outer, inner) -> inner)
        .map(this::start);
  }

  private Spot start(JavaStatement statement) {
    return Spot.of(frame.file(), statement.start());
  }
}
