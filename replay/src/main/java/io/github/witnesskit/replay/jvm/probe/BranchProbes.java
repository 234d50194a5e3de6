package io.github.witnesskit.replay.jvm.probe;

import com.sun.source.tree.BreakTree;
import com.sun.source.tree.CaseTree;
import com.sun.source.tree.ConditionalExpressionTree;
import com.sun.source.tree.DoWhileLoopTree;
import com.sun.source.tree.EnhancedForLoopTree;
import com.sun.source.tree.ExpressionTree;
import com.sun.source.tree.ForLoopTree;
import com.sun.source.tree.IfTree;
import com.sun.source.tree.LabeledStatementTree;
import com.sun.source.tree.LiteralTree;
import com.sun.source.tree.PatternTree;
import com.sun.source.tree.StatementTree;
import com.sun.source.tree.SwitchExpressionTree;
import com.sun.source.tree.SwitchTree;
import com.sun.source.tree.Tree;
import com.sun.source.tree.WhileLoopTree;
import com.sun.source.util.TreePath;
import io.github.witnesskit.replay.jvm.compile.TreeShapes;
import io.github.witnesskit.replay.jvm.copy.Patch;
import io.github.witnesskit.replay.jvm.copy.Patches;
import io.github.witnesskit.replay.run.Probe;
import java.util.List;
import javax.lang.model.element.Element;
import javax.lang.model.element.ElementKind;
import javax.lang.model.type.DeclaredType;
import org.jspecify.annotations.Nullable;

/**
 * Places a probe before a loop's test (a loop probe), or after any controlling expression (a branch
 * probe). The compiler must go on seeing which conditions are constant, and which variables each
 * outcome assigns. In the samples, {@code TRUE} and {@code FALSE} are the visits that report each
 * way; for a loop probe both are a plain {@code VISIT}.
 */
final class BranchProbes {
  private final ProbeCode code;
  private final Patches at;
  private final boolean isBranch;

  BranchProbes(ProbeCode code) {
    this.code = code;
    at = code.at;
    isBranch = code.probe.kind() == Probe.Kind.BRANCH;
  }

  void place() throws ProbeCode.Misfit {
    TreePath path = code.find(code.range(), this::isConstruct);
    Tree tree = path.getLeaf();
    if (tree instanceof IfTree choice) {
      inArms(choice);
    } else if (tree instanceof SwitchTree choice) {
      afterSelector(new TreePath(path, choice.getExpression()), choice.getCases());
    } else if (tree instanceof SwitchExpressionTree choice) {
      afterSelector(new TreePath(path, choice.getExpression()), choice.getCases());
    } else if (tree instanceof ConditionalExpressionTree choice) {
      if (code.unit.isConstant(path)) {
        throw new ProbeCode.Misfit("into a constant");
      }
      inCondition(new TreePath(path, choice.getCondition()));
    } else if (tree instanceof WhileLoopTree loop) {
      inLoop(path, loop.getCondition(), loop.getStatement());
    } else if (tree instanceof ForLoopTree loop) {
      inLoop(path, loop.getCondition(), loop.getStatement());
    } else if (tree instanceof DoWhileLoopTree loop) {
      inDo(path, loop);
    } else {
      inForEach(path, (EnhancedForLoopTree) tree);
    }
  }

  /** A visit that opens with such as {@code branch(7,true)}. */
  private String visit(boolean way) {
    if (!isBranch) {
      return code.visit();
    }
    return code.visitOpenedBy("branch(" + code.number + "," + way + ")");
  }

  /**
   * Reports the way at the start of each arm, and adds an arm that is missing.
   *
   * <pre>{@code
   * before: if (c) f();
   * after:  if (c) {TRUE; f();} else FALSE;
   * }</pre>
   */
  private void inArms(IfTree choice) {
    String startOfThen = "{" + visit(true) + ";";
    StatementTree otherwise = choice.getElseStatement();
    if (otherwise == null) {
      at.wrap(
          choice.getThenStatement(), Patch.Tier.PART, startOfThen, "}else " + visit(false) + ";");
    } else {
      at.wrap(choice.getThenStatement(), Patch.Tier.PART, startOfThen, "}");
      at.wrap(otherwise, Patch.Tier.PART, "{" + visit(false) + ";", "}");
    }
  }

  /**
   * Puts the visits into a condition, which keeps its value.
   *
   * <pre>{@code
   * before:       while (c)
   * branch probe: while (((c) && (TRUE || true) || FALSE && false))
   * loop probe:   while (((VISIT || true) && (c)))
   * }</pre>
   *
   * <p>If {@code c} holds, {@code TRUE} runs and the whole is true. Otherwise {@code FALSE} runs
   * and the whole is false. The constants tell that to the compiler, which does not know that a
   * visit is true. So in {@code while (n > 0 && (x = f()) > 0)} it still sees that {@code x} has a
   * value in the body.
   */
  private void inCondition(TreePath condition) throws ProbeCode.Misfit {
    if (hasPattern(condition)) {
      throw new ProbeCode.Misfit("into a condition that has a pattern");
    }
    Tree tree = TreeShapes.bare((ExpressionTree) condition.getLeaf());
    if (isBranch) {
      String ifTrue = "(" + visit(true) + "||true)";
      String ifFalse = visit(false) + "&&false";
      at.wrap(tree, Patch.Tier.PART, "((", ")&&" + ifTrue + "||" + ifFalse + ")");
    } else {
      at.wrap(tree, Patch.Tier.TEST, "((" + visit(true) + "||true)&&(", "))");
    }
  }

  /**
   * A constant condition must stay one. It is true, or the body could not be reached.
   *
   * <pre>{@code
   * before: while (true) f();
   * after:  while (true) {TRUE; f();}
   * }</pre>
   */
  private void inLoop(TreePath loop, @Nullable ExpressionTree condition, StatementTree body)
      throws ProbeCode.Misfit {
    if (condition == null || code.unit.isConstant(new TreePath(loop, condition))) {
      atStartOf(body, visit(true) + ";");
    } else {
      inCondition(new TreePath(loop, condition));
    }
  }

  /**
   * The test of an endless {@code do} comes just before each round but the first.
   *
   * <pre>{@code
   * before: do f(); while (true);
   * after:  {boolean again$7 = false;
   *          do {if (again$7) TRUE; again$7 = true; f();} while (true);}
   * }</pre>
   */
  private void inDo(TreePath path, DoWhileLoopTree loop) throws ProbeCode.Misfit {
    if (TreeShapes.bare(loop.getCondition()) instanceof LiteralTree literal
        && literal.getValue().equals(true)) {
      String again = "again$" + code.number;
      around(TreeShapes.withLabels(path), "boolean " + again + "=false;", "");
      atStartOf(loop.getStatement(), "if(" + again + ")" + visit(true) + ";" + again + "=true;");
    } else {
      inCondition(new TreePath(path, loop.getCondition()));
    }
  }

  /**
   * The test of a for-each has no text. It has failed if the loop ends, and not by a {@code break}.
   *
   * <pre>{@code
   * before: for (int x : xs) if (x > 0) break;
   * after:  {boolean left$7 = false;
   *          for (int x : xs) {left$7 = false; TRUE; if (x > 0) {left$7 = true; break;}}
   *          if (!left$7) FALSE;}
   * }</pre>
   */
  private void inForEach(TreePath path, EnhancedForLoopTree loop) {
    String left = "left$" + code.number;
    TreePath outer = TreeShapes.withLabels(path);
    around(outer, "boolean " + left + "=false;", "if(!" + left + ")" + visit(false) + ";");
    atStartOf(loop.getStatement(), left + "=false;" + visit(true) + ";");
    for (TreePath inner : TreeShapes.within(path, TreeShapes::isInline)) {
      if (inner.getLeaf() instanceof BreakTree jump && leaves(jump, inner, loop)) {
        around(inner, left + "=true;", "");
      }
    }
  }

  /**
   * Reports the value of a switch with all its labels, so that the child knows when {@code default}
   * is taken. The constants of an enum go by their names.
   *
   * <pre>{@code
   * before: switch (s) { case "a": case "b": }
   * after:  switch (first(keep(7, s), VISIT)) { ... }
   *         where VISIT opens with choose(7, new Object[] {"a", "b",})
   * }</pre>
   */
  private void afterSelector(TreePath selector, List<? extends CaseTree> cases)
      throws ProbeCode.Misfit {
    boolean isEnum =
        code.unit.type(selector) instanceof DeclaredType type
            && type.asElement().getKind() == ElementKind.ENUM;
    StringBuilder opening = new StringBuilder("choose(" + code.number + ",new java.lang.Object[]{");
    for (CaseTree arm : cases) {
      TreePath path = new TreePath(selector.getParentPath(), arm);
      if (arm.getExpressions().isEmpty() && hasPattern(path)) {
        throw new ProbeCode.Misfit("into a switch that has a pattern");
      }
      for (ExpressionTree label : arm.getExpressions()) {
        Element named = code.unit.element(new TreePath(path, label));
        opening.append(isEnum && named != null ? '"' + named.toString() + '"' : label).append(',');
      }
    }
    ExpressionTree value = TreeShapes.bare((ExpressionTree) selector.getLeaf());
    String visit = code.visitOpenedBy(opening + "})");
    code.afterKeptValue(new TreePath(selector, value), Patch.Tier.PART, visit);
  }

  private void atStartOf(StatementTree body, String statements) {
    at.wrap(body, isBranch ? Patch.Tier.PART : Patch.Tier.OUTERMOST, "{" + statements, "}");
  }

  private void around(TreePath statement, String before, String after) {
    Patch.Tier tier = isBranch ? Patch.Tier.EXIT : Patch.Tier.EXIT_TEST;
    at.wrap(statement.getLeaf(), tier, "{" + before, after + "}");
  }

  /** Whether a {@code break} goes to the end of a loop, or past it. */
  private static boolean leaves(BreakTree jump, TreePath path, Tree loop) {
    for (Tree outer : path) {
      if (outer.equals(loop)) {
        return true;
      }
      if (isTargetOf(jump, outer)) {
        return false;
      }
    }
    return false;
  }

  private static boolean isTargetOf(BreakTree jump, Tree outer) {
    if (jump.getLabel() == null) {
      return outer instanceof SwitchTree || TreeShapes.isLoop(outer);
    }
    return outer instanceof LabeledStatementTree labeled
        && labeled.getLabel().equals(jump.getLabel());
  }

  /** As in {@code o instanceof String s}, where a probe would take {@code s} out of scope. */
  private static boolean hasPattern(TreePath path) {
    return TreeShapes.within(path, tree -> !(tree instanceof StatementTree)).stream()
        .anyMatch(inner -> inner.getLeaf() instanceof PatternTree);
  }

  private boolean isConstruct(TreePath path) {
    Tree tree = path.getLeaf();
    return switch (tree.getKind()) {
      case CONDITIONAL_EXPRESSION, SWITCH_EXPRESSION -> at.end(tree) == code.range().end().offset();
      case IF, SWITCH -> true;
      default -> TreeShapes.isLoop(tree);
    };
  }
}
