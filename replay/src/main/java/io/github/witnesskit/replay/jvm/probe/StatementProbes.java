package io.github.witnesskit.replay.jvm.probe;

import com.sun.source.tree.CaseTree;
import com.sun.source.tree.ExpressionTree;
import com.sun.source.tree.IdentifierTree;
import com.sun.source.tree.LambdaExpressionTree;
import com.sun.source.tree.MethodInvocationTree;
import com.sun.source.tree.StatementTree;
import com.sun.source.tree.Tree;
import com.sun.source.util.TreePath;
import io.github.witnesskit.replay.jvm.compile.TreeShapes;
import io.github.witnesskit.replay.jvm.copy.Patch;
import io.github.witnesskit.replay.run.Probe;
import javax.lang.model.type.TypeKind;

/** Places a probe before or after a statement, a field, or an expression that stands for a body. */
final class StatementProbes {
  private final ProbeCode code;

  StatementProbes(ProbeCode code) {
    this.code = code;
  }

  void place() throws ProbeCode.Misfit {
    TreePath path = code.find(code.range(), StatementProbes::isStatement);
    boolean before = code.probe.kind() == Probe.Kind.BEFORE;
    Patch.Tier tier = before ? Patch.Tier.BEFORE : Patch.Tier.AFTER;
    if (!(path.getLeaf() instanceof ExpressionTree)) {
      if (before && TreeShapes.constructorCall(path.getLeaf()).isPresent()) {
        beforeConstructorCall(path);
      } else {
        // The compiler has a tree for each variable of a declaration.
        int end = Math.max(code.range().end().offset(), code.at.end(path.getLeaf()));
        code.besideStatement(path, end, tier, before);
      }
    } else if (code.unit.type(path).getKind() == TypeKind.VOID) {
      code.besideStatement(path, code.at.end(path.getLeaf()), tier, before);
    } else {
      code.besideValue(path, tier, code.visit(), before, false);
    }
  }

  /** Such a call does nothing before it evaluates its first argument. */
  void beforeConstructorCall(TreePath statement) throws ProbeCode.Misfit {
    MethodInvocationTree call = TreeShapes.constructorCall(statement.getLeaf()).orElseThrow();
    if (call.getArguments().isEmpty() || !(call.getMethodSelect() instanceof IdentifierTree)) {
      throw new ProbeCode.Misfit("before this call of a constructor");
    }
    TreePath first = new TreePath(new TreePath(statement, call), call.getArguments().get(0));
    Patch.Tier tier =
        code.probe.kind() == Probe.Kind.REQUIRES ? Patch.Tier.OUTERMOST : Patch.Tier.BEFORE;
    code.besideValue(first, tier, code.visit(), true, false);
  }

  private static boolean isStatement(TreePath path) {
    Tree tree = path.getLeaf();
    Tree parent = path.getParentPath().getLeaf();
    return (parent instanceof LambdaExpressionTree lambda && tree.equals(lambda.getBody()))
        || (parent instanceof CaseTree arm && tree.equals(arm.getBody()))
        || tree instanceof StatementTree;
  }
}
