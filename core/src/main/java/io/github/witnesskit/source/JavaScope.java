package io.github.witnesskit.source;

/**
 * The method of the bytecode that a piece of source belongs to.
 *
 * @param className the binary name of the innermost member or top-level class
 * @param method its name, such as {@code main} or {@code <init>}; for a lambda, the method around
 *     it
 * @param descriptor empty where the source alone does not tell it
 * @param lambda whether the code is in the body of a lambda
 * @param id differs between any two methods or lambdas of a file
 */
public record JavaScope(
    String className, String method, String descriptor, boolean lambda, int id) {

  /** Whether a method that a verifier names, with or without a descriptor, may be this one. */
  public boolean mayBe(String reported) {
    if (lambda || reported.startsWith("lambda$")) {
      return lambda && reported.startsWith("lambda$");
    }
    return reported.equals(method) || reported.startsWith(method + "(");
  }
}
