package io.github.witnesskit.replay.jvm.probe;

import com.sun.source.tree.AssignmentTree;
import com.sun.source.tree.BlockTree;
import com.sun.source.tree.CompoundAssignmentTree;
import com.sun.source.tree.ExpressionTree;
import com.sun.source.tree.IdentifierTree;
import com.sun.source.tree.MethodTree;
import com.sun.source.tree.ReturnTree;
import com.sun.source.tree.StatementTree;
import com.sun.source.tree.Tree;
import com.sun.source.util.TreePath;
import io.github.witnesskit.InputException;
import io.github.witnesskit.Task;
import io.github.witnesskit.expression.PureExpression;
import io.github.witnesskit.replay.jvm.child.Wire;
import io.github.witnesskit.replay.jvm.compile.Stubs;
import io.github.witnesskit.replay.jvm.compile.TreeShapes;
import io.github.witnesskit.replay.jvm.copy.Patch;
import io.github.witnesskit.replay.jvm.copy.Patches;
import io.github.witnesskit.replay.run.Probe;
import io.github.witnesskit.source.Construct;
import java.util.Collections;
import java.util.HashSet;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Places a probe before or after the body of a method or constructor. */
final class ContractProbes {
  private final ProbeCode code;
  private final Patches at;

  ContractProbes(ProbeCode code) {
    this.code = code;
    at = code.at;
  }

  void place() throws ProbeCode.Misfit {
    Construct.Function function = (Construct.Function) code.probe.construct().orElseThrow();
    TreePath path = code.find(function.body(), found -> found.getLeaf() instanceof BlockTree);
    BlockTree body = (BlockTree) path.getLeaf();
    StatementTree call =
        body.getStatements().stream()
            .filter(each -> at.end(each) >= 0 && TreeShapes.constructorCall(each).isPresent())
            .findFirst()
            .orElse(null);
    if (code.probe.kind() == Probe.Kind.ENSURES) {
      ensures(path, function, call);
    } else if (call == null) {
      at.wrap(body, Patch.Tier.OUTERMOST, "{" + code.visit() + ";", "}");
    } else {
      new StatementProbes(code).beforeConstructorCall(new TreePath(path, call));
    }
  }

  /** Each {@code return} becomes a {@code break}, so that the probe follows any {@code finally}. */
  private void ensures(TreePath body, Construct.Function function, @Nullable StatementTree call)
      throws ProbeCode.Misfit {
    refuseChangedParameters(body, function);
    Tree type = ((MethodTree) body.getParentPath().getLeaf()).getReturnType();
    boolean hasValue = type != null && !type.toString().equals("void");
    String visit = code.visit("open(" + code.number + ")", hasValue ? "result$" : null) + ";";
    if (call != null && code.atEntry.length() > 0) {
      throw new ProbeCode.Misfit("before this call of a constructor");
    }
    // Within a visit, a value that throws cuts the run and does not change it.
    String kept =
        code.atEntry.length() == 0
            ? ""
            : Stubs.HOOKS + "open(" + Wire.NONE + ");" + code.atEntry + Stubs.HOOKS + "visit();";
    String open = kept + (hasValue ? type + " result$;" : "") + "body$:if(true)";
    String close = visit + (hasValue ? "return result$;}" : "}");
    if (call == null) {
      at.wrap(body.getLeaf(), Patch.Tier.PART, "{" + open, close);
    } else {
      at.wrap(at.end(call), at.end(body.getLeaf()), Patch.Tier.PART, open + "{", close);
    }
    for (TreePath inner : TreeShapes.within(body, TreeShapes::isInline)) {
      if (inner.getLeaf() instanceof ReturnTree exit && at.end(exit) >= 0) {
        ExpressionTree value = exit.getExpression();
        if (value == null) {
          at.replace(at.start(exit), at.end(exit), " break body$;");
        } else {
          at.replace(at.start(exit), at.start(value), "{result$=");
          at.replace(at.end(value), at.end(exit), ";break body$;}");
        }
      }
    }
  }

  /** Tools differ on whether such a name means the value at the entry or that at the end. */
  private void refuseChangedParameters(TreePath body, Construct.Function function) {
    Set<String> changed = new HashSet<>();
    for (TreePath inner : TreeShapes.within(body, TreeShapes::isInline)) {
      if (inner.getLeaf() instanceof IdentifierTree name && isChanged(inner)) {
        changed.add(name.getName().toString());
      }
    }
    changed.retainAll(function.parameters());
    for (int i = 0; i < code.probe.conditions().size() && !changed.isEmpty(); i++) {
      String plain = code.probe.conditions().get(i).code((keyword, operands) -> "this");
      try {
        if (!Collections.disjoint(
            changed, PureExpression.parse(plain, Task.Language.JAVA).names())) {
          code.refuse(i, "it names a parameter that the body changes; write \\at(x, Pre)");
        }
      } catch (InputException e) {
        code.refuse(i, e.diagnostic().message());
      }
    }
  }

  private static boolean isChanged(TreePath path) {
    Tree parent = path.getParentPath().getLeaf();
    return switch (parent.getKind()) {
      case PARENTHESIZED -> isChanged(path.getParentPath());
      case PREFIX_INCREMENT, PREFIX_DECREMENT, POSTFIX_INCREMENT, POSTFIX_DECREMENT -> true;
      case ASSIGNMENT -> ((AssignmentTree) parent).getVariable().equals(path.getLeaf());
      default ->
          parent instanceof CompoundAssignmentTree update
              && update.getVariable().equals(path.getLeaf());
    };
  }
}
