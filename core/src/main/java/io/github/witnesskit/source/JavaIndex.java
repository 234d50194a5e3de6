package io.github.witnesskit.source;

import io.github.witnesskit.CallSite;
import io.github.witnesskit.InputException;
import io.github.witnesskit.Value;
import io.github.witnesskit.io.Diagnostics;
import java.util.Collection;

/** The index of a Java task, with the questions that only Java has. */
public non-sealed interface JavaIndex extends SourceIndex {
  /** The types that the nondet call at a site may return. */
  Collection<Value.Type> typesAt(CallSite site, Diagnostics diagnostics) throws InputException;

  /** Whether a class of the JDK or of the task is known to extend RuntimeException. */
  boolean isRuntimeException(String className);

  /**
   * Whether a call certainly runs a method of the task whose body only returns a nondet call, as
   * {@code boolean next() { return Verifier.nondetBoolean(); }} does.
   */
  boolean returnsInput(Construct.Call call);
}
