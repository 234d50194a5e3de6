package io.github.witnesskit.source.java.names;

import com.github.javaparser.ast.DataKey;
import com.github.javaparser.ast.Node;
import com.github.javaparser.ast.body.FieldDeclaration;
import com.github.javaparser.ast.body.MethodDeclaration;
import com.github.javaparser.ast.body.Parameter;
import com.github.javaparser.ast.body.VariableDeclarator;
import com.github.javaparser.ast.expr.AssignExpr;
import com.github.javaparser.ast.expr.MethodCallExpr;
import com.github.javaparser.ast.expr.NameExpr;
import com.github.javaparser.ast.nodeTypes.NodeWithType;
import com.github.javaparser.ast.stmt.BlockStmt;
import com.github.javaparser.ast.stmt.ExpressionStmt;
import com.github.javaparser.ast.stmt.ReturnStmt;
import com.github.javaparser.ast.type.Type;
import io.github.witnesskit.source.Construct;
import io.github.witnesskit.source.java.syntax.Nodes;
import io.github.witnesskit.source.literal.ValueType;
import java.util.HashSet;
import java.util.Optional;
import java.util.Set;

/** Follows the result of a call into a variable, or out of the method that returns it. */
final class CallResults {
  private static final DataKey<Set<String>> USED_NAMES = new DataKey<>() {};

  private final Names names;
  private final Callees callees;
  private final VerifierCalls verifierCalls;

  CallResults(Names names, Callees callees, VerifierCalls verifierCalls) {
    this.names = names;
    this.callees = callees;
    this.verifierCalls = verifierCalls;
  }

  /** Whether a call runs a method of the task that only returns a nondet call. */
  boolean returnsInput(MethodCallExpr call) {
    BlockStmt body = callees.of(call).flatMap(MethodDeclaration::getBody).orElse(null);
    if (body == null || body.getStatements().size() != 1) {
      return false;
    }
    if (!(body.getStatement(0) instanceof ReturnStmt result)) {
      return false;
    }
    return result.getExpression().map(Nodes::bare).filter(verifierCalls::isNondet).isPresent();
  }

  /** See {@link Construct.Call#assignment}. Only primitive types and String are compared. */
  Optional<Construct.Assignment> assignment(MethodCallExpr call, Construct.Statement statement) {
    Node user = Nodes.parent(Nodes.withParentheses(call));
    if (user instanceof VariableDeclarator variable && isDeclaredWith(variable, call)) {
      return Optional.of(new Construct.Assignment(statement, variable.getNameAsString(), true));
    }
    if (user instanceof AssignExpr assignment) {
      return assignedName(assignment, call)
          .map(name -> new Construct.Assignment(statement, name, false));
    }
    return Optional.empty();
  }

  /** Whether a call's result reaches its variable unchanged in {@code int x = f();}. */
  private boolean isDeclaredWith(VariableDeclarator variable, MethodCallExpr call) {
    if (!isOnlyUse(variable, Nodes.parent(variable))) {
      return false;
    }
    ValueType result = resultOf(call).orElse(null);
    if (result == null) {
      return false;
    }
    return names.isInferred(variable.getType()) || holds(variable.getType(), result);
  }

  /** The {@code x} of the statement {@code x = f();}, if the result reaches it unchanged. */
  private Optional<String> assignedName(AssignExpr assignment, MethodCallExpr call) {
    boolean isStatement =
        Nodes.isPlainAssignment(assignment) && Nodes.parent(assignment) instanceof ExpressionStmt;
    if (!isStatement || !(assignment.getTarget() instanceof NameExpr target)) {
      return Optional.empty();
    }
    String name = target.getNameAsString();
    Type type = declaredType(names.find(Namespace.VARIABLE, name, target)).orElse(null);
    if (type == null) {
      return Optional.empty();
    }
    return resultOf(call).filter(result -> holds(type, result)).map(result -> name);
  }

  /** The type that a variable of the task is declared with. */
  private static Optional<Type> declaredType(Binding variable) {
    Node node = variable.declaration().orElse(null);
    if (node instanceof Parameter parameter && parameter.isVarArgs()) {
      return Optional.empty();
    }
    if (node instanceof NodeWithType<?, ?> typed) {
      return Optional.of(typed.getType());
    }
    return Optional.empty();
  }

  private boolean holds(Type variable, ValueType result) {
    return valueType(variable).filter(type -> keeps(result, type)).isPresent();
  }

  /** Whether a variable of one type holds each value of another as the same literal. */
  private static boolean keeps(ValueType from, ValueType to) {
    if (from == to) {
      return true;
    }
    return switch (from) {
      case BYTE -> keeps(ValueType.SHORT, to);
      case SHORT, CHAR -> keeps(ValueType.INT, to);
      case INT -> to == ValueType.LONG;
      default -> false;
    };
  }

  /** Whether a declaration is a statement of its own, in which no expression names the variable. */
  private static boolean isOnlyUse(VariableDeclarator variable, Node declaration) {
    boolean isStatement =
        declaration instanceof FieldDeclaration
            || Nodes.parent(declaration) instanceof ExpressionStmt;
    if (!isStatement) {
      return false;
    }
    // In "int a = f(), b = a++;", a has another value by the end of the statement.
    return !Nodes.cached(declaration, USED_NAMES, CallResults::usedNames)
        .contains(variable.getNameAsString());
  }

  private static Set<String> usedNames(Node node) {
    Set<String> used = new HashSet<>();
    node.walk(NameExpr.class, name -> used.add(name.getNameAsString()));
    return used;
  }

  private Optional<ValueType> resultOf(MethodCallExpr call) {
    if (verifierCalls.isNondet(call)) {
      return ValueType.named(call.getNameAsString());
    }
    return callees.of(call).flatMap(method -> valueType(method.getType()));
  }

  private Optional<ValueType> valueType(Type type) {
    if (type.isPrimitiveType()) {
      return ValueType.named(type.asString());
    }
    return names.type(type).is(String.class) ? Optional.of(ValueType.STRING) : Optional.empty();
  }
}
