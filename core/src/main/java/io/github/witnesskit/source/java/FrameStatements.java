package io.github.witnesskit.source.java;

import com.github.javaparser.ast.stmt.YieldStmt;
import io.github.witnesskit.InputException;
import io.github.witnesskit.source.Construct;
import io.github.witnesskit.source.Construct.Statement.Form;
import io.github.witnesskit.source.JavaIndex;
import io.github.witnesskit.source.SourceText;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** The statements that touch the line of a stack frame. */
final class FrameStatements implements JavaIndex.FrameLine {
  private final SourceText text;
  private final int line;
  private final boolean startsType;
  private final List<JavaStatement> statements = new ArrayList<>();
  private final IdentityHashMap<JavaStatement, List<Suspect>> pieces = new IdentityHashMap<>();
  private final JavaFile file;

  /** A file that does not parse has none. */
  FrameStatements(JavaFile file, int line, String className) throws InputException {
    text = file.source().text();
    this.line = line;
    this.file = file;
    JavaContents contents = file.parsed().orElse(null);
    startsType = contents != null && contents.startsType(line);
    if (contents != null) {
      String owner = JvmMethod.withoutNumbers(className);
      for (Construct.Statement found : contents.outline().statements().touching(line)) {
        JavaStatement statement = (JavaStatement) found;
        if (statement.form() != Form.BLOCK
            && (!startsType
                || JvmMethod.withoutNumbers(statement.method().className()).equals(owner))) {
          statements.add(statement);
          pieces.put(statement, Suspect.of(statement, contents.outline(), file.tree()));
        }
      }
    }
  }

  @Override
  public boolean mayBeGenerated() {
    return startsType;
  }

  @Override
  public List<Construct.Statement> candidates() {
    List<JavaStatement> own =
        statements.stream()
            .filter(
                s -> piecesOf(s).anyMatch(p -> p.hasPartOn(line, JavaTree.of(p.nodes().get(0)))))
            .toList();
    return List.copyOf(
        own.isEmpty() && !statements.isEmpty()
            ? around(text.lineStart(line)).stream().toList()
            : own);
  }

  @Override
  public List<Integer> breaks() {
    return statements.stream()
        .map(JavaStatement::range)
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
  private Construct.Statement beyondSwitchExpression(JavaStatement arm) {
    if (arm.form() == Form.THROW
        || piecesOf(arm).anyMatch(p -> !file.task().resolver().hazardsOf(p.nodes()).isInert())) {
      return arm;
    }
    // Apart from a body, only a switch expression nests statements within one method.
    return statements.stream()
        .filter(s -> s.range().contains(arm.range()) && !s.range().equals(arm.range()))
        .reduce((outer, inner) -> inner)
        .filter(s -> s.method().id() == arm.method().id())
        .filter(
            s -> s.form() != Form.OTHER || s.node().filter(YieldStmt.class::isInstance).isPresent())
        .orElse(arm);
  }

  private Stream<Suspect> piecesOf(JavaStatement statement) {
    return pieces.getOrDefault(statement, List.of()).stream();
  }

  private Optional<JavaStatement> around(int offset) {
    return statements.stream()
        .filter(s -> s.range().contains(offset))
        .reduce((outer, inner) -> inner);
  }
}
