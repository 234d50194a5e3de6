package io.github.witnesskit.replay.jvm.probe;

import static java.util.Objects.requireNonNull;

import com.sun.source.tree.BlockTree;
import com.sun.source.tree.CaseTree;
import com.sun.source.tree.ClassTree;
import com.sun.source.tree.ExpressionStatementTree;
import com.sun.source.tree.ExpressionTree;
import com.sun.source.tree.ForLoopTree;
import com.sun.source.tree.LambdaExpressionTree;
import com.sun.source.tree.Tree;
import com.sun.source.tree.VariableTree;
import com.sun.source.util.TreePath;
import io.github.witnesskit.expression.PureExpression;
import io.github.witnesskit.expression.PureExpression.Keyword;
import io.github.witnesskit.replay.jvm.compile.Stubs;
import io.github.witnesskit.replay.jvm.compile.TreeShapes;
import io.github.witnesskit.replay.jvm.compile.TypeNames;
import io.github.witnesskit.replay.jvm.copy.Patch;
import io.github.witnesskit.replay.jvm.copy.Patches;
import io.github.witnesskit.replay.run.Probe;
import io.github.witnesskit.replay.run.Script.Check;
import io.github.witnesskit.source.Range;
import java.util.Map;
import java.util.function.Predicate;
import javax.lang.model.element.Modifier;
import javax.lang.model.type.TypeMirror;
import org.jspecify.annotations.Nullable;

/** The code of one probe, and the ways of putting it next to a statement or an expression. */
final class ProbeCode {
  /** No probe fits at a place. */
  static final class Misfit extends Exception {
    private static final long serialVersionUID = 1;

    Misfit(String place) {
      super("replay cannot put a probe " + place);
    }
  }

  private static final String HOOKS = Stubs.HOOKS;

  final int number;
  final Probe probe;
  final TypedUnit unit;
  final Patches at;

  /** The declarations that keep the values for {@code \at(x, Pre)}. */
  final StringBuilder atEntry = new StringBuilder();

  private final Map<Check, String> unobservable;

  ProbeCode(int number, Probe probe, TypedUnit unit, Map<Check, String> unobservable) {
    this.number = number;
    this.probe = probe;
    this.unit = unit;
    this.unobservable = unobservable;
    at = unit.patches();
    at.ownedBy(new Check(number, Check.ALWAYS));
  }

  Range range() {
    return probe.construct().orElseThrow().range();
  }

  TreePath find(Range range, Predicate<TreePath> kind) throws Misfit {
    return unit.find(range, kind).orElseThrow(() -> new Misfit("at this construct"));
  }

  void refuse(int condition, String reason) {
    unobservable.putIfAbsent(new Check(number, condition), reason);
  }

  /** The expression that visits the probe. It is true. */
  String visit() {
    return visit("open(" + number + ")", null);
  }

  /**
   * The same, with more to say.
   *
   * @param opening the call of the hook that opens the visit
   * @param result the code for {@code \result}, if there is one
   */
  String visit(String opening, @Nullable String result) {
    StringBuilder out = new StringBuilder(" " + HOOKS + "visit(" + HOOKS + opening);
    for (int i = 0; i < probe.conditions().size(); i++) {
      PureExpression condition = probe.conditions().get(i);
      for (Keyword keyword : condition.keywords()) {
        boolean isPre =
            (keyword == Keyword.AT_PRE || keyword == Keyword.AT_OLD)
                && probe.kind() == Probe.Kind.ENSURES;
        if (keyword == Keyword.RESULT ? result == null : !isPre) {
          refuse(i, "it uses a keyword that has no value there");
        }
      }
      if (!unobservable.containsKey(new Check(number, i))) {
        int index = i;
        String code =
            condition.code(
                (keyword, operands) ->
                    keyword == Keyword.RESULT
                        ? requireNonNull(result)
                        : keptAtEntry(index, operands.get(0)));
        out.append(Patch.marked(i, "," + HOOKS + "asks(" + i + ")&&" + HOOKS + "is(" + code + ")"));
      }
    }
    return out.append(')').toString();
  }

  /** Puts a visit before or after a statement, or before or after a call that has no value. */
  void besideStatement(TreePath path, int end, Patch.Tier tier, boolean before) throws Misfit {
    TreePath outer = TreeShapes.withLabels(path);
    Tree tree = outer.getLeaf();
    Tree parent = outer.getParentPath().getLeaf();
    String code = visit() + ";";
    String open = "";
    String close = "";
    if (tree instanceof ExpressionTree) {
      open = "{";
      close = ";}";
      code = before ? code : ";" + code;
    } else if (isClauseOfFor(outer)) {
      tree = ((ExpressionStatementTree) tree).getExpression();
      at.wrap(tree, tier, before ? visit() + "," : "", before ? "" : "," + visit());
      return;
    } else if (parent instanceof ClassTree) {
      boolean isStatic =
          tree instanceof VariableTree field
              ? field.getModifiers().getFlags().contains(Modifier.STATIC)
              : tree instanceof BlockTree block && block.isStatic();
      code = (isStatic ? " static{" : "{") + code + "}";
    } else if (!(parent instanceof BlockTree)
        && !(parent instanceof CaseTree arm && arm.getBody() == null)) {
      open = "{";
      close = "}";
    }
    at.wrap(at.start(tree), end, tier, open + (before ? code : ""), (before ? "" : code) + close);
  }

  /**
   * Puts a visit before or after an expression that has a value.
   *
   * @param keeps whether the visit needs that value
   */
  void besideValue(TreePath path, Patch.Tier tier, String visit, boolean before, boolean keeps) {
    TypeMirror type = unit.type(path);
    Tree parent = path.getParentPath().getLeaf();
    String cast = type.getKind().isPrimitive() ? "(" + TypeNames.spell(type) + ")" : "";
    String open = (before ? "second(" + visit + "," : "first(") + (keeps ? HOOKS + "keep(" : "");
    String close = (keeps ? ")" : "") + (before ? ")" : "," + visit + ")");
    if (!cast.isEmpty()) {
      open += cast + "(";
      close = ")" + close;
    }
    // The hook boxes a value, and a cast undoes that. But a cast is no statement.
    boolean unboxes =
        !cast.isEmpty()
            && !(parent instanceof ExpressionStatementTree
                || parent instanceof LambdaExpressionTree);
    at.wrap(
        path.getLeaf(),
        tier,
        (unboxes ? "(" + cast : " ") + HOOKS + open,
        close + (unboxes ? ")" : ""));
  }

  private static boolean isClauseOfFor(TreePath path) {
    return path.getParentPath().getLeaf() instanceof ForLoopTree loop
        && !loop.getStatement().equals(path.getLeaf());
  }

  private String keptAtEntry(int condition, String operand) {
    String name = "pre$" + number + "_" + atEntry.length();
    atEntry.append(Patch.marked(condition, "var " + name + "=" + operand + ";"));
    return name;
  }
}
