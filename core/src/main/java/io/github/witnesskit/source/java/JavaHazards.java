package io.github.witnesskit.source.java;

import com.github.javaparser.ast.Node;
import com.github.javaparser.ast.body.VariableDeclarator;
import com.github.javaparser.ast.expr.ArrayAccessExpr;
import com.github.javaparser.ast.expr.ArrayCreationExpr;
import com.github.javaparser.ast.expr.AssignExpr;
import com.github.javaparser.ast.expr.BinaryExpr;
import com.github.javaparser.ast.expr.BooleanLiteralExpr;
import com.github.javaparser.ast.expr.CastExpr;
import com.github.javaparser.ast.expr.Expression;
import com.github.javaparser.ast.expr.FieldAccessExpr;
import com.github.javaparser.ast.expr.InstanceOfExpr;
import com.github.javaparser.ast.expr.MethodCallExpr;
import com.github.javaparser.ast.expr.MethodReferenceExpr;
import com.github.javaparser.ast.expr.NameExpr;
import com.github.javaparser.ast.expr.ObjectCreationExpr;
import com.github.javaparser.ast.nodeTypes.NodeWithExpression;
import com.github.javaparser.ast.nodeTypes.SwitchNode;
import com.github.javaparser.ast.stmt.AssertStmt;
import com.github.javaparser.ast.stmt.ExplicitConstructorInvocationStmt;
import com.github.javaparser.ast.stmt.ExpressionStmt;
import com.github.javaparser.ast.stmt.ForEachStmt;
import com.github.javaparser.ast.stmt.SynchronizedStmt;
import com.github.javaparser.ast.stmt.ThrowStmt;
import com.github.javaparser.ast.stmt.TryStmt;
import com.github.javaparser.ast.type.ClassOrInterfaceType;
import com.github.javaparser.ast.type.Type;
import io.github.witnesskit.source.java.JavaVariables.Trait;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/**
 * Works out what one statement can raise, to tell it from the others on its line. Without types
 * this errs on the side of "it can", since a lost column is better than a wrong one.
 */
final class JavaHazards {
  private static final String NULL_POINTER = "NullPointerException";
  private static final String CLASS_CAST = "ClassCastException";

  /** Common methods of the JDK whose results are neither generic nor boxed. */
  private static final Set<String> PLAIN_RESULTS =
      Set.of(
          "length",
          "size",
          "isEmpty",
          "equals",
          "contains",
          "containsKey",
          "hasNext",
          "charAt",
          "indexOf",
          "startsWith",
          "endsWith",
          "compareTo",
          "substring",
          "toString",
          "trim",
          "parseInt",
          "abs");

  private final JavaVariables variables;
  private final List<String> raises = new ArrayList<>();
  private final List<String> calls = new ArrayList<>();

  JavaHazards(JavaVariables variables) {
    this.variables = variables;
  }

  Set<String> raises() {
    return Set.copyOf(raises);
  }

  Set<String> calls() {
    return Set.copyOf(calls);
  }

  /** Takes in the statement itself, or one of its own expressions other than a Verifier call. */
  void see(Node node) {
    if (node instanceof Expression expression) {
      raiseIf(
          variables.knows(expression) && !variables.is(expression, Trait.UNBOXED), NULL_POINTER);
      seeExpression(expression);
    } else if (node instanceof AssertStmt assertion) {
      boolean holds = assertion.getCheck() instanceof BooleanLiteralExpr check && check.getValue();
      raiseIf(!holds, "AssertionError");
    } else if (node instanceof ForEachStmt loop) {
      calls.addAll(List.of("iterator", "hasNext", "next"));
      dereference(loop.getIterable());
      if (!variables.is(loop.getIterable(), Trait.PRIMITIVE)) {
        convertTo(loop.getVariableDeclarator().getType());
      }
    } else if (node instanceof ExplicitConstructorInvocationStmt) {
      calls.add("<init>");
    } else if (node instanceof TryStmt attempt && attempt.getResources().isNonEmpty()) {
      calls.add("close");
    } else if (node instanceof ThrowStmt || node instanceof SynchronizedStmt) {
      dereference(((NodeWithExpression<?>) node).getExpression());
    }
    if (node instanceof SwitchNode choice && !variables.is(choice.getSelector(), Trait.PRIMITIVE)) {
      dereference(choice.getSelector());
    }
  }

  private void seeExpression(Expression node) {
    if (node instanceof MethodCallExpr call) {
      calls.add(call.getNameAsString());
      call.getScope().ifPresent(this::dereference);
      useResult(call);
    } else if (node instanceof FieldAccessExpr access) {
      dereference(access.getScope());
    } else if (node instanceof BinaryExpr binary) {
      divide(binary.getOperator(), binary.getLeft(), binary.getRight());
    } else if (node instanceof AssignExpr assignment) {
      assignment
          .getOperator()
          .toBinaryOperator()
          .ifPresent(operator -> divide(operator, assignment.getTarget(), assignment.getValue()));
      raiseIf(
          assignment.getTarget() instanceof ArrayAccessExpr cell
              && !variables.is(cell.getName(), Trait.PRIMITIVE),
          "ArrayStoreException");
    } else if (node instanceof ArrayAccessExpr access) {
      raises.add("ArrayIndexOutOfBoundsException");
      dereference(access.getName());
    } else if (node instanceof ArrayCreationExpr creation) {
      raiseIf(
          creation.getLevels().stream()
              .flatMap(level -> level.getDimension().stream())
              .anyMatch(size -> !size.isLiteralExpr()),
          "NegativeArraySizeException");
    } else if (node instanceof ObjectCreationExpr creation) {
      // A throwable's stack trace is that of its creation.
      raises.add(creation.getType().getNameAsString());
      calls.add("<init>");
    } else if (node instanceof CastExpr cast && !isPrimitive(cast.getExpression())) {
      convertTo(cast.getType());
    } else if (node instanceof MethodReferenceExpr reference) {
      raiseIf(
          Character.isLowerCase(
              reference.getScope().getTokenRange().orElseThrow().getBegin().getText().charAt(0)),
          NULL_POINTER);
    }
  }

  /** Where a generic result is used, javac casts it, and unboxes it if a primitive is needed. */
  private void useResult(MethodCallExpr call) {
    Node user = call.getParentNode().orElse(call);
    boolean plain =
        variables.knows(call)
            ? variables.is(call, Trait.CONCRETE)
            : PLAIN_RESULTS.contains(call.getNameAsString());
    if (plain
        || user instanceof ExpressionStmt
        || user instanceof InstanceOfExpr
        || (user instanceof BinaryExpr test && test.getRight().isNullLiteralExpr())) {
      return;
    }
    if (user instanceof VariableDeclarator variable) {
      convertTo(variable.getType());
    } else {
      raises.addAll(List.of(CLASS_CAST, NULL_POINTER));
    }
  }

  private void convertTo(Type type) {
    raiseIf(
        !(type instanceof ClassOrInterfaceType named && named.getNameAsString().equals("Object")),
        CLASS_CAST);
    raiseIf(type.isPrimitiveType(), NULL_POINTER);
  }

  private boolean isPrimitive(Expression value) {
    Expression inner = value.isEnclosedExpr() ? value.asEnclosedExpr().getInner() : value;
    return inner.isLiteralExpr()
        || inner.isBinaryExpr()
        || inner.isUnaryExpr()
        || variables.is(inner, Trait.PRIMITIVE);
  }

  private void divide(BinaryExpr.Operator operator, Expression dividend, Expression divisor) {
    if (operator == BinaryExpr.Operator.DIVIDE || operator == BinaryExpr.Operator.REMAINDER) {
      boolean floating =
          Stream.of(dividend, divisor)
              .anyMatch(e -> e.isDoubleLiteralExpr() || variables.is(e, Trait.FLOATING));
      raiseIf(
          !floating
              && !JavaVariables.isNonZeroLiteral(divisor)
              && !variables.is(divisor, Trait.NOT_ZERO),
          "ArithmeticException");
    }
  }

  /**
   * A name that the file does not declare, and that starts with a capital, is taken for a class.
   */
  private void dereference(Expression target) {
    boolean safe =
        target instanceof NameExpr name
            ? variables.is(name, Trait.NEVER_NULL)
                || (!variables.knows(name)
                    && Character.isUpperCase(name.getNameAsString().charAt(0)))
            : JavaVariables.isFresh(target)
                || Set.of("System.out", "System.err").contains(VerifierCalls.dottedName(target));
    raiseIf(!safe, NULL_POINTER);
  }

  private void raiseIf(boolean condition, String throwable) {
    if (condition) {
      raises.add(throwable);
    }
  }
}
