package io.github.witnesskit.source.java;

import com.github.javaparser.ast.Node;
import com.github.javaparser.ast.body.BodyDeclaration;
import com.github.javaparser.ast.body.VariableDeclarator;
import com.github.javaparser.ast.expr.Expression;
import com.github.javaparser.ast.expr.PatternExpr;
import com.github.javaparser.ast.expr.SwitchExpr;
import com.github.javaparser.ast.stmt.DoStmt;
import com.github.javaparser.ast.stmt.ForStmt;
import com.github.javaparser.ast.stmt.Statement;
import com.github.javaparser.ast.stmt.SwitchEntry;
import com.github.javaparser.ast.stmt.TryStmt;
import io.github.witnesskit.source.Construct;
import io.github.witnesskit.source.Construct.Statement.Form;
import io.github.witnesskit.source.Outline;
import io.github.witnesskit.source.Range;
import java.util.ArrayList;
import java.util.List;

/**
 * A piece of a statement that may be a violation's target: one of its full expressions, or what the
 * statement does itself, such as the test of an {@code assert} or the {@code close} of a resource.
 *
 * @param target the statement, or a full expression that starts on a later line than it
 * @param nodes its code, without the statements nested in it. The first is the outermost
 * @param from the first line that javac may give its code
 * @param to the last such line
 */
record Suspect(JavaStatement statement, Construct target, List<Node> nodes, int from, int to) {
  /** The pieces of those statements that may have code on a line. */
  static List<Suspect> on(int line, Outline outline, JavaTree tree) {
    List<Suspect> own = new ArrayList<>();
    List<Suspect> around = List.of();
    for (Construct.Statement statement : outline.statements().touching(line)) {
      if (statement.form() != Form.BLOCK) {
        List<Suspect> pieces = of((JavaStatement) statement, outline, tree);
        List<Suspect> spanning =
            pieces.stream().filter(s -> s.from <= line && line <= s.to).toList();
        if (pieces.stream().anyMatch(piece -> piece.mayHaveCodeOn(line, tree))) {
          own.addAll(spanning.isEmpty() ? pieces : spanning);
        } else if (!spanning.isEmpty()) {
          around = spanning;
        }
      }
    }
    // A line with only an operator on it belongs to the statement whose parts surround it.
    return own.isEmpty() ? around : own;
  }

  /** The pieces of a statement, with its own first. */
  static List<Suspect> of(JavaStatement statement, Outline outline, JavaTree tree) {
    Node whole = statement.node().orElseThrow();
    int start = statement.range().start().line();
    List<Node> roots = new ArrayList<>();
    List<Suspect> pieces = new ArrayList<>();
    List<Node> own = codeOf(whole, roots);
    int end =
        whole instanceof TryStmt attempt && attempt.getResources().isNonEmpty()
            ? tree.last(whole).line()
            : start;
    for (Node node : own) {
      end = node instanceof Expression ? Math.max(end, tree.last(node).line()) : end;
    }
    for (Node root : roots) {
      Range range = tree.range(root);
      Construct target =
          range.start().line() == start
              ? statement
              : outline
                  .fullExpressions()
                  .at(range.start().line(), range.start().column())
                  .orElseThrow();
      int last = range.end().line();
      pieces.add(
          new Suspect(
              statement, target, codeOf(root, new ArrayList<>()), firstLine(root, tree), last));
      end = Math.max(end, last);
    }
    pieces.add(0, new Suspect(statement, statement, own, start, end));
    return pieces;
  }

  /** Whether one of its parts starts or ends on a line. The last line of a loop is its body's. */
  boolean hasPartOn(int line, JavaTree tree) {
    return from == line
        || nodes.stream()
            .anyMatch(
                part ->
                    (part instanceof Expression || part instanceof TryStmt)
                        && (tree.first(part).line() == line || tree.last(part).line() == line));
  }

  /** javac gives the code after a switch expression, or after a block with resources, its line. */
  private boolean mayHaveCodeOn(int line, JavaTree tree) {
    return hasPartOn(line, tree)
        || nodes.stream()
            .anyMatch(
                part ->
                    (part instanceof SwitchExpr
                            && tree.first(part).line() <= line
                            && line <= tree.last(part).line())
                        || (part instanceof TryStmt attempt
                            && attempt.getResources().isNonEmpty()
                            && tree.last(attempt.getTryBlock()).line() == line));
  }

  /** An initialiser starts at its variable, and a clause of a loop has a line of its own. */
  private static int firstLine(Node root, JavaTree tree) {
    Node parent = root.getParentNode().orElseThrow();
    if (parent instanceof VariableDeclarator variable) {
      return tree.first(variable.getName()).line();
    }
    return tree.first(parent instanceof ForStmt || parent instanceof DoStmt ? root : parent).line();
  }

  /** The code of a node, up to the statements and the full expressions in it, which it collects. */
  private static List<Node> codeOf(Node root, List<Node> fullExpressions) {
    List<Node> code = new ArrayList<>(List.of(root));
    for (int i = 0; i < code.size(); i++) {
      Node part = code.get(i);
      for (Node child : part.getChildNodes()) {
        if (!JavaTree.isCode(child)
            || child instanceof Statement
            || child instanceof BodyDeclaration) {
          continue;
        }
        if (!(root instanceof Expression) && JavaFullExpression.is(child, part)) {
          fullExpressions.add(child);
        } else if (!isConstantLabel(child, part)) {
          code.add(child);
        }
      }
    }
    return code;
  }

  private static boolean isConstantLabel(Node node, Node parent) {
    return parent instanceof SwitchEntry entry
        && !(node instanceof PatternExpr)
        && !Binding.same(node, entry.getGuard().orElse(null));
  }
}
