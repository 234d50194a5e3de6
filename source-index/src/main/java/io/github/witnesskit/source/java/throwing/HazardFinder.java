package io.github.witnesskit.source.java.throwing;

import com.github.javaparser.ast.ArrayCreationLevel;
import com.github.javaparser.ast.Node;
import com.github.javaparser.ast.body.VariableDeclarator;
import com.github.javaparser.ast.expr.ArrayAccessExpr;
import com.github.javaparser.ast.expr.ArrayCreationExpr;
import com.github.javaparser.ast.expr.AssignExpr;
import com.github.javaparser.ast.expr.BinaryExpr;
import com.github.javaparser.ast.expr.BooleanLiteralExpr;
import com.github.javaparser.ast.expr.CastExpr;
import com.github.javaparser.ast.expr.ConditionalExpr;
import com.github.javaparser.ast.expr.Expression;
import com.github.javaparser.ast.expr.FieldAccessExpr;
import com.github.javaparser.ast.expr.InstanceOfExpr;
import com.github.javaparser.ast.expr.IntegerLiteralExpr;
import com.github.javaparser.ast.expr.LambdaExpr;
import com.github.javaparser.ast.expr.MethodCallExpr;
import com.github.javaparser.ast.expr.MethodReferenceExpr;
import com.github.javaparser.ast.expr.NameExpr;
import com.github.javaparser.ast.expr.ObjectCreationExpr;
import com.github.javaparser.ast.expr.RecordPatternExpr;
import com.github.javaparser.ast.expr.SwitchExpr;
import com.github.javaparser.ast.nodeTypes.NodeWithExpression;
import com.github.javaparser.ast.nodeTypes.SwitchNode;
import com.github.javaparser.ast.stmt.AssertStmt;
import com.github.javaparser.ast.stmt.ExplicitConstructorInvocationStmt;
import com.github.javaparser.ast.stmt.ExpressionStmt;
import com.github.javaparser.ast.stmt.ForEachStmt;
import com.github.javaparser.ast.stmt.SynchronizedStmt;
import com.github.javaparser.ast.stmt.ThrowStmt;
import io.github.witnesskit.source.SourceLimits;
import io.github.witnesskit.source.java.names.KnownValues;
import io.github.witnesskit.source.java.names.NameResolver;
import io.github.witnesskit.source.java.names.Names;
import io.github.witnesskit.source.java.names.StaticType;
import io.github.witnesskit.source.java.names.StaticTypes;
import io.github.witnesskit.source.java.syntax.Nodes;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/**
 * Works out the hazards of one node, apart from those of its children. That includes what the
 * source does not show: unboxing, the casts of generics, {@code toString}, and class
 * initialisation. Only syntax or a resolved type rules a hazard out.
 */
final class HazardFinder {
  /** The expressions whose value may be a box, or have a generic type. */
  private static final Set<Class<?>> CONVERTED =
      Set.of(
          NameExpr.class,
          FieldAccessExpr.class,
          MethodCallExpr.class,
          ArrayAccessExpr.class,
          AssignExpr.class,
          ConditionalExpr.class,
          SwitchExpr.class,
          CastExpr.class);

  private static final String NULL_CHECK = "requireNonNull";

  private final Names names;
  private final StaticTypes types;
  private final KnownValues values;
  private final Hazards hazards = new Hazards();

  private HazardFinder(NameResolver resolver) {
    names = resolver.names();
    types = resolver.types();
    values = resolver.values();
  }

  /** The hazards of all these nodes. */
  static Hazards of(List<Node> code, NameResolver resolver) {
    synchronized (resolver) {
      HazardFinder finder = new HazardFinder(resolver);
      if (code.size() > SourceLimits.JAVA_RESOLVED_NODES) {
        finder.hazards.doAnything();
      } else {
        code.forEach(finder::see);
      }
      return finder.hazards;
    }
  }

  private void see(Node node) {
    if (node instanceof SwitchNode choice) {
      seeSwitch(choice);
    }
    if (node instanceof Expression expression) {
      if (!isQualifier(expression)) {
        seeOperation(expression);
        seeConversion(expression);
      }
    } else if (node instanceof AssertStmt assertion) {
      boolean isAssertTrue =
          assertion.getCheck() instanceof BooleanLiteralExpr check && check.getValue();
      hazards.raiseIf(!isAssertTrue, AssertionError.class);
      assertion.getMessage().ifPresent(this::print);
    } else if (node instanceof ForEachStmt loop) {
      seeForEach(loop);
    } else if (Nodes.hasResources(node)) {
      // It calls close(), which a lambda may be.

      hazards.callLambda();
    } else if (node instanceof ThrowStmt || node instanceof SynchronizedStmt) {
      dereference(((NodeWithExpression<?>) node).getExpression());
    } else if (node instanceof ExplicitConstructorInvocationStmt call) {
      construct(call.getExpression());
    }
  }

  private void seeOperation(Expression node) {
    if (node instanceof MethodCallExpr call) {
      seeCall(call);
    } else if (Nodes.isName(node)) {
      seeVariable(node);
    } else if (node instanceof BinaryExpr binary) {
      operate(binary.getOperator(), binary.getLeft(), binary.getRight());
    } else if (node instanceof AssignExpr assignment) {
      Expression target = Nodes.bare(assignment.getTarget());
      assignment
          .getOperator()
          .toBinaryOperator()
          .ifPresent(operator -> operate(operator, target, assignment.getValue()));
      boolean storesObject = target.isArrayAccessExpr() && !types.of(target).isPrimitive();
      hazards.raiseIf(storesObject, ArrayStoreException.class);
    } else if (node instanceof ArrayAccessExpr cell) {
      hazards.raiseIf(true, ArrayIndexOutOfBoundsException.class);
      dereference(cell.getName());
    } else if (node instanceof ArrayCreationExpr creation) {
      for (ArrayCreationLevel level : creation.getLevels()) {
        hazards.raiseIf(
            !level.getDimension().map(HazardFinder::isDecimal).orElse(true),
            NegativeArraySizeException.class);
      }
    } else if (node instanceof ObjectCreationExpr creation) {
      construct(creation.getScope());
    } else if (node instanceof CastExpr cast && !types.of(cast.getExpression()).isPrimitive()) {
      StaticType type = types.of(cast);
      hazards.raiseIf(!type.declaration().is(Object.class), ClassCastException.class);
      hazards.raiseIf(type.isPrimitive(), NullPointerException.class);
    } else if (node instanceof MethodReferenceExpr reference
        && !values.isNeverNull(reference.getScope())) {
      // "list::add" checks at once that list is not null.
      checkNull(reference.getScope());
    } else if (node instanceof RecordPatternExpr) {
      hazards.doAnything();
    }
  }

  private void seeCall(MethodCallExpr call) {
    if (types.mayRunLambda(call)) {
      hazards.callLambda();
    } else if (types.verifierCalls().includes(call)) {
      hazards.callVerifier(call.getNameAsString());
    } else {
      hazards.call(call.getNameAsString());
      call.getScope().ifPresent(this::dereference);
    }
  }

  private void seeVariable(Expression node) {
    if (mayInitialiseClass(node)) {
      hazards.call("<clinit>");
    }
    if (node instanceof FieldAccessExpr access) {
      dereference(access.getScope());
    }
  }

  /** {@code Other.count} may be the first use of Other. */
  private boolean mayInitialiseClass(Expression name) {
    Node variable = types.variable(name).declaration().orElse(null);
    if (variable == null) {
      return !types.of(name).isKnown();
    }
    Node member = Nodes.declarationOf(variable);
    return Nodes.isStaticField(member)
        && !Nodes.same(Nodes.classAround(name), Nodes.parent(member));
  }

  /** javac casts a value of a generic type, and unboxes one where a primitive is needed. */
  private void seeConversion(Expression value) {
    Node whole = Nodes.withParentheses(value);
    if (!Nodes.isAnyOf(value, CONVERTED) || isUnused(whole)) {
      return;
    }
    StaticType type = types.of(value);
    hazards.raiseIf(!type.isKnown(), ClassCastException.class);
    hazards.raiseIf(!type.isKnown(), ArrayStoreException.class);
    if (type.mayBeBox() && mayUnbox(Nodes.parent(whole))) {
      dereference(value);
    }
  }

  /** Whether nothing takes a value, as in {@code f();} or left of {@code =}. */
  private static boolean isUnused(Node value) {
    if (!(Nodes.parent(value) instanceof ExpressionStmt statement)) {
      return Nodes.isAssignedTo(value);
    }
    Node around = Nodes.parent(statement);
    return !(around instanceof LambdaExpr) && !Nodes.isValueArm(around);
  }

  /** Whether the node that takes a value may need it as a primitive one. */
  private boolean mayUnbox(Node user) {
    if (user instanceof VariableDeclarator variable) {
      return mayBePrimitive(types.declared(variable));
    }
    if (Nodes.isPlainAssignment(user)) {
      return mayBePrimitive(types.of(((AssignExpr) user).getTarget()));
    }
    if (user instanceof BinaryExpr test) {
      // "box == null" does not unbox.
      return !test.getLeft().isNullLiteralExpr() && !test.getRight().isNullLiteralExpr();
    }
    return !(user instanceof InstanceOfExpr);
  }

  private static boolean mayBePrimitive(StaticType type) {
    return !type.isKnown() || type.isPrimitive();
  }

  private void seeSwitch(SwitchNode choice) {
    if (!types.of(choice.getSelector()).isPrimitive()) {
      // A pattern switch checks for null with a call, and throws if no case matches.
      checkNull(choice.getSelector());
      if (choice.getEntries().stream()
          .flatMap(entry -> entry.getLabels().stream())
          .anyMatch(Expression::isPatternExpr)) {
        hazards.doAnything();
      }
    }
  }

  private void seeForEach(ForEachStmt loop) {
    StaticType element = types.of(loop.getIterable()).element();
    if (element.isKnown()) {
      dereference(loop.getIterable());
      hazards.raiseIf(
          element.mayBeBox() && mayUnbox(loop.getVariableDeclarator()), NullPointerException.class);
    } else {
      hazards.callLambda();
    }
  }

  private void operate(BinaryExpr.Operator operator, Expression left, Expression right) {
    if (operator == BinaryExpr.Operator.PLUS) {
      print(left);
      print(right);
    } else if (operator == BinaryExpr.Operator.DIVIDE
        || operator == BinaryExpr.Operator.REMAINDER) {
      boolean floating = List.of(types.of(left), types.of(right)).contains(StaticType.FLOATING);
      hazards.raiseIf(!floating && !values.isNeverZero(right), ArithmeticException.class);
    }
  }

  /** {@code "" + value} calls the {@code toString} of an object. */
  private void print(Expression value) {
    if (!types.of(value).isPrimitiveOrString()) {
      hazards.callAnything();
    }
  }

  /** {@code new A()}, or {@code outer.new A()}. */
  private void construct(Optional<Expression> outer) {
    hazards.call("<init>");
    outer.ifPresent(this::checkNull);
  }

  private void checkNull(Expression value) {
    hazards.call(NULL_CHECK);
    dereference(value);
  }

  private void dereference(Expression value) {
    hazards.raiseIf(!values.isNeverNull(value), NullPointerException.class);
  }

  /** Whether an expression is all or part of a class's name. */
  private boolean isQualifier(Expression expression) {
    Expression name = expression;
    while (Nodes.isName(name)) {
      if (names.asType(name).isResolved()) {
        return true;
      }
      if (!(Nodes.parent(name) instanceof FieldAccessExpr longer)) {
        break;
      }
      name = longer;
    }
    return false;
  }

  /** Only a decimal literal is never negative: {@code 0xFFFFFFFF} is -1. */
  private static boolean isDecimal(Expression size) {
    if (!(size instanceof IntegerLiteralExpr literal)) {
      return false;
    }
    return literal.getValue().equals("0") || !literal.getValue().startsWith("0");
  }
}
