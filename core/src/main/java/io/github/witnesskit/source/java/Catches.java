package io.github.witnesskit.source.java;

import com.github.javaparser.ast.stmt.CatchClause;
import com.github.javaparser.ast.stmt.Statement;
import com.github.javaparser.ast.stmt.TryStmt;
import com.github.javaparser.ast.type.Type;
import com.github.javaparser.ast.type.UnionType;
import io.github.witnesskit.InputException;
import io.github.witnesskit.source.Construct;
import java.util.List;

/** Finds a {@code catch} that may keep a failed assertion from ending its thread. */
final class Catches {
  private Catches() {}

  /** The first line of such a clause of a {@code try} whose block holds a line, or 0. */
  static int around(JavaFile file, int line) throws InputException {
    if (!file.contains("catch") || !(file.contains("Throwable") || file.contains("Error"))) {
      return 0;
    }
    JavaTree tree = file.tree();
    for (Construct.Statement statement : file.contents().outline().statements().touching(line)) {
      if (((JavaStatement) statement).node().orElse(null) instanceof TryStmt attempt
          && tree.first(attempt.getTryBlock()).line() <= line
          && line <= tree.last(attempt.getTryBlock()).line()) {
        for (CatchClause clause : attempt.getCatchClauses()) {
          if (takesAssertions(clause, file.task().resolver()) && !endsInThrow(clause)) {
            return tree.first(clause).line();
          }
        }
      }
    }
    return 0;
  }

  private static boolean takesAssertions(CatchClause clause, JavaResolver resolver) {
    Type caught = clause.getParameter().getType();
    List<? extends Type> types =
        caught instanceof UnionType union ? union.getElements() : List.of(caught);
    synchronized (resolver) {
      return types.stream()
          .map(type -> resolver.names().type(type).jdk())
          .anyMatch(jdk -> jdk != null && jdk.isAssignableFrom(AssertionError.class));
    }
  }

  private static boolean endsInThrow(CatchClause clause) {
    List<Statement> body = clause.getBody().getStatements();
    return !body.isEmpty() && body.get(body.size() - 1).isThrowStmt();
  }
}
