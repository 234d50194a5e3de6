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

  /** The first thing that C leaves open, as a phrase that a place can follow. */
  @Nullable String doubt;

  /** Whether an operator has been read that may skip what follows it. */
  boolean isConditional;

  boolean dereferences;
  boolean isUnsequenced;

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

  void doubtOrder(boolean applies) {
    doubt(applies, "C leaves the order of evaluation open");
  }

  void doubtAddress(boolean applies) {
    doubt(applies, "an address may be used as a number");
  }
}
