package io.github.witnesskit.replay.jvm.copy;

import com.sun.source.tree.BlockTree;
import com.sun.source.tree.CaseTree;
import com.sun.source.tree.ClassTree;
import com.sun.source.tree.CompilationUnitTree;
import com.sun.source.tree.ExpressionTree;
import com.sun.source.tree.LambdaExpressionTree;
import com.sun.source.tree.MethodInvocationTree;
import com.sun.source.tree.StatementTree;
import com.sun.source.tree.Tree;
import com.sun.source.tree.VariableTree;
import com.sun.source.util.TreeScanner;
import io.github.witnesskit.replay.jvm.compile.Stubs;
import io.github.witnesskit.replay.jvm.compile.TreeShapes;
import java.util.List;
import java.util.NavigableMap;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * Tells for each part of a source whose code it is. The compiler gives an instruction the line of
 * some token near it, so a statement's keywords count as part of its next full expression: in
 * {@code if (a / b > 0) f();} the owner of {@code if (} is {@code a / b > 0}.
 */
public final class CodeMap extends TreeScanner<@Nullable Void, @Nullable Void> {
  /** The owner of a class's or method's header, where only generated code has its line. */
  public static final int NOBODY = -1;

  /** For the bracket of a call that is no nondet call. */
  static final int OTHER_CALL = -2;

  /** From each offset on, the first character of the statement or full expression. */
  final NavigableMap<Integer, Integer> owners = new TreeMap<>();

  /**
   * From each offset on, the call whose {@code (} is there: the end of one that has a nondet call's
   * name, {@link #OTHER_CALL}, or {@link #NOBODY}.
   */
  final NavigableMap<Integer, Integer> calls = new TreeMap<>();

  private final Patches at;
  private Tree parent;
  private int owner = NOBODY;

  /** Where the text begins that no statement or full expression has claimed yet. */
  private int claimed;

  CodeMap(CompilationUnitTree unit, Patches at) {
    this.at = at;
    parent = unit;
    unit.accept(this, null);
  }

  @Override
  public @Nullable Void scan(@Nullable Tree tree, @Nullable Void unused) {
    if (tree == null) {
      return null;
    }
    Tree outerTree = parent;
    int outer = owner;
    boolean isExpression = tree instanceof ExpressionTree;
    boolean isWritten = at.end(tree) >= 0;
    boolean isOwner = isWritten && hasOwnCode(tree);
    if (isOwner) {
      int start = Math.max(at.start(tree), claimed);
      boolean isNested = parent instanceof LambdaExpressionTree || parent instanceof CaseTree;
      owner = ownerOf(tree);
      boolean takesKeywords = isExpression && !isNested;
      owners.put(takesKeywords ? claimed : start, owner);
      claimed = start;
    }
    parent = tree;
    tree.accept(this, null);
    parent = outerTree;
    owner = outer;
    if (isOwner) {
      claimed = at.end(tree);
      // The ) or ; after a statement's full expression stays with that expression.
      boolean keepsPunctuation = isExpression && parent instanceof StatementTree;
      if (!keepsPunctuation) {
        owners.put(claimed, owner);
      }
    }
    return null;
  }

  @Override
  public @Nullable Void visitMethodInvocation(MethodInvocationTree call, @Nullable Void unused) {
    List<? extends ExpressionTree> arguments = call.getArguments();
    boolean isInput = arguments.isEmpty() && Stubs.isInput(TreeShapes.nameOf(call));
    int bracket = at.end(call.getMethodSelect());
    calls.put(bracket, isInput ? at.end(call) : OTHER_CALL);
    // The arguments may share a line with any call.
    int afterBracket = arguments.isEmpty() ? at.end(call) : at.start(arguments.get(0));
    calls.putIfAbsent(afterBracket, NOBODY);
    return super.visitMethodInvocation(call, null);
  }

  private int ownerOf(Tree tree) {
    if (tree instanceof ClassTree || tree instanceof BlockTree) {
      return NOBODY;
    }
    // The brackets of an if are no part of its condition.
    if (tree instanceof ExpressionTree expression) {
      return at.start(TreeShapes.bare(expression));
    }
    return at.start(tree);
  }

  /**
   * Whether a tree is a statement or a full expression that runs: not {@code int x;}, nor a block.
   */
  private boolean hasOwnCode(Tree tree) {
    if (parent instanceof LambdaExpressionTree lambda) {
      return tree.equals(lambda.getBody());
    } else if (tree instanceof VariableTree variable) {
      return variable.getInitializer() != null;
    } else if (!(tree instanceof ExpressionTree)) {
      return tree instanceof StatementTree && !(tree instanceof BlockTree);
    } else if (parent instanceof VariableTree variable) {
      return tree.equals(variable.getInitializer());
    } else if (parent instanceof CaseTree arm) {
      return tree.equals(arm.getBody());
    }
    return parent instanceof StatementTree && !(parent instanceof ClassTree);
  }
}
