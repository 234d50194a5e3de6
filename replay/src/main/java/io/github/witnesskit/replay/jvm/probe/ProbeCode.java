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
import io.github.witnesskit.Value;
import io.github.witnesskit.replay.jvm.compile.Javac;
import io.github.witnesskit.replay.jvm.compile.Stubs;
import io.github.witnesskit.replay.jvm.compile.TreeShapes;
import io.github.witnesskit.replay.jvm.compile.TypeNames;
import io.github.witnesskit.replay.jvm.copy.Patch;
import io.github.witnesskit.replay.jvm.copy.Patches;
import io.github.witnesskit.replay.run.Probe;
import io.github.witnesskit.replay.run.Script.Check;
import io.github.witnesskit.source.Range;
import io.github.witnesskit.source.expression.Keyword;
import io.github.witnesskit.source.expression.PureExpression;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import javax.lang.model.element.Modifier;
import javax.lang.model.type.TypeMirror;
import org.jspecify.annotations.Nullable;

/**
 * The code of one probe, and the ways of putting it next to a statement or an expression. {@code
 * VISIT} in the samples is what {@link #visit()} returns.
 */
final class ProbeCode {
  /** No probe fits at a place. */
  static final class Misfit extends Exception {
    private static final long serialVersionUID = 1;

    Misfit(String place) {
      super("replay cannot put a probe " + place);
    }
  }

  /** When a visit runs, seen from a piece of the program. */
  enum Side {
    BEFORE,
    AFTER
  }

  private static final String HOOKS = Stubs.HOOKS;

  final int number;
  final Probe probe;
  final TypedUnit unit;
  final Patches at;
  private final StringBuilder atEntry = new StringBuilder();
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

  /**
   * The declarations that the visits so far need, such as {@code var pre$7_0=x;} for {@code \at(x,
   * Pre)}.
   */
  String declarationsAtEntry() {
    return atEntry.toString();
  }

  /**
   * The expression that visits the probe. It is true. For probe 7 with two conditions:
   *
   * <pre>{@code
   * visit(isSpent(7) || close(open(7) & (asks(0) && is(x > 0)) & (asks(1) && is(y == 2))
   *     & (endsAt(0) && shows("x", x)) & (endsAt(1) && shows("y", y))))
   * }</pre>
   */
  String visit() {
    return visit("open(" + number + ")", null);
  }

  /** The same with some code for {@code \result}, if there is one. */
  String visitWithResult(@Nullable String result) {
    return visit("open(" + number + ")", result);
  }

  /** The same with another hook in place of {@code open(7)}, such as {@code branch(7,true)}. */
  String visitOpenedBy(String opening) {
    return visit(opening, null);
  }

  private String visit(String opening, @Nullable String result) {
    StringBuilder out =
        new StringBuilder(" " + HOOKS + "visit(" + HOOKS + "isSpent(" + number + ")");
    out.append("||" + HOOKS + "close(" + HOOKS + opening);
    StringBuilder endings = new StringBuilder();
    for (int i = 0; i < probe.conditions().size(); i++) {
      for (Keyword keyword : probe.conditions().get(i).keywords()) {
        if (!hasValue(keyword, result)) {
          refuse(i, "it uses a keyword that has no value there");
        }
      }
      if (!unobservable.containsKey(new Check(number, i))) {
        String asks = HOOKS + "asks(" + i + ")";
        String is = HOOKS + "is(" + caught(conditionCode(i, result)) + ")";
        out.append(Patch.marked(i, "&(" + asks + "&&" + is + ")"));
        endings.append(showVariables(i, result));
      }
    }
    return out.append(endings).append("))").toString();
  }

  /** Such as {@code & (endsAt(0) && shows("x", x))}. */
  private String showVariables(int condition, @Nullable String result) {
    List<String> names = probe.variablesOf(condition);
    if (names.isEmpty()) {
      return "";
    }
    StringBuilder code = new StringBuilder("&(" + HOOKS + "endsAt(" + condition + ")");
    for (String name : names) {
      String variable = name.equals(Probe.RESULT) ? result : name;
      code.append("&&" + HOOKS + "shows(" + Value.of(name).literal() + "," + variable + ")");
    }
    return Patch.marked(condition, code.append(')').toString());
  }

  /** Only a switch expression can hold a {@code try}, and Java 8 has none. */
  private boolean catches() {
    return probe.role() == Probe.Role.CLAIMS && unit.level != Javac.Level.JAVA_8;
  }

  /** Lets the run go on after a claim that throws. */
  private String caught(String condition) {
    return catches() ? tried(condition, "yield " + HOOKS + "threw(thrown$);") : condition;
  }

  /**
   * An expression with a handler. Unlike a lambda, it can read each local variable.
   *
   * <pre>{@code
   * switch (0) { default -> {
   *   try { yield (a[i] == 0); } catch (RuntimeException thrown$) { yield threw(thrown$); }
   * }}
   * }</pre>
   */
  private static String tried(String expression, String handler) {
    return "switch(0){default->{try{yield (%s);}catch(java.lang.RuntimeException thrown$){%s}}}"
        .formatted(expression, handler);
  }

  private boolean hasValue(Keyword keyword, @Nullable String result) {
    return switch (keyword) {
      case RESULT -> result != null;
      case AT_PRE, AT_OLD -> probe.kind() == Probe.Kind.ENSURES;
      default -> false;
    };
  }

  /**
   * A condition as Java, with code in place of its keywords.
   *
   * <pre>{@code
   * before: \result > \at(x, Pre)
   * after:  result$ > (had(pre$7_0$) ? pre$7_0 : (x))
   * }</pre>
   */
  private String conditionCode(int condition, @Nullable String result) {
    PureExpression expression = probe.conditions().get(condition);
    return expression.code(
        (keyword, operands) -> {
          if (keyword == Keyword.RESULT) {
            return requireNonNull(result);
          }
          return keptFromEntry(operands.get(0), condition);
        });
  }

  /**
   * Keeps a value at the entry, and returns the code that reads it. If it throws there, the claim
   * throws where it needs the value. The last operand only gives the box its primitive type again.
   *
   * <pre>{@code
   * at the entry: RuntimeException pre$7_0$ = null;
   *               var pre$7_0 = a[i], or else {pre$7_0$ = thrown$; yield null;};
   * in the claim: had(pre$7_0$) ? pre$7_0 : (a[i])
   * }</pre>
   */
  private String keptFromEntry(String value, int condition) {
    String name = "pre$" + number + "_" + atEntry.length();
    String thrown = name + "$";
    String kept = tried(value, thrown + "=thrown$;yield null;");
    String declarations =
        "java.lang.RuntimeException %s=null;var %s=%s;".formatted(thrown, name, kept);
    atEntry.append(Patch.marked(condition, declarations));
    return "%shad(%s)?%s:(%s)".formatted(HOOKS, thrown, name, value);
  }

  /** Puts a visit beside a statement that ends at an offset, or beside a call that has no value. */
  void besideStatement(TreePath path, int end, Patch.Tier tier, Side side) {
    TreePath outer = TreeShapes.withLabels(path);
    Tree tree = outer.getLeaf();
    Tree parent = outer.getParentPath().getLeaf();
    int start = at.start(tree);
    String visit = visit() + ";";
    if (tree instanceof ExpressionTree) {
      // () -> f()  becomes  () -> {VISIT; f();}  or  () -> {f(); VISIT;;}
      String added = side == Side.BEFORE ? visit : ";" + visit;
      wrap(start, end, tier, side, "{", added, ";}");
    } else if (isClauseOfFor(outer)) {
      // for (;; i++)  becomes  for (;; VISIT, i++)  or  for (;; i++, VISIT)
      Tree clause = ((ExpressionStatementTree) tree).getExpression();
      String added = side == Side.BEFORE ? visit() + "," : "," + visit();
      wrap(at.start(clause), at.end(clause), tier, side, "", added, "");
    } else if (parent instanceof ClassTree) {
      // static int x = f();  becomes  static {VISIT;} static int x = f();
      String initialiser = (isStatic(tree) ? " static{" : "{") + visit + "}";
      wrap(start, end, tier, side, "", initialiser, "");
    } else if (holdsStatements(parent)) {
      // {x = 1;}  becomes  {VISIT; x = 1;}
      wrap(start, end, tier, side, "", visit, "");
    } else {
      // if (c) x = 1;  becomes  if (c) {VISIT; x = 1;}
      wrap(start, end, tier, side, "{", visit, "}");
    }
  }

  /**
   * Puts a visit beside an expression that has a value.
   *
   * <pre>{@code
   * before:      g(name())
   * Side.BEFORE: g(second(VISIT, name()))
   * Side.AFTER:  g(first(name(), VISIT))
   * }</pre>
   */
  void besideValue(TreePath path, Patch.Tier tier, Side side) {
    if (side == Side.BEFORE) {
      passThrough(path, tier, "second(" + visit() + ",", ")");
    } else {
      passThrough(path, tier, "first(", "," + visit() + ")");
    }
  }

  /**
   * Puts a visit after an expression, whose value the visit gets from {@code kept()}.
   *
   * <pre>{@code
   * before: g(name())
   * after:  g(first(keep(7, name()), VISIT))
   * }</pre>
   */
  void afterKeptValue(TreePath path, Patch.Tier tier, String visit) {
    passThrough(path, tier, "first(" + HOOKS + "keep(" + number + ",", ")," + visit + ")");
  }

  /**
   * Makes a value the argument of a hook. The hook boxes a primitive, and a cast undoes that.
   *
   * <pre>{@code
   * before: g(size())
   * after:  g(((int) first((int) (size()), VISIT)))
   * }</pre>
   */
  private void passThrough(TreePath path, Patch.Tier tier, String open, String close) {
    Tree tree = path.getLeaf();
    TypeMirror type = unit.type(path);
    if (!type.getKind().isPrimitive()) {
      at.wrap(tree, tier, " " + HOOKS + open, close);
      return;
    }
    String cast = "(" + TypeNames.spell(type) + ")";
    String before = HOOKS + open + cast + "(";
    String after = ")" + close;
    if (mayBeStatement(path)) {
      at.wrap(tree, tier, " " + before, after);
    } else {
      at.wrap(tree, tier, "(" + cast + before, after + ")");
    }
  }

  /** Adds code on one side of a piece, and encloses both. */
  private void wrap(
      int start, int end, Patch.Tier tier, Side side, String open, String added, String close) {
    if (side == Side.BEFORE) {
      at.wrap(start, end, tier, open + added, close);
    } else {
      at.wrap(start, end, tier, open, added + close);
    }
  }

  /** As in {@code size();} and {@code () -> size()}, where a cast may not stand. */
  private static boolean mayBeStatement(TreePath expression) {
    Tree parent = expression.getParentPath().getLeaf();
    return parent instanceof ExpressionStatementTree || parent instanceof LambdaExpressionTree;
  }

  private static boolean isClauseOfFor(TreePath path) {
    return path.getParentPath().getLeaf() instanceof ForLoopTree loop
        && !loop.getStatement().equals(path.getLeaf());
  }

  private static boolean isStatic(Tree member) {
    if (member instanceof VariableTree field) {
      return field.getModifiers().getFlags().contains(Modifier.STATIC);
    }
    return member instanceof BlockTree block && block.isStatic();
  }

  /**
   * A block has room for another statement, and so has {@code case 1:}, but not {@code case 1 ->}.
   */
  private static boolean holdsStatements(Tree tree) {
    if (tree instanceof CaseTree arm) {
      return arm.getBody() == null;
    }
    return tree instanceof BlockTree;
  }
}
