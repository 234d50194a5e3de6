package io.github.witnesskit.source.java;

import com.github.javaparser.ast.DataKey;
import com.github.javaparser.ast.Node;
import com.github.javaparser.ast.body.BodyDeclaration;
import com.github.javaparser.ast.body.MethodDeclaration;
import com.github.javaparser.ast.body.Parameter;
import com.github.javaparser.ast.expr.Expression;
import com.github.javaparser.ast.expr.FieldAccessExpr;
import com.github.javaparser.ast.expr.MethodCallExpr;
import com.github.javaparser.ast.expr.NameExpr;
import com.github.javaparser.ast.expr.ObjectCreationExpr;
import com.github.javaparser.ast.expr.ThisExpr;
import com.github.javaparser.ast.nodeTypes.NodeWithType;
import com.github.javaparser.ast.type.Type;
import io.github.witnesskit.InputException;
import io.github.witnesskit.source.SourceFile;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.Optional;

/** Finds the method that a call runs, where that takes no more than the declared types. */
final class Callees {
  private static final DataKey<Boolean> UNIQUE = new DataKey<>() {};

  private final JavaFiles files;
  private final Names names;

  Callees(JavaFiles files, Names names) {
    this.files = files;
    this.names = names;
  }

  /** The method of the task that a call runs, if it can be no other. */
  Optional<MethodDeclaration> of(MethodCallExpr call) {
    String name = call.getNameAsString();
    Node owner = named(call).declaration().flatMap(Node::getParentNode).orElse(null);
    if (owner == null) {
      return Optional.empty();
    }
    List<Node> overloads = Members.declared(owner, Namespace.METHOD, name);
    // Choosing among overloads would take the types of the arguments.
    if (call.getArguments().isNonEmpty()) {
      Binding above = names.members().inherited(Binding.of(owner), Namespace.METHOD, name);
      if (overloads.size() > 1 || above.exists() || !above.certain()) {
        return Optional.empty();
      }
    }
    for (Node overload : overloads) {
      if (overload instanceof MethodDeclaration method
          && method.getParameters().size() == call.getArguments().size()) {
        boolean fixed = method.isStatic() || method.isPrivate() || method.isFinal();
        return fixed || JavaTree.cached(method, UNIQUE, node -> hasNoNamesake(method))
            ? Optional.of(method)
            : Optional.empty();
      }
    }
    return Optional.empty();
  }

  /** The nearest method with the call's name in the declared type of its receiver. */
  Binding named(MethodCallExpr call) {
    String name = call.getNameAsString();
    Expression receiver = call.getScope().orElse(null);
    return receiver == null
        ? names.find(Namespace.METHOD, name, call)
        : names.members().find(typeOf(receiver), Namespace.METHOD, name);
  }

  private Binding typeOf(Expression receiver) {
    if (receiver instanceof ObjectCreationExpr creation) {
      return creation.getAnonymousClassBody().isPresent()
          ? Binding.of(creation)
          : names.created(creation);
    }
    if (receiver instanceof ThisExpr self && self.getTypeName().isEmpty()) {
      Node member = self;
      while (!(member instanceof BodyDeclaration)) {
        member = member.getParentNode().orElseThrow();
      }
      return Binding.of(member.getParentNode().orElseThrow());
    }
    Deque<String> parts = new ArrayDeque<>();
    Expression first = receiver;
    while (first instanceof FieldAccessExpr access) {
      parts.push(access.getNameAsString());
      first = access.getScope();
    }
    if (!(first instanceof NameExpr name)) {
      return Binding.UNKNOWN;
    }
    Binding variable = names.find(Namespace.VARIABLE, name.getNameAsString(), receiver);
    if (!variable.exists()) {
      parts.push(name.getNameAsString());
      return names.type(String.join(".", parts), receiver).certainIf(variable.certain());
    }
    return parts.isEmpty()
        ? declaredType(variable).map(names::type).orElse(Binding.UNKNOWN)
        : Binding.UNKNOWN;
  }

  /** The type that a variable of the task is declared with. */
  static Optional<Type> declaredType(Binding variable) {
    Node node = variable.declaration().orElse(null);
    return node instanceof NodeWithType<?, ?> typed
            && !(node instanceof Parameter parameter && parameter.isVarArgs())
        ? Optional.of(typed.getType())
        : Optional.empty();
  }

  /** Whether the task has no other method of this name, so that none overrides it. */
  private boolean hasNoNamesake(MethodDeclaration method) {
    String name = method.getNameAsString();
    for (SourceFile source : files.sources().files()) {
      try {
        if (new Unescaped(source.text()).content().contains(name)) {
          for (Node node : files.file(source).tree().nodes()) {
            if (node instanceof MethodDeclaration other
                && other.getNameAsString().equals(name)
                && !Binding.same(other, method)) {
              return false;
            }
          }
        }
      } catch (InputException unparsed) {
        return false;
      }
    }
    return true;
  }
}
