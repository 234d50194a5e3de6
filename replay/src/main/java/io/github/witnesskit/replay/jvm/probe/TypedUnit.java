package io.github.witnesskit.replay.jvm.probe;

import com.sun.source.tree.BinaryTree;
import com.sun.source.tree.CompilationUnitTree;
import com.sun.source.tree.ConditionalExpressionTree;
import com.sun.source.tree.IdentifierTree;
import com.sun.source.tree.LiteralTree;
import com.sun.source.tree.MemberSelectTree;
import com.sun.source.tree.ParenthesizedTree;
import com.sun.source.tree.Tree;
import com.sun.source.tree.TypeCastTree;
import com.sun.source.tree.UnaryTree;
import com.sun.source.util.TreePath;
import com.sun.source.util.Trees;
import io.github.witnesskit.replay.jvm.compile.Javac;
import io.github.witnesskit.replay.jvm.compile.TreeShapes;
import io.github.witnesskit.replay.jvm.copy.Patches;
import io.github.witnesskit.source.Range;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;
import javax.lang.model.element.Element;
import javax.lang.model.element.VariableElement;
import javax.lang.model.type.TypeMirror;
import org.jspecify.annotations.Nullable;

/** A source with its types, and the way from the index's constructs to the compiler's trees. */
final class TypedUnit {
  final Javac.Level level;
  private final Trees trees;
  private final CompilationUnitTree unit;
  private final Patches at;

  /** The trees that start at each offset, the outer first. */
  private final Map<Integer, List<TreePath>> starting = new HashMap<>();

  TypedUnit(Javac javac, int file) {
    level = javac.level();
    trees = javac.trees();
    unit = javac.units().get(file);
    at = patches();
    for (TreePath path : TreeShapes.within(new TreePath(unit), tree -> true)) {
      if (at.end(path.getLeaf()) >= 0) {
        starting.computeIfAbsent(at.start(path.getLeaf()), start -> new ArrayList<>(2)).add(path);
      }
    }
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
    if (tree instanceof LiteralTree) {
      return tree.getKind() != Tree.Kind.NULL_LITERAL;
    }
    boolean isOperation =
        tree instanceof ParenthesizedTree
            || tree instanceof UnaryTree
            || tree instanceof BinaryTree
            || tree instanceof ConditionalExpressionTree;
    return isOperation
        && TreeShapes.within(path, child -> false).stream().allMatch(this::isConstant);
  }
}
