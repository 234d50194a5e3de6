package io.github.witnesskit.replay.jvm.network;

import io.github.witnesskit.replay.jvm.child.Hooks;
import io.github.witnesskit.replay.jvm.compile.TaskClass;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/**
 * The part of the JDK that leads to no socket, process or native code, and to no class by its name.
 * Most programs keep to it, and so can run on the JDK as it is, which starts faster.
 */
public final class LocalApi {
  private static final Set<String> PACKAGES =
      Set.of(
          "java.io",
          "java.lang",
          "java.lang.runtime",
          "java.math",
          "java.nio",
          "java.nio.charset",
          "java.text",
          "java.time",
          "java.util",
          "java.util.concurrent",
          "java.util.concurrent.atomic",
          "java.util.concurrent.locks",
          "java.util.function",
          "java.util.regex",
          "java.util.stream");

  /** How the names of the classes in those packages start that lead further. */
  private static final List<String> GATEWAYS =
      List.of(
          "java.io.ObjectInput",
          "java.lang.Class.",
          "java.lang.ClassLoader",
          "java.lang.Module",
          "java.lang.ProcessBuilder",
          "java.lang.Runtime.exec",
          "java.lang.Runtime.load",
          "java.lang.System.load",
          "java.lang.System.getLogger",
          "java.lang.System$Logger",
          "java.util.ResourceBundle",
          "java.util.ServiceLoader");

  private static final Set<String> MEMBERS =
      Set.of(
          "java.lang.Class.desiredAssertionStatus",
          "java.lang.Class.getName",
          "java.lang.Class.getSimpleName",
          "java.lang.invoke.LambdaMetafactory.metafactory");

  private LocalApi() {}

  /** Whether a program uses and extends nothing else. */
  public static boolean covers(List<TaskClass> program) {
    Set<String> own = new HashSet<>(Set.of(Hooks.class.getName()));
    program.forEach(compiled -> own.add(compiled.name()));

    for (TaskClass compiled : program) {
      for (String supertype : compiled.supertypes()) {
        if (!own.contains(supertype) && !isLocal(supertype, "")) {
          return false;
        }
      }
      for (TaskClass.Reference used : compiled.references()) {
        if (!own.contains(used.owner()) && !isLocal(used.owner(), used.name())) {
          return false;
        }
      }
    }
    return true;
  }

  private static boolean isLocal(String owner, String name) {
    String member = owner + "." + name;
    boolean isOfArray = owner.startsWith("[");
    if (isOfArray || MEMBERS.contains(member)) {
      return true;
    }
    String packageName = owner.substring(0, Math.max(owner.lastIndexOf('.'), 0));
    return PACKAGES.contains(packageName) && GATEWAYS.stream().noneMatch(member::startsWith);
  }
}
