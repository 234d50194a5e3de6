package io.github.witnesskit.source.java;

import com.github.javaparser.ast.DataKey;
import com.github.javaparser.ast.Node;
import com.github.javaparser.ast.body.FieldDeclaration;
import com.github.javaparser.ast.body.MethodDeclaration;
import com.github.javaparser.ast.body.VariableDeclarator;
import com.github.javaparser.ast.expr.AssignExpr;
import com.github.javaparser.ast.expr.Expression;
import com.github.javaparser.ast.expr.MethodCallExpr;
import com.github.javaparser.ast.expr.NameExpr;
import com.github.javaparser.ast.stmt.BlockStmt;
import com.github.javaparser.ast.stmt.ExpressionStmt;
import com.github.javaparser.ast.stmt.ReturnStmt;
import com.github.javaparser.ast.type.Type;
import io.github.witnesskit.Value;
import io.github.witnesskit.source.Construct;
import java.util.HashSet;
import java.util.Optional;
import java.util.Set;

/** Follows the result of a call into a variable, or out of the method that returns it. */
final class CallResults {
  private static final DataKey<Set<String>> USED_NAMES = new DataKey<>() {};

  private final Names names;
  private final Callees callees;

  CallResults(Names names, Callees callees) {
    this.names = names;
    this.callees = callees;
  }

  /** Whether a call runs a method of the task that only returns a nondet call. */
  boolean returnsInput(MethodCallExpr call) {
    BlockStmt body = callees.of(call).flatMap(MethodDeclaration::getBody).orElse(null);
    if (body == null
        || body.getStatements().size() != 1
        || !(body.getStatement(0) instanceof ReturnStmt result)) {
      return false;
    }
    Expression value = result.getExpression().map(KnownValues::bare).orElse(null);
    return value != null && JavaTree.of(value).nondetType(value, value).isPresent();
  }

  /** See {@link Construct.Call#assignment}. Only primitive types and String are compared. */
  Optional<Construct.Assignment> assignment(MethodCallExpr call, JavaStatement statement) {
    Node user = JavaTree.withParentheses(call).getParentNode().orElseThrow();
    Node holder = user.getParentNode().orElseThrow();
    String name;
    Type type;
    if (user instanceof VariableDeclarator variable && isOnlyUse(variable, holder)) {
      name = variable.getNameAsString();
      type = variable.getType();
    } else if (user instanceof AssignExpr assignment
        && assignment.getOperator() == AssignExpr.Operator.ASSIGN
        && assignment.getTarget() instanceof NameExpr target
        && holder instanceof ExpressionStmt) {
      name = target.getNameAsString();
      type = Callees.declaredType(names.find(Namespace.VARIABLE, name, target)).orElse(null);
    } else {
      return Optional.empty();
    }
    boolean declares = user instanceof VariableDeclarator;
    Optional<Value.Type> result = resultOf(call);
    return type != null
            && result.isPresent()
            && ((declares && names.isInferred(type))
                || valueType(type).filter(to -> keeps(result.get(), to)).isPresent())
        ? Optional.of(new Construct.Assignment(statement, name, declares))
        : Optional.empty();
  }

  /** Whether a variable of one type holds each value of another as the same literal. */
  private static boolean keeps(Value.Type from, Value.Type to) {
    return from == to
        || switch (from) {
          case BYTE -> to == Value.Type.SHORT || keeps(Value.Type.SHORT, to);
          case SHORT, CHAR -> keeps(Value.Type.INT, to);
          case INT -> to == Value.Type.LONG;
          default -> false;
        };
  }

  /** Whether a declaration is a statement of its own, in which no expression names the variable. */
  private static boolean isOnlyUse(VariableDeclarator variable, Node declaration) {
    return (declaration instanceof FieldDeclaration
            || declaration.getParentNode().orElseThrow() instanceof ExpressionStmt)
        && !JavaTree.cached(declaration, USED_NAMES, CallResults::usedNames)
            .contains(variable.getNameAsString());
  }

  private static Set<String> usedNames(Node node) {
    Set<String> used = new HashSet<>();
    node.walk(NameExpr.class, name -> used.add(name.getNameAsString()));
    return used;
  }

  private Optional<Value.Type> resultOf(MethodCallExpr call) {
    Optional<JavaNondetType> nondet = JavaTree.of(call).nondetType(call, call);
    return nondet.isPresent()
        ? nondet.get().type()
        : callees.of(call).flatMap(method -> valueType(method.getType()));
  }

  private Optional<Value.Type> valueType(Type type) {
    if (type.isPrimitiveType()) {
      return Value.Type.named(type.asString());
    }
    return names.type(type).is(String.class) ? Optional.of(Value.Type.STRING) : Optional.empty();
  }
}
