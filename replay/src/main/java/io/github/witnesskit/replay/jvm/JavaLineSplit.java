package io.github.witnesskit.replay.jvm;

import io.github.witnesskit.InputException;
import io.github.witnesskit.replay.run.Spot;
import io.github.witnesskit.replay.run.Trace;
import io.github.witnesskit.source.JavaFile;
import io.github.witnesskit.source.JavaOutline;
import io.github.witnesskit.source.JavaScope;
import io.github.witnesskit.source.JavaStatement;
import io.github.witnesskit.source.SourceText;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * Finds the statement behind the line of a stack frame. Where a line has several, the program runs
 * once more with that line broken wherever a statement starts or ends, and the new line tells.
 */
final class JavaLineSplit {
  private static final Pattern HAS_BODY =
      Pattern.compile("(?:if|for|while|do|switch|try|synchronized)\\b");

  private final Spot frame;
  private final SourceText text;
  private final boolean startsType;
  private final List<JavaStatement> statements;

  JavaLineSplit(JavaFile file, Trace.Frame of) throws InputException {
    frame = of.at();
    text = file.source().text();
    Optional<JavaOutline> outline = file.parsed();
    startsType = outline.filter(o -> o.startsType(frame.line())).isPresent();
    String className = JavaScope.withoutNumbers(of.className());
    statements =
        outline.map(JavaOutline::statements).orElse(List.of()).stream()
            .filter(s -> s.start().line() <= frame.line() && frame.line() <= s.end().line())
            .filter(
                s ->
                    !startsType
                        || JavaScope.withoutNumbers(s.scope().className()).equals(className))
            .toList();
  }

  /** Whether the frame is in a method that javac generated, if it is in no statement. */
  boolean mayBeGenerated() {
    return startsType;
  }

  /** The starts of the statements that have code on the line. */
  List<Spot> candidates() {
    List<Spot> own =
        statements.stream().filter(s -> s.lines().contains(frame.line())).map(this::start).toList();
    return own.isEmpty() && !statements.isEmpty()
        ? around(text.lineStart(frame.line())).map(this::start).stream().toList()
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
    return !broken.file().equals(frame.file()) || piece < 0 || piece > breaks.size()
        ? Optional.empty()
        : around(piece == 0 ? text.lineStart(frame.line()) : breaks.get(piece - 1))
            .map(this::beyondSwitchExpression)
            .map(this::start);
  }

  /** javac gives the code after a switch expression the line of its last arm. */
  private JavaStatement beyondSwitchExpression(JavaStatement arm) {
    if (!arm.raises().isEmpty() || !arm.calls().isEmpty() || arm.isThrow()) {
      return arm;
    }
    // Apart from a body, only a switch expression nests statements within one method.
    return statements.stream()
        .filter(
            s -> s.start().offset() < arm.start().offset() && arm.end().offset() < s.end().offset())
        .reduce((outer, inner) -> inner)
        .filter(s -> s.scope().id() == arm.scope().id())
        .filter(
            s ->
                !HAS_BODY
                    .matcher(text.content())
                    .region(s.start().offset(), s.end().offset())
                    .lookingAt())
        .orElse(arm);
  }

  private Optional<JavaStatement> around(int offset) {
    return statements.stream()
        .filter(s -> s.start().offset() <= offset && offset <= s.end().offset())
        .reduce((outer, inner) -> inner);
  }

  private Spot start(JavaStatement statement) {
    return Spot.of(frame.file(), statement.start());
  }
}
