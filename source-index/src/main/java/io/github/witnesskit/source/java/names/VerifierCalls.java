package io.github.witnesskit.source.java.names;

import com.github.javaparser.ast.Node;
import com.github.javaparser.ast.expr.Expression;
import com.github.javaparser.ast.expr.MethodCallExpr;
import io.github.witnesskit.source.java.syntax.SyntaxTree;
import io.github.witnesskit.source.java.syntax.Verifier;

/** Tells the calls of SV-COMP's Verifier from those that only look like them. */
public final class VerifierCalls {
  private final Names names;
  private final StaticTypes types;

  VerifierCalls(Names names, StaticTypes types) {
    this.names = names;
    this.types = types;
  }

  /** Whether a call is Verifier's, unless a class outside the task hides that. */
  public boolean includes(MethodCallExpr call) {
    return of(call, call).exists();
  }

  /** Whether a node is a call of {@code Verifier.nondet*}. */
  boolean isNondet(Node node) {
    if (!(node instanceof MethodCallExpr call)) {
      return false;
    }
    return Verifier.isNondet(call.getNameAsString()) && includes(call);
  }

  /**
   * Exists if a call is Verifier's. It is not certain if a class outside the task may hide that.
   *
   * @param statement the call, or the statement around it, from which names are found sooner
   */
  Binding of(MethodCallExpr call, Node statement) {
    if (!Verifier.declares(call.getNameAsString())) {
      return Binding.NONE;
    }
    Binding owner = owner(call, statement);
    return owner.isVerifier() ? owner : Binding.NONE;
  }

  private Binding owner(MethodCallExpr call, Node statement) {
    Verifier inFile = SyntaxTree.of(statement).verifier();
    if (inFile.isPlainReceiverOf(call)) {
      return Binding.VERIFIER;
    }
    Expression receiver = call.getScope().orElse(null);
    if (receiver == null) {
      // "nondetInt()" after a static import.
      return names.find(Namespace.METHOD, call.getNameAsString(), statement);
    }
    if (!inFile.isNamedBy(call)
        || names.find(Namespace.VARIABLE, Verifier.NAME, statement).exists()) {
      return types.receiver(receiver);
    }
    // "Verifier.nondetInt()" is SV-COMP's unless another class of that name is in scope.
    Binding type = names.find(Namespace.TYPE, Verifier.NAME, statement);
    boolean isOtherClass = type.exists() && !type.isVerifier();
    return isOtherClass ? type : Binding.VERIFIER;
  }
}
