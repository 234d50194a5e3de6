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
import com.github.javaparser.ast.expr.NullLiteralExpr;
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
    return arrayOf(writtenElement(type.getElementType()), type.getArrayLevel());
  }

  private StaticType writtenElement(Type element) {
    if (element.isVoidType()) {
      return StaticType.VOID;
    }
    if (!element.isPrimitiveType()) {
      return StaticType.of(names.type(element));
    }
    return switch (element.asPrimitiveType().getType()) {
      case FLOAT, DOUBLE -> StaticType.FLOATING;
      default -> StaticType.PRIMITIVE;
    };
  }

  private static StaticType arrayOf(StaticType element, int dimensions) {
    StaticType type = element;
    for (int i = 0; i < dimensions; i++) {
      type = type.array();
    }
    return type;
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
    if (variable instanceof Parameter last && last.isVarArgs()) {
      return type.array();
    }
    return type;
  }

  /** The variable that a name or a field access means. */
  public Binding variable(Expression expression) {
    if (expression instanceof FieldAccessExpr access) {
      return names
          .members()
          .find(receiver(access.getScope()), Namespace.VARIABLE, access.getNameAsString());
    }
    if (expression instanceof NameExpr name) {
      return names.find(Namespace.VARIABLE, name.getNameAsString(), name);
    }
    return Binding.UNKNOWN;
  }

  /** The class in which the member after an expression and a dot is looked up. */
  Binding receiver(Expression scope) {
    Binding named = names.asType(scope);
    return named.exists() ? named : of(scope).declaration();
  }

  private StaticType resolve(Expression node) {
    if (Nodes.isName(node)) {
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
      return ofUnary(unary);
    }
    return ofNewValue(node);
  }

  private StaticType ofUnary(UnaryExpr unary) {
    StaticType operand = of(unary.getExpression());
    return switch (unary.getOperator()) {
      // "i++" has the type of its variable, which may be a box.
      case PREFIX_INCREMENT, PREFIX_DECREMENT, POSTFIX_INCREMENT, POSTFIX_DECREMENT -> operand;
      default -> operand.isPrimitive() ? operand : StaticType.PRIMITIVE;
    };
  }

  private StaticType ofChoice(Expression one, Expression other) {
    if (one.isNullLiteralExpr()) {
      return besideNull(of(other));
    }
    if (other.isNullLiteralExpr()) {
      return besideNull(of(one));
    }
    return of(one).or(of(other));
  }

  /** In {@code p ? 1 : null}, the 1 is boxed. */
  private static StaticType besideNull(StaticType type) {
    if (type.isPrimitive() || type.equals(StaticType.SUM)) {
      return StaticType.UNKNOWN;
    }
    return type;
  }

  private StaticType ofNewValue(Expression node) {
    if (node instanceof ObjectCreationExpr creation) {
      return StaticType.of(
          Nodes.isAnonymousClass(creation) ? Binding.of(creation) : names.created(creation));
    } else if (node instanceof ArrayCreationExpr creation) {
      return arrayOf(written(creation.getElementType()), creation.getLevels().size());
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
    } else if (node instanceof NullLiteralExpr) {
      return StaticType.UNKNOWN;
    } else if (node instanceof InstanceOfExpr || node.isLiteralExpr()) {
      return StaticType.PRIMITIVE;
    }
    return StaticType.UNKNOWN;
  }

  private StaticType ofVariable(Expression node) {
    if (node instanceof FieldAccessExpr access && isLengthOfArray(access)) {
      return StaticType.PRIMITIVE;
    }
    Binding variable = variable(node);
    Class<?> owner = variable.jdk();
    if (owner != null && variable.certain()) {
      String name = ((NodeWithSimpleName<?>) node).getNameAsString();
      return StaticType.of(Jdk.field(owner, name).getGenericType());
    }
    return variable.declaration().map(this::declared).orElse(StaticType.UNKNOWN);
  }

  private boolean isLengthOfArray(FieldAccessExpr access) {
    return access.getNameAsString().equals("length") && of(access.getScope()).element().isKnown();
  }

  private StaticType ofOperation(BinaryExpr binary) {
    boolean isArithmetic =
        switch (binary.getOperator()) {
          case PLUS, MINUS, MULTIPLY, DIVIDE, REMAINDER -> true;
          default -> false;
        };
    if (!isArithmetic) {
      return StaticType.PRIMITIVE;
    }
    List<StaticType> operands = List.of(of(binary.getLeft()), of(binary.getRight()));
    if (binary.getOperator() == BinaryExpr.Operator.PLUS
        && !operands.stream().allMatch(StaticType::isPrimitive)) {
      return operands.stream().anyMatch(type -> type.declaration().is(String.class))
          ? StaticType.STRING
          : StaticType.SUM;
    }
    return operands.contains(StaticType.FLOATING) ? StaticType.FLOATING : StaticType.PRIMITIVE;
  }
}
