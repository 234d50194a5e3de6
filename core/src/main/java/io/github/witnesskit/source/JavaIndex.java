package io.github.witnesskit.source;

import io.github.witnesskit.CallSite;
import io.github.witnesskit.Diagnostic.Place;
import io.github.witnesskit.InputException;
import io.github.witnesskit.Value;
import io.github.witnesskit.io.Diagnostics;
import java.util.Collection;
import java.util.List;
import java.util.Optional;

/** The index of a Java task, with the questions that only Java has. */
public non-sealed interface JavaIndex extends SourceIndex {

  /** The types that the nondet call at a site may return. */
  Collection<Value.Type> typesAt(CallSite site, Diagnostics diagnostics) throws InputException;

  /** Whether a class of the JDK or of the task is known to extend RuntimeException. */
  boolean isRuntimeException(String className);

  /** The class of the JDK that a throwable's class is or extends, if the sources tell it. */
  Optional<Class<?>> ancestorInJdk(String throwable);

  /**
   * Whether each run that makes one of these nondet calls of a file makes all, in this order, and
   * between them runs no other code of the program and raises nothing.
   */
  boolean alwaysMadeTogether(List<Construct.Call> calls);

  /** The line of a nondet call's {@code (}, which is the one that its bytecode has. */
  int openingLine(Construct.Call nondetCall);

  /**
   * A {@code catch} around one of these frames that takes an AssertionError, and does not throw.
   */
  Optional<Place> catchOfAssertion(List<CallSite> frames);

  /**
   * Whether a call certainly runs a method of the task whose body only returns a nondet call, as
   * {@code boolean next() { return Verifier.nondetBoolean(); }} does.
   */
  boolean returnsInput(Construct.Call call);

  /** The file that declares a class. Of several, the first counts, as on a class path. */
  Optional<SourceFile> declaring(String className);

  /**
   * The files that a program may need, without SV-COMP's Verifier and any {@code module-info.java}.
   *
   * @param entry the class that has {@code main}; it may lack its package if the name is unique
   * @throws InputException if no single source declares that class
   */
  Selection neededBy(String entry) throws InputException;

  /** {@link NondetType#fitUntyped} for a Java type. */
  static Optional<Value> fitUntyped(Value value, Value.Type type) {
    Optional<Value> exact = value.as(type);
    return exact.isPresent() || type == Value.Type.STRING
        ? exact
        : value.text().flatMap(text -> Value.parse(type, text));
  }

  /**
   * The files to compile for a program.
   *
   * @param mainClass its binary name
   */
  record Selection(String mainClass, List<SourceFile> files) {}
}
