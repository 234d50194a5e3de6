package io.github.witnesskit.smackd;

import io.github.witnesskit.Task.DataModel;
import io.github.witnesskit.Value;
import io.github.witnesskit.source.CNondetType;
import java.util.Optional;

/**
 * One thing that a step's description says. Functions have their Boogie names, such as {@code
 * free_}, and values are spelled as in the trace, such as {@code 253UL}.
 */
public sealed interface Item {
  /** Whether it is about a procedure or marker that SMACK adds to the program. */
  default boolean isInternal() {
    return false;
  }

  /** {@code CALL f}: a function with a body is entered. */
  record Call(String function) implements Item {
    @Override
    public boolean isInternal() {
      return Library.isInternal(function);
    }
  }

  /** {@code RETURN from f}. After the failure, these only unwind the stack and never happened. */
  record Return(String function) implements Item {
    @Override
    public boolean isInternal() {
      return Library.isInternal(function);
    }
  }

  /** {@code FORK f}: a thread starts. For {@code pthread_create}, f is a wrapper of SMACK's. */
  record Fork(String function) implements Item {}

  /** {@code smack:entry:main = ...}: an execution enters its first function. */
  record Entry(String function) implements Item {
    @Override
    public boolean isInternal() {
      return true;
    }
  }

  /**
   * {@code x = V}, or {@code f:arg:x = V} for a parameter.
   *
   * @param variable a local or global; a static local is {@code function.name}
   * @param parameterOf the function that is entered, if the variable is one of its parameters
   */
  record Assignment(String variable, String value, Optional<String> parameterOf) implements Item {
    @Override
    public boolean isInternal() {
      return parameterOf.filter(Library::isInternal).isPresent();
    }
  }

  /**
   * {@code smack:ext:F = V}: a nondet function returned. It is an input of the program only if its
   * step is in the program's own files, as SMACK's library makes such calls too.
   */
  record Input(String function, String value) implements Item {
    @Override
    public boolean isInternal() {
      return Library.isInternal(function);
    }

    /**
     * The value in the C type that the function's name tells: {@code 253UL} is -3 for {@code
     * __VERIFIER_nondet_char}. Empty for a pointer, an unknown type, or what no {@link Value}
     * holds.
     */
    public Optional<Value> typed(DataModel model) {
      return CNondetType.of(function).flatMap(type -> Values.read(value, type, model));
    }
  }

  /**
   * {@code ASSERTION FAILS}, or the error that the documented form has in its place.
   *
   * @param detail the Boogie statement or message; may be empty, or cut off at a comma
   */
  record Failure(String detail) implements Item {}

  /** Anything else, such as {@code Done} at the end of a thread. */
  record Other(String text) implements Item {}
}
