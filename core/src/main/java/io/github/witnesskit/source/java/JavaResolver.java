package io.github.witnesskit.source.java;

import com.github.javaparser.ast.Node;
import com.github.javaparser.ast.expr.Expression;
import com.github.javaparser.ast.expr.MethodCallExpr;
import io.github.witnesskit.CallSite;
import io.github.witnesskit.io.Limits;
import io.github.witnesskit.source.Construct;
import io.github.witnesskit.source.Scope.Meaning;
import java.util.ArrayList;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Answers the questions that need names resolved. Their look-ups cross files and leave notes on the
 * trees, so they run under this one lock.
 */
final class JavaResolver {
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
      results = new CallResults(names, callees);
    }
  }

  JavaResolver(JavaFiles files) {
    this.files = files;
  }

  private synchronized Parts parts() {
    if (parts == null) {
      parts = new Parts(files);
    }
    return parts;
  }

  /** Whoever uses this, or one of the next three, holds the lock. */
  Names names() {
    return parts().names;
  }

  StaticTypes types() {
    return parts().types;
  }

  Callees callees() {
    return parts().callees;
  }

  Usages usages() {
    return parts().usages;
  }

  synchronized Hazards hazardsOf(List<Node> code) {
    HazardFinder finder = new HazardFinder(names(), types(), parts().values);
    if (code.size() > Limits.JAVA_RESOLVED_NODES) {
      finder.hazards().doAnything();
    } else {
      code.forEach(finder::see);
    }
    return finder.hazards();
  }

  synchronized ThrowableFlow flowOf(Node creation, List<CallSite> frames, int frame) {
    return new ThrowableFlow(this, frames, frame, creation);
  }

  synchronized boolean mayBeConstant(Expression expression) {
    return parts().values.mayBeConstant(expression);
  }

  /** Whether a node is a call of Verifier that nothing outside the task can hide. */
  synchronized boolean isCertainInput(Node node) {
    return node instanceof MethodCallExpr call
        && JavaTree.of(call).verifier().of(call, call).isResolved();
  }

  synchronized Meaning meaningOf(String name, Node at) {
    Node variable = names().find(Namespace.VARIABLE, name, at).declaration().orElse(null);
    if (variable == null) {
      return names().meaningOf(name, at);
    }
    if (Names.lacksInstanceFor(variable, at)) {
      return Meaning.UNDECLARED;
    }
    return types().declared(variable).isOtherObject() ? Meaning.OBJECT : Meaning.VARIABLE;
  }

  synchronized boolean isVoid(JavaCall call) {
    return methodCall(call).filter(node -> types().of(node).equals(StaticType.VOID)).isPresent();
  }

  synchronized Optional<Construct.Assignment> assignment(JavaCall call, JavaStatement statement) {
    return methodCall(call).flatMap(node -> parts().results.assignment(node, statement));
  }

  synchronized boolean returnsInput(JavaCall call) {
    return methodCall(call).filter(parts().results::returnsInput).isPresent();
  }

  /** Whether a call of a method named {@code start} is that of Thread. */
  synchronized boolean startsThread(JavaCall call) {
    return methodCall(call).filter(node -> callees().named(node).is(Thread.class)).isPresent();
  }

  /** Anonymous classes share a name in the source, so all of that name must agree. */
  synchronized Optional<Class<?>> ancestorInJdk(String className) {
    Class<?> jdk = Jdk.type(className).jdk();
    if (jdk != null) {
      return Optional.of(jdk);
    }
    List<JavaFile> declaring = files.declaring(className, Optional.empty());
    if (declaring.isEmpty()) {
      return Optional.empty();
    }
    JavaFile file = declaring.get(0);
    List<Class<?>> ancestors = new ArrayList<>();
    for (int number :
        file.parsed()
            .map(c -> c.classesNamed(JvmMethod.withoutNumbers(className)))
            .orElse(List.of())) {
      Class<?> ancestor = ancestorInJdk(file.node(number).map(Binding::of).orElse(Binding.UNKNOWN));
      if (ancestor == null) {
        return Optional.empty();
      }
      if (Throwable.class.isAssignableFrom(ancestor) && !ancestors.contains(ancestor)) {
        ancestors.add(ancestor);
      }
    }
    boolean allRuntime =
        ancestors.size() > 1
            && ancestors.stream().allMatch(RuntimeException.class::isAssignableFrom);
    return allRuntime
        ? Optional.of(RuntimeException.class)
        : ancestors.size() == 1 ? Optional.of(ancestors.get(0)) : Optional.empty();
  }

  private @Nullable Class<?> ancestorInJdk(Binding start) {
    Set<Node> seen = Collections.newSetFromMap(new IdentityHashMap<>());
    Binding type = start;
    while (type.node() != null && seen.add(type.node())) {
      type = names().members().supertypes(type).get(0);
    }
    return type.jdk();
  }

  private static Optional<MethodCallExpr> methodCall(JavaCall call) {
    return call.node().filter(MethodCallExpr.class::isInstance).map(MethodCallExpr.class::cast);
  }
}
