package io.github.witnesskit.replay.shrink;

import io.github.witnesskit.Value;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;

/**
 * Tries runs with fewer values. A round of a loop lasts from one call to the next at the same
 * place. So below, a value of v is dropped with its round's flag, and one of a with 1 taken from
 * the count n.
 *
 * <pre>{@code
 * while (nondet()) { v = nondet(); }
 * n = nondet(); for (i = 0; i < n; i++) { a[i] = nondet(); }
 * }</pre>
 */
final class Deletions {
  /** Up to this length each stretch is tried, as all calls may be at one place in a helper. */
  static final int SHORT = 4;

  private static final int LIKELY_COUNTS = 3;

  private final Trials trials;

  Deletions(Trials trials) {
    this.trials = trials;
  }

  /** Drops stretches of about so many values. */
  void dropStretches(int length) throws IOException {
    int from = 0;
    while (from < trials.best().size() && trials.hasTime()) {
      from = dropStretchAt(from, length);
    }
  }

  /** Returns where the next stretch to try starts, which is the same index if this one has gone. */
  private int dropStretchAt(int from, int length) throws IOException {
    Sample run = trials.best();
    int plainEnd = Math.min(from + length, run.size());
    int roundedEnd = endOfRound(run, from, plainEnd);
    if (drop(run, from, roundedEnd)) {
      return from;
    }
    if (length > SHORT) {
      return roundedEnd;
    }
    if (drop(run, from, plainEnd)) {
      return from;
    }
    return from + 1;
  }

  /** Drops so many rounds of all loops that one value counts, as for two arrays of one length. */
  void dropRows(int rows) throws IOException {
    for (int count = 0; count < trials.best().size() && trials.hasTime(); count++) {
      dropRowsCountedBy(count, rows);
    }
  }

  /** Takes the index of the value that may be a count. */
  private void dropRowsCountedBy(int count, int rows) throws IOException {
    int first = 0;
    while (trials.hasTime() && count < trials.best().size()) {
      Sample run = trials.best();
      Value value = run.values.get(count);
      boolean mayCountTheRows = canCount(value, first + rows) && value.bits() < run.size();
      if (!mayCountTheRows) {
        return;
      }
      List<Value> rest = withoutRows(run, count, first, rows);
      if (rest.size() == run.size()) {
        return;
      }
      if (!trials.shortens(lowered(rest, count, rows))) {
        first += rows;
      }
    }
  }

  /**
   * The values without some rows of a table. Its columns are the places with as many calls as the
   * count says, before the count is read again. Here they are the calls for a and for b:
   *
   * <pre>{@code
   * n = nondet();
   * for (i = 0; i < n; i++) { a[i] = nondet(); }
   * for (i = 0; i < n; i++) { b[i] = nondet(); }
   * }</pre>
   */
  private static List<Value> withoutRows(Sample run, int count, int first, int rows) {
    Map<Integer, Integer> columns = new HashMap<>();
    int end = count + 1;
    while (end < run.size() && run.site(end) != run.site(count)) {
      columns.merge(run.site(end), 1, Integer::sum);
      end++;
    }
    columns.values().removeIf(calls -> calls != run.values.get(count).bits());
    Map<Integer, Integer> seen = new HashMap<>();
    List<Value> rest = new ArrayList<>(run.values.subList(0, count + 1));
    for (int i = count + 1; i < end; i++) {
      int row = seen.merge(run.site(i), 1, Integer::sum) - 1;
      boolean inDroppedRow = first <= row && row < first + rows;
      if (!inDroppedRow || !columns.containsKey(run.site(i))) {
        rest.add(run.values.get(i));
      }
    }
    rest.addAll(run.values.subList(end, run.size()));
    return rest;
  }

  /** The first end, from a least one on, before which only whole rounds lie. */
  private static int endOfRound(Sample run, int from, int least) {
    for (int end = least; end < run.size(); end++) {
      if (run.site(end) == run.site(from)) {
        return end;
      }
    }
    // Nothing marks the end of the last round, which is likely to be as long as the one before.
    int last = least - 1;
    while (run.site(last) != run.site(from)) {
      last--;
    }
    for (int before = last - 1; before >= 0; before--) {
      if (run.site(before) == run.site(from)) {
        return Math.min(2 * last - before, run.size());
      }
    }
    return least;
  }

  private boolean drop(Sample run, int from, int to) throws IOException {
    List<Value> rest = new ArrayList<>(run.values);
    rest.subList(from, to).clear();
    if (trials.shortens(rest)) {
      return true;
    }
    int rounds = (int) IntStream.range(from, to).filter(i -> run.site(i) == run.site(from)).count();
    for (int count : likelyCounts(run, from, to)) {
      Value value = run.values.get(count);
      if (canCount(value, rounds) && trials.shortens(lowered(rest, count, rounds))) {
        return true;
      }
      // In "int read() { return nondet(); }" all calls have one place, so the stretch may be one
      // round.
      boolean inHelper = run.site(count) == run.site(from) && to - from <= SHORT;
      if (inHelper && trials.shortens(lowered(rest, count, 1))) {
        return true;
      }
    }
    return false;
  }

  /** Earlier values from outside the loop, first those that equal its rounds, then the nearest. */
  private static List<Integer> likelyCounts(Sample run, int from, int to) {
    Set<Integer> inLoop = new HashSet<>();
    IntStream.range(from, to).forEach(i -> inLoop.add(run.site(i)));
    long rounds = IntStream.range(0, run.size()).filter(i -> run.site(i) == run.site(from)).count();
    return IntStream.range(0, from)
        .filter(i -> i == 0 || !inLoop.contains(run.site(i)))
        .filter(i -> canCount(run.values.get(i), 1))
        .boxed()
        .sorted(
            Comparator.comparing((Integer i) -> Math.abs(run.values.get(i).bits() - rounds) > 1)
                .thenComparing(Comparator.reverseOrder()))
        .limit(LIKELY_COUNTS)
        .toList();
  }

  private static boolean canCount(Value value, int rounds) {
    return Simplicity.isCountable(value) && value.bits() >= rounds;
  }

  private static List<Value> lowered(List<Value> values, int count, int rounds) {
    List<Value> changed = new ArrayList<>(values);
    changed.set(count, Simplicity.like(values.get(count), values.get(count).bits() - rounds));
    return changed;
  }
}
