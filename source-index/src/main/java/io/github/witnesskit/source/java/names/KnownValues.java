package io.github.witnesskit.source.java.names;

import com.github.javaparser.ast.DataKey;
import com.github.javaparser.ast.Node;
import com.github.javaparser.ast.body.MethodDeclaration;
import com.github.javaparser.ast.body.VariableDeclarator;
import com.github.javaparser.ast.expr.ArrayCreationExpr;
import com.github.javaparser.ast.expr.ArrayInitializerExpr;
import com.github.javaparser.ast.expr.AssignExpr;
import com.github.javaparser.ast.expr.BinaryExpr;
import com.github.javaparser.ast.expr.CastExpr;
import com.github.javaparser.ast.expr.ClassExpr;
import com.github.javaparser.ast.expr.ConditionalExpr;
import com.github.javaparser.ast.expr.EnclosedExpr;
import com.github.javaparser.ast.expr.Expression;
import com.github.javaparser.ast.expr.FieldAccessExpr;
import com.github.javaparser.ast.expr.LambdaExpr;
import com.github.javaparser.ast.expr.MethodReferenceExpr;
import com.github.javaparser.ast.expr.ObjectCreationExpr;
import com.github.javaparser.ast.expr.SuperExpr;
import com.github.javaparser.ast.expr.ThisExpr;
import com.github.javaparser.ast.expr.UnaryExpr;
import com.github.javaparser.ast.nodeTypes.NodeWithSimpleName;
import com.github.javaparser.ast.nodeTypes.modifiers.NodeWithFinalModifier;
import com.github.javaparser.ast.stmt.ForEachStmt;
import io.github.witnesskit.source.java.syntax.Nodes;
import java.lang.reflect.Modifier;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** What the sources show of an expression's value in every run. */
public final class KnownValues {
  /** The expressions other than literals whose form shows that they are not null. */
  private static final Set<Class<?>> NEVER_NULL_FORMS =
      Set.of(
          ObjectCreationExpr.class,
          ArrayCreationExpr.class,
          ArrayInitializerExpr.class,
          ThisExpr.class,
          SuperExpr.class,
          ClassExpr.class,
          LambdaExpr.class,
          MethodReferenceExpr.class,
          BinaryExpr.class,
          UnaryExpr.class);

  /** The expressions that javac computes if their operands are constant. */
  private static final Set<Class<?>> FOLDED =
      Set.of(
          BinaryExpr.class,
          UnaryExpr.class,
          EnclosedExpr.class,
          CastExpr.class,
          ConditionalExpr.class);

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
    if (isFresh(value) || names.asType(value).isResolved()) {
      return true;
    }
    if (types.of(value).isPrimitive()) {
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
    boolean isInteger = value.isIntegerLiteralExpr() || value.isLongLiteralExpr();
    return isInteger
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
    if (Nodes.isName(value)) {
      if (value instanceof FieldAccessExpr length
          && types.of(length.getScope()).element().isKnown()) {
        // "array.length"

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
      // javac drops the call in "false && f()".
      return operands.anyMatch(operand -> mayBeConstant(operand, depth - 1));
    }
    return Nodes.isAnyOf(value, FOLDED)
        && operands.allMatch(operand -> mayBeConstant(operand, depth - 1));
  }

  /** Whether the form of an expression shows that it is not null. */
  private static boolean isFresh(Expression value) {
    if (value.isLiteralExpr()) {
      return !value.isNullLiteralExpr();
    }
    return Nodes.isAnyOf(value, NEVER_NULL_FORMS);
  }

  /** The {@code 3} of {@code final int n = 3;}. */
  private static Optional<Expression> fixedValue(Node variable) {
    if (!(variable instanceof VariableDeclarator own)) {
      return Optional.empty();
    }
    if (Nodes.parent(own) instanceof NodeWithFinalModifier<?> holder && holder.isFinal()) {
      return own.getInitializer();
    }
    return Optional.empty();
  }

  /** System's three streams are final, and yet have setters. */
  private boolean isConstantOfJdk(Class<?> owner, String name) {
    int modifiers = Jdk.field(owner, name).getModifiers();
    if (!Modifier.isStatic(modifiers) || !Modifier.isFinal(modifiers)) {
      return false;
    }
    if (owner == System.class) {
      // System.out is final, and yet there is System.setOut(null).
      return isNeverNamed("set" + Character.toUpperCase(name.charAt(0)) + name.substring(1));
    }
    return true;
  }

  private boolean isNeverGivenNull(Node local) {
    return !mayStartAsNull(local)
        && usages.of(local).orElseThrow().stream().noneMatch(KnownValues::mayBeSetToNull);
  }

  private boolean mayStartAsNull(Node local) {
    Node holder = Nodes.parent(local);
    if (!(local instanceof VariableDeclarator variable)) {
      return !isOnlyCalledByJvm(holder);
    }
    if (Nodes.parent(holder) instanceof ForEachStmt) {
      return true;
    }
    return variable.getInitializer().filter(first -> !isFresh(Nodes.bare(first))).isPresent();
  }

  /** The {@code args} of {@code static void main} are not null, unless the program calls it too. */
  private boolean isOnlyCalledByJvm(Node function) {
    if (!(function instanceof MethodDeclaration method) || !method.isStatic()) {
      return false;
    }
    return method.getNameAsString().equals("main") && isNeverNamed("main");
  }

  private static boolean mayBeSetToNull(Expression use) {
    Node whole = Nodes.withParentheses(use);
    if (!Nodes.isAssignedTo(whole)) {
      return false;
    }
    return !isFresh(Nodes.bare(((AssignExpr) Nodes.parent(whole)).getValue()));
  }

  private boolean isNeverNamed(String method) {
    return usages.named(method).filter(List::isEmpty).isPresent();
  }
}
