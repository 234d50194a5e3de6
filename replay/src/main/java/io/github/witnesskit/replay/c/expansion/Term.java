package io.github.witnesskit.replay.c.expansion;

import java.util.HashSet;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** A part of an expression: its tokens, and what it may do. */
final class Term {
  int from;
  int to;

  /** Null unless it is a constant that is certain not to overflow. */
  @Nullable Constant constant;

  /** Whether a part of it may be wider than {@code int}. */
  boolean mayBeLong;

  /** Whether a compiler may know its value, or each value that it can have. */
  boolean isConstant = true;

  /** The variable, if it is nothing but that. */
  @Nullable Variable variable;

  /** Whether it has a call or a {@code ?}, at which a waypoint can be. */
  boolean hasPlace;

  /** Whether a sanitizer may end the run in it, as in {@code x + 1} or {@code a[i]}. */
  boolean mayFail;

  /** Whether it makes a call that may use any memory. A nondet call does not. */
  boolean callsFreely;

  /** Whether it uses a static variable, or an element of an array. */
  boolean usesShared;

  boolean writesShared;

  /** Whether it is {@code *p} or {@code a[i]}, and nothing else. */
  private boolean isPointedTo;

  /** Whether it changes such an object, as {@code a[i]++} does. */
  boolean storesThroughPointer;

  /** The variables that it names, and those that it changes. */
  Set<String> named = new HashSet<>(0);

  Set<String> written = new HashSet<>(0);

  Term(int from, int to) {
    this.from = from;
    this.to = to;
  }

  /** Becomes what it points to. */
  void dereference() {
    variable = null;
    usesShared = true;
    isConstant = false;
    mayFail = true;
    isPointedTo = true;
  }

  /** Becomes one of its members. A store to it is no risk: {@code f(s->a++, s->b++)} is common. */
  void selectMember() {
    dereference();
    isPointedTo = false;
  }

  /** It is assigned or stepped. */
  void write() {
    if (variable != null) {
      written.add(variable.name);
    }
    writesShared |= usesShared;
    storesThroughPointer |= isPointedTo;
    isPointedTo = false;
    constant = null;
    variable = null;
    isConstant = false;
  }

  /** Whether it can matter which of the two is evaluated first. */
  boolean interferes(Term other) {

    return disturbs(other) || other.disturbs(this);
  }

  boolean changesVariableOf(Term other) {
    return overlap(written, other.named);
  }

  private boolean disturbs(Term other) {
    if (hasPlace && (other.hasPlace || other.mayFail)) {
      return true; // f() + g(), or f() + 1 / x
    }
    boolean mayChangeShared = callsFreely || writesShared;
    if (mayChangeShared && other.usesShared) {
      return true; // f() + global
    }
    return changesVariableOf(other); // x++ + x
  }

  /** Takes in another term's tokens and effects. That one must not be used again. */
  Term absorb(Term other) {
    from = Math.min(from, other.from);
    to = Math.max(to, other.to);
    variable = null;
    isConstant &= other.isConstant;
    constant = null;
    mayBeLong |= other.mayBeLong;
    hasPlace |= other.hasPlace;
    mayFail |= other.mayFail;
    callsFreely |= other.callsFreely;
    usesShared |= other.usesShared;
    writesShared |= other.writesShared;
    storesThroughPointer |= other.storesThroughPointer;
    isPointedTo = false;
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
