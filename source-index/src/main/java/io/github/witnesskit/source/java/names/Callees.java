package io.github.witnesskit.source.java.names;

import com.github.javaparser.ast.DataKey;
import com.github.javaparser.ast.Node;
import com.github.javaparser.ast.body.MethodDeclaration;
import com.github.javaparser.ast.expr.Expression;
import com.github.javaparser.ast.expr.MethodCallExpr;
import io.github.witnesskit.source.SourceException;
import io.github.witnesskit.source.java.syntax.JavaFile;
import io.github.witnesskit.source.java.syntax.JavaFiles;
import io.github.witnesskit.source.java.syntax.Nodes;
import java.util.Optional;

/** Finds the method that a call runs, where that takes no more than the declared types. */
public final class Callees {
  private static final DataKey<Boolean> UNIQUE = new DataKey<>() {};

  private final JavaFiles files;
  private final Names names;
  private final StaticTypes types;

  Callees(JavaFiles files, Names names, StaticTypes types) {
    this.types = types;
    this.files = files;
    this.names = names;
  }

  /** The method of the task that a call runs, if it can be no other. */
  public Optional<MethodDeclaration> of(MethodCallExpr call) {
    String name = call.getNameAsString();
    Node owner = named(call).declaration().flatMap(Node::getParentNode).orElse(null);
    if (owner == null) {
      return Optional.empty();
    }
    // Choosing among overloads would take the types of the arguments.
    if (call.getArguments().isNonEmpty() && mayBeOverloaded(owner, name)) {
      return Optional.empty();
    }
    for (Node overload : Members.declared(owner, Namespace.METHOD, name)) {
      if (overload instanceof MethodDeclaration method
          && method.getParameters().size() == call.getArguments().size()) {
        return Optional.of(method).filter(this::isNeverOverridden);
      }
    }
    return Optional.empty();
  }

  private boolean mayBeOverloaded(Node owner, String name) {
    Binding above = names.members().inherited(Binding.of(owner), Namespace.METHOD, name);
    return above.mayExist() || Members.declared(owner, Namespace.METHOD, name).size() > 1;
  }

  private boolean isNeverOverridden(MethodDeclaration method) {
    if (method.isStatic() || method.isPrivate() || method.isFinal()) {
      return true;
    }
    return Nodes.cached(method, UNIQUE, node -> hasNoNamesake(method));
  }

  /** The nearest method with the call's name in the declared type of its receiver. */
  public Binding named(MethodCallExpr call) {
    String name = call.getNameAsString();
    Expression receiver = call.getScope().orElse(null);
    if (receiver == null) {
      return names.find(Namespace.METHOD, name, call);
    }
    return names.members().find(types.receiver(receiver), Namespace.METHOD, name);
  }

  /** Whether the task has no other method of this name, so that none overrides it. */
  private boolean hasNoNamesake(MethodDeclaration method) {
    String name = method.getNameAsString();
    try {
      for (JavaFile file : files.containing(name)) {
        for (Node node : file.tree().nodes()) {
          if (node instanceof MethodDeclaration other && areNamesakes(method, other)) {
            return false;
          }
        }
      }
    } catch (SourceException unparsed) {
      return false;
    }
    return true;
  }

  private static boolean areNamesakes(MethodDeclaration one, MethodDeclaration other) {
    return !Nodes.same(one, other) && one.getNameAsString().equals(other.getNameAsString());
  }
}
