package io.github.witnesskit.replay.jvm.copy;

import com.sun.source.tree.AssertTree;
import com.sun.source.tree.AssignmentTree;
import com.sun.source.tree.CaseTree;
import com.sun.source.tree.CatchTree;
import com.sun.source.tree.CompilationUnitTree;
import com.sun.source.tree.ExpressionTree;
import com.sun.source.tree.IdentifierTree;
import com.sun.source.tree.LiteralTree;
import com.sun.source.tree.MethodInvocationTree;
import com.sun.source.tree.MethodTree;
import com.sun.source.tree.NewClassTree;
import com.sun.source.tree.StatementTree;
import com.sun.source.tree.SwitchExpressionTree;
import com.sun.source.tree.ThrowTree;
import com.sun.source.tree.Tree;
import com.sun.source.tree.TryTree;
import com.sun.source.tree.UnionTypeTree;
import com.sun.source.tree.VariableTree;
import com.sun.source.util.SourcePositions;
import com.sun.source.util.TreePath;
import com.sun.source.util.TreeScanner;
import io.github.witnesskit.replay.jvm.compile.Stubs;
import io.github.witnesskit.replay.jvm.compile.TreeShapes;
import io.github.witnesskit.source.SourceFile;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** What every build needs of one source: the patches that see violations, and a few facts. */
public final class Survey extends TreeScanner<@Nullable Void, @Nullable Void> {
  private static final Set<String> SET_HANDLER =
      Set.of("setUncaughtExceptionHandler", "setDefaultUncaughtExceptionHandler");

  final CodeMap map;
  private final SourceFile file;
  private boolean readsArguments;
  private boolean hasUndecodableLiteral;

  /** These make a method smaller. */
  private final Patches assertions;

  /** These make a method larger, by a few bytes each. */
  private final Patches extras;

  private final TreePath root;
  private final List<ThrowSite> sites;

  /** The parameters of the handlers around the current tree. */
  private final Deque<String> caught = new ArrayDeque<>();

  /** Within a method named {@code main}, the name of its parameter. */
  private String arguments = "";

  /** Adds the file's assertions and throws to the sites. */
  Survey(
      SourceFile file, CompilationUnitTree unit, SourcePositions positions, List<ThrowSite> sites) {
    this.file = file;
    this.sites = sites;
    root = new TreePath(unit);
    assertions = new Patches(unit, positions);
    extras = new Patches(unit, positions);
    map = new CodeMap(unit, extras);
    scan(unit, null);
  }

  /** The patches that even a lean copy has. */
  List<Patch> assertionPatches() {
    return assertions.list();
  }

  List<Patch> growingPatches() {
    return extras.list();
  }

  public SourceFile file() {
    return file;
  }

  /** Whether a method named {@code main} uses its parameter. */
  public boolean readsArguments() {
    return readsArguments;
  }

  public boolean hasUndecodableLiteral() {
    return hasUndecodableLiteral;
  }

  /**
   * Reports a failed assertion, here as site 3. The braces keep a pattern's variables in.
   *
   * <pre>{@code
   * before: assert x > 0;
   * after:  {if (!(x > 0)) throw Hooks.failed(3);}
   * before: assert x > 0 : "low";
   * after:  {if (!(x > 0)) throw Hooks.failed(Hooks.failing(3), "low");}
   * }</pre>
   */
  @Override
  public @Nullable Void visitAssert(AssertTree tree, @Nullable Void unused) {
    int site = add(tree, tree.getCondition(), false);
    Patches at = assertions;
    String fails = "))throw " + Stubs.HOOKS + "failed(";
    at.replace(at.start(tree), at.start(tree.getCondition()), "{if(!(");
    int afterCondition = at.end(tree.getCondition());
    ExpressionTree message = tree.getDetail();
    if (message == null) {
      at.replace(afterCondition, at.end(tree), fails + site + ");}");
    } else {
      String failing = Stubs.HOOKS + "failing(" + site + "),";
      int beforeMessage = at.start(message);
      at.replace(afterCondition, beforeMessage, fails + failing);
      at.replace(at.end(message), at.end(tree), ");}");
    }
    return super.visitAssert(tree, null);
  }

  /**
   * Reports a throw, here as site 3. A handler's parameter must stay the operand, for the compiler
   * to know which checked exceptions it can be.
   *
   * <pre>{@code
   * before: throw new Error();
   * after:  throw Hooks.thrown(new Error(), 3);
   * before: catch (Exception e) {throw e;}
   * after:  catch (Exception e) {{Hooks.passedOn(e, 3); throw e;}}
   * }</pre>
   */
  @Override
  public @Nullable Void visitThrow(ThrowTree tree, @Nullable Void unused) {
    ExpressionTree value = TreeShapes.bare(tree.getExpression());
    int site = add(tree, value, value instanceof NewClassTree);
    if (value instanceof IdentifierTree name && caught.contains(name.getName().toString())) {
      String hook = Stubs.HOOKS + "passedOn(" + name.getName() + "," + site + ");";
      extras.wrap(tree, Patch.Tier.REWRITE, "{" + hook, "}");
    } else if (value.getKind() != Tree.Kind.NULL_LITERAL) {
      extras.wrap(value, Patch.Tier.PART, " " + Stubs.HOOKS + "thrown(", "," + site + ")");
    }
    return super.visitThrow(tree, null);
  }

  /**
   * The compiler leaves the code after a switch expression with the line of its last arm. So that
   * arm gets an end, which never runs, on a line of the code around it.
   *
   * <pre>{@code
   * before: default -> 0;
   * after:  default -> {if (Hooks.always()) {yield 0;} throw null;}
   * }</pre>
   */
  @Override
  public @Nullable Void visitSwitchExpression(SwitchExpressionTree tree, @Nullable Void unused) {
    Tree end = endOfLastArm(tree);
    if (end != null) {
      String open =
          "{if(" + Stubs.HOOKS + "always()){" + (end instanceof ExpressionTree ? "yield " : "");
      int to = Math.max(extras.end(end), extras.end(last(tree.getCases())));
      extras.wrap(extras.start(end), to, Patch.Tier.OUTERMOST, open, "}");
      extras.replace(to, to, "throw null;}");
    }
    return super.visitSwitchExpression(tree, null);
  }

  /**
   * Reports a throwable before a {@code finally} or a {@code close()} runs, which may pass
   * waypoints.
   *
   * <pre>{@code
   * before: try {f();} finally {g();}
   * after:  try {try {f();} catch (Throwable t$) {Hooks.unwinds(t$); throw t$;}} finally {g();}
   * }</pre>
   */
  @Override
  public @Nullable Void visitTry(TryTree tree, @Nullable Void unused) {
    String seen = "catch(java.lang.Throwable t$){" + Stubs.HOOKS + "unwinds(t$);throw t$;}}";
    if (tree.getFinallyBlock() != null || !tree.getResources().isEmpty()) {
      extras.wrap(tree.getBlock(), Patch.Tier.OUTERMOST, "{try", seen);
      for (CatchTree handler : tree.getCatches()) {
        extras.wrap(handler.getBlock(), Patch.Tier.OUTERMOST, "{try", seen);
      }
    }
    return super.visitTry(tree, null);
  }

  /**
   * Reports what a handler of errors has caught, which may be replay's fault.
   *
   * <pre>{@code
   * before: catch (Error e) {f();}
   * after:  catch (Error e) {Hooks.caught(e); {f();}}
   * }</pre>
   */
  @Override
  public @Nullable Void visitCatch(CatchTree tree, @Nullable Void unused) {
    VariableTree parameter = tree.getParameter();
    if (catchesErrors(parameter.getType()) && !parameter.getName().isEmpty()) {
      String hook = Stubs.HOOKS + "caught(" + parameter.getName() + ");";
      extras.wrap(tree.getBlock(), Patch.Tier.PART, "{" + hook, "}");
    }

    // A parameter that gets another value need not hold what was caught.
    String name = parameter.getName().toString();
    caught.push(isAssigned(name, tree) ? "" : name);
    super.visitCatch(tree, null);
    caught.pop();
    return null;
  }

  /**
   * Sees a throwable before a handler of the program does.
   *
   * <pre>{@code
   * before: void uncaughtException(Thread t, Throwable e) {f();}
   * after:  void uncaughtException(Thread t, Throwable e) {Hooks.handling(e); {f();}}
   * }</pre>
   */
  @Override
  public @Nullable Void visitMethod(MethodTree tree, @Nullable Void unused) {
    List<? extends VariableTree> parameters = tree.getParameters();
    boolean isHandler = tree.getName().contentEquals("uncaughtException") && parameters.size() == 2;
    if (isHandler && tree.getBody() != null) {
      String hook = Stubs.HOOKS + "handling(" + parameters.get(1).getName() + ");";
      extras.wrap(tree.getBody(), Patch.Tier.REWRITE, "{" + hook, "}");
    }
    String outer = arguments;
    if (tree.getName().contentEquals("main") && parameters.size() == 1) {

      arguments = parameters.get(0).getName().toString();
    }
    super.visitMethod(tree, null);
    arguments = outer;
    return null;
  }

  @Override
  public @Nullable Void visitIdentifier(IdentifierTree tree, @Nullable Void unused) {
    readsArguments |= !arguments.isEmpty() && tree.getName().contentEquals(arguments);
    return null;
  }

  /**
   * Hides the copy's line numbers from the program, and puts replay before its handlers.
   *
   * <pre>{@code
   * before: e.getStackTrace()
   * after:  Hooks.inOwnLines(e.getStackTrace())
   * before: t.setUncaughtExceptionHandler(h)
   * after:  t.setUncaughtExceptionHandler(Hooks.handler(h))
   * }</pre>
   *
   * <p>If the task has methods of its own with these names, the hook passes their value on
   * unchanged, or the copy does not compile.
   */
  @Override
  public @Nullable Void visitMethodInvocation(MethodInvocationTree tree, @Nullable Void unused) {
    String name = TreeShapes.nameOf(tree);
    List<? extends ExpressionTree> operands = tree.getArguments();
    if (name.equals("getStackTrace") && operands.isEmpty()) {
      extras.wrap(tree, Patch.Tier.REWRITE, " " + Stubs.HOOKS + "inOwnLines(", ")");
    } else if (operands.size() == 1 && SET_HANDLER.contains(name)) {
      extras.wrap(operands.get(0), Patch.Tier.TEST, Stubs.HOOKS + "handler(", ")");
    }
    return super.visitMethodInvocation(tree, null);
  }

  @Override
  public @Nullable Void visitLiteral(LiteralTree tree, @Nullable Void unused) {
    Object value = tree.getValue();
    hasUndecodableLiteral |= String.valueOf(value).indexOf(Copy.UNDECODABLE) >= 0;
    return null;
  }

  private static @Nullable Tree endOfLastArm(SwitchExpressionTree tree) {
    if (tree.getCases().isEmpty()) {
      return null;
    }
    CaseTree arm = last(tree.getCases());
    if (arm.getBody() != null) {
      return arm.getBody();
    }
    return arm.getStatements().isEmpty() ? null : last(arm.getStatements());
  }

  private int add(StatementTree statement, ExpressionTree expression, boolean creates) {
    int start = extras.start(TreeShapes.bare(expression));
    sites.add(
        new ThrowSite(
            file, extras.start(statement), start, statement instanceof AssertTree, creates));
    return sites.size() - 1;
  }

  private boolean isAssigned(String variable, Tree tree) {
    for (TreePath path : TreeShapes.within(new TreePath(root, tree), TreeShapes::isInline)) {
      if (path.getLeaf() instanceof AssignmentTree assignment
          && TreeShapes.bare(assignment.getVariable()) instanceof IdentifierTree name
          && name.getName().contentEquals(variable)) {
        return true;
      }
    }
    return false;
  }

  private static <T> T last(List<T> list) {
    return list.get(list.size() - 1);
  }

  private static boolean catchesErrors(Tree type) {
    if (type instanceof UnionTypeTree union) {
      return union.getTypeAlternatives().stream().anyMatch(Survey::catchesErrors);
    }
    String name = type.toString();
    return name.endsWith("Error") || name.endsWith("Throwable");
  }
}
