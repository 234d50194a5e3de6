package io.github.witnesskit.source;

import static java.util.Objects.requireNonNull;

import com.github.javaparser.JavaToken;
import com.github.javaparser.Range;
import com.github.javaparser.ast.CompilationUnit;
import com.github.javaparser.ast.Node;
import com.github.javaparser.ast.body.BodyDeclaration;
import com.github.javaparser.ast.body.EnumConstantDeclaration;
import com.github.javaparser.ast.body.FieldDeclaration;
import com.github.javaparser.ast.body.TypeDeclaration;
import com.github.javaparser.ast.body.VariableDeclarator;
import com.github.javaparser.ast.expr.AssignExpr;
import com.github.javaparser.ast.expr.BinaryExpr;
import com.github.javaparser.ast.expr.ConditionalExpr;
import com.github.javaparser.ast.expr.EnclosedExpr;
import com.github.javaparser.ast.expr.Expression;
import com.github.javaparser.ast.expr.FieldAccessExpr;
import com.github.javaparser.ast.expr.MethodCallExpr;
import com.github.javaparser.ast.expr.UnaryExpr;
import com.github.javaparser.ast.nodeTypes.NodeWithCondition;
import com.github.javaparser.ast.stmt.BlockStmt;
import com.github.javaparser.ast.stmt.ForStmt;
import com.github.javaparser.ast.stmt.IfStmt;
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
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Walks JavaParser's tree once and keeps the {@link JavaOutline}. */
final class JavaOutliner {
  /**
   * A node and what surrounds it.
   *
   * @param parts collects the statement that it is part of, and that statement's own expressions
   * @param updated the loop in whose update it stands
   */
  private record Visit(
      Node node, JavaScope scope, @Nullable List<Node> parts, @Nullable ForStmt updated) {}

  private final CompilationUnit unit;
  private final Unescaped text;
  private final JavaScopes scopes;
  private final JavaVariables variables = new JavaVariables();
  private final VerifierCalls verifier;

  /** A long sum is a deep tree, so the walk keeps its own stack. */
  private final Deque<Visit> pending = new ArrayDeque<>();

  private final List<Visit> calls = new ArrayList<>();
  private final List<Visit> statements = new ArrayList<>();
  private final Set<Integer> typeLines = new HashSet<>();
  private final Set<Integer> irregularLines = new HashSet<>();

  JavaOutliner(CompilationUnit unit, Unescaped text) {
    this.unit = unit;
    this.text = text;
    verifier = new VerifierCalls(unit, variables);
    scopes = new JavaScopes(unit);
  }

  JavaOutline outline() {
    unit.getTypes().forEach(type -> enter(type, JavaScopes.outermost(), null, null));
    while (!pending.isEmpty()) {
      visit(pending.pop());
    }
    // Only now are all variables known.
    List<JavaStatement> described = statements.stream().map(this::statement).toList();
    return new JavaOutline(
        calls.stream().filter(visit -> isVerifiers(visit.node)).map(this::call).toList(),
        described,
        scopes.superclasses(),
        typeLines,
        irregularLines);
  }

  private void enter(
      Node node, JavaScope outer, @Nullable List<Node> around, @Nullable ForStmt updated) {
    boolean isStatement =
        node instanceof Statement
            ? !(node instanceof BlockStmt || node instanceof LabeledStmt)
            : node instanceof FieldDeclaration || node instanceof EnumConstantDeclaration;
    List<Node> parts =
        isStatement
            ? new ArrayList<>()
            : node instanceof Statement || node instanceof BodyDeclaration ? null : around;
    Visit visit = new Visit(node, scopes.inside(node, outer), parts, updated);
    if (isStatement) {
      statements.add(visit);
    }
    if (parts != null && (isStatement || node instanceof Expression)) {
      parts.add(node);
    }
    pending.push(visit);
  }

  private void visit(Visit visit) {
    Node node = visit.node;
    variables.see(node);
    if (node instanceof MethodCallExpr call && call.getNameAsString().startsWith("nondet")) {
      calls.add(visit);
    } else if (node instanceof TypeDeclaration<?> type) {
      Stream.of(type, type.getName())
          .flatMap(part -> part.getRange().stream())
          .forEach(range -> typeLines.add(text.line(range.begin)));
    }
    for (Node child : node.getChildNodes()) {
      boolean isUpdate =
          node instanceof ForStmt loop
              && loop.getUpdate().stream().anyMatch(update -> range(update).equals(range(child)));
      enter(child, visit.scope, visit.parts, isUpdate ? (ForStmt) node : visit.updated);
    }
  }

  private boolean isVerifiers(Node node) {
    return node instanceof MethodCallExpr call && verifier.isVerifiers(call);
  }

  private JavaStatement statement(Visit visit) {
    JavaHazards hazards = new JavaHazards(variables);
    Set<Integer> lines = new HashSet<>(2);
    for (Node part : requireNonNull(visit.parts)) {
      if (!isVerifiers(part)) {
        hazards.see(part);
      }
      part.getRange()
          .ifPresent(
              range -> {
                lines.add(text.line(range.begin));
                // The last line of an if or a loop is its body's, but a try closes its resources
                // there.
                if (part instanceof Expression || part instanceof TryStmt) {
                  lines.add(text.line(range.end));
                }
              });
      rearranged(part)
          .map(JavaOutliner::range)
          .ifPresent(
              range -> {
                irregularLines.add(text.line(range.begin));
                irregularLines.add(text.line(range.end));
              });
    }
    Range range = range(visit.node);
    return new JavaStatement(
        text.position(range.begin),
        text.position(range.end),
        visit.scope,
        Set.copyOf(lines),
        hazards.raises(),
        hazards.calls(),
        visit.node instanceof ThrowStmt);
  }

  /** What javac copies to each exit of a try, or may drop under a constant condition. */
  private Optional<? extends Node> rearranged(Node node) {
    if (node instanceof TryStmt attempt) {
      return attempt.getFinallyBlock();
    }
    Expression condition =
        node instanceof IfStmt || node instanceof ConditionalExpr
            ? ((NodeWithCondition<?>) node).getCondition()
            : node instanceof BinaryExpr binary
                    && Set.of("&&", "||").contains(binary.getOperator().asString())
                ? binary.getLeft()
                : null;
    return condition != null
            && isConstant(condition instanceof UnaryExpr not ? not.getExpression() : condition)
        ? Optional.of(node)
        : Optional.empty();
  }

  private boolean isConstant(Expression value) {
    if (value instanceof BinaryExpr comparison) {
      return !comparison.getLeft().isBinaryExpr()
          && isConstant(comparison.getLeft())
          && isConstant(comparison.getRight());
    }
    return value.isLiteralExpr()
        || variables.is(value, JavaVariables.Trait.CONSTANT)
        || (value instanceof FieldAccessExpr field
            && field.getNameAsString().chars().noneMatch(Character::isLowerCase));
  }

  private JavaCall call(Visit visit) {
    MethodCallExpr call = (MethodCallExpr) visit.node;
    JavaToken open = call.getName().getTokenRange().orElseThrow().getEnd();
    while (!open.getText().equals("(")) {
      open = open.getNextToken().orElseThrow();
    }
    Position close = text.position(range(call).end);
    ForStmt updated = visit.updated;
    return new JavaCall(
        call.getNameAsString(),
        Value.Type.named(call.getNameAsString()),
        text.position(range(call).begin),
        text.position(open.getRange().orElseThrow().begin),
        close,
        visit.scope,
        assignedVariable(call),
        updated == null ? -1 : text.position(range(updated).begin).offset(),
        updated == null ? close.offset() : text.position(range(updated).end).offset());
  }

  private static Optional<String> assignedVariable(Node value) {
    Node parent = value.getParentNode().orElseThrow();
    if (parent instanceof EnclosedExpr) {
      return assignedVariable(parent);
    }
    if (parent instanceof AssignExpr assignment
        && assignment.getOperator() == AssignExpr.Operator.ASSIGN) {
      return JavaVariables.nameOf(assignment.getTarget());
    }
    return parent instanceof VariableDeclarator variable
        ? Optional.of(variable.getNameAsString())
        : Optional.empty();
  }

  private static Range range(Node node) {
    return node.getRange().orElseThrow();
  }
}
