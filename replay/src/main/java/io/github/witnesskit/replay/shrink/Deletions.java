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
 * Tries runs with fewer values. From one call to the next at the same place is a round of a loop,
 * so a value goes together with the loop's flag, or with a step of an earlier value that counts.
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
    for (int from = 0; from < trials.best().size() && trials.hasTime(); ) {
      Sample run = trials.best();
      int plain = Math.min(from + length, run.size());
      int rounded = endOfRound(run, from, plain);
      if (!drop(run, from, rounded) && !(length <= SHORT && drop(run, from, plain))) {
        from = length <= SHORT ? from + 1 : rounded;
      }
    }
  }

  /** Drops so many rounds of all loops that one value counts, as for two arrays of one length. */
  void dropRows(int rows) throws IOException {
    for (int count = 0; count < trials.best().size() && trials.hasTime(); count++) {
      for (int first = 0; trials.hasTime(); ) {
        Sample run = trials.best();
        if (count >= run.size()
            || !canCount(run.values.get(count), first + rows)
            || run.values.get(count).bits() >= run.size()) {
          break;
        }
        List<Value> rest = withoutRows(run, count, first, rows);
        if (rest.size() == run.size()) {
          break;
        }
        first += trials.shortens(lowered(rest, count, rows)) ? 0 : rows;
      }
    }
  }

  /** A column is a place with as many calls as the count says, before the count is read again. */
  private static List<Value> withoutRows(Sample run, int count, int first, int rows) {
    Map<Integer, Integer> calls = new HashMap<>();
    int end = count + 1;
    for (; end < run.size() && run.site(end) != run.site(count); end++) {
      calls.merge(run.site(end), 1, Integer::sum);
    }
    calls.values().removeIf(number -> number != run.values.get(count).bits());
    Map<Integer, Integer> seen = new HashMap<>();
    List<Value> rest = new ArrayList<>();
    for (int i = 0; i < run.size(); i++) {
      boolean inColumn = count < i && i < end && calls.containsKey(run.site(i));
      int row = inColumn ? seen.merge(run.site(i), 1, Integer::sum) - 1 : -1;
      if (row < first || row >= first + rows) {
        rest.add(run.values.get(i));
      }
    }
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
      boolean inHelper = run.site(count) == run.site(from) && to - from <= SHORT;
      if ((canCount(value, rounds) && trials.shortens(lowered(rest, count, rounds)))
          || (inHelper && trials.shortens(lowered(rest, count, 1)))) {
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
        .filter(i -> (i == 0 || !inLoop.contains(run.site(i))) && canCount(run.values.get(i), 1))
        .boxed()
        .sorted(
            Comparator.comparing((Integer i) -> Math.abs(run.values.get(i).bits() - rounds) > 1)
                .thenComparing(Comparator.reverseOrder()))
        .limit(LIKELY_COUNTS)
        .toList();
  }

  private static boolean canCount(Value value, int rounds) {
    return value.type() != Value.Type.BOOLEAN
        && !value.type().isFloating()
        && value.bits() >= rounds;
  }

  private static List<Value> lowered(List<Value> values, int count, int rounds) {
    List<Value> changed = new ArrayList<>(values);
    changed.set(count, Simplicity.like(values.get(count), values.get(count).bits() - rounds));
    return changed;
  }
}
