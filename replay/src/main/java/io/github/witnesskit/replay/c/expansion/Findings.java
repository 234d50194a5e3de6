package io.github.witnesskit.replay.c.expansion;

import io.github.witnesskit.replay.c.expansion.Expansion.Arithmetic;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** What the expressions of one evaluation depend on. */
final class Findings {
  /**
   * Of the variables that start unassigned, those that may be used, and those that are assigned.
   */
  final Set<Variable> reads = new LinkedHashSet<>();

  final Set<Variable> writes = new LinkedHashSet<>();
  final Set<String> outside = new LinkedHashSet<>();
  final List<Arithmetic> arithmetic = new ArrayList<>();

  /** The first thing that is not {@link Closed}, as a phrase that a place can follow. */
  @Nullable String doubt;

  /** Whether an operator has been read that may skip what follows it. */
  boolean isConditional;

  boolean dereferences;
  boolean isUnsequenced;

  /** How many variables, calls and blocks such as <code>({ f(); })</code> it has. */
  private int operands;

  private boolean hasBlock;

  void doubt(boolean applies, String phrase) {
    if (applies && doubt == null) {
      doubt = phrase;
    }
  }

  /** Takes two terms that C evaluates in any order, or even interleaved. */
  void unsequenced(Term one, Term other) {
    isUnsequenced |= one.changesVariableOf(other) || other.changesVariableOf(one);
    doubtOrder(one.interferes(other));
  }

  /**
   * Takes the operands of an operator that is no assignment, or two arguments of a call. In {@code
   * (*p = 1) + (*q = 2)}, both may store to one object.
   */
  void siblings(Term one, Term other) {
    unsequenced(one, other);
    isUnsequenced |= one.storesThroughPointer && other.storesThroughPointer;
  }

  void doubtOrder(boolean applies) {
    doubt(applies, "C leaves the order of evaluation open");
  }

  /** Takes something that is closed only on a condition. */
  void require(boolean isClosed, String subject) {
    if (!isClosed) {
      unlisted(subject);
    }
  }

  void unlisted(String subject) {
    doubt(true, Closed.lacks(subject));
  }

  /** The effects of a block are not followed, so it must stand alone, as it does in assert. */
  void countOperand() {
    operands++;
    require(!hasBlock || operands == 1, "an expression with statements in it");
  }

  void countBlock() {
    hasBlock = true;
    countOperand();
  }
}
