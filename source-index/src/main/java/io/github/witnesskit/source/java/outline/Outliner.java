package io.github.witnesskit.source.java.outline;

import com.github.javaparser.JavaToken;
import com.github.javaparser.ast.Node;
import com.github.javaparser.ast.body.BodyDeclaration;
import com.github.javaparser.ast.body.TypeDeclaration;
import com.github.javaparser.ast.expr.Expression;
import com.github.javaparser.ast.expr.MethodCallExpr;
import com.github.javaparser.ast.expr.MethodReferenceExpr;
import com.github.javaparser.ast.stmt.BlockStmt;
import com.github.javaparser.ast.stmt.ForEachStmt;
import com.github.javaparser.ast.stmt.ForStmt;
import com.github.javaparser.ast.stmt.SwitchEntry;
import io.github.witnesskit.source.Construct;
import io.github.witnesskit.source.Construct.Statement.Form;
import io.github.witnesskit.source.NondetType;
import io.github.witnesskit.source.Outline;
import io.github.witnesskit.source.Position;
import io.github.witnesskit.source.Range;
import io.github.witnesskit.source.SourceText;
import io.github.witnesskit.source.java.names.NameResolver;
import io.github.witnesskit.source.java.syntax.JavaFile;
import io.github.witnesskit.source.java.syntax.Nodes;
import io.github.witnesskit.source.java.syntax.SyntaxTree;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Walks a syntax tree once, and makes its constructs. */
final class Outliner {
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

  private final JavaFile file;
  private final SyntaxTree tree;
  private final NameResolver resolver;
  private final JvmMethods methods;
  private final Branches branches;
  private final List<Construct> constructs = new ArrayList<>();
  private final List<NondetCall> nondetCalls = new ArrayList<>();
  private final List<Contents.DeclaredClass> classes = new ArrayList<>();
  private final Set<Integer> typeLines = new HashSet<>();
  private final Set<Integer> unseenCallLines = new HashSet<>();

  Outliner(JavaFile file, SyntaxTree tree, NameResolver resolver) {
    this.file = file;
    this.resolver = resolver;
    this.tree = tree;
    methods = new JvmMethods(tree.unit());
    branches = new Branches(tree);
  }

  Contents contents(SourceText text) {
    Deque<Level> path = new ArrayDeque<>();
    path.push(new Level(tree.unit(), JvmMethods.outermost()));
    int number = 0;
    for (Node node : tree.nodes()) {
      while (!Nodes.same(path.element().node, Nodes.parent(node))) {
        path.pop();
      }
      path.push(visit(node, number++, path.element()));
    }
    nondetCalls.sort(NondetCall::compareInText);
    return new Contents(
        new Outline(text, constructs),
        nondetCalls,
        IrregularLines.of(nondetCalls, tree, resolver),
        classes,
        typeLines,
        unseenCallLines);
  }

  private Level visit(Node node, int number, Level outer) {
    Level level = new Level(node, methods.inside(node, outer.method));
    JavaConstruct.Origin origin = new JavaConstruct.Origin(file, resolver, number, level.method);
    level.updated = isUpdate(node, outer.node) ? tree.range(outer.node) : outer.updated;
    addStatement(level, outer, origin);
    if (level.statement != null) {
      addExpressions(level, outer.node, origin, level.statement);
    }
    branches.add(node, origin, constructs);
    addUnseenCalls(node);
    if (node instanceof BodyDeclaration) {
      JavaFunction.of(node, origin, tree).ifPresent(constructs::add);
    }
    addClass(node, origin);
    return level;
  }

  private void addStatement(Level level, Level outer, JavaConstruct.Origin origin) {
    Form form = JavaStatement.formOf(level.node);
    if (form == null) {
      level.statement = outer.statement;
      outer.lastChild = null;
      return;
    }
    // In "if (p) a(); else b();", a() does not come before b().
    boolean inSequence = outer.node instanceof BlockStmt || outer.node instanceof SwitchEntry;
    JavaStatement previous = inSequence ? outer.lastChild : null;
    level.statement = new JavaStatement(origin, tree.range(level.node), form, previous);
    outer.lastChild = level.statement;
    constructs.add(level.statement);
  }

  /** {@code for (A a : all)} and {@code A::f} lead to calls that have no parentheses. */
  private void addUnseenCalls(Node node) {
    if (node instanceof ForEachStmt loop) {
      unseenCallLines.add(tree.first(loop).line());
      unseenCallLines.add(tree.last(loop.getIterable()).line());
    } else if (node instanceof MethodReferenceExpr) {
      unseenCallLines.add(tree.first(node).line());
      unseenCallLines.add(tree.last(node).line());
    }
  }

  private void addClass(Node node, JavaConstruct.Origin origin) {
    String className = origin.method().className();
    if (node instanceof TypeDeclaration<?> type) {
      classes.add(new Contents.DeclaredClass(className, origin.node()));
      // The class of a file that has only methods is declared nowhere.
      if (type.getName().hasRange()) {
        typeLines.add(tree.first(type).line());
        typeLines.add(tree.first(type.getName()).line());
      }
    } else if (Nodes.isAnonymousClass(node)) {
      classes.add(new Contents.DeclaredClass(className + "$", origin.node()));
    }
  }

  private void addExpressions(
      Level level, Node parent, JavaConstruct.Origin origin, JavaStatement statement) {
    Node node = level.node;
    JavaToken close = Punctuation.closing(node);
    if (close == null) {
      if (Nodes.isFullExpression(node, parent)) {
        constructs.add(new JavaFullExpression(origin, tree.range(node), statement));
      }
      return;
    }
    Range range = tree.range(node, close);
    String callee = node instanceof MethodCallExpr named ? named.getNameAsString() : "<init>";
    Position end = tree.position(close);
    if (node instanceof MethodCallExpr named
        && resolver.isNondet(named, tree.nodes().get(statement.number()))) {
      NondetType type = NondetType.ofJavaMethod(callee);
      Position open = tree.position(Punctuation.after(named.getName(), "("));
      JavaCall call = new JavaCall(origin, range, open.line(), end, callee, type, statement);
      constructs.add(call);
      nondetCalls.add(new NondetCall(call, type, open, level.updated));
    } else {
      constructs.add(new JavaCall(origin, range, end.line(), end, callee, null, statement));
    }
    if (!(node instanceof Expression)) {
      // "super(1)", or the enum constant "A(1)".

      constructs.add(new JavaFullExpression(origin, range, statement));
    } else if (Nodes.isFullExpression(node, parent)) {
      Range whole = node instanceof MethodCallExpr ? range : tree.range(node);
      constructs.add(new JavaFullExpression(origin, whole, statement));
    }
  }

  /** Whether a node is the {@code i++} of {@code for (;; i++)}. */
  private static boolean isUpdate(Node node, Node parent) {
    if (!(parent instanceof ForStmt loop) || loop.getUpdate().isEmpty()) {
      return false;
    }
    com.github.javaparser.Position firstUpdate = loop.getUpdate().get(0).getBegin().orElseThrow();
    return node instanceof Expression && !node.getBegin().orElseThrow().isBefore(firstUpdate);
  }
}
