package io.github.witnesskit.source.java;

import com.github.javaparser.ast.Node;
import com.github.javaparser.ast.body.BodyDeclaration;
import com.github.javaparser.ast.expr.Expression;
import com.github.javaparser.ast.stmt.Statement;
import com.github.javaparser.ast.stmt.TryStmt;
import io.github.witnesskit.source.Construct;
import io.github.witnesskit.source.Construct.Statement.Form;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/**
 * A statement that may be a violation's target. All that is said of it leaves out the statements
 * nested in it.
 *
 * @param lines the lines on which its own parts start or end
 * @param raises the simple names of the throwables that it can raise itself, or creates
 * @param calls the names of the methods that it calls, other than the Verifier's
 */
record Suspect(JavaStatement statement, Set<Integer> lines, Set<String> raises, Set<String> calls) {
  /** Those of a file's statements that are no blocks. */
  static Stream<Suspect> among(List<Construct.Statement> statements, JavaTree tree) {
    return statements.stream()
        .filter(statement -> statement.form() != Form.BLOCK)
        .map(statement -> of((JavaStatement) statement, tree));
  }

  private static Suspect of(JavaStatement statement, JavaTree tree) {
    JavaHazards hazards = new JavaHazards(tree.variables());
    Set<Integer> lines = new HashSet<>(2);
    Node whole = statement.node().orElseThrow();
    Deque<Node> pending = new ArrayDeque<>(List.of(whole));
    lines.add(tree.first(whole).line());
    while (!pending.isEmpty()) {
      Node part = pending.pop();
      if (!tree.callsVerifier(part)) {
        hazards.see(part);
      }
      // The last line of an if or a loop is its body's, but a try closes its resources there.
      if (part instanceof Expression || part instanceof TryStmt) {
        lines.add(tree.first(part).line());
        lines.add(tree.last(part).line());
      }
      for (Node child : part.getChildNodes()) {
        if (JavaTree.isCode(child)
            && !(child instanceof Statement || child instanceof BodyDeclaration)) {
          pending.push(child);
        }
      }
    }
    return new Suspect(statement, lines, hazards.raises(), hazards.calls());
  }

  boolean isThrow() {
    return statement.form() == Form.THROW;
  }
}
