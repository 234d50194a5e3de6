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
import io.github.witnesskit.expression.Expressions;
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
      // void f() {g();}  becomes  void f() {VISIT; {g();}}
      at.wrap(body, Patch.Tier.OUTERMOST, "{" + code.visit() + ";", "}");
    } else {
      new StatementProbes(code).beforeConstructorCall(new TreePath(path, call));
    }
  }

  /**
   * Each {@code return} becomes a {@code break}, so that the probe follows any {@code finally}.
   *
   * <pre>{@code
   * before: int f(int x) {return x + 1;}
   * after:  int f(int x) {
   *           int result$;
   *           body$: if (true) {{result$ = x + 1; break body$;}}
   *           VISIT;
   *           return result$;
   *         }
   * }</pre>
   *
   * <p>The {@code if (true)} lets the compiler take the visit as reachable after a body that only
   * throws. In a constructor, all this comes after the call of {@code super} or {@code this}.
   */
  private void ensures(TreePath body, Construct.Function function, @Nullable StatementTree call)
      throws ProbeCode.Misfit {
    refuseChangedParameters(body, function);
    Tree type = ((MethodTree) body.getParentPath().getLeaf()).getReturnType();
    boolean hasValue = type != null && !type.toString().equals("void");
    String visit = code.visitWithResult(hasValue ? "result$" : null) + ";";
    if (call != null && !code.declarationsAtEntry().isEmpty()) {
      throw new ProbeCode.Misfit("before this call of a constructor");
    }
    String open = keepValuesAtEntry();
    String close = visit;
    if (hasValue) {
      open += type + " result$;";
      close += "return result$;";
    }
    open += "body$:if(true)";
    close += "}";
    if (call == null) {
      at.wrap(body.getLeaf(), Patch.Tier.PART, "{" + open, close);
    } else {
      at.wrap(at.end(call), at.end(body.getLeaf()), Patch.Tier.PART, open + "{", close);
    }
    replaceReturns(body);
  }

  /**
   * Keeps the values for {@code \at(x, Pre)}. That happens in a visit of no probe, so that no other
   * thread gets past a hook, and no class is initialised early.
   *
   * <pre>{@code
   * open(-1); var pre$7_0 = x; close(true);
   * }</pre>
   */
  private String keepValuesAtEntry() {
    String declarations = code.declarationsAtEntry();
    if (declarations.isEmpty()) {
      return "";
    }
    return Stubs.HOOKS + "open(" + Wire.NONE + ");" + declarations + Stubs.HOOKS + "close(true);";
  }

  /**
   * Makes each {@code return} leave the labelled body.
   *
   * <pre>{@code
   * before: return;      return x;
   * after:  break body$; {result$ = x; break body$;}
   * }</pre>
   */
  private void replaceReturns(TreePath body) {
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

  /**
   * In {@code int f(int x) { x++; return x; }}, tools differ on whether the {@code x} of a
   * postcondition is the value at the entry or that at the end.
   */
  private void refuseChangedParameters(TreePath body, Construct.Function function) {
    Set<String> changed = new HashSet<>();
    for (TreePath inner : TreeShapes.within(body, TreeShapes::isInline)) {
      if (inner.getLeaf() instanceof IdentifierTree name && isChanged(inner)) {
        changed.add(name.getName().toString());
      }
    }
    changed.retainAll(function.parameters());
    if (changed.isEmpty()) {
      return;
    }
    for (int i = 0; i < code.probe.conditions().size(); i++) {
      // With "this" for each keyword, only the names outside of \at(x, Pre) are left.
      String plain = code.probe.conditions().get(i).code((keyword, operands) -> "this");
      try {
        if (!Collections.disjoint(changed, Expressions.parse(plain, Task.Language.JAVA).names())) {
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
