package io.github.witnesskit.replay.jvm.probe;

import com.sun.source.tree.ArrayTypeTree;
import com.sun.source.tree.ExpressionStatementTree;
import com.sun.source.tree.ExpressionTree;
import com.sun.source.tree.IdentifierTree;
import com.sun.source.tree.LambdaExpressionTree;
import com.sun.source.tree.MemberReferenceTree;
import com.sun.source.tree.MemberSelectTree;
import com.sun.source.tree.MethodInvocationTree;
import com.sun.source.tree.NewClassTree;
import com.sun.source.tree.ParameterizedTypeTree;
import com.sun.source.tree.Tree;
import com.sun.source.util.TreePath;
import io.github.witnesskit.replay.jvm.compile.Stubs;
import io.github.witnesskit.replay.jvm.compile.TreeShapes;
import io.github.witnesskit.replay.jvm.compile.TypeNames;
import io.github.witnesskit.replay.jvm.copy.Patch;
import io.github.witnesskit.replay.run.Probe;
import java.util.ArrayList;
import java.util.List;
import javax.lang.model.element.Element;
import javax.lang.model.element.VariableElement;
import javax.lang.model.type.TypeKind;

/** Places a probe after the arguments of a call, or after the call. */
final class CallProbes {
  private final ProbeCode code;

  CallProbes(ProbeCode code) {
    this.code = code;
  }

  void place() throws ProbeCode.Misfit {
    TreePath call = code.find(code.range(), this::isCall);
    if (code.probe.kind() == Probe.Kind.ENTER) {
      enter(call);
    } else if (isVoid(call)) {
      besideVoid(call, Patch.Tier.RETURN, false);
    } else {
      String result = "(" + TypeNames.spell(code.unit.type(call)) + ")" + Stubs.HOOKS + "kept()";
      String visit = code.visit("open(" + code.number + ")", result);
      code.besideValue(call, Patch.Tier.RETURN, visit, false, true);
    }
  }

  /** The probe follows the last operand that does anything, or else it comes before the call. */
  private void enter(TreePath call) throws ProbeCode.Misfit {
    List<TreePath> operands = operands(call);
    for (int i = operands.size() - 1; i >= 0; i--) {
      TreePath operand = operands.get(i);
      if (!isInert(operand)) {
        code.besideValue(operand, Patch.Tier.PART, code.visit(), false, false);
        return;
      }
    }
    if (TreeShapes.constructorCall(call.getParentPath().getLeaf()).isPresent()) {
      new StatementProbes(code).beforeConstructorCall(call.getParentPath());
    } else if (isVoid(call)) {

      besideVoid(call, Patch.Tier.ENTER, true);
    } else {
      code.besideValue(call, Patch.Tier.ENTER, code.visit(), true, false);
    }
  }

  private void besideVoid(TreePath call, Patch.Tier tier, boolean before) throws ProbeCode.Misfit {
    boolean isStatement = call.getParentPath().getLeaf() instanceof ExpressionStatementTree;
    TreePath path = isStatement ? call.getParentPath() : call;
    code.besideStatement(path, code.at.end(path.getLeaf()), tier, before);
  }

  /** The receiver, if it is a value, and the arguments. */
  private List<TreePath> operands(TreePath call) {
    List<TreePath> operands = new ArrayList<>();
    List<? extends ExpressionTree> arguments;
    if (call.getLeaf() instanceof NewClassTree creation) {
      if (creation.getEnclosingExpression() != null) {
        operands.add(new TreePath(call, creation.getEnclosingExpression()));
      }
      arguments = creation.getArguments();
    } else {
      MethodInvocationTree invocation = (MethodInvocationTree) call.getLeaf();
      if (invocation.getMethodSelect() instanceof MemberSelectTree select) {
        operands.add(new TreePath(new TreePath(call, select), select.getExpression()));
      }
      arguments = invocation.getArguments();
    }
    arguments.forEach(argument -> operands.add(new TreePath(call, argument)));
    return operands;
  }

  /** Whether an operand has no effect, and would lose its meaning as the argument of a hook. */
  private boolean isInert(TreePath operand) {
    ExpressionTree tree = TreeShapes.bare((ExpressionTree) operand.getLeaf());
    if (tree instanceof MemberReferenceTree reference) {
      return isInert(new TreePath(operand, reference.getQualifierExpression()));
    } else if (tree instanceof IdentifierTree || tree instanceof MemberSelectTree) {
      Element named = code.unit.element(new TreePath(operand, tree));
      return !(named instanceof VariableElement) || named.getSimpleName().contentEquals("super");
    }
    return tree instanceof LambdaExpressionTree
        || tree.getKind() == Tree.Kind.NULL_LITERAL
        || tree instanceof ArrayTypeTree
        || tree instanceof ParameterizedTypeTree;
  }

  private boolean isVoid(TreePath call) {
    return code.unit.type(call).getKind() == TypeKind.VOID;
  }

  /** The index's range of a call ends at its bracket, also before the body of a class. */
  private boolean isCall(TreePath path) {
    Tree tree = path.getLeaf();
    int end = code.range().end().offset();
    if (tree instanceof NewClassTree creation && creation.getClassBody() != null) {
      return code.at.end(tree) > end && code.at.end(creation.getIdentifier()) < end;
    }
    return (tree instanceof NewClassTree || tree instanceof MethodInvocationTree)
        && code.at.end(tree) == end;
  }
}
