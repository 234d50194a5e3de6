package io.github.witnesskit.source.java;

import io.github.witnesskit.CallSite;
import java.util.List;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.regex.Pattern;

/**
 * The method of the bytecode that a piece of source belongs to.
 *
 * @param className the binary name without the numbers that the compiler gives local and anonymous
 *     classes, so that {@code Main$1} is {@code Main$}
 * @param name such as {@code main} or {@code <init>}; for a lambda, the method around it
 * @param descriptor empty where the source alone does not tell it
 * @param lambda whether the code is in the body of a lambda
 * @param id differs between any two methods or lambdas of a file
 */
record JvmMethod(String className, String name, String descriptor, boolean lambda, int id) {
  private static final Pattern NUMBER = Pattern.compile("(?<=\\$)\\d+");

  /** A binary name in the form of {@link #className}. */
  static String withoutNumbers(String binaryName) {
    return binaryName.indexOf('$') < 0 ? binaryName : NUMBER.matcher(binaryName).replaceAll("");
  }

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
    String className = withoutNumbers(site.className());
    String method = site.method().orElse("");
    List<Predicate<JvmMethod>> clues =
        List.of(
            own -> own.className.equals(className),
            own -> !method.isEmpty() && own.lambda == method.startsWith("lambda$"),
            own -> method.equals(own.name) || method.startsWith(own.name + "("),
            own ->
                own.descriptor.isEmpty()
                    || method.equals(own.name + own.descriptor)
                    || method.indexOf('(') < 0);
    List<T> remaining = items;
    for (Predicate<JvmMethod> clue : clues) {
      List<T> fitting = remaining.stream().filter(item -> clue.test(methodOf.apply(item))).toList();
      remaining = fitting.isEmpty() ? remaining : fitting;
    }
    return remaining;
  }
}
