package io.github.witnesskit.source.java;

import com.github.javaparser.ast.stmt.YieldStmt;
import io.github.witnesskit.InputException;
import io.github.witnesskit.source.Construct;
import io.github.witnesskit.source.Construct.Statement.Form;
import io.github.witnesskit.source.JavaIndex;
import io.github.witnesskit.source.SourceText;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** The statements that touch the line of a stack frame. */
final class FrameStatements implements JavaIndex.FrameLine {
  private final SourceText text;
  private final int line;
  private final boolean startsType;
  private final List<Suspect> statements = new ArrayList<>();

  /** A file that does not parse has none. */
  FrameStatements(JavaFile file, int line, String className) throws InputException {
    text = file.source().text();
    this.line = line;
    JavaContents contents = file.parsed().orElse(null);
    startsType = contents != null && contents.startsType(line);
    if (contents != null) {
      String owner = JvmMethod.withoutNumbers(className);
      Suspect.among(contents.outline().statements().touching(line), file.tree())
          .filter(
              s ->
                  !startsType
                      || JvmMethod.withoutNumbers(s.statement().method().className()).equals(owner))
          .forEach(statements::add);
    }
  }

  @Override
  public boolean mayBeGenerated() {
    return startsType;
  }

  @Override
  public List<Construct.Statement> candidates() {
    List<Suspect> own = statements.stream().filter(s -> s.lines().contains(line)).toList();
    Stream<Suspect> found =
        own.isEmpty() && !statements.isEmpty()
            ? around(text.lineStart(line)).stream()
            : own.stream();
    return found.<Construct.Statement>map(Suspect::statement).toList();
  }

  @Override
  public List<Integer> breaks() {
    return statements.stream()
        .map(s -> s.statement().range())
        .flatMap(range -> Stream.of(range.start().offset(), range.end().offset()))
        .filter(offset -> text.lineStart(line) < offset && offset < text.lineEnd(line))
        .distinct()
        .sorted()
        .toList();
  }

  @Override
  public Optional<Construct.Statement> statementOn(int brokenLine) {
    List<Integer> breaks = breaks();
    int piece = brokenLine - line;
    return statements.isEmpty() || piece < 0 || piece > breaks.size()
        ? Optional.empty()
        : around(piece == 0 ? text.lineStart(line) : breaks.get(piece - 1))
            .map(this::beyondSwitchExpression);
  }

  /** javac gives the code after a switch expression the line of its last arm. */
  private Construct.Statement beyondSwitchExpression(Suspect suspect) {
    JavaStatement arm = suspect.statement();
    if (!suspect.raises().isEmpty() || !suspect.calls().isEmpty() || suspect.isThrow()) {
      return arm;
    }
    // Apart from a body, only a switch expression nests statements within one method.
    return statements.stream()
        .map(Suspect::statement)
        .filter(s -> s.range().contains(arm.range()) && !s.range().equals(arm.range()))
        .reduce((outer, inner) -> inner)
        .filter(s -> s.method().id() == arm.method().id())
        .filter(
            s -> s.form() != Form.OTHER || s.node().filter(YieldStmt.class::isInstance).isPresent())
        .orElse(arm);
  }

  private Optional<Suspect> around(int offset) {
    return statements.stream()
        .filter(s -> s.statement().range().contains(offset))
        .reduce((outer, inner) -> inner);
  }
}
