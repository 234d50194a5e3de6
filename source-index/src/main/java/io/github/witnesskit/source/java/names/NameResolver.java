package io.github.witnesskit.source.java.names;

import com.github.javaparser.ast.Node;
import com.github.javaparser.ast.expr.Expression;
import com.github.javaparser.ast.expr.MethodCallExpr;
import io.github.witnesskit.source.Construct;
import io.github.witnesskit.source.Scope.Meaning;
import io.github.witnesskit.source.java.syntax.JavaFiles;
import io.github.witnesskit.source.java.syntax.Nodes;
import io.github.witnesskit.source.java.syntax.SyntaxTree;
import io.github.witnesskit.source.java.syntax.Verifier;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Answers the questions that need names resolved. Their look-ups cross files and leave notes on the
 * trees, so they run under this one lock.
 */
public final class NameResolver {
  private final JavaFiles files;
  private @Nullable Parts parts;

  /** Most witnesses need no name resolved, and so load none of these classes. */
  private static final class Parts {
    private final Names names;
    private final StaticTypes types;
    private final Callees callees;
    private final Usages usages;
    private final KnownValues values;
    private final CallResults results;

    Parts(JavaFiles files) {
      names = new Names(files);
      types = new StaticTypes(names);
      callees = new Callees(files, names, types);
      usages = new Usages(files, types);
      values = new KnownValues(names, types, usages);
      results = new CallResults(names, callees, types.verifierCalls());
    }
  }

  public NameResolver(JavaFiles files) {
    this.files = files;
  }

  private synchronized Parts parts() {
    if (parts == null) {
      parts = new Parts(files);
    }
    return parts;
  }

  /** Whoever uses this, or one of the next four, holds the lock. */
  public Names names() {
    return parts().names;
  }

  public StaticTypes types() {
    return parts().types;
  }

  public Callees callees() {
    return parts().callees;
  }

  public Usages usages() {
    return parts().usages;
  }

  public KnownValues values() {
    return parts().values;
  }

  public synchronized boolean mayBeConstant(Expression expression) {
    return parts().values.mayBeConstant(expression);
  }

  /** Whether a node is a call of Verifier that nothing outside the task can hide. */
  public synchronized boolean isCertainInput(Node node) {
    return node instanceof MethodCallExpr call
        && types().verifierCalls().of(call, call).isResolved();
  }

  /**
   * Whether a call is one of {@code Verifier.nondet*}.
   *
   * @param statement the one around the call
   */
  public synchronized boolean isNondet(MethodCallExpr call, Node statement) {
    if (!Verifier.isNondet(call.getNameAsString())) {
      return false;
    }
    // The usual case loads none of the parts.
    if (SyntaxTree.of(statement).verifier().isPlainReceiverOf(call)) {
      return true;
    }
    return types().verifierCalls().of(call, statement).exists();
  }

  public synchronized Meaning meaningOf(String name, Node at) {
    Node variable = names().find(Namespace.VARIABLE, name, at).declaration().orElse(null);
    if (variable == null) {
      return names().meaningOf(name, at);
    }
    if (Names.lacksInstanceFor(variable, at)) {
      return Meaning.UNDECLARED;
    }
    return types().declared(variable).isOtherObject() ? Meaning.OBJECT : Meaning.VARIABLE;
  }

  public synchronized boolean isVoid(MethodCallExpr call) {
    return types().of(call).equals(StaticType.VOID);
  }

  public synchronized Optional<Construct.Assignment> assignment(
      MethodCallExpr call, Construct.Statement statement) {
    return parts().results.assignment(call, statement);
  }

  public synchronized boolean returnsInput(MethodCallExpr call) {
    return parts().results.returnsInput(call);
  }

  /** Whether a call of a method named {@code start} is that of Thread. */
  public synchronized boolean startsThread(MethodCallExpr call) {
    return callees().named(call).is(Thread.class);
  }

  /** The nearest superclass of a class of the task that is the JDK's, if the sources tell it. */
  public synchronized Optional<Class<?>> ancestorInJdk(Node declaration) {
    Set<Node> seen = Nodes.identitySet();
    Binding type = Binding.of(declaration);
    while (type.node() != null && seen.add(type.node())) {
      type = names().members().supertypes(type).get(0);
    }
    return Optional.ofNullable(type.jdk());
  }
}
