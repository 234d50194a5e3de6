package io.github.witnesskit.replay.c.expansion;

import io.github.witnesskit.source.c.read.DeclaredType;
import java.util.HashSet;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** A part of an expression: its tokens, what is known of its type, and what it may do. */
final class Term {
  int from;
  int to;

  /** As in {@link DeclaredType}; null if its type is unknown. */
  @Nullable String derived = "";

  /** Whether a compiler may know its value, or each value that it can have. */
  boolean isConstant = true;

  /** The variable, if it is nothing but that. */
  @Nullable Variable variable;

  boolean calls;

  /** Whether it makes a call that may use any memory. A nondet call does not. */
  boolean callsFreely;

  /** Whether it uses memory that a pointer or another function can get to. */
  boolean usesShared;

  boolean writesShared;

  /** The variables that it names, and those that it changes. */
  Set<String> named = new HashSet<>(0);

  Set<String> written = new HashSet<>(0);

  Term(int from, int to) {
    this.from = from;
    this.to = to;
  }

  boolean mayBeAddress() {
    return derived == null || !derived.isEmpty();
  }

  boolean isAddress() {
    return derived != null && !derived.isEmpty();
  }

  /** Becomes what it points to. */
  void dereference() {
    if (derived == null || derived.isEmpty()) {
      derived = null;
    } else if (!derived.startsWith("(")) { // For a function, *f is f.
      derived = derived.substring(1);
    }
    variable = null;
    usesShared = true;
    isConstant = false;
  }

  /** Becomes the result of its call. */
  void call() {
    if (derived != null && derived.contains("(")) {
      derived = derived.substring(derived.indexOf('(') + 1);
    } else {
      derived = null;
    }
    isConstant = false;
    calls = true;
  }

  /** It is assigned or stepped. */
  void write() {
    if (variable != null) {
      written.add(variable.name);
    }
    writesShared |= usesShared;
    variable = null;
    isConstant = false;
  }

  /** Whether it can matter which of the two is evaluated first. */
  boolean interferes(Term other) {
    if (calls && other.calls) {
      return true; // f() + g()
    }
    return disturbs(other) || other.disturbs(this);
  }

  boolean changesVariableOf(Term other) {
    return overlap(written, other.named);
  }

  private boolean disturbs(Term other) {
    boolean mayChangeShared = callsFreely || writesShared;
    if (mayChangeShared && other.usesShared) {
      return true; // f() + *p
    }
    return changesVariableOf(other); // x++ + x
  }

  /** Takes in another term's tokens and effects. That one must not be used again. */
  Term absorb(Term other) {
    from = Math.min(from, other.from);
    to = Math.max(to, other.to);
    variable = null;
    isConstant &= other.isConstant;
    calls |= other.calls;
    callsFreely |= other.callsFreely;
    usesShared |= other.usesShared;
    writesShared |= other.writesShared;
    named = union(named, other.named);
    written = union(written, other.written);
    return this;
  }

  private static boolean overlap(Set<String> one, Set<String> other) {
    if (one.size() > other.size()) {
      return overlap(other, one);
    }
    return one.stream().anyMatch(other::contains);
  }

  private static Set<String> union(Set<String> one, Set<String> other) {
    if (one.size() < other.size()) {
      return union(other, one);
    }
    one.addAll(other);
    return one;
  }
}
