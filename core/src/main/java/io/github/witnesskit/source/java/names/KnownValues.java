package io.github.witnesskit.source.java.names;

import com.github.javaparser.ast.DataKey;
import com.github.javaparser.ast.Node;
import com.github.javaparser.ast.body.MethodDeclaration;
import com.github.javaparser.ast.body.VariableDeclarator;
import com.github.javaparser.ast.expr.AssignExpr;
import com.github.javaparser.ast.expr.Expression;
import com.github.javaparser.ast.expr.FieldAccessExpr;
import com.github.javaparser.ast.expr.UnaryExpr;
import com.github.javaparser.ast.nodeTypes.NodeWithSimpleName;
import com.github.javaparser.ast.nodeTypes.modifiers.NodeWithFinalModifier;
import com.github.javaparser.ast.stmt.ForEachStmt;
import io.github.witnesskit.source.java.syntax.Nodes;
import java.lang.reflect.Modifier;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** What the sources show of an expression's value in every run. */
public final class KnownValues {
  private static final DataKey<Boolean> NEVER_NULL = new DataKey<>() {};

  /** How many variables and operators are followed to show that something is constant. */
  private static final int MAX_DEPTH = 8;

  private final Names names;
  private final StaticTypes types;
  private final Usages usages;

  KnownValues(Names names, StaticTypes types, Usages usages) {
    this.names = names;
    this.types = types;
    this.usages = usages;
  }

  /**
   * Whether an expression is a class's name or is never null. A field of the task may always be, as
   * even a final one can be read before it is set.
   */
  public boolean isNeverNull(Expression expression) {
    Expression value = Nodes.bare(expression);
    if (isFresh(value) || names.asType(value).isResolved() || types.of(value).isPrimitive()) {
      return true;
    }
    Binding variable = types.variable(value);
    Class<?> owner = variable.jdk();
    if (owner != null && variable.certain()) {
      return isConstantOfJdk(owner, ((NodeWithSimpleName<?>) value).getNameAsString());
    }
    return variable
        .declaration()
        .filter(Usages::isLocal)
        .map(local -> Nodes.cached(local, NEVER_NULL, this::isNeverGivenNull))
        .orElse(false);
  }

  /** Whether an expression is an integer literal other than 0, or a constant that is set to one. */
  public boolean isNeverZero(Expression expression) {
    Expression value = Nodes.bare(expression);
    value = types.variable(value).declaration().flatMap(KnownValues::fixedValue).orElse(value);
    if (value instanceof UnaryExpr signed && signed.getOperator() == UnaryExpr.Operator.MINUS) {
      value = signed.getExpression();
    }
    return (value.isIntegerLiteralExpr() || value.isLongLiteralExpr())
        && value.asLiteralStringValueExpr().getValue().chars().anyMatch(c -> c >= '1' && c <= '9');
  }

  /** Whether javac may compute an expression, and so drop the code that it makes dead. */
  boolean mayBeConstant(Expression expression) {
    return mayBeConstant(expression, MAX_DEPTH);
  }

  private boolean mayBeConstant(Expression value, int depth) {
    if (depth == 0 || value.isLiteralExpr()) {
      return true;
    }
    if (value.isNameExpr() || value.isFieldAccessExpr()) {
      if (value instanceof FieldAccessExpr length
          && types.of(length.getScope()).element().isKnown()) {
        return false;
      }
      return types
          .variable(value)
          .declaration()
          .map(own -> fixedValue(own).filter(first -> mayBeConstant(first, depth - 1)).isPresent())
          .orElse(true);
    }
    Stream<Expression> operands =
        value.getChildNodes().stream()
            .filter(Expression.class::isInstance)
            .map(Expression.class::cast);
    if (Nodes.isShortCircuit(value)) {
      return operands.anyMatch(operand -> mayBeConstant(operand, depth - 1));
    }
    return (value.isBinaryExpr()
            || value.isUnaryExpr()
            || value.isEnclosedExpr()
            || value.isCastExpr()
            || value.isConditionalExpr())
        && operands.allMatch(operand -> mayBeConstant(operand, depth - 1));
  }

  /** Whether the form of an expression shows that it is not null. */
  private static boolean isFresh(Expression value) {
    return value.isObjectCreationExpr()
        || value.isArrayCreationExpr()
        || value.isArrayInitializerExpr()
        || value.isThisExpr()
        || value.isSuperExpr()
        || value.isClassExpr()
        || value.isLambdaExpr()
        || value.isMethodReferenceExpr()
        || value.isBinaryExpr()
        || value.isUnaryExpr()
        || (value.isLiteralExpr() && !value.isNullLiteralExpr());
  }

  private static Optional<Expression> fixedValue(Node variable) {
    return variable instanceof VariableDeclarator own
            && Nodes.parent(own) instanceof NodeWithFinalModifier<?> holder
            && holder.isFinal()
        ? own.getInitializer()
        : Optional.empty();
  }

  /** System's three streams are final, and yet have setters. */
  private boolean isConstantOfJdk(Class<?> owner, String name) {
    int modifiers = Jdk.field(owner, name).getModifiers();
    return Modifier.isStatic(modifiers)
        && Modifier.isFinal(modifiers)
        && (owner != System.class
            || isNeverNamed("set" + Character.toUpperCase(name.charAt(0)) + name.substring(1)));
  }

  private boolean isNeverGivenNull(Node local) {
    Node holder = Nodes.parent(local);
    boolean startsWell =
        local instanceof VariableDeclarator variable
            ? !(Nodes.parent(holder) instanceof ForEachStmt)
                && variable.getInitializer().map(first -> isFresh(Nodes.bare(first))).orElse(true)
            : holder instanceof MethodDeclaration method
                && method.isStatic()
                && method.getNameAsString().equals("main")
                && isNeverNamed("main");
    return startsWell
        && usages.of(local).orElseThrow().stream().noneMatch(KnownValues::mayBeSetToNull);
  }

  private static boolean mayBeSetToNull(Expression use) {
    Node whole = Nodes.withParentheses(use);
    return Nodes.parent(whole) instanceof AssignExpr assignment
        && Nodes.same(whole, assignment.getTarget())
        && assignment.getOperator() == AssignExpr.Operator.ASSIGN
        && !isFresh(Nodes.bare(assignment.getValue()));
  }

  private boolean isNeverNamed(String method) {
    return usages.named(method).filter(List::isEmpty).isPresent();
  }
}
