package io.github.witnesskit.source.java.outline;

import com.github.javaparser.ast.Node;
import com.github.javaparser.ast.expr.BinaryExpr;
import com.github.javaparser.ast.expr.Expression;
import com.github.javaparser.ast.nodeTypes.SwitchNode;
import com.github.javaparser.ast.stmt.TryStmt;
import io.github.witnesskit.source.java.names.NameResolver;
import io.github.witnesskit.source.java.syntax.Nodes;
import io.github.witnesskit.source.java.syntax.SyntaxTree;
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

  /** Only lines with several nondet calls are of interest. The calls are sorted by their line. */
  static Set<Integer> of(List<NondetCall> calls, SyntaxTree tree, NameResolver resolver) {
    Set<Integer> crowded = new HashSet<>();
    for (int i = 1; i < calls.size(); i++) {
      int line = calls.get(i).open().line();
      if (line == calls.get(i - 1).open().line()) {
        crowded.add(line);
      }
    }
    if (crowded.isEmpty()) {
      return Set.of();
    }
    Set<Integer> lines = new HashSet<>();
    for (Node node : tree.nodes()) {
      Expression condition = conditionOf(node);
      if (condition != null) {
        // if (DEBUG) a = Verifier.nondetInt(); b = Verifier.nondetInt();
        List<Integer> ends = ends(node, tree);
        if (!Collections.disjoint(crowded, ends) && resolver.mayBeConstant(condition)) {
          lines.addAll(ends);
        }
      } else if (node instanceof TryStmt attempt && attempt.getFinallyBlock().isPresent()) {
        List<Integer> ends = ends(attempt.getFinallyBlock().get(), tree);
        if (!Collections.disjoint(crowded, ends)) {
          lines.addAll(ends);
        }
      }
    }
    return lines;
  }

  /** The lines that a node may share with code outside it. */
  private static List<Integer> ends(Node node, SyntaxTree tree) {
    return List.of(tree.first(node).line(), tree.last(node).line());
  }

  private static @Nullable Expression conditionOf(Node node) {
    if (Nodes.isShortCircuit(node)) {
      return ((BinaryExpr) node).getLeft();
    }
    return node instanceof SwitchNode ? null : Nodes.conditionOf(node);
  }
}
