package io.github.witnesskit.source.java.names;

import com.github.javaparser.ast.Node;
import io.github.witnesskit.source.java.syntax.Nodes;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * The result of looking up a name.
 *
 * @param exists whether something of that name is in scope
 * @param certain false if code outside the task may declare the name, or hide what was found
 * @param node the declaration, if it is the task's
 * @param jdk the class of the JDK that it is, or that declares it
 */
public record Binding(
    boolean exists, boolean certain, @Nullable Node node, @Nullable Class<?> jdk) {
  static final Binding NONE = new Binding(false, true, null, null);
  static final Binding UNKNOWN = new Binding(false, false, null, null);

  /** Something of which only the name is known, such as a class that is imported from outside. */
  static final Binding OPAQUE = new Binding(true, true, null, null);

  /**
   * Verifier and its methods. It need not be among the task's files, so a class of ours stands in.
   */
  static final Binding VERIFIER = of(StandIn.class);

  /** It has no members that a program could seem to use. */
  private static final class StandIn {}

  static Binding of(Node declaration) {
    return new Binding(true, true, declaration, null);
  }

  static Binding of(Class<?> jdk) {
    return new Binding(true, true, null, jdk);
  }

  /** This if it exists, or else what the next place to look in has. */
  Binding or(Supplier<Binding> next) {
    if (exists) {
      return this;
    }
    return next.get().certainIf(certain);
  }

  /** The same, but in doubt unless a condition holds. */
  Binding certainIf(boolean condition) {
    return condition ? this : new Binding(exists, false, node, jdk);
  }

  /** The task's declaration, if the name can mean nothing else. */
  public Optional<Node> declaration() {
    return certain ? Optional.ofNullable(node) : Optional.empty();
  }

  /** Whether it is certainly one declaration of the task or the JDK. */
  public boolean isResolved() {
    return certain && (node != null || jdk != null);
  }

  boolean isSameAs(Binding other) {
    if (!isResolved()) {
      return false;
    }
    if (node != null) {
      return Nodes.same(node, other.node);
    }
    return Objects.equals(jdk, other.jdk);
  }

  /** What stands for it in an identity set: its node, or else its class. */
  @Nullable Object identity() {
    return node != null ? node : jdk;
  }

  public boolean is(Class<?> type) {
    return certain && type.equals(jdk);
  }

  boolean isVerifier() {
    return StandIn.class.equals(jdk);
  }

  /** Whether it exists, or code outside the task may declare it. */
  boolean mayExist() {
    return exists || !certain;
  }
}
