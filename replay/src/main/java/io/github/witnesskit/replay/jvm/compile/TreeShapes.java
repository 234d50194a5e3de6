package io.github.witnesskit.replay.jvm.compile;

import com.sun.source.tree.ClassTree;
import com.sun.source.tree.ExpressionStatementTree;
import com.sun.source.tree.ExpressionTree;
import com.sun.source.tree.IdentifierTree;
import com.sun.source.tree.LabeledStatementTree;
import com.sun.source.tree.LambdaExpressionTree;
import com.sun.source.tree.MemberSelectTree;
import com.sun.source.tree.MethodInvocationTree;
import com.sun.source.tree.ParenthesizedTree;
import com.sun.source.tree.Tree;
import com.sun.source.util.TreePath;
import com.sun.source.util.TreeScanner;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Questions about the compiler's trees that need no types. */
public final class TreeShapes {
  private TreeShapes() {}

  /** An expression without the brackets around it. */
  public static ExpressionTree bare(ExpressionTree expression) {
    if (expression instanceof ParenthesizedTree brackets) {
      return bare(brackets.getExpression());
    }
    return expression;
  }

  /** The plain name of the method that a call runs, or {@code this} or {@code super}. */
  public static String nameOf(MethodInvocationTree call) {
    if (call.getMethodSelect() instanceof MemberSelectTree select) {
      return select.getIdentifier().toString();
    }
    return ((IdentifierTree) call.getMethodSelect()).getName().toString();
  }

  /** The paths below one, in the order of the text. Only some trees are looked into. */
  public static List<TreePath> within(TreePath root, Predicate<Tree> enters) {
    List<TreePath> paths = new ArrayList<>();
    root.getLeaf()
        .accept(
            new TreeScanner<@Nullable Void, TreePath>() {
              @Override
              public @Nullable Void scan(@Nullable Tree tree, TreePath parent) {
                if (tree != null) {
                  TreePath path = new TreePath(parent, tree);
                  paths.add(path);
                  if (enters.test(tree)) {
                    tree.accept(this, path);
                  }
                }
                return null;
              }
            },
            root);
    return paths;
  }

  /** Whether a tree runs as part of the method around it. */
  public static boolean isInline(Tree tree) {
    return !(tree instanceof ClassTree || tree instanceof LambdaExpressionTree);
  }

  /** All of {@code outer: while (c) {}}, as nothing may stand between a loop and its labels. */
  public static TreePath withLabels(TreePath statement) {
    TreePath outer = statement;
    while (outer.getParentPath().getLeaf() instanceof LabeledStatementTree) {
      outer = outer.getParentPath();
    }
    return outer;
  }

  /** The call of a statement such as {@code super(1);}, before which no other may stand. */
  public static Optional<MethodInvocationTree> constructorCall(Tree tree) {
    if (tree instanceof ExpressionStatementTree statement
        && statement.getExpression() instanceof MethodInvocationTree call) {
      return Optional.of(call).filter(each -> Set.of("this", "super").contains(nameOf(each)));
    }
    return Optional.empty();
  }

  public static boolean isLoop(Tree tree) {
    return switch (tree.getKind()) {
      case WHILE_LOOP, DO_WHILE_LOOP, FOR_LOOP, ENHANCED_FOR_LOOP -> true;
      default -> false;
    };
  }
}
