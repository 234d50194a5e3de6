package io.github.witnesskit.resolve.java;

import io.github.witnesskit.CallSite;
import io.github.witnesskit.source.java.outline.JvmMethod;
import java.util.List;
import java.util.function.Function;
import java.util.function.Predicate;

/** Compares the class and method that a site names with those of the code on its line. */
final class SiteMethods {
  private SiteMethods() {}

  /** The name of a site's method without its descriptor, or "" if it names none. */
  static String nameIn(CallSite.InClass site) {
    String method = site.method().orElse("");
    return method.contains("(") ? method.substring(0, method.indexOf('(')) : method;
  }

  /**
   * Those of a line's calls or statements that may be in the class and method that a site names. A
   * name that fits none of them narrows nothing.
   */
  static <T> List<T> narrow(List<T> items, Function<T, JvmMethod> methodOf, CallSite.InClass site) {
    if (items.size() < 2) {
      return items;
    }
    String className = JvmMethod.withoutNumbers(site.className());
    String method = site.method().orElse("");
    List<Predicate<JvmMethod>> clues =
        List.of(
            own -> own.className().equals(className),
            own -> agreesOnLambda(own, method),
            own -> agreesOnName(own, method),
            own -> agreesOnDescriptor(own, method));
    List<T> remaining = items;
    for (Predicate<JvmMethod> clue : clues) {
      List<T> fitting = remaining.stream().filter(item -> clue.test(methodOf.apply(item))).toList();
      if (!fitting.isEmpty()) {
        remaining = fitting;
      }
    }
    return remaining;
  }

  /** javac calls a lambda in {@code main} something like {@code lambda$main$0}. */
  private static boolean agreesOnLambda(JvmMethod own, String method) {
    return !method.isEmpty() && own.lambda() == method.startsWith("lambda$");
  }

  private static boolean agreesOnName(JvmMethod own, String method) {
    return method.equals(own.name()) || method.startsWith(own.name() + "(");
  }

  private static boolean agreesOnDescriptor(JvmMethod own, String method) {
    boolean bothHaveOne = !own.descriptor().isEmpty() && method.contains("(");
    return !bothHaveOne || method.equals(own.name() + own.descriptor());
  }
}
