package io.github.witnesskit.replay.jvm.purity;

import com.sun.source.tree.BinaryTree;
import com.sun.source.tree.ClassTree;
import com.sun.source.tree.CompilationUnitTree;
import com.sun.source.tree.CompoundAssignmentTree;
import com.sun.source.tree.ExpressionTree;
import com.sun.source.tree.MemberReferenceTree;
import com.sun.source.tree.MemberSelectTree;
import com.sun.source.tree.MethodInvocationTree;
import com.sun.source.tree.Tree;
import com.sun.source.util.TreePath;
import com.sun.source.util.TreePathScanner;
import com.sun.source.util.Trees;
import io.github.witnesskit.replay.jvm.compile.Javac;
import io.github.witnesskit.replay.jvm.compile.TreeShapes;
import java.util.HashSet;
import java.util.Set;
import javax.lang.model.element.ElementKind;
import javax.lang.model.element.TypeElement;
import javax.lang.model.type.DeclaredType;
import javax.lang.model.type.TypeMirror;
import javax.lang.model.util.Elements;
import org.jspecify.annotations.Nullable;

/**
 * Finds where an object is turned into a text that may hold an identity hash code. A class file
 * does not tell that from the text of an {@code Integer}; the types do.
 */
public final class ObjectTexts extends TreePathScanner<@Nullable Void, @Nullable Void> {
  /** Their text is that of their elements. */
  private static final Set<String> CONTAINERS =
      Set.of(
          "java.lang.StringBuilder",
          "java.util.List",
          "java.util.ArrayList",
          "java.util.LinkedList");

  private final Trees trees;
  private final Elements elements;
  private final Set<String> classes = new HashSet<>();

  /** Whether the class that is being scanned has such a text. */
  private boolean found;

  private ObjectTexts(Javac javac) {
    trees = javac.trees();
    elements = javac.elements();
  }

  /** The binary names of the classes that do so, in a compilation that has its types. */
  public static Set<String> in(Javac javac) {
    ObjectTexts texts = new ObjectTexts(javac);
    for (CompilationUnitTree unit : javac.units()) {
      texts.scan(unit, null);
    }
    return texts.classes;
  }

  @Override
  public @Nullable Void visitClass(ClassTree tree, @Nullable Void unused) {
    boolean outer = found;
    found = false;
    super.visitClass(tree, null);
    if (found && trees.getElement(getCurrentPath()) instanceof TypeElement type) {
      classes.add(elements.getBinaryName(type).toString());
    }
    found = outer;
    return null;
  }

  @Override
  public @Nullable Void visitBinary(BinaryTree tree, @Nullable Void unused) {
    if (tree.getKind() == Tree.Kind.PLUS) {
      check(tree.getLeftOperand());
      check(tree.getRightOperand());
    }
    return super.visitBinary(tree, null);
  }

  @Override
  public @Nullable Void visitCompoundAssignment(
      CompoundAssignmentTree tree, @Nullable Void unused) {
    check(tree.getVariable());
    check(tree.getExpression());
    return super.visitCompoundAssignment(tree, null);
  }

  @Override
  public @Nullable Void visitMethodInvocation(MethodInvocationTree tree, @Nullable Void unused) {
    if (JdkEffects.makesText(TreeShapes.nameOf(tree))) {
      for (ExpressionTree argument : tree.getArguments()) {
        check(argument);
      }
      if (!(tree.getMethodSelect() instanceof MemberSelectTree select)) {
        found = true;
      } else if (tree.getArguments().isEmpty()) {
        check(select.getExpression());
      }
    }
    return super.visitMethodInvocation(tree, null);
  }

  @Override
  public @Nullable Void visitMemberReference(MemberReferenceTree tree, @Nullable Void unused) {
    found |= JdkEffects.makesText(tree.getName().toString());
    return super.visitMemberReference(tree, null);
  }

  private void check(ExpressionTree operand) {
    TypeMirror type = trees.getTypeMirror(new TreePath(getCurrentPath(), operand));
    found |= type == null || !hasFixedText(type);
  }

  private static boolean hasFixedText(TypeMirror type) {
    if (!(type instanceof DeclaredType declared)) {
      return type.getKind().isPrimitive();
    }
    TypeElement element = (TypeElement) declared.asElement();
    String name = element.getQualifiedName().toString();
    return JdkEffects.isValue(name)
        || element.getKind() == ElementKind.ENUM
        || (CONTAINERS.contains(name)
            && declared.getTypeArguments().size() == element.getTypeParameters().size()
            && declared.getTypeArguments().stream().allMatch(ObjectTexts::hasFixedText));
  }
}
