package io.github.witnesskit.source.java.throwing;

import com.github.javaparser.ast.ArrayCreationLevel;
import com.github.javaparser.ast.Node;
import com.github.javaparser.ast.body.EnumConstantDeclaration;
import com.github.javaparser.ast.body.FieldDeclaration;
import com.github.javaparser.ast.body.VariableDeclarator;
import com.github.javaparser.ast.expr.BinaryExpr;
import com.github.javaparser.ast.expr.ConditionalExpr;
import com.github.javaparser.ast.expr.Expression;
import com.github.javaparser.ast.expr.LambdaExpr;
import com.github.javaparser.ast.expr.ObjectCreationExpr;
import com.github.javaparser.ast.nodeTypes.SwitchNode;
import com.github.javaparser.ast.stmt.BlockStmt;
import com.github.javaparser.ast.stmt.ExplicitConstructorInvocationStmt;
import com.github.javaparser.ast.stmt.ExpressionStmt;
import com.github.javaparser.ast.stmt.IfStmt;
import com.github.javaparser.ast.stmt.ReturnStmt;
import com.github.javaparser.ast.stmt.Statement;
import com.github.javaparser.ast.stmt.SwitchEntry;
import com.github.javaparser.ast.stmt.ThrowStmt;
import io.github.witnesskit.source.SourceLimits;
import io.github.witnesskit.source.java.names.NameResolver;
import io.github.witnesskit.source.java.outline.JavaCall;
import io.github.witnesskit.source.java.syntax.Nodes;
import io.github.witnesskit.source.java.syntax.SyntaxTree;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;

/** Tells whether nondet calls are always made together, one after the other. */
public final class CallSequences {
  /** What may lie between two calls: no branch, loop or jump. */
  private static final Set<Class<?>> STRAIGHT_CODE =
      Set.of(
          Expression.class,
          ArrayCreationLevel.class,
          VariableDeclarator.class,
          ExpressionStmt.class);

  /** The nodes that run their children one after the other. */
  private static final Set<Class<?>> SEQUENCES =
      Set.of(BlockStmt.class, FieldDeclaration.class, ExplicitConstructorInvocationStmt.class);

  /** The nodes of which only the test always runs. */
  private static final Set<Class<?>> CHOICES =
      Set.of(IfStmt.class, ConditionalExpr.class, SwitchNode.class);

  /** The nodes that evaluate their operands before anything else, apart from two expressions. */
  private static final Set<Class<?>> OPERANDS_FIRST =
      Set.of(
          Expression.class,
          VariableDeclarator.class,
          ArrayCreationLevel.class,
          ExpressionStmt.class,
          ReturnStmt.class,
          ThrowStmt.class);

  private CallSequences() {}

  /**
   * Whether each run that makes one of these calls makes all, in this order, and between them runs
   * no other code of the program and raises nothing.
   */
  public static boolean areOne(List<JavaCall> calls, SyntaxTree tree, NameResolver resolver) {
    if (calls.get(calls.size() - 1).number() - calls.get(0).number()
        > SourceLimits.JAVA_RESOLVED_NODES) {
      return false;
    }
    for (int i = 1; i < calls.size(); i++) {
      int from = calls.get(i - 1).number();
      int to = calls.get(i).number();
      if (to <= from || !follows(tree.nodes().subList(from, to + 1), resolver)) {
        return false;
      }
    }
    return true;
  }

  /** Takes the nodes from one call to the next. */
  private static boolean follows(List<Node> span, NameResolver resolver) {
    Node first = span.get(0);
    Node second = span.get(span.size() - 1);
    if (!resolver.isCertainInput(first) || !resolver.isCertainInput(second)) {
      return false;
    }
    // What is around the second call only acts after it.
    Set<Node> later = Nodes.identitySet();
    Node common = second;
    while (!common.containsWithinRange(first)) {
      later.add(common);
      common = Nodes.parent(common);
    }
    List<Node> between = new ArrayList<>(span);
    between.removeIf(later::contains);
    second.stream().filter(Nodes::isCode).forEach(between::add);
    for (Node node = first; !Nodes.same(node, common); node = Nodes.parent(node)) {
      between.add(node);
    }
    if (!alwaysRuns(first, common) || !alwaysRuns(second, common)) {
      return false;
    }
    boolean isStraight = between.stream().allMatch(node -> Nodes.isAnyOf(node, STRAIGHT_CODE));
    return isStraight && HazardFinder.of(between, resolver).isInert();
  }

  /** Whether a call runs once whenever a node around it does. */
  private static boolean alwaysRuns(Node call, Node common) {
    Node child = call;
    while (!Nodes.same(child, common)) {
      Node parent = Nodes.parent(child);
      if (Nodes.same(parent, common)) {
        return runsInOrder(child, parent);
      }
      if (!runsFirst(child, parent)) {
        return false;
      }
      child = parent;
    }
    return true;
  }

  /** Whether a node runs a child once, unless an earlier child ends abruptly. */
  private static boolean runsInOrder(Node child, Node parent) {
    if (parent instanceof SwitchEntry) {
      return child instanceof Statement;
    }
    if (parent instanceof ObjectCreationExpr || parent instanceof EnumConstantDeclaration) {
      // The arguments run, and the members of an anonymous class do not.
      return child instanceof Expression;
    }
    return Nodes.isAnyOf(parent, SEQUENCES) || runsFirst(child, parent);
  }

  /** Whether it also does nothing of its own before that. */
  private static boolean runsFirst(Node child, Node parent) {
    if (Nodes.isAnyOf(parent, CHOICES)) {
      return Nodes.same(child, Nodes.conditionOf(parent));
    }
    if (Nodes.isShortCircuit(parent)) {
      return Nodes.same(child, ((BinaryExpr) parent).getLeft());
    }
    // "() -> f()" does not call f, and "new A(f())" first initialises A.
    if (parent instanceof LambdaExpr || parent instanceof ObjectCreationExpr) {
      return false;
    }
    return Nodes.isAnyOf(parent, OPERANDS_FIRST);
  }
}
