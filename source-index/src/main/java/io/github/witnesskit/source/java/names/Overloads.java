package io.github.witnesskit.source.java.names;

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
import java.util.List;
import java.util.Set;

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
    for (Node member : Members.declaredInTask(type, Namespace.METHOD, name)) {
      if (!(member instanceof MethodDeclaration method)) {
        // A record's accessor, or an enum's "values()".
        found.add(new Common(types.declared(member), false));
      } else if (method.getParameters().size() == arguments || method.isVariableArityMethod()) {
        found.add(new Common(types.written(method.getType()), method.getBody().isEmpty()));
      }
    }
  }
}
