package io.github.witnesskit.replay.jvm.build;

import com.sun.source.tree.BinaryTree;
import com.sun.source.tree.ExpressionTree;
import com.sun.source.tree.MemberSelectTree;
import com.sun.source.tree.Tree;
import com.sun.source.util.TreePath;
import com.sun.source.util.TreePathScanner;
import com.sun.source.util.Trees;
import io.github.witnesskit.replay.jvm.compile.Javac;
import io.github.witnesskit.replay.jvm.compile.TypeNames;
import io.github.witnesskit.replay.jvm.copy.Copy;
import io.github.witnesskit.replay.run.Script.Check;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import javax.lang.model.element.ExecutableElement;
import javax.lang.model.type.TypeMirror;
import org.jspecify.annotations.Nullable;

/**
 * Finds where a condition would run the program's own code, which may change the run: in an {@code
 * equals}, or in the {@code toString} of a concatenation. Only the types tell that.
 */
final class SideEffects extends TreePathScanner<@Nullable Void, @Nullable Void> {
  /** Their {@code equals} and {@code toString} run no code of the program. */
  private static final Set<String> VALUES =
      Set.of(
          "java.lang.Boolean",
          "java.lang.Byte",
          "java.lang.Short",
          "java.lang.Character",
          "java.lang.Integer",
          "java.lang.Long",
          "java.lang.Float",
          "java.lang.Double",
          "java.lang.String");

  private static final String REASON = "it would call a method of the program";

  private final Trees trees;
  private final Copy copy;
  private final Map<Check, String> found;

  private SideEffects(Trees trees, Copy copy, Map<Check, String> found) {
    this.trees = trees;
    this.copy = copy;
    this.found = found;
  }

  /** The conditions with such a call, in a compilation of copies that has its types. */
  static Map<Check, String> in(Javac javac, List<Copy> copies) {
    Map<Check, String> found = new HashMap<>();
    for (int i = 0; i < copies.size(); i++) {
      new SideEffects(javac.trees(), copies.get(i), found).scan(javac.units().get(i), null);
    }
    return found;
  }

  @Override
  public @Nullable Void visitMemberSelect(MemberSelectTree tree, @Nullable Void unused) {
    if (tree.getIdentifier().contentEquals("equals")
        && trees.getElement(getCurrentPath()) instanceof ExecutableElement) {
      check(tree.getExpression());
    }
    return super.visitMemberSelect(tree, null);
  }

  @Override
  public @Nullable Void visitBinary(BinaryTree tree, @Nullable Void unused) {
    if (tree.getKind() == Tree.Kind.PLUS) {
      check(tree.getLeftOperand());
      check(tree.getRightOperand());
    }
    return super.visitBinary(tree, null);
  }

  private static boolean isValue(TypeMirror type) {
    return type.getKind().isPrimitive() || VALUES.contains(TypeNames.spell(type));
  }

  private void check(ExpressionTree operand) {
    TreePath path = new TreePath(getCurrentPath(), operand);
    TypeMirror type = trees.getTypeMirror(path);
    if (type == null || isValue(type)) {
      return;
    }
    long start = trees.getSourcePositions().getStartPosition(path.getCompilationUnit(), operand);
    copy.checkAt((int) start)
        .filter(check -> check.condition() != Check.ALWAYS)
        .ifPresent(check -> found.put(check, REASON));
  }
}
