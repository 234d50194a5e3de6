package io.github.witnesskit.source.java;

import com.github.javaparser.ast.Node;
import com.github.javaparser.ast.expr.MethodCallExpr;
import io.github.witnesskit.source.Construct;
import io.github.witnesskit.source.Scope.Meaning;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/**
 * Answers the questions that need names resolved. Their look-ups cross files and leave notes on the
 * trees, so they run under this one lock.
 */
final class JavaResolver {
  private final JavaFiles files;
  private final Names names;
  private final Callees callees;
  private final CallResults results;

  JavaResolver(JavaFiles files) {
    this.files = files;
    names = new Names(files);
    callees = new Callees(files, names);
    results = new CallResults(names, callees);
  }

  synchronized Meaning meaningOf(String name, Node at) {
    return names.meaningOf(name, at);
  }

  synchronized Optional<Construct.Assignment> assignment(JavaCall call, JavaStatement statement) {
    return methodCall(call).flatMap(node -> results.assignment(node, statement));
  }

  synchronized boolean returnsInput(JavaCall call) {
    return methodCall(call).filter(results::returnsInput).isPresent();
  }

  /** Whether a call of a method named {@code start} is that of Thread. */
  synchronized boolean startsThread(JavaCall call) {
    return methodCall(call).filter(node -> callees.named(node).is(Thread.class)).isPresent();
  }

  /** Anonymous classes share a name in the source, so all of that name must agree. */
  synchronized boolean isRuntimeException(String className) {
    Binding jdk = Jdk.type(className);
    if (jdk.exists()) {
      return isRuntimeException(jdk);
    }
    List<JavaFile> declaring = files.declaring(className, Optional.empty());
    if (declaring.isEmpty()) {
      return false;
    }
    JavaFile file = declaring.get(0);
    List<Integer> classes =
        file.parsed()
            .map(c -> c.classesNamed(JvmMethod.withoutNumbers(className)))
            .orElse(List.of());
    return !classes.isEmpty()
        && classes.stream()
            .map(number -> file.node(number).map(Binding::of).orElse(Binding.UNKNOWN))
            .allMatch(this::isRuntimeException);
  }

  private boolean isRuntimeException(Binding start) {
    Set<Node> seen = Collections.newSetFromMap(new IdentityHashMap<>());
    Binding type = start;
    while (type.node() != null && seen.add(type.node())) {
      type = names.members().supertypes(type).get(0);
    }
    Class<?> jdk = type.jdk();
    return jdk != null && RuntimeException.class.isAssignableFrom(jdk);
  }

  private static Optional<MethodCallExpr> methodCall(JavaCall call) {
    return call.node().filter(MethodCallExpr.class::isInstance).map(MethodCallExpr.class::cast);
  }
}
