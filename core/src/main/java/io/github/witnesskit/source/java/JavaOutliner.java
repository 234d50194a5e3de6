package io.github.witnesskit.source.java;

import com.github.javaparser.JavaToken;
import com.github.javaparser.ast.Node;
import com.github.javaparser.ast.body.BodyDeclaration;
import com.github.javaparser.ast.body.TypeDeclaration;
import com.github.javaparser.ast.expr.Expression;
import com.github.javaparser.ast.expr.MethodCallExpr;
import com.github.javaparser.ast.expr.MethodReferenceExpr;
import com.github.javaparser.ast.expr.ObjectCreationExpr;
import com.github.javaparser.ast.stmt.BlockStmt;
import com.github.javaparser.ast.stmt.ForEachStmt;
import com.github.javaparser.ast.stmt.ForStmt;
import com.github.javaparser.ast.stmt.SwitchEntry;
import io.github.witnesskit.source.Construct;
import io.github.witnesskit.source.Construct.Statement.Form;
import io.github.witnesskit.source.Outline;
import io.github.witnesskit.source.Position;
import io.github.witnesskit.source.Range;
import io.github.witnesskit.source.SourceText;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Walks a syntax tree once, and makes its constructs. */
final class JavaOutliner {
  /** A node on the way down from the root, and what surrounds its children. */
  private static final class Level {
    private final Node node;
    private final JvmMethod method;
    private @Nullable JavaStatement statement;
    private @Nullable JavaStatement lastChild;

    /** The loop in whose update the node stands. */
    private @Nullable Range updated;

    Level(Node node, JvmMethod method) {
      this.node = node;
      this.method = method;
    }
  }

  private final JavaTree tree;
  private final JvmMethods methods;
  private final JavaBranches branches;
  private final List<Construct> constructs = new ArrayList<>();
  private final List<NondetCall> nondetCalls = new ArrayList<>();
  private final List<JavaContents.DeclaredClass> classes = new ArrayList<>();
  private final Set<Integer> typeLines = new HashSet<>();
  private final Set<Integer> unseenCallLines = new HashSet<>();

  JavaOutliner(JavaTree tree) {
    this.tree = tree;
    methods = new JvmMethods(tree.unit());
    branches = new JavaBranches(tree);
  }

  JavaContents contents(SourceText text) {
    Deque<Level> path = new ArrayDeque<>();
    path.push(new Level(tree.unit(), JvmMethods.outermost()));
    int number = 0;
    for (Node node : tree.nodes()) {
      while (!Binding.same(path.element().node, node.getParentNode().orElseThrow())) {
        path.pop();
      }
      path.push(visit(node, number++, path.element()));
    }
    return new JavaContents(
        new Outline(text, constructs),
        new NondetCalls(text, nondetCalls, tree),
        classes,
        typeLines,
        unseenCallLines);
  }

  private Level visit(Node node, int number, Level outer) {
    Level level = new Level(node, methods.inside(node, outer.method));
    JavaOrigin origin = new JavaOrigin(tree.file(), number, level.method);
    level.updated = isUpdate(node, outer.node) ? tree.range(outer.node) : outer.updated;
    Form form = JavaStatement.formOf(node);
    if (form == null) {
      level.statement = outer.statement;
      outer.lastChild = null;
    } else {
      boolean inSequence = outer.node instanceof BlockStmt || outer.node instanceof SwitchEntry;
      level.statement =
          new JavaStatement(origin, tree.range(node), form, inSequence ? outer.lastChild : null);
      outer.lastChild = level.statement;
      constructs.add(level.statement);
    }
    if (level.statement != null) {
      addExpressions(level, outer.node, origin, level.statement);
    }
    branches.add(node, origin, constructs);
    if (node instanceof ForEachStmt || node instanceof MethodReferenceExpr) {
      unseenCallLines.add(tree.first(node).line());
      unseenCallLines.add(
          tree.last(node instanceof ForEachStmt loop ? loop.getIterable() : node).line());
    }
    if (node instanceof BodyDeclaration) {
      JavaFunction.of(node, origin, tree).ifPresent(constructs::add);
    }
    if (node instanceof TypeDeclaration<?> type) {
      classes.add(new JavaContents.DeclaredClass(level.method.className(), number));
      // The class of a file that has only methods is declared nowhere.
      if (type.getName().hasRange()) {
        typeLines.add(tree.first(type).line());
        typeLines.add(tree.first(type.getName()).line());
      }
    } else if (node instanceof ObjectCreationExpr creation
        && creation.getAnonymousClassBody().isPresent()) {
      classes.add(new JavaContents.DeclaredClass(level.method.className() + "$", number));
    }
    return level;
  }

  private void addExpressions(
      Level level, Node parent, JavaOrigin origin, JavaStatement statement) {
    Node node = level.node;
    JavaToken close = JavaTokens.closing(node);
    if (close == null) {
      if (JavaFullExpression.is(node, parent)) {
        constructs.add(new JavaFullExpression(origin, tree.range(node), statement));
      }
      return;
    }
    Range range = tree.range(node, close);
    String callee = node instanceof MethodCallExpr named ? named.getNameAsString() : "<init>";
    JavaNondetType type = tree.nondetType(node, tree.nodes().get(statement.number())).orElse(null);
    Position end = tree.position(close);
    Position open =
        type == null
            ? end
            : tree.position(JavaTokens.after(((MethodCallExpr) node).getName(), "("));
    JavaCall call = new JavaCall(origin, range, open.line(), end, callee, type, statement);
    constructs.add(call);
    if (type != null) {
      nondetCalls.add(new NondetCall(call, type, open, level.updated));
    }
    if (!(node instanceof Expression)) {
      constructs.add(new JavaFullExpression(origin, range, statement));
    } else if (JavaFullExpression.is(node, parent)) {
      Range whole = node instanceof MethodCallExpr ? range : tree.range(node);
      constructs.add(new JavaFullExpression(origin, whole, statement));
    }
  }

  private static boolean isUpdate(Node node, Node parent) {
    return parent instanceof ForStmt loop
        && loop.getUpdate().isNonEmpty()
        && node instanceof Expression
        && !node.getBegin()
            .orElseThrow()
            .isBefore(loop.getUpdate().get(0).getBegin().orElseThrow());
  }
}
