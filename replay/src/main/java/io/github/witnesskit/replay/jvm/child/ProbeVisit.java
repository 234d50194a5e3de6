package io.github.witnesskit.replay.jvm.child;

import io.github.witnesskit.replay.jvm.child.ChildScript.Guard;
import java.math.BigInteger;
import java.util.BitSet;
import org.jspecify.annotations.Nullable;

/** One thread at one probe, and what its conditions have turned out to be. */
final class ProbeVisit {
  final Thread thread = Thread.currentThread();
  final int probe;

  /** The value of a branch's controlling expression. */
  final @Nullable Object subject;

  /** The conditions that the rules may come to ask for. */
  final BitSet wanted = new BitSet(0);

  /** Whether the rules have asked for a condition that was not evaluated yet. */
  boolean incomplete;

  /** Whether the rules have asked what has no answer, such as whether a String is 3. */
  boolean unanswerable;

  /** The condition that is being evaluated. */
  int evaluating = Wire.ANY;

  /** That of its thread, if a waypoint has given it one, and else 0. */
  int threadNumber;

  /** The thread that the call at this probe is about to start, if the probe tells it. */
  @Nullable Thread started;

  /** Set once it is clear that the run ends here, while the variables are read. */
  boolean isEnding;

  final boolean takesDefault;
  private final BitSet known = new BitSet(0);
  private final BitSet holding = new BitSet(0);

  /** At a probe that is not at a branch. */
  ProbeVisit(int probe) {
    this(probe, null, false);
  }

  ProbeVisit(int probe, @Nullable Object subject, boolean takesDefault) {
    this.probe = probe;
    this.subject = subject;
    this.takesDefault = takesDefault;
  }

  /** A switch's value or label, so that those of different types can be compared. */
  static @Nullable Object comparable(@Nullable Object value) {
    if (value instanceof Character character) {
      return BigInteger.valueOf(character);
    } else if (value instanceof Number number) {
      return BigInteger.valueOf(number.longValue());
    }
    return value instanceof Enum<?> constant ? constant.name() : value;
  }

  void evaluated(boolean value) {
    known.set(evaluating);
    holding.set(evaluating, value);
  }

  boolean holds(int condition) {
    if (condition == Wire.ANY) {
      return true;
    }
    incomplete |= !known.get(condition);
    return holding.get(condition);
  }

  /** Whether a guard that watches this probe holds. */
  boolean passes(Guard guard) {
    if (guard.way != null && !goes(guard.way)) {
      return false;
    }
    return holds(guard.conditionAt(probe));
  }

  private boolean goes(String way) {
    if (subject instanceof Boolean outcome) {
      return way.equals(outcome.toString());
    } else if (subject != null && way.equals("default")) {
      return takesDefault;
    } else if (subject instanceof BigInteger value) {
      boolean isOfIf = way.equals("true") || way.equals("false");
      return !isOfIf && value.equals(new BigInteger(way));
    }
    unanswerable = true;
    return false;
  }
}
