package io.github.witnesskit.source;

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
 * @param method its name, such as {@code main} or {@code <init>}; for a lambda, the method around
 *     it
 * @param descriptor empty where the source alone does not tell it
 * @param lambda whether the code is in the body of a lambda
 * @param id differs between any two methods or lambdas of a file
 */
public record JavaScope(
    String className, String method, String descriptor, boolean lambda, int id) {
  private static final Pattern NUMBER = Pattern.compile("(?<=\\$)\\d+");

  /** A binary name in the form of {@link #className}. */
  public static String withoutNumbers(String binaryName) {
    return binaryName.indexOf('$') < 0 ? binaryName : NUMBER.matcher(binaryName).replaceAll("");
  }

  /**
   * Those of a line's calls or statements that may be in the class and method that a site names. A
   * name that fits none of them narrows nothing.
   */
  public static <T> List<T> narrow(
      List<T> items, Function<T, JavaScope> scopeOf, CallSite.InClass site) {
    String className = withoutNumbers(site.className());
    String method = site.method().orElse("");
    List<Predicate<JavaScope>> clues =
        List.of(
            scope -> scope.className.equals(className),
            scope -> !method.isEmpty() && scope.lambda == method.startsWith("lambda$"),
            scope -> method.equals(scope.method) || method.startsWith(scope.method + "("),
            scope ->
                scope.descriptor.isEmpty()
                    || method.equals(scope.method + scope.descriptor)
                    || method.indexOf('(') < 0);
    List<T> remaining = items;
    for (Predicate<JavaScope> clue : clues) {
      List<T> fitting = remaining.stream().filter(item -> clue.test(scopeOf.apply(item))).toList();
      remaining = fitting.isEmpty() ? remaining : fitting;
    }
    return remaining;
  }
}
