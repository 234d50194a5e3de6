package io.github.witnesskit.source.java.throwing;

import com.github.javaparser.ast.ArrayCreationLevel;
import com.github.javaparser.ast.Node;
import com.github.javaparser.ast.body.EnumConstantDeclaration;
import com.github.javaparser.ast.body.FieldDeclaration;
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
import com.github.javaparser.ast.expr.IntegerLiteralExpr;
import com.github.javaparser.ast.expr.LambdaExpr;
import com.github.javaparser.ast.expr.MethodCallExpr;
import com.github.javaparser.ast.expr.MethodReferenceExpr;
import com.github.javaparser.ast.expr.NameExpr;
import com.github.javaparser.ast.expr.ObjectCreationExpr;
import com.github.javaparser.ast.expr.RecordPatternExpr;
import com.github.javaparser.ast.nodeTypes.NodeWithExpression;
import com.github.javaparser.ast.nodeTypes.SwitchNode;
import com.github.javaparser.ast.stmt.AssertStmt;
import com.github.javaparser.ast.stmt.ExplicitConstructorInvocationStmt;
import com.github.javaparser.ast.stmt.ExpressionStmt;
import com.github.javaparser.ast.stmt.ForEachStmt;
import com.github.javaparser.ast.stmt.SwitchEntry;
import com.github.javaparser.ast.stmt.SynchronizedStmt;
import com.github.javaparser.ast.stmt.ThrowStmt;
import com.github.javaparser.ast.stmt.TryStmt;
import io.github.witnesskit.io.Limits;
import io.github.witnesskit.source.java.names.KnownValues;
import io.github.witnesskit.source.java.names.NameResolver;
import io.github.witnesskit.source.java.names.Names;
import io.github.witnesskit.source.java.names.StaticType;
import io.github.witnesskit.source.java.names.StaticTypes;
import io.github.witnesskit.source.java.syntax.Nodes;
import java.util.List;
import java.util.Optional;

/**
 * Works out the hazards of one node, apart from those of its children. That includes what the
 * source does not show: unboxing, the casts of generics, {@code toString}, and class
 * initialisation. Only syntax or a resolved type rules a hazard out.
 */
final class HazardFinder {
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
      if (code.size() > Limits.JAVA_RESOLVED_NODES) {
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
      hazards.raiseIf(
          !(assertion.getCheck() instanceof BooleanLiteralExpr check && check.getValue()),
          AssertionError.class);
      assertion.getMessage().ifPresent(this::print);
    } else if (node instanceof ForEachStmt loop) {
      seeForEach(loop);
    } else if (node instanceof TryStmt attempt && attempt.getResources().isNonEmpty()) {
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
    } else if (node instanceof NameExpr || node instanceof FieldAccessExpr) {
      seeVariable(node);
    } else if (node instanceof BinaryExpr binary) {
      operate(binary.getOperator(), binary.getLeft(), binary.getRight());
    } else if (node instanceof AssignExpr assignment) {
      Expression target = Nodes.bare(assignment.getTarget());
      assignment
          .getOperator()
          .toBinaryOperator()
          .ifPresent(operator -> operate(operator, target, assignment.getValue()));
      hazards.raiseIf(
          target.isArrayAccessExpr() && !types.of(target).isPrimitive(), ArrayStoreException.class);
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
    Node variable = types.variable(node).declaration().orElse(null);
    Node holder = variable instanceof VariableDeclarator ? Nodes.parent(variable) : variable;
    boolean isStatic =
        holder instanceof EnumConstantDeclaration
            || (holder instanceof FieldDeclaration field && field.isStatic());
    if (holder == null
        ? !types.of(node).isKnown()
        : isStatic && !Nodes.same(Nodes.classAround(node), holder.getParentNode().orElse(null))) {
      hazards.call("<clinit>");
    }
    if (node instanceof FieldAccessExpr access) {
      dereference(access.getScope());
    }
  }

  /** javac casts a value of a generic type, and unboxes one where a primitive is needed. */
  private void seeConversion(Expression value) {
    Node whole = Nodes.withParentheses(value);
    Node user = Nodes.parent(whole);
    boolean isRead =
        value.isNameExpr()
            || value.isFieldAccessExpr()
            || value.isMethodCallExpr()
            || value.isArrayAccessExpr()
            || value.isAssignExpr();
    boolean isChoice = value.isConditionalExpr() || value.isSwitchExpr();
    if (!(isRead || isChoice || value.isCastExpr()) || isUnused(whole, user)) {
      return;
    }
    StaticType type = types.of(value);
    hazards.raiseIf(!type.isKnown(), ClassCastException.class);
    hazards.raiseIf(!type.isKnown(), ArrayStoreException.class);
    hazards.raiseIf(
        type.mayBeBox() && mayUnbox(user) && !values.isNeverNull(value),
        NullPointerException.class);
  }

  private static boolean isUnused(Node value, Node user) {
    if (user instanceof ExpressionStmt) {
      Node around = Nodes.parent(user);
      return !(around instanceof LambdaExpr)
          && !(around instanceof SwitchEntry arm && arm.getType() == SwitchEntry.Type.EXPRESSION);
    }
    return user instanceof AssignExpr assignment
        && assignment.getOperator() == AssignExpr.Operator.ASSIGN
        && Nodes.same(value, assignment.getTarget());
  }

  private boolean mayUnbox(Node user) {
    StaticType wanted = StaticType.UNKNOWN;
    if (user instanceof VariableDeclarator variable) {
      wanted = types.declared(variable);
    } else if (user instanceof AssignExpr assignment
        && assignment.getOperator() == AssignExpr.Operator.ASSIGN) {
      wanted = types.of(assignment.getTarget());
    } else if (user instanceof BinaryExpr test) {
      return !test.getLeft().isNullLiteralExpr() && !test.getRight().isNullLiteralExpr();
    }
    return !(user instanceof InstanceOfExpr) && (!wanted.isKnown() || wanted.isPrimitive());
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

  private void print(Expression value) {
    if (!types.of(value).isPrimitiveOrString()) {
      hazards.callAnything();
    }
  }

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
    while (name.isNameExpr() || name.isFieldAccessExpr()) {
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

  /** Only a decimal literal is never negative. */
  private static boolean isDecimal(Expression size) {
    return size instanceof IntegerLiteralExpr literal
        && (literal.getValue().equals("0") || !literal.getValue().startsWith("0"));
  }
}
