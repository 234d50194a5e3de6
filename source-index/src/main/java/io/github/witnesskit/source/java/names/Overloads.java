package io.github.witnesskit.source.java.names;

import com.github.javaparser.ast.DataKey;
import com.github.javaparser.ast.Node;
import com.github.javaparser.ast.body.EnumDeclaration;
import com.github.javaparser.ast.body.MethodDeclaration;
import com.github.javaparser.ast.expr.MethodCallExpr;
import io.github.witnesskit.source.java.syntax.Nodes;
import io.github.witnesskit.source.literal.ValueType;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Finds all methods that a call can name. It chooses by the number of arguments, not their types.
 */
final class Overloads {
  /**
   * What holds for each of them.
   *
   * @param mayBeLambda whether one is abstract in an interface, so that a lambda or a method
   *     reference may run in its place, in a frame that stack traces hide
   */
  record Common(StaticType result, boolean mayBeLambda) {
    static final Common UNRESOLVED = new Common(StaticType.UNKNOWN, true);

    Common or(Common other) {
      return new Common(result.or(other.result), mayBeLambda || other.mayBeLambda);
    }
  }

  /**
   * What the choice of a method depends on. A record's own equals and hashCode are slow to link.
   */
  private record Signature(String name, int arguments) {
    @Override
    public boolean equals(@Nullable Object object) {
      return object instanceof Signature other
          && arguments == other.arguments
          && name.equals(other.name);
    }

    @Override
    public int hashCode() {
      return name.hashCode() + arguments;
    }
  }

  /** A class may have thousands of overloads, and as many calls of them. */
  private static final DataKey<Map<Signature, Optional<Common>>> DECLARED = new DataKey<>() {};

  private final Names names;
  private final StaticTypes types;

  Overloads(Names names, StaticTypes types) {
    this.names = names;
    this.types = types;
  }

  Common of(MethodCallExpr call) {
    String name = call.getNameAsString();
    if (types.verifierCalls().includes(call)) {
      return ofVerifier(name);
    }
    List<Common> found = new ArrayList<>();
    Set<Object> seen = Nodes.identitySet();
    Binding owner = owner(call);
    Deque<Binding> pending = new ArrayDeque<>(List.of(owner));
    while (!pending.isEmpty()) {
      Binding type = pending.pop();
      boolean isGenerated = type.node() instanceof EnumDeclaration && name.equals("valueOf");
      if (isGenerated || !type.isResolved()) {
        return Common.UNRESOLVED;
      }
      if (seen.add(type.identity())) {
        addDeclared(type, call, found);
        pending.addAll(names.members().supertypes(type));
      }
    }
    return found.stream()
        .reduce(Common::or)
        .map(all -> new Common(all.result, all.mayBeLambda && isInterface(owner)))
        .orElse(Common.UNRESOLVED);
  }

  private static Common ofVerifier(String method) {
    if (method.equals("assume")) {
      return new Common(StaticType.VOID, false);
    }
    ValueType type = ValueType.named(method).orElse(null);
    if (type == null) {
      return Common.UNRESOLVED;
    }
    return new Common(type == ValueType.STRING ? StaticType.STRING : StaticType.PRIMITIVE, false);
  }

  /**
   * The class that is searched: the receiver's, the innermost that has the name, or an import's.
   */
  private Binding owner(MethodCallExpr call) {
    if (call.getScope().isPresent()) {
      return types.receiver(call.getScope().get());
    }
    String name = call.getNameAsString();
    Node child = call;
    for (Node around = call; around != null; around = around.getParentNode().orElse(null)) {
      if (Nodes.isMemberOf(child, around)) {
        Binding member = names.members().find(Binding.of(around), Namespace.METHOD, name);
        if (member.mayExist()) {
          return Binding.of(around);
        }
      }
      child = around;
    }
    Binding imported = names.find(Namespace.METHOD, name, call);
    return imported.declaration().flatMap(Node::getParentNode).map(Binding::of).orElse(imported);
  }

  private static boolean isInterface(Binding type) {
    Class<?> jdk = type.jdk();
    return jdk != null ? jdk.isInterface() : Nodes.isInterface(type.node());
  }

  private void addDeclared(Binding type, MethodCallExpr call, List<Common> found) {
    String name = call.getNameAsString();
    int arguments = call.getArguments().size();
    Class<?> jdk = type.jdk();
    for (Method method : jdk == null ? List.<Method>of() : Jdk.methods(jdk, name)) {
      if (method.isVarArgs() || method.getParameterCount() == arguments) {
        found.add(
            new Common(
                StaticType.of(method.getGenericReturnType()),
                Modifier.isAbstract(method.getModifiers())));
      }
    }
    Node node = type.node();
    if (node != null) {
      Nodes.cached(node, DECLARED, key -> new HashMap<>())
          .computeIfAbsent(new Signature(name, arguments), key -> declared(node, name, arguments))
          .ifPresent(found::add);
    }
  }

  /** What holds for those that a class of the task declares itself, if there are any. */
  private Optional<Common> declared(Node type, String name, int arguments) {
    List<Common> found = new ArrayList<>();
    for (Node member : Members.declared(type, Namespace.METHOD, name)) {
      if (!(member instanceof MethodDeclaration method)) {
        // A record's accessor, or an enum's "values()".
        found.add(new Common(types.declared(member), false));
      } else if (method.getParameters().size() == arguments || method.isVariableArityMethod()) {
        found.add(new Common(types.written(method.getType()), method.getBody().isEmpty()));
      }
    }
    return found.stream().reduce(Common::or);
  }
}
