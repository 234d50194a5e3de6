package io.github.witnesskit.source.java.outline;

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
public record JvmMethod(String className, String name, String descriptor, boolean lambda, int id) {
  private static final Pattern NUMBER = Pattern.compile("(?<=\\$)\\d+");

  /** A binary name in the form of {@link #className}. */
  public static String withoutNumbers(String binaryName) {
    return binaryName.indexOf('$') < 0 ? binaryName : NUMBER.matcher(binaryName).replaceAll("");
  }

  /** A class's name with dots and without numbers: {@code Main.Name} for {@code Main$1Name}. */
  public static String dotted(String binaryName) {
    return withoutNumbers(binaryName).replace('$', '.');
  }
}
