package io.github.witnesskit.replay.jvm.probe;

import com.sun.source.tree.BlockTree;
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
    TreePath path = intoConstructorBody(code.find(code.range(), StatementProbes::isStatement));

    if (code.probe.kind() == Probe.Kind.AFTER) {
      beside(path, Patch.Tier.AFTER, ProbeCode.Side.AFTER);
    } else if (TreeShapes.constructorCall(path.getLeaf()).isPresent()) {
      beforeConstructorCall(path);
    } else {
      beside(path, Patch.Tier.BEFORE, ProbeCode.Side.BEFORE);
    }
  }

  /** No block can stand around <code>{ super(name); }</code>, so its probe is that of the call. */
  private TreePath intoConstructorBody(TreePath path) {
    boolean isBefore = code.probe.kind() == Probe.Kind.BEFORE;
    if (!isBefore
        || !(path.getLeaf() instanceof BlockTree block)
        || block.getStatements().isEmpty()) {
      return path;
    }
    StatementTree first = block.getStatements().get(0);
    boolean isWritten = code.at.end(first) >= 0; // The compiler adds a super() of its own.
    if (isWritten && TreeShapes.constructorCall(first).isPresent()) {
      return new TreePath(path, first);
    }
    return path;
  }

  private void beside(TreePath path, Patch.Tier tier, ProbeCode.Side side) {
    Tree tree = path.getLeaf();
    if (!(tree instanceof ExpressionTree)) {
      // In int a = 1, b = 2; the compiler's first tree ends after a = 1, and the index's range
      // later.
      int end = Math.max(code.range().end().offset(), code.at.end(tree));
      code.besideStatement(path, end, tier, side);
    } else if (code.unit.type(path).getKind() == TypeKind.VOID) {
      code.besideStatement(path, code.at.end(tree), tier, side);
    } else {
      code.besideValue(path, tier, side);
    }
  }

  /**
   * No statement may stand before such a call, but it does nothing before its first argument.
   *
   * <pre>{@code
   * before: super(name);
   * after:  super(second(VISIT, name));
   * }</pre>
   */
  void beforeConstructorCall(TreePath statement) throws ProbeCode.Misfit {
    MethodInvocationTree call = TreeShapes.constructorCall(statement.getLeaf()).orElseThrow();
    if (call.getArguments().isEmpty() || !(call.getMethodSelect() instanceof IdentifierTree)) {
      throw new ProbeCode.Misfit("before this call of a constructor");
    }
    TreePath first = new TreePath(new TreePath(statement, call), call.getArguments().get(0));
    Patch.Tier tier =
        code.probe.kind() == Probe.Kind.REQUIRES ? Patch.Tier.OUTERMOST : Patch.Tier.BEFORE;
    code.besideValue(first, tier, ProbeCode.Side.BEFORE);
  }

  private static boolean isStatement(TreePath path) {
    Tree tree = path.getLeaf();
    Tree parent = path.getParentPath().getLeaf();
    if (tree instanceof StatementTree) {
      return true;
    }
    if (parent instanceof LambdaExpressionTree lambda) {
      return tree.equals(lambda.getBody());
    }
    return parent instanceof CaseTree arm && tree.equals(arm.getBody());
  }
}
