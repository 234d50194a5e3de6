package io.github.witnesskit.source.java.names;

import com.github.javaparser.ast.DataKey;
import com.github.javaparser.ast.Node;
import com.github.javaparser.ast.body.EnumConstantDeclaration;
import com.github.javaparser.ast.body.Parameter;
import com.github.javaparser.ast.body.VariableDeclarator;
import com.github.javaparser.ast.expr.ArrayAccessExpr;
import com.github.javaparser.ast.expr.ArrayCreationExpr;
import com.github.javaparser.ast.expr.AssignExpr;
import com.github.javaparser.ast.expr.BinaryExpr;
import com.github.javaparser.ast.expr.CastExpr;
import com.github.javaparser.ast.expr.ClassExpr;
import com.github.javaparser.ast.expr.ConditionalExpr;
import com.github.javaparser.ast.expr.DoubleLiteralExpr;
import com.github.javaparser.ast.expr.EnclosedExpr;
import com.github.javaparser.ast.expr.Expression;
import com.github.javaparser.ast.expr.FieldAccessExpr;
import com.github.javaparser.ast.expr.InstanceOfExpr;
import com.github.javaparser.ast.expr.MethodCallExpr;
import com.github.javaparser.ast.expr.NameExpr;
import com.github.javaparser.ast.expr.ObjectCreationExpr;
import com.github.javaparser.ast.expr.StringLiteralExpr;
import com.github.javaparser.ast.expr.TextBlockLiteralExpr;
import com.github.javaparser.ast.expr.ThisExpr;
import com.github.javaparser.ast.expr.UnaryExpr;
import com.github.javaparser.ast.nodeTypes.NodeWithSimpleName;
import com.github.javaparser.ast.nodeTypes.NodeWithType;
import com.github.javaparser.ast.type.Type;
import io.github.witnesskit.source.java.syntax.Nodes;
import java.util.List;
import java.util.Set;

/** Works out the types of expressions from declarations in the task and the JDK. It infers none. */
public final class StaticTypes {
  private static final DataKey<StaticType> TYPE = new DataKey<>() {};

  /** How many expressions may wait for each other before the type is unknown. */
  private static final int MAX_DEPTH = 50;

  private final Names names;
  private final Overloads overloads;
  private final VerifierCalls verifierCalls;
  private int depth;

  StaticTypes(Names names) {
    this.names = names;
    overloads = new Overloads(names, this);
    verifierCalls = new VerifierCalls(names, this);
  }

  public VerifierCalls verifierCalls() {
    return verifierCalls;
  }

  /**
   * Whether a lambda or a method reference may answer a call, in a frame that stack traces hide.
   */
  public boolean mayRunLambda(MethodCallExpr call) {
    return overloads.of(call).mayBeLambda();
  }

  public StaticType of(Expression expression) {
    if (depth == MAX_DEPTH) {
      return StaticType.UNKNOWN;
    }
    depth++;
    try {
      return Nodes.cached(expression, TYPE, node -> resolve(expression));
    } finally {
      depth--;
    }
  }

  /** The type that a declaration or a cast spells. */
  StaticType written(Type type) {
    Type element = type.getElementType();
    StaticType found;
    if (element.isVoidType()) {
      found = StaticType.VOID;
    } else if (element.isPrimitiveType()) {
      found =
          Set.of("F", "D").contains(element.toDescriptor())
              ? StaticType.FLOATING
              : StaticType.PRIMITIVE;
    } else {
      found = StaticType.of(names.type(element));
    }
    for (int level = type.getArrayLevel(); level > 0; level--) {
      found = found.array();
    }
    return found;
  }

  /** The type of a field, a local variable, a parameter or an enum constant of the task. */
  public StaticType declared(Node variable) {
    if (variable instanceof EnumConstantDeclaration) {
      return StaticType.of(Binding.of(Nodes.parent(variable)));
    }
    if (!(variable instanceof NodeWithType<?, ?> typed)) {
      return StaticType.UNKNOWN;
    }
    if (variable instanceof VariableDeclarator local && names.isInferred(local.getType())) {
      return local.getInitializer().map(this::of).orElse(StaticType.UNKNOWN);
    }
    StaticType type = written(typed.getType());
    return variable instanceof Parameter last && last.isVarArgs() ? type.array() : type;
  }

  /** The variable that a name or a field access means. */
  public Binding variable(Expression expression) {
    if (expression instanceof FieldAccessExpr access) {
      return names
          .members()
          .find(receiver(access.getScope()), Namespace.VARIABLE, access.getNameAsString());
    }
    return expression instanceof NameExpr name
        ? names.find(Namespace.VARIABLE, name.getNameAsString(), name)
        : Binding.UNKNOWN;
  }

  /** The class in which the member after an expression and a dot is looked up. */
  Binding receiver(Expression scope) {
    Binding named = names.asType(scope);
    return named.exists() ? named : of(scope).declaration();
  }

  private StaticType resolve(Expression node) {
    if (node instanceof NameExpr || node instanceof FieldAccessExpr) {
      return ofVariable(node);
    } else if (node instanceof MethodCallExpr call) {
      return overloads.of(call).result();
    } else if (node instanceof EnclosedExpr enclosed) {
      return of(enclosed.getInner());
    } else if (node instanceof CastExpr cast) {
      return written(cast.getType());
    } else if (node instanceof AssignExpr assignment) {
      return of(assignment.getTarget());
    } else if (node instanceof ArrayAccessExpr cell) {
      return of(cell.getName()).element();
    } else if (node instanceof ConditionalExpr choice) {
      return ofChoice(choice.getThenExpr(), choice.getElseExpr());
    } else if (node instanceof BinaryExpr binary) {
      return ofOperation(binary);
    } else if (node instanceof UnaryExpr unary) {
      // An increment has the type of its variable, which may be a box.
      StaticType operand = of(unary.getExpression());
      return operand.isPrimitive() || unary.getOperator().asString().length() == 2
          ? operand
          : StaticType.PRIMITIVE;
    }
    return ofNewValue(node);
  }

  /** Beside null, a primitive value is boxed. */
  private StaticType ofChoice(Expression one, Expression other) {
    if (!one.isNullLiteralExpr() && !other.isNullLiteralExpr()) {
      return of(one).or(of(other));
    }
    StaticType type = of(one.isNullLiteralExpr() ? other : one);
    return type.isPrimitive() || type.equals(StaticType.SUM) ? StaticType.UNKNOWN : type;
  }

  private StaticType ofNewValue(Expression node) {
    if (node instanceof ObjectCreationExpr creation) {
      return StaticType.of(
          creation.getAnonymousClassBody().isPresent()
              ? Binding.of(creation)
              : names.created(creation));
    } else if (node instanceof ArrayCreationExpr creation) {
      StaticType type = written(creation.getElementType());
      for (int level = creation.getLevels().size(); level > 0; level--) {
        type = type.array();
      }
      return type;
    } else if (node instanceof ThisExpr self) {
      return StaticType.of(
          self.getTypeName()
              .map(outer -> names.type(outer.asString(), self))
              .orElseGet(() -> Binding.of(Nodes.classAround(self))));
    } else if (node instanceof ClassExpr) {
      return StaticType.of(Class.class);
    } else if (node instanceof StringLiteralExpr || node instanceof TextBlockLiteralExpr) {
      return StaticType.STRING;
    } else if (node instanceof DoubleLiteralExpr) {
      return StaticType.FLOATING;
    }
    return node instanceof InstanceOfExpr || (node.isLiteralExpr() && !node.isNullLiteralExpr())
        ? StaticType.PRIMITIVE
        : StaticType.UNKNOWN;
  }

  private StaticType ofVariable(Expression node) {
    String name = ((NodeWithSimpleName<?>) node).getNameAsString();
    if (node instanceof FieldAccessExpr access
        && name.equals("length")
        && of(access.getScope()).element().isKnown()) {
      return StaticType.PRIMITIVE;
    }
    Binding variable = variable(node);
    Class<?> owner = variable.jdk();
    return owner != null && variable.certain()
        ? StaticType.of(Jdk.field(owner, name).getGenericType())
        : variable.declaration().map(this::declared).orElse(StaticType.UNKNOWN);
  }

  private StaticType ofOperation(BinaryExpr binary) {
    String operator = binary.getOperator().asString();
    if (!"+-*/%".contains(operator)) {
      return StaticType.PRIMITIVE;
    }
    List<StaticType> operands = List.of(of(binary.getLeft()), of(binary.getRight()));
    if (operator.equals("+") && !operands.stream().allMatch(StaticType::isPrimitive)) {
      return operands.stream().anyMatch(type -> type.declaration().is(String.class))
          ? StaticType.STRING
          : StaticType.SUM;
    }
    return operands.contains(StaticType.FLOATING) ? StaticType.FLOATING : StaticType.PRIMITIVE;
  }
}
