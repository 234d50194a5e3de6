package io.github.witnesskit.source.java;

import com.github.javaparser.ast.Node;
import com.github.javaparser.ast.body.BodyDeclaration;
import com.github.javaparser.ast.expr.BinaryExpr;
import com.github.javaparser.ast.expr.ConditionalExpr;
import com.github.javaparser.ast.expr.Expression;
import com.github.javaparser.ast.nodeTypes.NodeWithBody;
import com.github.javaparser.ast.nodeTypes.NodeWithCondition;
import com.github.javaparser.ast.nodeTypes.SwitchNode;
import com.github.javaparser.ast.stmt.DoStmt;
import com.github.javaparser.ast.stmt.ForStmt;
import com.github.javaparser.ast.stmt.Statement;
import io.github.witnesskit.source.Construct;
import io.github.witnesskit.source.Position;
import io.github.witnesskit.source.Range;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Makes the branches and loops of a syntax tree. */
final class JavaBranches {
  private final JavaTree tree;

  /** The expressions that have a {@code &&}, {@code ||} or {@code ?} in them. */
  private final Set<Node> compound = Collections.newSetFromMap(new IdentityHashMap<>());

  JavaBranches(JavaTree tree) {
    this.tree = tree;
    for (Node node : tree.nodes()) {
      if (node instanceof ConditionalExpr || isShortCircuit(node)) {
        Node around = node;
        while (!(around instanceof Statement || around instanceof BodyDeclaration)
            && compound.add(around)) {
          around = around.getParentNode().orElseThrow();
        }
      }
    }
  }

  static boolean isShortCircuit(Node node) {
    return node instanceof BinaryExpr binary
        && (binary.getOperator() == BinaryExpr.Operator.AND
            || binary.getOperator() == BinaryExpr.Operator.OR);
  }

  /** Adds the branch and the loop that a node is, if any. */
  void add(Node node, JavaOrigin origin, List<Construct> constructs) {
    boolean isLoop = node instanceof NodeWithBody;
    boolean isSwitch = node instanceof SwitchNode;
    if (!isLoop && !isSwitch && !(node instanceof NodeWithCondition)) {
      return;
    }
    Range range = tree.range(node);
    Position anchor = range.start();
    if (node instanceof ConditionalExpr choice) {
      anchor = tree.position(JavaTokens.after(choice.getCondition(), "?"));
    } else if (node instanceof DoStmt loop) {
      anchor = tree.position(JavaTokens.after(loop.getBody(), "while"));
    }
    Expression condition = conditionOf(node);
    constructs.add(
        new JavaBranch(
            origin,
            range,
            anchor,
            isSwitch,
            condition == null ? null : tree.range(condition),
            condition != null && !compound.contains(condition)));
    if (isLoop) {
      constructs.add(new JavaLoop(origin, range));
    }
  }

  static @Nullable Expression conditionOf(Node node) {
    if (node instanceof SwitchNode choice) {
      return choice.getSelector();
    }
    if (node instanceof ForStmt loop) {
      return loop.getCompare().orElse(null);
    }
    return node instanceof NodeWithCondition<?> test ? test.getCondition() : null;
  }
}
