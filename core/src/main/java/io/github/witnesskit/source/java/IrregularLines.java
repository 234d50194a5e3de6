package io.github.witnesskit.source.java;

import com.github.javaparser.ast.Node;
import com.github.javaparser.ast.expr.BinaryExpr;
import com.github.javaparser.ast.expr.ConditionalExpr;
import com.github.javaparser.ast.expr.Expression;
import com.github.javaparser.ast.expr.FieldAccessExpr;
import com.github.javaparser.ast.expr.UnaryExpr;
import com.github.javaparser.ast.nodeTypes.NodeWithCondition;
import com.github.javaparser.ast.stmt.IfStmt;
import com.github.javaparser.ast.stmt.TryStmt;
import java.util.HashSet;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Finds the lines whose bytecode may not have each of their calls just once. javac copies a {@code
 * finally} to each exit of its {@code try}, and drops code under a constant condition.
 */
final class IrregularLines {
  private IrregularLines() {}

  static Set<Integer> of(JavaTree tree) {
    Set<Integer> lines = new HashSet<>();
    for (Node node : tree.nodes()) {
      Node moved = rearranged(node, tree);
      if (moved != null) {
        lines.add(tree.first(moved).line());
        lines.add(tree.last(moved).line());
      }
    }
    return lines;
  }

  private static @Nullable Node rearranged(Node node, JavaTree tree) {
    if (node instanceof TryStmt attempt) {
      return attempt.getFinallyBlock().orElse(null);
    }
    Expression condition;
    if (node instanceof IfStmt || node instanceof ConditionalExpr) {
      condition = ((NodeWithCondition<?>) node).getCondition();
    } else if (JavaBranches.isShortCircuit(node)) {
      condition = ((BinaryExpr) node).getLeft();
    } else {
      return null;
    }
    Expression tested = condition instanceof UnaryExpr not ? not.getExpression() : condition;
    return isConstant(tested, tree.variables()) ? node : null;
  }

  private static boolean isConstant(Expression value, JavaVariables variables) {
    if (value instanceof BinaryExpr comparison) {
      return !comparison.getLeft().isBinaryExpr()
          && isConstant(comparison.getLeft(), variables)
          && isConstant(comparison.getRight(), variables);
    }
    return value.isLiteralExpr()
        || variables.is(value, JavaVariables.Trait.CONSTANT)
        || (value instanceof FieldAccessExpr field
            && field.getNameAsString().chars().noneMatch(Character::isLowerCase));
  }
}
