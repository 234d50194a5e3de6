package io.github.witnesskit.replay.shrink;

import io.github.witnesskit.Value;
import java.io.IOException;
import java.math.BigDecimal;
import java.math.MathContext;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;

/** Tries runs with simpler values. */
final class Simplifications {
  /** Each number below this is tried, as a bisection misses those of {@code x % 7 == 3}. */
  private static final int SMALL = 8;

  private static final int MOST_DIGITS = 16;

  private final Trials trials;

  Simplifications(Trials trials) {
    this.trials = trials;
  }

  /** Makes stretches of so many values 0, false or "". */
  void zeroStretches(int length) throws IOException {
    for (int from = 0; from < trials.best().size() && trials.hasTime(); from += length) {
      List<Value> values = new ArrayList<>(trials.best().values);
      values
          .subList(from, Math.min(from + length, values.size()))
          .replaceAll(value -> Simplicity.like(value, 0));
      trials.improves(values);
    }
  }

  /**
   * Simplifies each value with those that equal it, as the program may compare them, then alone.
   */
  void simplifyEach() throws IOException {
    for (int at = 0; at < trials.best().size() && trials.hasTime(); at++) {
      List<Value> values = trials.best().values;
      Value value = values.get(at);
      if (value.equals(Simplicity.like(value, 0))) {
        continue;
      }
      if (values.indexOf(value) == at) {
        simplify(
            IntStream.range(at, values.size())
                .filter(i -> values.get(i).equals(value))
                .boxed()
                .toList(),
            value);
      }
      if (at < trials.best().size()) {
        simplify(List.of(at), trials.best().values.get(at));
      }
    }
  }

  /** Adds each integer to the next of its type, so that a sum needs fewer of them. */
  void gatherSums() throws IOException {
    for (int at = 0; at < trials.best().size() && trials.hasTime(); at++) {
      List<Value> values = trials.best().values;
      Value value = values.get(at);
      if (value.bits() == 0 || !Simplicity.isCountable(value)) {
        continue;
      }
      int next = at + 1;
      while (next < values.size() && values.get(next).type() != value.type()) {
        next++;
      }
      if (next < values.size()) {
        List<Value> moved = new ArrayList<>(values);
        moved.set(at, Simplicity.like(value, 0));
        moved.set(next, Simplicity.like(value, value.bits() + values.get(next).bits()));
        trials.improves(moved);
      }
    }
  }

  private void simplify(List<Integer> places, Value value) throws IOException {
    if (put(places, Simplicity.like(value, 0))) {
      return;
    }
    if (value.type() == Value.Type.STRING) {
      shorten(places, value.text().orElse(""));
    } else if (Simplicity.isWhole(value)) {
      lower(places, value);
    } else {
      round(places, value);
    }
  }

  /** Tries the plus for a minus, then each small magnitude, and then bisects. */
  private void lower(List<Integer> places, Value value) throws IOException {
    long high = Simplicity.magnitude(value);
    boolean negative = Simplicity.isNegative(value) && !put(places, Simplicity.like(value, high));
    long sign = negative ? -1 : 1;
    long low = 0;
    while (Long.compareUnsigned(high - low, 1) > 0 && trials.hasTime()) {
      long next = low + (low < SMALL ? 1 : (high - low) >>> 1);
      if (put(places, Simplicity.like(value, sign * next))) {
        high = next;
      } else {
        low = next;
      }
    }
  }

  /** Tries 1, the nearest whole number, and then ever more digits: 0.3, 0.31, 0.314. */
  private void round(List<Integer> places, Value value) throws IOException {
    double real = value.doubleValue();
    if (put(places, Simplicity.like(value, 1))) {
      return;
    }
    long whole = Math.round(real);
    if (!Simplicity.fitsLong(real)) {
      // A quarter of the largest long still counts as whole.
      whole >>= 2;
    }
    if (put(places, Simplicity.like(value, whole)) || !Double.isFinite(real)) {
      return;
    }
    for (int digits = 1; digits <= MOST_DIGITS; digits++) {
      BigDecimal near = new BigDecimal(real).round(new MathContext(digits));
      boolean single = value.type() == Value.Type.FLOAT;
      if (put(places, single ? Value.of(near.floatValue()) : Value.of(near.doubleValue()))) {
        return;
      }
    }
  }

  private void shorten(List<Integer> places, String whole) throws IOException {
    String text = whole;
    for (int length = Integer.highestOneBit(text.length()); length > 0; length /= 2) {
      for (int from = 0; from < text.length() && trials.hasTime(); ) {
        String rest =
            text.substring(0, from) + text.substring(Math.min(from + length, text.length()));
        if (put(places, Value.of(rest))) {
          text = rest;
        } else {
          from += length;
        }
      }
    }
  }

  private boolean put(List<Integer> places, Value value) throws IOException {
    List<Value> values = new ArrayList<>(trials.best().values);
    // A simpler value may have made the run shorter.
    places.stream().filter(at -> at < values.size()).forEach(at -> values.set(at, value));
    return trials.improves(values);
  }
}
