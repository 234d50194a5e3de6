package io.github.witnesskit.source.java.throwing;

import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** What a piece of code can do, other than compute: raise a throwable, or run other code. */
public final class Hazards {
  private final Set<Class<? extends Throwable>> raised = new HashSet<>();
  private final Set<String> callees = new HashSet<>();
  private boolean calls;
  private boolean callsAnything;
  private boolean raisesAnything;

  /** Notes a throwable that the JVM, or code that javac generates, creates in this very frame. */
  void raiseIf(boolean condition, Class<? extends Throwable> throwable) {
    if (condition) {
      raised.add(throwable);
    }
  }

  void call(String method) {
    callees.add(method);
    calls = true;
  }

  /** Notes a call of one of Verifier's methods that run no code of the program. */
  void callVerifier(String method) {
    callees.add(method);
  }

  /** Notes a call of which the source does not show the method. */
  void callAnything() {
    calls = true;
    callsAnything = true;
  }

  /** Notes a call that a method reference may answer. What its hidden frame raises seems ours. */
  void callLambda() {
    callAnything();
    raised.addAll(
        List.of(
            NullPointerException.class,
            ClassCastException.class,
            NegativeArraySizeException.class));
  }

  /** Notes code of which nothing is known. */
  void doAnything() {
    callAnything();
    raisesAnything = true;
  }

  /** Takes a binary name. */
  public boolean mayRaise(String throwable) {
    return raisesAnything || raised.stream().anyMatch(type -> type.getName().equals(throwable));
  }

  public boolean mayCall(String method) {
    return callsAnything || callees.contains(method);
  }

  /** Whether it may run any other code than Verifier's. */
  public boolean mayCall() {
    return calls;
  }

  public boolean mayCallVerifierOrElse() {
    return calls || !callees.isEmpty();
  }

  /** Whether it always ends normally, and runs no other code than Verifier's. */
  public boolean isInert() {
    return !calls && raised.isEmpty();
  }
}
