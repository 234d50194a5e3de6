package io.github.witnesskit.replay.search;

import io.github.witnesskit.Value;
import io.github.witnesskit.replay.run.Budget;
import io.github.witnesskit.replay.run.Executable;
import io.github.witnesskit.replay.run.Input;
import io.github.witnesskit.replay.run.Tape;
import io.github.witnesskit.replay.run.Trace;
import java.io.IOException;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.IntFunction;
import java.util.function.LongConsumer;
import java.util.stream.Stream;

/**
 * Looks for values of the open calls with which a run is wanted. It goes on only from the runs that
 * pass the most segments, and of those from the ones that its {@link Frontier} keeps. Three methods
 * take turns, and one that reaches something new gets more of the runs:
 *
 * <ul>
 *   <li>{@link Steering} works out a value from the operands of a comparison.
 *   <li>A sweep gives the latest calls each of the listed {@link Guesses}.
 *   <li>A {@link Mutation} changes values at random.
 * </ul>
 *
 * <p>The seed is fixed, and runs are bounded by steps. So the order of the runs is always the same,
 * and the machine decides only how many fit into a time.
 */
public final class Search {
  /** Says whether a run ends the search. */
  public interface Wanted {
    boolean test(Tape tape, Trace trace) throws IOException;
  }

  private enum Method {
    STEERING,
    SWEEP,
    MUTATION
  }

  private static final int SWEPT_CALLS = 6;

  /** The runs that a method earns by reaching something new, and the most that it can be ahead. */
  private static final int REWARD = 12;

  private static final int GREATEST_LEAD = 200;

  private final Effort effort;
  private final IntFunction<Stream<Value>> constantsFor;
  private final Random random = new Random(1);
  private final Map<Method, Long> spent = new EnumMap<>(Method.class);
  private Trace best;
  private Attempt start;
  private Guesses guesses;
  private Frontier frontier;
  private Method method = Method.STEERING;
  private int swept;
  private long runs;

  /**
   * Prepares a search.
   *
   * @param first a clean run on zeros that has an open call
   * @param constantsFor the witness's constants, for each number of segments that are passed
   */
  public Search(Trace first, Effort effort, IntFunction<Stream<Value>> constantsFor) {
    this.effort = effort;
    this.constantsFor = constantsFor;
    best = first;
    start = new Attempt(Tape.ZEROS, first);
    guesses = new Guesses(random, constantsFor.apply(start.passed));
    frontier = new Frontier(random, guesses);
  }

  /** The run that got furthest, by segments and then by avoids survived. */
  public Trace best() {
    return best;
  }

  public long runs() {
    return runs;
  }

  /**
   * Runs until one is wanted, the effort is spent, or nothing new is left to try.
   *
   * @param progress gets the number of runs, a few times a second
   */
  public void find(Executable.Runs program, Budget budget, Wanted wanted, LongConsumer progress)
      throws IOException {
    Trials trials =
        new Trials(
            program,
            effort,
            budget,
            (tape, trace, attempt) -> {
              keep(trace, attempt);
              return wanted.test(tape, trace);
            },
            progress);
    trials.runFirst(!start.isEndless);
    if (frontier.isEmpty()) {
      frontier.offer(start, Frontier.Gain.NEW);
    }
    while (!trials.isOver()) {
      takeTurn(trials);
    }
    runs = trials.runs();
  }

  private void takeTurn(Trials trials) throws IOException {
    method = Method.STEERING;
    for (Method other : Method.values()) {
      if (spentBy(other) < spentBy(method)) {
        method = other;
      }
    }
    Attempt from = start;
    long before = trials.cost();
    switch (method) {
      case STEERING -> frontier.steerNext(trials);
      case SWEEP -> sweep(trials);
      case MUTATION -> mutate(trials);
    }
    if (start == from) {
      spent.merge(method, Math.max(trials.cost() - before, 1), Long::sum);
    }
  }

  private long spentBy(Method one) {
    return spent.getOrDefault(one, 0L);
  }

  /** The next guess for one of the latest calls: alone, and for all later calls too. */
  private void sweep(Trials trials) throws IOException {
    Attempt from = start;
    int calls = Math.min(from.size(), SWEPT_CALLS);
    // A loop that reads for ever has no latest call.
    int last = from.size() == Attempt.MOST_CALLS ? calls - 1 : from.size() - 1;
    int call = last - swept % calls;
    int rank = swept / calls;
    swept++;
    List<Value> listed = guesses.listed(from.type(call));
    if (rank >= listed.size()) {
      mutate(trials);
      return;
    }
    Input guess = Input.of(listed.get(rank));
    trials.explore(from.with(call, guess), from);
    trials.explore(new Tape(from.inputs.subList(0, call), guess), from);
    if (call == last) {
      trials.explore(new Tape(List.of(), guess), from);
    }
  }

  private void mutate(Trials trials) throws IOException {
    if (frontier.trimNext(trials)) {
      return;
    }
    Attempt parent = frontier.parent();
    trials.explore(Mutation.of(parent, frontier.any(), guesses, random), parent);
  }

  private void keep(Trace trace, Attempt attempt) {
    if (attempt.passed < start.passed || attempt.size() == 0) {
      return;
    }
    if (attempt.passed > start.passed) {
      best = trace;
      startFrom(attempt);
      return;
    }
    Frontier.Gain known = Frontier.Gain.NOTHING;
    if (survived(trace) > survived(best)) {
      best = trace;
      known = Frontier.Gain.NEW;
    }
    if (frontier.offer(attempt, known) == Frontier.Gain.NEW) {
      long floor = spent.values().stream().max(Long::compare).orElse(0L) - GREATEST_LEAD;
      spent.put(method, Math.max(spentBy(method) - REWARD, floor));
    }
  }

  /** Surviving an avoid for ever is no progress. */
  private static int survived(Trace trace) {
    return Attempt.isEndless(trace) ? -1 : trace.survived();
  }

  /** A further waypoint is passed, so all is new again. */
  private void startFrom(Attempt attempt) {
    start = attempt;
    swept = 0;
    spent.clear();
    guesses = new Guesses(random, constantsFor.apply(attempt.passed));
    frontier = new Frontier(random, guesses);
    frontier.offer(attempt, Frontier.Gain.NEW);
  }
}
