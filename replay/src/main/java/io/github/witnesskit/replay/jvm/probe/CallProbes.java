package io.github.witnesskit.replay.jvm.probe;

import com.sun.source.tree.ExpressionStatementTree;
import com.sun.source.tree.ExpressionTree;
import com.sun.source.tree.IdentifierTree;
import com.sun.source.tree.MemberReferenceTree;
import com.sun.source.tree.MemberSelectTree;
import com.sun.source.tree.MethodInvocationTree;
import com.sun.source.tree.NewClassTree;
import com.sun.source.tree.Tree;
import com.sun.source.util.TreePath;
import io.github.witnesskit.replay.jvm.compile.Stubs;
import io.github.witnesskit.replay.jvm.compile.TreeShapes;
import io.github.witnesskit.replay.jvm.compile.TypeNames;
import io.github.witnesskit.replay.jvm.copy.Patch;
import io.github.witnesskit.replay.run.Probe;
import io.github.witnesskit.source.Construct;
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

  /**
   * A probe of the return can speak of the result.
   *
   * <pre>{@code
   * before: s = name();
   * after:  s = first(keep(7, name()), VISIT);  with  is((String) kept() != null)  in VISIT
   * }</pre>
   */
  void place() throws ProbeCode.Misfit {
    TreePath call = code.find(code.range(), this::isCall);
    if (code.probe.kind() == Probe.Kind.ENTER) {
      enter(call);
    } else if (isVoid(call)) {
      besideVoid(call, Patch.Tier.RETURN, ProbeCode.Side.AFTER);
    } else {
      String result = "(" + TypeNames.spell(code.unit.type(call)) + ")" + Stubs.HOOKS + "kept()";
      code.afterKeptValue(call, Patch.Tier.RETURN, code.visitWithResult(result));
    }
  }

  /**
   * The probe follows the last operand that does anything, or else it comes before the call.
   *
   * <pre>{@code
   * before: f(g(), null);               f(null);
   * after:  f(first(g(), VISIT), null); VISIT; f(null);
   * }</pre>
   */
  private void enter(TreePath call) throws ProbeCode.Misfit {
    List<TreePath> operands = operands(call);
    if (startsThread() && operands.size() == 1 && !isInert(operands.get(0))) {
      // t.start()  becomes  first(keep(7, t), VISIT).start(), where starts(7) opens VISIT
      String visit = code.visitOpenedBy("starts(" + code.number + ")");
      code.afterKeptValue(operands.get(0), Patch.Tier.PART, visit);
      return;
    }
    for (int i = operands.size() - 1; i >= 0; i--) {
      TreePath operand = operands.get(i);
      if (!isInert(operand)) {
        code.besideValue(operand, Patch.Tier.PART, ProbeCode.Side.AFTER);
        return;
      }
    }
    if (TreeShapes.constructorCall(call.getParentPath().getLeaf()).isPresent()) {
      new StatementProbes(code).beforeConstructorCall(call.getParentPath());
    } else if (isVoid(call)) {

      besideVoid(call, Patch.Tier.ENTER, ProbeCode.Side.BEFORE);
    } else {
      code.besideValue(call, Patch.Tier.ENTER, ProbeCode.Side.BEFORE);
    }
  }

  private boolean startsThread() {
    return code.probe.construct().orElseThrow() instanceof Construct.Call call
        && call.startsThread();
  }

  private void besideVoid(TreePath call, Patch.Tier tier, ProbeCode.Side side) {
    boolean isStatement = call.getParentPath().getLeaf() instanceof ExpressionStatementTree;
    TreePath path = isStatement ? call.getParentPath() : call;
    code.besideStatement(path, code.at.end(path.getLeaf()), tier, side);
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

  /**
   * Whether an operand has no effect, and would lose its meaning as the argument of a hook: {@code
   * null}, a lambda, {@code super}, or the {@code Math} of {@code Math.abs(x)}.
   */
  private boolean isInert(TreePath operand) {
    ExpressionTree tree = TreeShapes.bare((ExpressionTree) operand.getLeaf());
    if (tree instanceof MemberReferenceTree reference) {
      return isInert(new TreePath(operand, reference.getQualifierExpression()));
    } else if (tree instanceof IdentifierTree || tree instanceof MemberSelectTree) {
      Element named = code.unit.element(new TreePath(operand, tree));
      return !(named instanceof VariableElement) || named.getSimpleName().contentEquals("super");
    }
    return switch (tree.getKind()) {
      case LAMBDA_EXPRESSION, NULL_LITERAL, ARRAY_TYPE, PARAMETERIZED_TYPE -> true;
      default -> false;
    };
  }

  private boolean isVoid(TreePath call) {
    return code.unit.type(call).getKind() == TypeKind.VOID;
  }

  /** The index's range of a call ends at its {@code )}, even in {@code new Thread() {}}. */
  private boolean isCall(TreePath path) {
    Tree tree = path.getLeaf();
    int end = code.range().end().offset();
    if (tree instanceof NewClassTree creation && creation.getClassBody() != null) {
      return code.at.end(tree) > end && code.at.end(creation.getIdentifier()) < end;
    }
    boolean isCall = tree instanceof NewClassTree || tree instanceof MethodInvocationTree;
    return isCall && code.at.end(tree) == end;
  }
}
