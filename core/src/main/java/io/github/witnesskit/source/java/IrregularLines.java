package io.github.witnesskit.source.java;

import com.github.javaparser.ast.Node;
import com.github.javaparser.ast.expr.BinaryExpr;
import com.github.javaparser.ast.expr.Expression;
import com.github.javaparser.ast.nodeTypes.SwitchNode;
import com.github.javaparser.ast.stmt.TryStmt;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Finds the lines whose bytecode may not have each of their calls just once. javac copies a {@code
 * finally} to each exit of its {@code try}, and drops code under a constant condition.
 */
final class IrregularLines {
  private IrregularLines() {}

  /** Takes the lines that are of interest. */
  static Set<Integer> among(Set<Integer> crowded, JavaTree tree) {
    Set<Integer> lines = new HashSet<>();
    for (Node node : tree.nodes()) {
      Node part = node instanceof TryStmt attempt ? attempt.getFinallyBlock().orElse(null) : node;
      Expression condition = conditionOf(node);
      if (part != null && (node instanceof TryStmt || condition != null)) {
        List<Integer> ends = List.of(tree.first(part).line(), tree.last(part).line());
        if (!Collections.disjoint(crowded, ends)
            && (condition == null || tree.file().task().resolver().mayBeConstant(condition))) {
          lines.addAll(ends);
        }
      }
    }
    return lines;
  }

  private static @Nullable Expression conditionOf(Node node) {
    if (JavaBranches.isShortCircuit(node)) {
      return ((BinaryExpr) node).getLeft();
    }
    return node instanceof SwitchNode ? null : JavaBranches.conditionOf(node);
  }
}
