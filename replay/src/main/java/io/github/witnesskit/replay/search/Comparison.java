package io.github.witnesskit.replay.search;

import io.github.witnesskit.Value;
import io.github.witnesskit.replay.run.Feedback;

/** One comparison of a run, by its index in the run's {@link Feedback}. */
record Comparison(Attempt run, int index) {
  Feedback.Kind kind() {
    return run.feedback.kind(index);
  }

  long left() {
    return run.feedback.left(index);
  }

  long right() {
    return run.feedback.right(index);
  }

  boolean isFloating() {
    return kind() == Feedback.Kind.FLOAT;
  }

  Value leftValue() {
    return valueOf(left());
  }

  Value rightValue() {
    return valueOf(right());
  }

  private Value valueOf(long operand) {
    return isFloating() ? Value.of(Double.longBitsToDouble(operand)) : Value.of(operand);
  }

  /** The left operand less the right one. It is 0 only if they are equal, and may be NaN. */
  double gap() {
    if (isFloating()) {
      return left() == right()
          ? 0
          : Double.longBitsToDouble(left()) - Double.longBitsToDouble(right());
    }
    return Numbers.difference(left(), right());
  }

  /** Exact, also for longs that a double cannot tell apart. */
  boolean hasGapOf(Comparison other) {
    return isFloating() ? gap() == other.gap() : left() - right() == other.left() - other.right();
  }

  boolean isEqual() {
    return gap() == 0;
  }

  /** -1, 0 or 1, as the left operand is less, equal or else. */
  int order() {
    double gap = gap();
    if (gap == 0) {
      return 0;
    }
    return gap < 0 ? -1 : 1;
  }

  int differingBits() {
    return Long.bitCount((left() ^ right()) << (Long.SIZE - kind().width()));
  }
}
