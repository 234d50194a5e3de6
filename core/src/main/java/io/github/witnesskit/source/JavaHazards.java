package io.github.witnesskit.source;

import com.github.javaparser.ast.Node;
import com.github.javaparser.ast.body.MethodDeclaration;
import com.github.javaparser.ast.body.Parameter;
import com.github.javaparser.ast.body.VariableDeclarator;
import com.github.javaparser.ast.expr.ArrayAccessExpr;
import com.github.javaparser.ast.expr.ArrayCreationExpr;
import com.github.javaparser.ast.expr.AssignExpr;
import com.github.javaparser.ast.expr.BinaryExpr;
import com.github.javaparser.ast.expr.BooleanLiteralExpr;
import com.github.javaparser.ast.expr.CastExpr;
import com.github.javaparser.ast.expr.Expression;
import com.github.javaparser.ast.expr.FieldAccessExpr;
import com.github.javaparser.ast.expr.LiteralStringValueExpr;
import com.github.javaparser.ast.expr.MethodCallExpr;
import com.github.javaparser.ast.expr.MethodReferenceExpr;
import com.github.javaparser.ast.expr.NameExpr;
import com.github.javaparser.ast.expr.ObjectCreationExpr;
import com.github.javaparser.ast.expr.TypeExpr;
import com.github.javaparser.ast.nodeTypes.NodeWithExpression;
import com.github.javaparser.ast.nodeTypes.SwitchNode;
import com.github.javaparser.ast.stmt.AssertStmt;
import com.github.javaparser.ast.stmt.ExplicitConstructorInvocationStmt;
import com.github.javaparser.ast.stmt.ForEachStmt;
import com.github.javaparser.ast.stmt.SynchronizedStmt;
import com.github.javaparser.ast.stmt.ThrowStmt;
import com.github.javaparser.ast.stmt.TryStmt;
import com.github.javaparser.ast.type.ClassOrInterfaceType;
import com.github.javaparser.ast.type.Type;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/**
 * Works out what one statement can raise, to tell it from the others on its line. Without types
 * this errs on the side of "it can", which costs a column and never gives a wrong one.
 */
final class JavaHazards {
  private static final String NULL_POINTER = "NullPointerException";

  /** What a whole file says of its variables, by name alone. */
  static final class Variables {
    private static final Set<String> BOXES =
        Set.of("Boolean", "Byte", "Short", "Character", "Integer", "Long", "Float", "Double");

    private final Map<String, Boolean> neverNull = new HashMap<>();
    private final Set<String> boxed = new HashSet<>();

    void see(Node node) {
      if (node instanceof VariableDeclarator variable) {
        boolean fresh = variable.getInitializer().filter(JavaHazards::isFresh).isPresent();
        declare(variable.getNameAsString(), variable.getType(), fresh);
      } else if (node instanceof Parameter parameter) {
        boolean ofMain =
            parameter.getParentNode().orElse(null) instanceof MethodDeclaration method
                && method.getNameAsString().equals("main");
        declare(parameter.getNameAsString(), parameter.getType(), ofMain);
      } else if (node instanceof MethodDeclaration method) {
        declare(method.getNameAsString() + "()", method.getType(), false);
      } else if (node instanceof AssignExpr assignment && !isFresh(assignment.getValue())) {
        JavaOutliner.variableName(assignment.getTarget()).ifPresent(n -> neverNull.put(n, false));
      }
    }

    private void declare(String name, Type type, boolean fresh) {
      neverNull.merge(name, fresh, Boolean::logicalAnd);
      if (type.getElementType() instanceof ClassOrInterfaceType named
          && BOXES.contains(named.getNameAsString())) {
        boxed.add(name);
      }
    }

    /** An undeclared name that starts with a capital is taken for a class. */
    private boolean mayBeNull(String name) {
      return !neverNull.getOrDefault(name, Character.isUpperCase(name.charAt(0)));
    }
  }

  private final List<String> raises = new ArrayList<>();
  private final List<String> calls = new ArrayList<>();
  private final List<String> dereferenced = new ArrayList<>();
  private final List<String> used = new ArrayList<>();

  /** Takes in the statement itself, or one of its own nodes other than a call of the Verifier. */
  void see(Node node) {
    if (node instanceof NameExpr name) {
      used.add(name.getNameAsString());
    } else if (node instanceof MethodCallExpr call) {
      calls.add(call.getNameAsString());
      used.add(call.getNameAsString() + "()");
      call.getScope().ifPresent(this::dereference);
    } else if (node instanceof FieldAccessExpr access) {
      used.add(access.getNameAsString());
      dereference(access.getScope());
    } else if (node instanceof BinaryExpr binary) {
      divide(binary.getOperator(), binary.getRight());
    } else if (node instanceof AssignExpr assignment) {
      assignment.getOperator().toBinaryOperator().ifPresent(o -> divide(o, assignment.getValue()));
      raiseIf(assignment.getTarget().isArrayAccessExpr(), "ArrayStoreException");
    } else if (node instanceof ArrayAccessExpr access) {
      raises.add("ArrayIndexOutOfBoundsException");
      dereference(access.getName());
    } else if (node instanceof ArrayCreationExpr creation) {
      raiseIf(creation.getInitializer().isEmpty(), "NegativeArraySizeException");
    } else if (node instanceof ObjectCreationExpr creation) {
      // A throwable's stack trace is that of its creation.
      raises.add(creation.getType().getNameAsString());
      calls.add("<init>");
    } else if (node instanceof CastExpr) {
      raises.add("ClassCastException");

    } else if (node instanceof AssertStmt assertion) {
      boolean holds = assertion.getCheck() instanceof BooleanLiteralExpr check && check.getValue();
      raiseIf(!holds, "AssertionError");
    } else if (node instanceof ForEachStmt loop) {
      calls.addAll(List.of("iterator", "hasNext", "next"));
      dereference(loop.getIterable());
    } else if (node instanceof ExplicitConstructorInvocationStmt) {
      calls.add("<init>");
    } else if (node instanceof TryStmt attempt && attempt.getResources().isNonEmpty()) {
      calls.add("close");
    } else {
      operandOf(node).ifPresent(this::dereference);
    }
  }

  Set<String> raises(Variables variables) {
    raiseIf(
        dereferenced.stream().anyMatch(variables::mayBeNull)
            || used.stream().anyMatch(variables.boxed::contains),
        NULL_POINTER);
    return Set.copyOf(raises);
  }

  Set<String> calls() {
    return Set.copyOf(calls);
  }

  private static Optional<Expression> operandOf(Node node) {
    if (node instanceof SwitchNode choice) {
      return Optional.of(choice.getSelector());
    }
    if (node instanceof MethodReferenceExpr reference) {
      return Optional.of(reference.getScope());
    }
    return node instanceof ThrowStmt || node instanceof SynchronizedStmt
        ? Optional.of(((NodeWithExpression<?>) node).getExpression())
        : Optional.empty();
  }

  private void divide(BinaryExpr.Operator operator, Expression divisor) {
    boolean safe =
        divisor.isDoubleLiteralExpr()
            || (divisor instanceof LiteralStringValueExpr literal
                && !literal.getValue().startsWith("0"));
    raiseIf(
        !safe
            && (operator == BinaryExpr.Operator.DIVIDE
                || operator == BinaryExpr.Operator.REMAINDER),
        "ArithmeticException");
  }

  private void dereference(Expression target) {
    if (target instanceof NameExpr name) {
      dereferenced.add(name.getNameAsString());
    } else if (target instanceof TypeExpr type) {
      dereferenced.add(type.getType().asString());
    } else if (!isFresh(target)) {
      String name = VerifierCalls.dottedName(target);
      raiseIf(!name.equals("System.out") && !name.equals("System.err"), NULL_POINTER);
    }
  }

  private static boolean isFresh(Expression value) {
    return value.isObjectCreationExpr()
        || value.isArrayCreationExpr()
        || value.isArrayInitializerExpr()
        || value.isThisExpr()
        || value.isSuperExpr()
        || value.isLambdaExpr()
        || (value.isLiteralExpr() && !value.isNullLiteralExpr());
  }

  private void raiseIf(boolean condition, String throwable) {
    if (condition) {
      raises.add(throwable);
    }
  }
}
