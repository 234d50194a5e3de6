package io.github.witnesskit.source.java.throwing;

import com.github.javaparser.ast.Node;
import com.github.javaparser.ast.body.VariableDeclarator;
import com.github.javaparser.ast.expr.Expression;
import com.github.javaparser.ast.expr.MethodCallExpr;
import com.github.javaparser.ast.expr.MethodReferenceExpr;
import com.github.javaparser.ast.expr.ObjectCreationExpr;
import com.github.javaparser.ast.expr.PatternExpr;
import com.github.javaparser.ast.expr.SwitchExpr;
import com.github.javaparser.ast.stmt.DoStmt;
import com.github.javaparser.ast.stmt.ForStmt;
import com.github.javaparser.ast.stmt.SwitchEntry;
import com.github.javaparser.ast.stmt.ThrowStmt;
import com.github.javaparser.ast.stmt.TryStmt;
import io.github.witnesskit.source.Construct;
import io.github.witnesskit.source.Construct.Statement.Form;
import io.github.witnesskit.source.Outline;
import io.github.witnesskit.source.Range;
import io.github.witnesskit.source.java.outline.JavaStatement;
import io.github.witnesskit.source.java.outline.JvmMethod;
import io.github.witnesskit.source.java.syntax.Nodes;
import io.github.witnesskit.source.java.syntax.SyntaxTree;
import java.util.ArrayList;
import java.util.List;

/**
 * A piece of a statement that may be a violation's target: one of its full expressions, or what the
 * statement does itself, such as the test of an {@code assert} or the {@code close} of a resource.
 */
public final class Suspect {
  /** A {@code new} in a suspect. */
  public static final class Creation {
    final Node node;
    final JavaStatement statement;

    private Creation(Node node, JavaStatement statement) {
      this.node = node;
      this.statement = statement;
    }
  }

  private final JavaStatement statement;
  private final Construct target;

  /** Its code, without the statements nested in it. The first is the outermost. */
  private final List<Node> nodes;

  /** The first line that javac may give its code. */
  private final int from;

  /** The last such line. */
  private final int to;

  private Suspect(JavaStatement statement, Construct target, List<Node> nodes, int from, int to) {
    this.statement = statement;
    this.target = target;
    this.nodes = nodes;
    this.from = from;
    this.to = to;
  }

  public JavaStatement statement() {
    return statement;
  }

  /** The statement, or a full expression that starts on a later line than it. */
  public Construct target() {
    return target;
  }

  /** Whether it is what a {@code throw} does itself. */
  public boolean isThrow() {
    return nodes.get(0) instanceof ThrowStmt;
  }

  /** Whether it is like {@code throw e;}, and not {@code throw new E();}. */
  public boolean rethrows() {
    return nodes.get(0) instanceof ThrowStmt thrower
        && !Nodes.bare(thrower.getExpression()).isObjectCreationExpr();
  }

  public boolean hasMethodCall() {
    return nodes.stream().anyMatch(MethodCallExpr.class::isInstance);
  }

  public boolean hasMethodReference() {
    return nodes.stream().anyMatch(MethodReferenceExpr.class::isInstance);
  }

  /** Its expressions that can create an object of the class with this binary name. */
  public List<Creation> creationsOf(String className) {
    String name = JvmMethod.dotted(className);
    List<Creation> creations = new ArrayList<>();
    for (Node node : nodes) {
      if (node instanceof ObjectCreationExpr creation && mayCreate(creation, name)) {
        creations.add(new Creation(creation, statement));
      }
    }
    return creations;
  }

  private static boolean mayCreate(ObjectCreationExpr creation, String dottedName) {
    if (Nodes.isAnonymousClass(creation)) {
      // Main$1 has become "Main.".
      return dottedName.endsWith(".");
    }
    return ("." + dottedName)
        .endsWith("." + JvmMethod.dotted(creation.getType().getNameAsString()));
  }

  List<Node> nodes() {
    return nodes;
  }

  /** The pieces of those statements that may have code on a line. */
  static List<Suspect> on(int line, Outline outline, SyntaxTree tree) {
    List<Suspect> own = new ArrayList<>();
    List<Suspect> around = List.of();
    for (Construct.Statement statement : outline.statements().touching(line)) {
      if (statement.form() != Form.BLOCK) {
        List<Suspect> pieces = of((JavaStatement) statement, outline, tree);
        List<Suspect> spanning =
            pieces.stream().filter(s -> s.from <= line && line <= s.to).toList();
        if (pieces.stream().anyMatch(piece -> piece.mayHaveCodeOn(line, tree))) {
          own.addAll(spanning.isEmpty() ? pieces : spanning);
        } else if (!spanning.isEmpty()) {
          around = spanning;
        }
      }
    }
    // A line with only an operator on it belongs to the statement whose parts surround it.
    return own.isEmpty() ? around : own;
  }

  /** The pieces of a statement, with its own first. */
  private static List<Suspect> of(JavaStatement statement, Outline outline, SyntaxTree tree) {
    Node whole = statement.node().orElseThrow();
    int start = statement.range().start().line();
    List<Node> roots = new ArrayList<>();
    List<Suspect> pieces = new ArrayList<>();
    List<Node> own = codeOf(whole, roots);
    // A resource is closed at the end of its statement.
    int end = Nodes.hasResources(whole) ? tree.last(whole).line() : start;
    for (Node node : own) {
      if (node instanceof Expression) {
        end = Math.max(end, tree.last(node).line());
      }
    }
    for (Node root : roots) {
      Range range = tree.range(root);
      Construct target = statement;
      if (range.start().line() != start) {
        target =
            outline
                .fullExpressions()
                .at(range.start().line(), range.start().column())
                .orElseThrow();
      }
      int last = range.end().line();
      pieces.add(
          new Suspect(
              statement, target, codeOf(root, new ArrayList<>()), firstLine(root, tree), last));
      end = Math.max(end, last);
    }
    pieces.add(0, new Suspect(statement, statement, own, start, end));
    return pieces;
  }

  /** Whether javac may give some of its code a line. The last line of a loop is its body's. */
  private boolean mayHaveCodeOn(int line, SyntaxTree tree) {
    return from == line || nodes.stream().anyMatch(part -> mayHaveCodeOn(line, part, tree));
  }

  private static boolean mayHaveCodeOn(int line, Node part, SyntaxTree tree) {
    if (part instanceof SwitchExpr) {
      // The code after "switch (i) { ... }" keeps the line of one of its cases.
      return tree.spans(part, line);
    }
    if (Nodes.hasResources(part) && tree.last(((TryStmt) part).getTryBlock()).line() == line) {
      return true;
    }
    if (part instanceof Expression || part instanceof TryStmt) {
      return tree.first(part).line() == line || tree.last(part).line() == line;
    }
    return false;
  }

  /** An initialiser starts at its variable, and a clause of a loop has a line of its own. */
  private static int firstLine(Node root, SyntaxTree tree) {
    Node parent = Nodes.parent(root);
    if (parent instanceof VariableDeclarator variable) {
      return tree.first(variable.getName()).line();
    }
    if (parent instanceof ForStmt || parent instanceof DoStmt) {
      return tree.first(root).line();
    }
    return tree.first(parent).line();
  }

  /** The code of a node, up to the statements and the full expressions in it, which it collects. */
  private static List<Node> codeOf(Node root, List<Node> fullExpressions) {
    List<Node> code = new ArrayList<>(List.of(root));
    for (int i = 0; i < code.size(); i++) {
      Node part = code.get(i);
      for (Node child : part.getChildNodes()) {
        if (!Nodes.isCode(child) || Nodes.isStatementOrMember(child)) {
          continue;
        }
        if (!(root instanceof Expression) && Nodes.isFullExpression(child, part)) {
          fullExpressions.add(child);
        } else if (!isConstantLabel(child, part)) {
          code.add(child);
        }
      }
    }
    return code;
  }

  private static boolean isConstantLabel(Node node, Node parent) {
    if (!(parent instanceof SwitchEntry entry)) {
      return false;
    }
    boolean isGuard = Nodes.same(node, entry.getGuard().orElse(null));
    return !isGuard && !(node instanceof PatternExpr);
  }
}
