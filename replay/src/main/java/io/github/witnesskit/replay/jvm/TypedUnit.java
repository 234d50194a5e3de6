package io.github.witnesskit.replay.jvm;

import com.sun.source.tree.BinaryTree;
import com.sun.source.tree.ClassTree;
import com.sun.source.tree.CompilationUnitTree;
import com.sun.source.tree.ConditionalExpressionTree;
import com.sun.source.tree.IdentifierTree;
import com.sun.source.tree.LambdaExpressionTree;
import com.sun.source.tree.LiteralTree;
import com.sun.source.tree.MemberSelectTree;
import com.sun.source.tree.ParenthesizedTree;
import com.sun.source.tree.Tree;
import com.sun.source.tree.TypeCastTree;
import com.sun.source.tree.UnaryTree;
import com.sun.source.util.TreePath;
import com.sun.source.util.TreeScanner;
import com.sun.source.util.Trees;
import io.github.witnesskit.source.Range;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.StringJoiner;
import java.util.function.Predicate;
import javax.lang.model.SourceVersion;
import javax.lang.model.element.Element;
import javax.lang.model.element.Name;
import javax.lang.model.element.NestingKind;
import javax.lang.model.element.TypeElement;
import javax.lang.model.element.VariableElement;
import javax.lang.model.type.ArrayType;
import javax.lang.model.type.DeclaredType;
import javax.lang.model.type.IntersectionType;
import javax.lang.model.type.TypeKind;
import javax.lang.model.type.TypeMirror;
import javax.lang.model.type.TypeVariable;
import javax.lang.model.type.WildcardType;
import org.jspecify.annotations.Nullable;

/** A source with its types, and the way from the index's constructs to the compiler's trees. */
final class TypedUnit {
  private final Trees trees;
  private final CompilationUnitTree unit;
  private final Patches at;

  /** The trees that start at each offset, the outer first. */
  private final Map<Integer, List<TreePath>> starting = new HashMap<>();

  TypedUnit(Javac javac, int file) {
    trees = javac.trees();
    unit = javac.units().get(file);
    at = patches();
    for (TreePath path : within(new TreePath(unit), tree -> true)) {
      if (at.end(path.getLeaf()) >= 0) {
        starting.computeIfAbsent(at.start(path.getLeaf()), start -> new ArrayList<>(2)).add(path);
      }
    }
  }

  /** The paths below one, in the order of the text. Only some trees are looked into. */
  static List<TreePath> within(TreePath root, Predicate<Tree> enters) {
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
  static boolean isInline(Tree tree) {
    return !(tree instanceof ClassTree || tree instanceof LambdaExpressionTree);
  }

  Patches patches() {
    return new Patches(unit, trees.getSourcePositions());
  }

  /** The outermost tree of some kind that starts where a range does. */
  Optional<TreePath> find(Range range, Predicate<TreePath> kind) {
    return starting.getOrDefault(range.start().offset(), List.of()).stream()
        .filter(kind)
        .findFirst();
  }

  @Nullable Element element(TreePath path) {
    return trees.getElement(path);
  }

  TypeMirror type(TreePath path) {
    return trees.getTypeMirror(path);
  }

  /** Whether it is built like a constant expression, which a probe within it would spoil. */
  boolean isConstant(TreePath path) {
    Tree tree = path.getLeaf();
    if (tree instanceof IdentifierTree || tree instanceof MemberSelectTree) {
      return element(path) instanceof VariableElement variable
          && variable.getConstantValue() != null;
    } else if (tree instanceof TypeCastTree cast) {
      return isConstant(new TreePath(path, cast.getExpression()));
    }
    return tree instanceof LiteralTree
        ? tree.getKind() != Tree.Kind.NULL_LITERAL
        : (tree instanceof ParenthesizedTree
                || tree instanceof UnaryTree
                || tree instanceof BinaryTree
                || tree instanceof ConditionalExpressionTree)
            && within(path, child -> false).stream().allMatch(this::isConstant);
  }

  /** A type as a cast can spell it, or else the nearest supertype that it can. */
  static String spell(TypeMirror type) {
    if (type instanceof TypeVariable variable) {
      Name name = variable.asElement().getSimpleName();
      return SourceVersion.isIdentifier(name) ? name.toString() : spell(variable.getUpperBound());
    } else if (type.getKind() == TypeKind.INTERSECTION) {
      return spell(((IntersectionType) type).getBounds().get(0));
    } else if (type instanceof ArrayType array) {
      return spell(array.getComponentType()) + "[]";
    } else if (type instanceof DeclaredType declared) {
      TypeElement element = (TypeElement) declared.asElement();
      if (element.getNestingKind() == NestingKind.ANONYMOUS) {
        return spell(element.getSuperclass());
      }
      StringJoiner arguments = new StringJoiner(",", "<", ">").setEmptyValue("");
      for (TypeMirror argument : declared.getTypeArguments()) {
        boolean isCapture =
            argument instanceof TypeVariable variable
                && !SourceVersion.isIdentifier(variable.asElement().getSimpleName());
        arguments.add(isCapture || argument instanceof WildcardType ? "?" : spell(argument));
      }
      return element.getQualifiedName() + arguments.toString();
    }
    return type.getKind().isPrimitive()
        ? type.getKind().name().toLowerCase(Locale.ROOT)
        : "java.lang.Object";
  }
}
