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
 * Places a probe before a loop's test, or after any controlling expression. The compiler must go on
 * seeing which conditions are constant, and which variables each outcome assigns.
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

  private String visit(boolean way) {
    return isBranch ? code.visit("branch(" + code.number + "," + way + ")", null) : code.visit();
  }

  private void inArms(IfTree choice) {
    String otherwise = choice.getElseStatement() == null ? "else " + visit(false) + ";" : "";
    at.wrap(choice.getThenStatement(), Patch.Tier.PART, "{" + visit(true) + ";", "}" + otherwise);
    if (choice.getElseStatement() != null) {
      at.wrap(choice.getElseStatement(), Patch.Tier.PART, "{" + visit(false) + ";", "}");
    }
  }

  private void inCondition(TreePath condition) throws ProbeCode.Misfit {
    if (hasPattern(condition)) {
      throw new ProbeCode.Misfit("into a condition that has a pattern");
    }
    Tree tree = TreeShapes.bare((ExpressionTree) condition.getLeaf());
    if (isBranch) {
      String ways = ")&&(" + visit(true) + "||true)||" + visit(false) + "&&false)";
      at.wrap(tree, Patch.Tier.PART, "((", ways);
    } else {
      at.wrap(tree, Patch.Tier.TEST, "((" + visit(true) + "||true)&&(", "))");
    }
  }

  /** A constant condition is true, or the body could not be reached. */
  private void inLoop(TreePath loop, @Nullable ExpressionTree condition, StatementTree body)
      throws ProbeCode.Misfit {
    if (condition == null || code.unit.isConstant(new TreePath(loop, condition))) {
      atStartOf(body, visit(true) + ";");
    } else {
      inCondition(new TreePath(loop, condition));
    }
  }

  /** The test of an endless {@code do} comes just before each round but the first. */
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

  /** The test has failed if the loop ends, and not by a {@code break}. */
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
    String visit = code.visit(opening + "})", null);
    code.besideValue(new TreePath(selector, value), Patch.Tier.PART, visit, false, true);
  }

  private void atStartOf(StatementTree body, String statements) {
    at.wrap(body, isBranch ? Patch.Tier.PART : Patch.Tier.OUTERMOST, "{" + statements, "}");
  }

  private void around(TreePath statement, String before, String after) {
    Patch.Tier tier = isBranch ? Patch.Tier.EXIT : Patch.Tier.EXIT_TEST;
    at.wrap(statement.getLeaf(), tier, "{" + before, after + "}");
  }

  private static boolean leaves(BreakTree jump, TreePath path, Tree loop) {
    for (Tree outer : path) {
      boolean isTarget =
          jump.getLabel() == null
              ? (outer instanceof SwitchTree || TreeShapes.isLoop(outer))
              : (outer instanceof LabeledStatementTree labeled
                  && labeled.getLabel().equals(jump.getLabel()));
      if (isTarget || outer.equals(loop)) {
        return outer.equals(loop);
      }
    }
    return false;
  }

  /** Its variables are in scope by the form of the expression around it. */
  private static boolean hasPattern(TreePath path) {
    return TreeShapes.within(path, tree -> !(tree instanceof StatementTree)).stream()
        .anyMatch(inner -> inner.getLeaf() instanceof PatternTree);
  }

  private boolean isConstruct(TreePath path) {
    Tree tree = path.getLeaf();
    return (tree instanceof ConditionalExpressionTree || tree instanceof SwitchExpressionTree)
        ? at.end(tree) == code.range().end().offset()
        : (tree instanceof IfTree || tree instanceof SwitchTree || TreeShapes.isLoop(tree));
  }
}
