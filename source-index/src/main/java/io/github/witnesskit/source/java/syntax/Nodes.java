package io.github.witnesskit.source.java.syntax;

import com.github.javaparser.ast.CompilationUnit;
import com.github.javaparser.ast.DataKey;
import com.github.javaparser.ast.Node;
import com.github.javaparser.ast.body.BodyDeclaration;
import com.github.javaparser.ast.body.ClassOrInterfaceDeclaration;
import com.github.javaparser.ast.body.EnumConstantDeclaration;
import com.github.javaparser.ast.body.FieldDeclaration;
import com.github.javaparser.ast.body.VariableDeclarator;
import com.github.javaparser.ast.expr.AnnotationExpr;
import com.github.javaparser.ast.expr.AssignExpr;
import com.github.javaparser.ast.expr.BinaryExpr;
import com.github.javaparser.ast.expr.EnclosedExpr;
import com.github.javaparser.ast.expr.Expression;
import com.github.javaparser.ast.expr.FieldAccessExpr;
import com.github.javaparser.ast.expr.NameExpr;
import com.github.javaparser.ast.expr.ObjectCreationExpr;
import com.github.javaparser.ast.expr.SimpleName;
import com.github.javaparser.ast.expr.VariableDeclarationExpr;
import com.github.javaparser.ast.nodeTypes.NodeWithCondition;
import com.github.javaparser.ast.nodeTypes.SwitchNode;
import com.github.javaparser.ast.stmt.ExplicitConstructorInvocationStmt;
import com.github.javaparser.ast.stmt.ForStmt;
import com.github.javaparser.ast.stmt.LocalClassDeclarationStmt;
import com.github.javaparser.ast.stmt.LocalEnumDeclarationStmt;
import com.github.javaparser.ast.stmt.LocalRecordDeclarationStmt;
import com.github.javaparser.ast.stmt.Statement;
import com.github.javaparser.ast.stmt.SwitchEntry;
import com.github.javaparser.ast.stmt.TryStmt;
import com.github.javaparser.ast.type.Type;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.Set;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** What the shape of a syntax tree tells about a node, with no name resolved. */
public final class Nodes {
  private Nodes() {}

  /** JavaParser's {@code equals} compares whole subtrees by their shape. */
  @SuppressWarnings("ReferenceEquality")
  public static boolean same(Node one, @Nullable Node other) {
    return one == other;
  }

  /** An empty set that tells its elements apart as {@link #same} does. */
  public static <T> Set<T> identitySet() {
    return Collections.newSetFromMap(new IdentityHashMap<>());
  }

  /** Whether a node is an instance of one of these classes. */
  public static boolean isAnyOf(Node node, Set<Class<?>> kinds) {
    for (Class<?> kind : kinds) {
      if (kind.isInstance(node)) {
        return true;
      }
    }
    return false;
  }

  /** The parent of a node that is not the root. */
  public static Node parent(Node node) {
    return node.getParentNode().orElseThrow();
  }

  /** What is worked out once for a node. The caller holds the lock of the name resolver. */
  public static <T> T cached(Node node, DataKey<T> key, Function<Node, T> compute) {
    if (!node.containsData(key)) {
      node.setData(key, compute.apply(node));
    }
    return node.getData(key);
  }

  /** An expression with all the parentheses around it. */
  public static Node withParentheses(Node expression) {
    Node whole = expression;
    while (whole.getParentNode().orElse(null) instanceof EnclosedExpr enclosed) {
      whole = enclosed;
    }
    return whole;
  }

  /** An expression without its parentheses. */
  public static Expression bare(Expression expression) {
    Expression value = expression;
    while (value instanceof EnclosedExpr enclosed) {
      value = enclosed.getInner();
    }
    return value;
  }

  /** Whether a node is more than a name, a type, a modifier or an annotation. */
  public static boolean isCode(Node node) {
    return !(node instanceof SimpleName
        || node instanceof Type
        || node instanceof com.github.javaparser.ast.Modifier
        || node instanceof AnnotationExpr);
  }

  /** The class, which may be anonymous, whose code a node is. */
  public static Node classAround(Node node) {
    return memberAround(node).getParentNode().orElseThrow();
  }

  /** The field, method, initialiser or class whose code a node is. */
  public static Node memberAround(Node node) {
    Node member = node;
    while (!(member instanceof BodyDeclaration)) {
      member = parent(member);
    }
    return member;
  }

  /** Whether a node's parent is a class that has it as a member. */
  public static boolean isMemberOf(Node child, Node parent) {
    return child instanceof BodyDeclaration
        && !(parent instanceof Statement || parent instanceof CompilationUnit);
  }

  /** Whether a node is {@code a && b} or {@code a || b}. */
  public static boolean isShortCircuit(Node node) {
    if (!(node instanceof BinaryExpr binary)) {
      return false;
    }
    return binary.getOperator() == BinaryExpr.Operator.AND
        || binary.getOperator() == BinaryExpr.Operator.OR;
  }

  /** Whether a node is {@code a = b}, and not {@code a += b}. */
  public static boolean isPlainAssignment(Node node) {
    return node instanceof AssignExpr assignment
        && assignment.getOperator() == AssignExpr.Operator.ASSIGN;
  }

  /** Whether a node is the {@code a} of {@code a = b}. */
  public static boolean isAssignedTo(Node node) {
    Node user = parent(node);
    return isPlainAssignment(user) && same(node, ((AssignExpr) user).getTarget());
  }

  /** Whether a node is {@code new A() { ... }}. */
  public static boolean isAnonymousClass(Node node) {
    return node instanceof ObjectCreationExpr creation
        && creation.getAnonymousClassBody().isPresent();
  }

  /** Whether a node is {@code try (A a = ...) { ... }}. */
  public static boolean hasResources(Node node) {
    return node instanceof TryStmt attempt && attempt.getResources().isNonEmpty();
  }

  /** Whether a node is {@code case 1 -> value;}. */
  public static boolean isValueArm(Node node) {
    return node instanceof SwitchEntry arm && arm.getType() == SwitchEntry.Type.EXPRESSION;
  }

  /** Whether a node is {@code a} or {@code a.b}, which may name a variable. */
  public static boolean isName(Node node) {
    return node instanceof NameExpr || node instanceof FieldAccessExpr;
  }

  /** Whether a node declares an interface. */
  public static boolean isInterface(@Nullable Node node) {
    return node instanceof ClassOrInterfaceDeclaration type && type.isInterface();
  }

  /** Whether a node declares a class, record or enum in a block. */
  public static boolean isLocalType(Node node) {
    return node instanceof LocalClassDeclarationStmt
        || node instanceof LocalRecordDeclarationStmt
        || node instanceof LocalEnumDeclarationStmt;
  }

  /** Whether a member is a static field or an enum constant, which {@code <clinit>} sets. */
  public static boolean isStaticField(Node member) {
    if (member instanceof FieldDeclaration field) {
      return field.isStatic();
    }
    return member instanceof EnumConstantDeclaration;
  }

  /** The node with a declared name's modifiers: for {@code b}, all of {@code final int a, b}. */
  public static Node declarationOf(Node declared) {
    return declared instanceof VariableDeclarator ? parent(declared) : declared;
  }

  /** The test of a branch or loop, or the selector of a switch. Null if the node has none. */
  public static @Nullable Expression conditionOf(Node node) {
    if (node instanceof SwitchNode choice) {
      return choice.getSelector();
    }
    if (node instanceof ForStmt loop) {
      return loop.getCompare().orElse(null);
    }
    if (node instanceof NodeWithCondition<?> test) {
      return test.getCondition();
    }
    return null;
  }

  /** Whether a node is an expression that is no part of another. */
  public static boolean isFullExpression(Node node, Node parent) {
    if (!(node instanceof Expression) || node instanceof VariableDeclarationExpr) {
      return false;
    }
    if (parent instanceof SwitchEntry entry) {
      // In "case A a when a.ok()", only the guard is.
      return same(node, entry.getGuard().orElse(null));
    }
    if (parent instanceof ExplicitConstructorInvocationStmt) {
      // The 1 of "super(1)" is part of a call.
      return false;
    }
    return parent instanceof VariableDeclarator || parent instanceof Statement;
  }

  /** Whether a node is a statement or a member of a class, at which an expression ends. */
  public static boolean isStatementOrMember(Node node) {
    return node instanceof Statement || node instanceof BodyDeclaration;
  }
}
