package io.github.witnesskit.source.java;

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
import com.github.javaparser.ast.stmt.ExpressionStmt;
import com.github.javaparser.ast.stmt.ReturnStmt;
import com.github.javaparser.ast.stmt.SwitchEntry;
import com.github.javaparser.ast.stmt.ThrowStmt;
import io.github.witnesskit.CallSite;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Deque;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/**
 * Follows a throwable from the {@code new} that its stack trace names to the statements that can
 * throw it: through variables, into the task's methods, and out of the methods that return it.
 */
final class ThrowableFlow {
  /**
   * An expression that may have the throwable as its value.
   *
   * @param frame the index of the frame that evaluates it, or -1 if the stack trace does not tell
   */
  private record Carrier(Node value, int frame) {}

  private final JavaResolver resolver;
  private final List<CallSite> frames;
  private final Deque<Carrier> pending = new ArrayDeque<>();
  private final Set<Node> seen = Collections.newSetFromMap(new IdentityHashMap<>());
  private final List<Node> throwers = new ArrayList<>();
  private int throwingFrame = -1;
  private boolean lost;

  ThrowableFlow(JavaResolver resolver, List<CallSite> frames, int frame, Node creation) {
    this.resolver = resolver;
    this.frames = frames;
    follow(creation, frame);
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

  /** The index of the JDK's frame that throws it, as {@code orElseThrow} does, or -1. */
  int throwingFrame() {
    return throwingFrame;
  }

  private void step(Node value, Node user, int frame) {
    if (user instanceof ThrowStmt) {
      throwers.add(user);
    } else if (user instanceof EnclosedExpr
        || user instanceof CastExpr
        || user instanceof ConditionalExpr) {
      follow(user, frame);
    } else if (user instanceof VariableDeclarator) {
      store(Optional.of(user), value, frame);
    } else if (user instanceof AssignExpr assignment) {
      if (Binding.same(value, assignment.getValue())) {
        store(resolver.types().variable(assignment.getTarget()).declaration(), value, frame);
        follow(user, frame);
      }
    } else if (user instanceof MethodCallExpr call) {
      pass(value, call, frame);
    } else if (user instanceof ReturnStmt) {
      leave(activation(user), frame);
    } else if (user instanceof ExpressionStmt) {
      Node around = user.getParentNode().orElseThrow();
      if (around instanceof LambdaExpr) {
        leave(around, frame);
      }
      lost |= around instanceof SwitchEntry arm && arm.getType() == SwitchEntry.Type.EXPRESSION;
    } else {
      lost |=
          !(user instanceof BinaryExpr
              || user instanceof FieldAccessExpr
              || (user instanceof InstanceOfExpr test && test.getPattern().isEmpty()));
    }
  }

  private void store(Optional<Node> variable, Node from, int frame) {
    List<Expression> uses = variable.flatMap(resolver.usages()::of).orElse(null);
    if (uses == null) {
      lost = true;
    } else if (seen.add(variable.orElseThrow())) {
      Node here = Usages.isLocal(variable.orElseThrow()) ? activation(from) : null;
      uses.forEach(use -> follow(use, Binding.same(activation(use), here) ? frame : -1));
    }
  }

  private void pass(Node value, MethodCallExpr call, int frame) {
    if (Binding.same(value, call.getScope().orElse(null))) {
      // Throwable's own methods keep it to themselves, though some return it.
      lost |= !resolver.callees().named(call).is(Throwable.class);
      if (resolver.types().of(call).declaration().is(Throwable.class)) {
        follow(call, frame);
      }
      return;
    }
    int position = 0;
    while (!Binding.same(value, call.getArgument(position))) {
      position++;
    }
    MethodDeclaration method = resolver.callees().of(call).orElse(null);
    if (method == null || method.getBody().isEmpty() || method.getParameter(position).isVarArgs()) {
      lost = true;
    } else {
      store(Optional.of(method.getParameter(position)), value, -1);
    }
  }

  /** It is returned: to the next frame's line, or else to any call of the method's name. */
  private void leave(Node function, int frame) {
    CallSite caller = frame >= 0 && frame + 1 < frames.size() ? frames.get(frame + 1) : null;
    if (caller instanceof CallSite.InClass in
        && Jdk.throwsWhatItIsGiven(in.className(), JvmMethod.nameIn(in))) {
      throwingFrame = frame + 1;
      return;
    }
    List<Expression> uses =
        function instanceof MethodDeclaration method
            ? resolver.usages().named(method.getNameAsString()).orElse(null)
            : null;
    if (uses == null || uses.stream().anyMatch(Expression::isMethodReferenceExpr)) {
      lost = true;
      return;
    }
    List<Expression> calls = uses.stream().filter(Expression::isMethodCallExpr).toList();
    if (caller != null) {
      calls = calls.stream().filter(call -> isAt(call, caller)).toList();
    }
    lost |= calls.isEmpty();
    calls.forEach(call -> follow(call, caller == null ? -1 : frame + 1));
  }

  private boolean isAt(Node call, CallSite frame) {
    JavaTree tree = JavaTree.of(call);
    return tree.first(call).line() <= frame.line()
        && frame.line() <= tree.last(call).line()
        && tree.file().task().filesOf(frame).contains(tree.file());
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
      around = around.getParentNode().orElseThrow();
    }
    return around;
  }
}
