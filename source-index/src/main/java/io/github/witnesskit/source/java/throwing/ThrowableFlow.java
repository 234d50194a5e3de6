package io.github.witnesskit.source.java.throwing;

import com.github.javaparser.ast.Node;
import com.github.javaparser.ast.body.BodyDeclaration;
import com.github.javaparser.ast.body.MethodDeclaration;
import com.github.javaparser.ast.body.VariableDeclarator;
import com.github.javaparser.ast.expr.AssignExpr;
import com.github.javaparser.ast.expr.BinaryExpr;
import com.github.javaparser.ast.expr.CastExpr;
import com.github.javaparser.ast.expr.ConditionalExpr;
import com.github.javaparser.ast.expr.EnclosedExpr;
import com.github.javaparser.ast.expr.Expression;
import com.github.javaparser.ast.expr.FieldAccessExpr;
import com.github.javaparser.ast.expr.InstanceOfExpr;
import com.github.javaparser.ast.expr.LambdaExpr;
import com.github.javaparser.ast.expr.MethodCallExpr;
import com.github.javaparser.ast.expr.NameExpr;
import com.github.javaparser.ast.stmt.CatchClause;
import com.github.javaparser.ast.stmt.ExpressionStmt;
import com.github.javaparser.ast.stmt.ReturnStmt;
import com.github.javaparser.ast.stmt.ThrowStmt;
import io.github.witnesskit.source.java.names.Jdk;
import io.github.witnesskit.source.java.names.NameResolver;
import io.github.witnesskit.source.java.names.Usages;
import io.github.witnesskit.source.java.syntax.Nodes;
import io.github.witnesskit.source.java.syntax.SyntaxTree;
import java.io.PrintStream;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.Set;

/**
 * Follows a throwable from the {@code new} that its stack trace names to the statements that can
 * throw it: through variables, into the task's methods, and out of the methods that return it.
 */
final class ThrowableFlow {
  /** The expressions that hand the value of an operand on. */
  private static final Set<Class<?>> TRANSPARENT =
      Set.of(EnclosedExpr.class, CastExpr.class, ConditionalExpr.class);

  /**
   * An expression that may have the throwable as its value.
   *
   * @param frame the index of the frame that evaluates it, or {@link #NO_FRAME} if the stack trace
   *     does not tell
   */
  private record Carrier(Node value, int frame) {}

  private static final int NO_FRAME = -1;

  private final NameResolver resolver;
  private final List<Frame> frames;
  private final Deque<Carrier> pending = new ArrayDeque<>();
  private final Set<Node> seen = Nodes.identitySet();
  private final List<Node> throwers = new ArrayList<>();
  private int throwingFrame = NO_FRAME;
  private boolean lost;

  ThrowableFlow(NameResolver resolver, List<Frame> frames, int frame, Node creation) {
    this.resolver = resolver;
    this.frames = frames;
    follow(creation, frame);
    run();
  }

  /** Follows what a handler has caught. */
  ThrowableFlow(NameResolver resolver, CatchClause handler) {
    this.resolver = resolver;
    frames = List.of();
    store(Optional.of(handler.getParameter()), handler, NO_FRAME);
    run();
  }

  private void run() {
    while (!pending.isEmpty() && !lost) {
      Carrier next = pending.pop();
      step(next.value, next.value.getParentNode().orElseThrow(), next.frame);
    }
  }

  /** Whether it may get to code that cannot be followed, and so be thrown anywhere. */
  boolean isLost() {
    return lost;
  }

  /** The {@code throw} statements. */
  List<Node> throwers() {
    return throwers;
  }

  /** The index of the JDK's frame that throws it, as {@code orElseThrow} does. */
  OptionalInt throwingFrame() {
    return throwingFrame == NO_FRAME ? OptionalInt.empty() : OptionalInt.of(throwingFrame);
  }

  private void step(Node value, Node user, int frame) {
    if (user instanceof ThrowStmt) {
      throwers.add(user);
    } else if (Nodes.isAnyOf(user, TRANSPARENT)) {
      follow(user, frame);
    } else if (user instanceof VariableDeclarator) {
      store(Optional.of(user), value, frame);
    } else if (user instanceof AssignExpr assignment) {
      if (Nodes.same(value, assignment.getValue())) {
        store(resolver.types().variable(assignment.getTarget()).declaration(), value, frame);
        follow(user, frame);
      }
    } else if (user instanceof MethodCallExpr call) {
      pass(value, call, frame);
    } else if (user instanceof ReturnStmt) {
      leave(activation(user), frame);
    } else if (user instanceof ExpressionStmt) {
      Node around = Nodes.parent(user);
      if (around instanceof LambdaExpr) {
        leave(around, frame);
      }
      lost |= Nodes.isValueArm(around);
    } else {
      lost |= !onlyLooks(user);
    }
  }

  /** {@code e == null}, {@code e.code} and {@code e instanceof E} hand it to nobody. */
  private static boolean onlyLooks(Node user) {
    if (user instanceof InstanceOfExpr test) {
      return test.getPattern().isEmpty();
    }
    return user instanceof BinaryExpr || user instanceof FieldAccessExpr;
  }

  /** {@code E e = value;}: each use of the variable may have it. */
  private void store(Optional<Node> variable, Node from, int frame) {
    List<Expression> uses = variable.flatMap(resolver.usages()::of).orElse(null);
    if (uses == null) {
      lost = true;
    } else if (seen.add(variable.orElseThrow())) {
      Node here = Usages.isLocal(variable.orElseThrow()) ? activation(from) : null;
      uses.forEach(use -> follow(use, Nodes.same(activation(use), here) ? frame : NO_FRAME));
    }
  }

  /** {@code value.f()} or {@code f(value)}. */
  private void pass(Node value, MethodCallExpr call, int frame) {
    if (Nodes.same(value, call.getScope().orElse(null))) {
      // Throwable's own methods keep it to themselves, though some return it.
      lost |= !resolver.callees().named(call).is(Throwable.class);
      if (resolver.types().of(call).declaration().is(Throwable.class)) {
        follow(call, frame);
      }
      return;
    }
    if (isPrint(call)) {
      return;
    }
    int position = 0;
    while (!Nodes.same(value, call.getArgument(position))) {
      position++;
    }
    MethodDeclaration method = resolver.callees().of(call).orElse(null);
    if (method == null || method.getBody().isEmpty() || method.getParameter(position).isVarArgs()) {
      lost = true;
    } else {
      store(Optional.of(method.getParameter(position)), value, NO_FRAME);
    }
  }

  /** {@code System.out.println(e)} takes only its text. */
  private boolean isPrint(MethodCallExpr call) {
    return call.getNameAsString().startsWith("print")
        && call.getScope().orElse(null) instanceof FieldAccessExpr stream
        && stream.getScope() instanceof NameExpr owner
        && owner.getNameAsString().equals("System")
        && resolver.types().of(stream).declaration().is(PrintStream.class);
  }

  /** It is returned: to the next frame's line, or else to any call of the method's name. */
  private void leave(Node function, int frame) {
    boolean knowsCaller = frame != NO_FRAME && frame + 1 < frames.size();
    if (!knowsCaller) {
      returnTo(callsOf(function), NO_FRAME);
      return;
    }
    Frame caller = frames.get(frame + 1);
    if (Jdk.throwsWhatItIsGiven(caller.className(), caller.method())) {
      // optional.orElseThrow(() -> new E())
      throwingFrame = frame + 1;
      return;
    }
    returnTo(callsOf(function).stream().filter(call -> isAt(call, caller)).toList(), frame + 1);
  }

  private void returnTo(List<Expression> calls, int frame) {
    lost |= calls.isEmpty();
    calls.forEach(call -> follow(call, frame));
  }

  /** All calls that may run a function. Empty if the source may not show all, as for a lambda. */
  private List<Expression> callsOf(Node function) {
    if (!(function instanceof MethodDeclaration method)) {
      return List.of();
    }
    List<Expression> uses = resolver.usages().named(method.getNameAsString()).orElse(List.of());
    if (uses.stream().anyMatch(Expression::isMethodReferenceExpr)) {
      return List.of();
    }
    return uses.stream().filter(Expression::isMethodCallExpr).toList();
  }

  private static boolean isAt(Node call, Frame frame) {
    SyntaxTree tree = SyntaxTree.of(call);
    return tree.spans(call, frame.line()) && frame.mayBeIn().test(tree.source());
  }

  private void follow(Node value, int frame) {
    if (seen.add(value)) {
      pending.push(new Carrier(value, frame));
    }
  }

  /** The lambda or member whose code a node is. */
  private static Node activation(Node node) {
    Node around = node;
    while (!(around instanceof LambdaExpr || around instanceof BodyDeclaration)) {
      around = Nodes.parent(around);
    }
    return around;
  }
}
