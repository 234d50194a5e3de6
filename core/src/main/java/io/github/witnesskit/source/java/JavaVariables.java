package io.github.witnesskit.source.java;

import com.github.javaparser.ast.Node;
import com.github.javaparser.ast.body.MethodDeclaration;
import com.github.javaparser.ast.body.Parameter;
import com.github.javaparser.ast.body.VariableDeclarator;
import com.github.javaparser.ast.expr.AssignExpr;
import com.github.javaparser.ast.expr.Expression;
import com.github.javaparser.ast.expr.UnaryExpr;
import com.github.javaparser.ast.nodeTypes.NodeWithSimpleName;
import com.github.javaparser.ast.nodeTypes.modifiers.NodeWithFinalModifier;
import com.github.javaparser.ast.type.ClassOrInterfaceType;
import com.github.javaparser.ast.type.Type;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/**
 * What a file says of its variables and methods. There is no resolver, so they are known by name
 * alone, and a name has a trait only if each of its declarations has.
 */
final class JavaVariables {
  enum Trait {
    NEVER_NULL,
    /** Of a primitive type, or an array of one. */
    PRIMITIVE,
    FLOATING,
    /** Of no type that Java unboxes, such as Integer, and no array of one. */
    UNBOXED,
    /** Of no type variable, so that javac adds no cast where it is used. */
    CONCRETE,
    /** Final, with a literal as its value. */
    CONSTANT,
    NOT_ZERO,
    VERIFIER
  }

  private static final Set<String> BOXES =
      Set.of("Boolean", "Byte", "Short", "Character", "Integer", "Long", "Float", "Double");

  private final Map<String, Set<Trait>> traits = new HashMap<>();

  private final Set<String> reassigned = new HashSet<>();

  void see(Node node) {
    if (node instanceof VariableDeclarator variable) {
      Set<Trait> own = traitsOf(variable.getType());
      Expression value = variable.getInitializer().orElse(null);
      boolean isFinal =
          node.getParentNode().orElse(null) instanceof NodeWithFinalModifier<?> owner
              && owner.isFinal();
      if (value != null) {
        addIf(own, Trait.NEVER_NULL, isFresh(value));
        addIf(own, Trait.CONSTANT, isFinal && value.isLiteralExpr());
        addIf(own, Trait.NOT_ZERO, isFinal && isNonZeroLiteral(value));
      }
      declare(variable.getNameAsString(), own);
    } else if (node instanceof Parameter parameter) {
      Set<Trait> own = traitsOf(parameter.getType());
      addIf(
          own,
          Trait.NEVER_NULL,
          node.getParentNode().orElse(null) instanceof MethodDeclaration method
              && method.getNameAsString().equals("main"));
      declare(parameter.getNameAsString(), own);
    } else if (node instanceof MethodDeclaration method) {
      declare(method.getNameAsString() + "()", traitsOf(method.getType()));
    } else if (node instanceof AssignExpr assignment && !isFresh(assignment.getValue())) {
      nameOf(assignment.getTarget()).ifPresent(reassigned::add);
    }
  }

  /** Whether an expression names something that the file declares. */
  boolean knows(Expression expression) {
    return nameOf(expression).filter(traits::containsKey).isPresent();
  }

  /** Whether an expression is a variable, field or call that is known to have a trait. */
  boolean is(Expression expression, Trait trait) {
    return nameOf(expression)
        .filter(name -> trait != Trait.NEVER_NULL || !reassigned.contains(name))
        .map(traits::get)
        .filter(own -> own.contains(trait))
        .isPresent();
  }

  /** The simple name of a variable or field, or that of a called method with "()". */
  static Optional<String> nameOf(Expression expression) {
    return expression instanceof NodeWithSimpleName<?> named
        ? Optional.of(named.getNameAsString() + (expression.isMethodCallExpr() ? "()" : ""))
        : Optional.empty();
  }

  /** Whether the form of an expression shows that it is not null. */
  static boolean isFresh(Expression value) {
    return value.isObjectCreationExpr()
        || value.isArrayCreationExpr()
        || value.isArrayInitializerExpr()
        || value.isThisExpr()
        || value.isSuperExpr()
        || value.isLambdaExpr()
        || (value.isLiteralExpr() && !value.isNullLiteralExpr());
  }

  static boolean isNonZeroLiteral(Expression value) {
    Expression number =
        value instanceof UnaryExpr signed && signed.getOperator() == UnaryExpr.Operator.MINUS
            ? signed.getExpression()
            : value;
    return (number.isIntegerLiteralExpr() || number.isLongLiteralExpr())
        && number.asLiteralStringValueExpr().getValue().chars().anyMatch(c -> c >= '1' && c <= '9');
  }

  private static Set<Trait> traitsOf(Type type) {
    Type element = type.getElementType();
    String name = element instanceof ClassOrInterfaceType named ? named.getNameAsString() : "";
    Set<Trait> own = EnumSet.noneOf(Trait.class);
    addIf(own, Trait.PRIMITIVE, element.isPrimitiveType());
    addIf(
        own,
        Trait.FLOATING,
        type.isPrimitiveType() && Set.of("F", "D").contains(type.toDescriptor()));
    addIf(own, Trait.UNBOXED, !BOXES.contains(name));
    addIf(own, Trait.CONCRETE, name.isEmpty() || name.length() > 2);
    addIf(own, Trait.VERIFIER, name.equals("Verifier"));
    return own;
  }

  private void declare(String name, Set<Trait> own) {
    traits.computeIfAbsent(name, key -> own).retainAll(own);
  }

  private static void addIf(Set<Trait> own, Trait trait, boolean holds) {
    if (holds) {
      own.add(trait);
    }
  }
}
