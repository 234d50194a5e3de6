package io.github.witnesskit.source;

import com.github.javaparser.JavaToken;
import com.github.javaparser.Range;
import com.github.javaparser.ast.CompilationUnit;
import com.github.javaparser.ast.Node;
import com.github.javaparser.ast.body.BodyDeclaration;
import com.github.javaparser.ast.body.EnumConstantDeclaration;
import com.github.javaparser.ast.body.FieldDeclaration;
import com.github.javaparser.ast.body.VariableDeclarator;
import com.github.javaparser.ast.expr.AssignExpr;
import com.github.javaparser.ast.expr.EnclosedExpr;
import com.github.javaparser.ast.expr.Expression;
import com.github.javaparser.ast.expr.MethodCallExpr;
import com.github.javaparser.ast.nodeTypes.NodeWithSimpleName;
import com.github.javaparser.ast.stmt.BlockStmt;
import com.github.javaparser.ast.stmt.ForStmt;
import com.github.javaparser.ast.stmt.LabeledStmt;
import com.github.javaparser.ast.stmt.Statement;
import com.github.javaparser.ast.stmt.ThrowStmt;
import com.github.javaparser.ast.stmt.TryStmt;
import io.github.witnesskit.Value;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Walks JavaParser's tree once and keeps the {@link JavaOutline}. */
final class JavaOutliner {
  private record Draft(Node node, JavaScope scope, Set<Integer> lines, JavaHazards hazards) {}

  /**
   * A node that is still to be visited.
   *
   * @param around the statement that its parent is part of
   * @param updated the loop in whose update it stands
   */
  private record Visit(
      Node node, JavaScope outer, @Nullable Draft around, @Nullable ForStmt updated) {}

  /** A long sum is a deep tree, so the walk keeps its own stack. */
  private final Deque<Visit> pending = new ArrayDeque<>();

  private final CompilationUnit unit;
  private final Unescaped text;
  private final VerifierCalls verifier;
  private final JavaScopes scopes;
  private final JavaHazards.Variables variables = new JavaHazards.Variables();
  private final List<JavaCall> calls = new ArrayList<>();
  private final List<Draft> drafts = new ArrayList<>();

  JavaOutliner(CompilationUnit unit, Unescaped text) {
    this.unit = unit;
    this.text = text;
    verifier = new VerifierCalls(unit);
    scopes = new JavaScopes(unit);
  }

  JavaOutline outline() {
    unit.getTypes()
        .forEach(type -> pending.push(new Visit(type, JavaScopes.outermost(), null, null)));
    while (!pending.isEmpty()) {
      visit(pending.pop());
    }
    List<JavaStatement> statements = drafts.stream().map(this::statement).toList();
    return new JavaOutline(calls, statements, scopes.superclasses());
  }

  private void visit(Visit next) {
    Node node = next.node;
    JavaScope scope = scopes.inside(node, next.outer);
    Draft draft = node instanceof Statement || node instanceof BodyDeclaration ? null : next.around;
    if (isStatement(node)) {
      draft = new Draft(node, scope, new HashSet<>(2), new JavaHazards());
      drafts.add(draft);
    }
    variables.see(node);
    if (node instanceof MethodCallExpr call && verifier.isVerifiers(call)) {
      if (call.getNameAsString().startsWith("nondet")) {
        calls.add(call(call, scope, next.updated));
      }
    } else if (draft != null) {
      draft.hazards.see(node);
    }
    if (draft != null && (node instanceof Expression || isStatement(node))) {
      addLines(node, draft);
    }
    for (Node child : node.getChildNodes()) {
      boolean isUpdate = node instanceof ForStmt loop && isUpdate(child, loop);
      pending.push(new Visit(child, scope, draft, isUpdate ? (ForStmt) node : next.updated));
    }
  }

  private static boolean isUpdate(Node child, ForStmt loop) {
    return loop.getUpdate().stream().anyMatch(update -> range(update).equals(range(child)));
  }

  private static boolean isStatement(Node node) {
    return node instanceof Statement
        ? !(node instanceof BlockStmt || node instanceof LabeledStmt)
        : node instanceof FieldDeclaration || node instanceof EnumConstantDeclaration;
  }

  /**
   * The last line of an {@code if} or a loop is its body's; a {@code try} closes resources there.
   */
  private void addLines(Node node, Draft draft) {
    node.getRange()
        .ifPresent(
            range -> {
              draft.lines.add(text.line(range.begin));
              if (node instanceof Expression || node instanceof TryStmt) {
                draft.lines.add(text.line(range.end));
              }
            });
  }

  private JavaStatement statement(Draft draft) {
    Range range = range(draft.node);
    return new JavaStatement(
        text.position(range.begin),
        text.position(range.end),
        draft.scope,
        Set.copyOf(draft.lines),
        draft.hazards.raises(variables),
        draft.hazards.calls(),
        draft.node instanceof ThrowStmt);
  }

  private JavaCall call(MethodCallExpr call, JavaScope scope, @Nullable ForStmt updated) {
    JavaToken open = call.getName().getTokenRange().orElseThrow().getEnd();
    while (!open.getText().equals("(")) {
      open = open.getNextToken().orElseThrow();
    }
    Position close = text.position(range(call).end);
    return new JavaCall(
        call.getNameAsString(),
        Value.Type.named(call.getNameAsString()),
        text.position(range(call).begin),
        text.position(open.getRange().orElseThrow().begin),
        close,
        scope,
        assignedVariable(call),
        updated == null ? -1 : text.position(range(updated).begin).offset(),
        updated == null ? close.offset() : text.position(range(updated).end).offset());
  }

  private static Optional<String> assignedVariable(Node value) {
    Node parent = value.getParentNode().orElseThrow();
    if (parent instanceof EnclosedExpr) {
      return assignedVariable(parent);
    }
    if (parent instanceof AssignExpr assignment) {
      return assignment.getOperator() == AssignExpr.Operator.ASSIGN
          ? variableName(assignment.getTarget())
          : Optional.empty();
    }
    return parent instanceof VariableDeclarator variable
        ? Optional.of(variable.getNameAsString())
        : Optional.empty();
  }

  /** The simple name of the variable or field that is the target of an assignment. */
  static Optional<String> variableName(Expression target) {
    return target instanceof NodeWithSimpleName<?> named
        ? Optional.of(named.getNameAsString())
        : Optional.empty();
  }

  private static Range range(Node node) {
    return node.getRange().orElseThrow();
  }
}
