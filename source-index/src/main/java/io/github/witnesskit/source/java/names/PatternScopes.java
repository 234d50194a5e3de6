package io.github.witnesskit.source.java.names;

import com.github.javaparser.ast.Node;
import com.github.javaparser.ast.expr.BinaryExpr;
import com.github.javaparser.ast.expr.ConditionalExpr;
import com.github.javaparser.ast.expr.EnclosedExpr;
import com.github.javaparser.ast.expr.Expression;
import com.github.javaparser.ast.expr.InstanceOfExpr;
import com.github.javaparser.ast.expr.RecordPatternExpr;
import com.github.javaparser.ast.expr.TypePatternExpr;
import com.github.javaparser.ast.expr.UnaryExpr;
import com.github.javaparser.ast.nodeTypes.NodeWithBody;
import com.github.javaparser.ast.nodeTypes.NodeWithStatements;
import com.github.javaparser.ast.stmt.AssertStmt;
import com.github.javaparser.ast.stmt.BlockStmt;
import com.github.javaparser.ast.stmt.BreakStmt;
import com.github.javaparser.ast.stmt.ContinueStmt;
import com.github.javaparser.ast.stmt.EmptyStmt;
import com.github.javaparser.ast.stmt.ExpressionStmt;
import com.github.javaparser.ast.stmt.ForStmt;
import com.github.javaparser.ast.stmt.IfStmt;
import com.github.javaparser.ast.stmt.LabeledStmt;
import com.github.javaparser.ast.stmt.ReturnStmt;
import com.github.javaparser.ast.stmt.Statement;
import com.github.javaparser.ast.stmt.SwitchEntry;
import com.github.javaparser.ast.stmt.ThrowStmt;
import com.github.javaparser.ast.stmt.WhileStmt;
import com.github.javaparser.ast.stmt.YieldStmt;
import io.github.witnesskit.source.java.syntax.Nodes;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Set;

/** Where the {@code s} of {@code o instanceof String s} is in scope, by section 6.3 of the JLS. */
final class PatternScopes {
  /** The statements after which the next one never runs. */
  private static final Set<Class<?>> LEAVING =
      Set.of(
          ReturnStmt.class, ThrowStmt.class, BreakStmt.class, ContinueStmt.class, YieldStmt.class);

  /** Those after which it does. A block counts only if it is empty. */
  private static final Set<Class<?>> STAYING =
      Set.of(ExpressionStmt.class, AssertStmt.class, BlockStmt.class, EmptyStmt.class);

  /**
   * A variable that is in scope from the start of one node to the end of another.
   *
   * @param certain false if that depends on whether a loop, {@code switch} or {@code try} can end
   */
  record Reach(TypePatternExpr variable, Node from, Node to, boolean certain) {}

  /** An expression, and what it is taken to evaluate to. */
  private record Outcome(Expression test, boolean value) {}

  private final List<Reach> found = new ArrayList<>();

  private PatternScopes() {}

  /** The pattern variables that a node brings into scope for its children. */
  static List<Reach> inside(Node node) {
    PatternScopes scopes = new PatternScopes();
    scopes.see(node);
    if (node instanceof NodeWithStatements<?> block) {
      List<Statement> statements = block.getStatements();
      for (int i = 1; i < statements.size(); i++) {
        scopes.seeAfter(statements.get(i - 1), statements.get(i), node);
      }
    }
    return scopes.found;
  }

  private void see(Node node) {
    if (node instanceof IfStmt test) {
      add(test.getCondition(), true, test.getThenStmt());
      test.getElseStmt().ifPresent(other -> add(test.getCondition(), false, other));
    } else if (node instanceof ConditionalExpr test) {
      add(test.getCondition(), true, test.getThenExpr());
      add(test.getCondition(), false, test.getElseExpr());
    } else if (node instanceof WhileStmt loop) {
      add(loop.getCondition(), true, loop.getBody());
    } else if (node instanceof ForStmt loop) {
      Node from = loop.getUpdate().isEmpty() ? loop.getBody() : loop.getUpdate().get(0);
      loop.getCompare().ifPresent(test -> add(test, true, from, node, true));
    } else if (node instanceof BinaryExpr both && Nodes.isShortCircuit(node)) {
      add(both.getLeft(), both.getOperator() == BinaryExpr.Operator.AND, both.getRight());
    } else if (node instanceof SwitchEntry entry) {
      entry.getLabels().forEach(label -> add(label, true, label, node, true));
      if (entry.getGuard().isPresent() && entry.getStatements().isNonEmpty()) {
        add(entry.getGuard().get(), true, entry.getStatement(0), node, true);
      }
    }
  }

  /** After {@code if (!(o instanceof String s)) return;} the rest of the block has {@code s}. */
  private void seeAfter(Statement labeled, Statement next, Node block) {
    Statement statement = labeled;
    while (statement instanceof LabeledStmt label) {
      statement = label.getStatement();
    }
    if (statement instanceof IfStmt test) {
      seeAfterExit(test.getThenStmt(), test.getCondition(), false, next, block);
      test.getElseStmt().ifPresent(s -> seeAfterExit(s, test.getCondition(), true, next, block));
    } else if (statement instanceof NodeWithBody) {
      Expression test = Nodes.conditionOf(statement);
      if (test != null && !variables(test, false).isEmpty()) {
        add(test, false, next, block, statement.stream().noneMatch(BreakStmt.class::isInstance));
      }
    }
  }

  private void seeAfterExit(Statement arm, Expression test, boolean value, Node next, Node block) {
    Statement last = arm;
    while (last instanceof BlockStmt inner && inner.getStatements().isNonEmpty()) {
      last = inner.getStatement(inner.getStatements().size() - 1);
    }
    if (!Nodes.isAnyOf(last, STAYING)) {
      add(test, value, next, block, Nodes.isAnyOf(last, LEAVING));
    }
  }

  private void add(Expression test, boolean value, Node in) {
    add(test, value, in, in, true);
  }

  private void add(Expression test, boolean value, Node from, Node to, boolean certain) {
    variables(test, value).forEach(variable -> found.add(new Reach(variable, from, to, certain)));
  }

  /** The variables that are matched when a test has a value. */
  private static List<TypePatternExpr> variables(Expression test, boolean value) {
    List<TypePatternExpr> matched = new ArrayList<>(0);
    Deque<Outcome> pending = new ArrayDeque<>(List.of(new Outcome(test, value)));
    while (!pending.isEmpty()) {
      Outcome outcome = pending.pop();
      Expression part = outcome.test;
      boolean holds = outcome.value;
      if (part instanceof TypePatternExpr variable) {
        matched.add(variable);
      } else if (part instanceof RecordPatternExpr record) {
        record.getPatternList().forEach(inner -> pending.push(new Outcome(inner, true)));
      } else if (part instanceof InstanceOfExpr check && holds) {
        check.getPattern().ifPresent(pattern -> pending.push(new Outcome(pattern, true)));
      } else if (part instanceof EnclosedExpr enclosed) {
        pending.push(new Outcome(enclosed.getInner(), holds));
      } else if (part instanceof UnaryExpr not
          && not.getOperator() == UnaryExpr.Operator.LOGICAL_COMPLEMENT) {
        pending.push(new Outcome(not.getExpression(), !holds));
      } else if (part instanceof BinaryExpr both
          && both.getOperator() == (holds ? BinaryExpr.Operator.AND : BinaryExpr.Operator.OR)) {
        pending.push(new Outcome(both.getLeft(), holds));
        pending.push(new Outcome(both.getRight(), holds));
      }
    }
    return matched;
  }
}
