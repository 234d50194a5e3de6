package io.github.witnesskit.replay.search;

import io.github.witnesskit.replay.run.Budget;
import io.github.witnesskit.replay.run.Executable;
import io.github.witnesskit.replay.run.Feedback;
import io.github.witnesskit.replay.run.Input;
import io.github.witnesskit.replay.run.Tape;
import io.github.witnesskit.replay.run.Trace;
import java.io.IOException;
import java.time.Duration;
import java.util.BitSet;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.LongConsumer;
import org.jspecify.annotations.Nullable;

/** Makes the runs of a search, within its effort. It bounds each by steps, and spares repeats. */
final class Trials {
  /** Hears of each run, and says whether that ends the search. */
  interface Observer {
    boolean isWanted(Tape tape, Trace trace, Attempt attempt) throws IOException;
  }

  private static final long USUAL_STEPS = 10_000;
  private static final long FEWEST_STEPS = 1_000;

  /** How many values a run should get to read, if the program reads for ever. */
  private static final int CALLS_OF_ENDLESS_RUN = 256;

  private static final long MOST_STEPS = 1_000_000_000;
  private static final int REPEATS_UNTIL_EXHAUSTED = 5_000;
  private static final int REMEMBERED = 96;
  private static final long NANOS_FOR_A_STEP = 200;
  private static final Duration SHORTEST_RUN = Duration.ofMillis(100);

  /** So long that no load decides, where the effort is a number of runs. */
  private static final Duration PATIENT_RUN = Duration.ofSeconds(5);

  private static final Duration BETWEEN_REPORTS = Duration.ofMillis(200);

  /**
   * Steps for trying again a run that was out of steps, as its loop may be long and yet end. Each
   * run saves a few, so that endless loops get only a share of the search.
   */
  private static final class Savings {
    static final long FROM_A_RUN = 3_000;
    final long stepsOfRetry;
    long saved;

    Savings(long stepsOfRetry, long saved) {
      this.stepsOfRetry = stepsOfRetry;
      this.saved = saved;
    }
  }

  private final Executable.Runs program;
  private final Effort effort;
  private final Budget budget;
  private final Observer observer;
  private final LongConsumer progress;
  private final List<Savings> savings =
      List.of(
          new Savings(200_000, 800_000),
          new Savings(10_000_000, 10_000_000),
          new Savings(100_000_000, 90_000_000));

  /** The hash of the values that each run took. A tape that starts with them gives the same run. */
  private final Set<Long> taken = new HashSet<>();

  private final BitSet takenLengths = new BitSet();

  /** The latest runs, by the hash of their tapes. */
  private final Map<Long, Attempt> remembered = new LinkedHashMap<>();

  private long usualSteps = USUAL_STEPS;
  private long usualNanos = SHORTEST_RUN.toNanos();
  private long started = System.nanoTime();
  private long reported = started;
  private long runs;
  private long cost;
  private int repeats;
  private boolean hasFound;

  Trials(
      Executable.Runs program,
      Effort effort,
      Budget budget,
      Observer observer,
      LongConsumer progress) {
    this.program = program;
    this.effort = effort;
    this.budget = budget;
    this.observer = observer;
    this.progress = progress;
  }

  long runs() {
    return runs;
  }

  /** The work so far, in short runs. It does not depend on the machine. */
  long cost() {
    return cost;
  }

  boolean isOver() {
    boolean isSpent =
        runs >= effort.runs() || System.nanoTime() - started >= effort.time().toNanos();
    return hasFound || isSpent || repeats >= REPEATS_UNTIL_EXHAUSTED;
  }

  /**
   * The run on zeros, which shows how many steps are usual. The time of the search starts after it,
   * as it also starts the process.
   *
   * @param ends whether a clean run has shown that it ends
   */
  Attempt runFirst(boolean ends) throws IOException {
    Attempt first = execute(Tape.ZEROS, ends ? MOST_STEPS : usualSteps);
    if (!first.isEndless) {
      usualSteps = Math.max(usualSteps, 4 * first.feedback.steps());
    } else if (first.size() > CALLS_OF_ENDLESS_RUN) {
      usualSteps = Math.max(usualSteps * CALLS_OF_ENDLESS_RUN / first.size(), FEWEST_STEPS);
    }
    started = System.nanoTime();
    return first;
  }

  /** Makes a run for what it may reach, unless it was made before. */
  void explore(Tape tape, Attempt parent) throws IOException {
    if (isRepeat(tape)) {
      repeats++;
    } else if (!isOver()) {
      repeats = 0;
      runWithRetries(tape, parent);
    }
  }

  /** A run whose feedback is needed; null once the search is over. */
  @Nullable Attempt run(Tape tape, Attempt parent) throws IOException {
    if (isOver()) {
      return null;
    }
    if (!isRepeat(tape)) {
      repeats = 0;
    }
    long hash = hashOf(tape, tape.inputs().size() + 1);
    Attempt attempt = remembered.remove(hash);
    if (attempt == null) {
      attempt = runWithRetries(tape, parent);
    }
    remembered.put(hash, attempt);
    if (remembered.size() > REMEMBERED) {
      remembered.remove(remembered.keySet().iterator().next());
    }
    return attempt;
  }

  private Attempt runWithRetries(Tape tape, Attempt parent) throws IOException {
    long steps = parent.isEndless ? usualSteps : Math.max(usualSteps, 2 * parent.feedback.steps());
    steps = Math.min(steps, MOST_STEPS);
    Attempt attempt = execute(tape, steps);
    for (Savings each : savings) {
      each.saved += Savings.FROM_A_RUN;
      boolean isOutOfSteps = attempt.isEndless && attempt.feedback.steps() >= steps;
      boolean canRetry = each.stepsOfRetry > steps && each.saved >= each.stepsOfRetry;
      // A loop that keeps on reading soon shows what it does.
      boolean keepsReading = attempt.size() > tape.inputs().size() + Feedback.VISITS;
      boolean isWorthIt = !keepsReading || each == savings.get(0);
      if (isOutOfSteps && canRetry && isWorthIt && attempt.hasLoopThatMoves() && !isOver()) {
        steps = each.stepsOfRetry;
        attempt = execute(tape, steps);
        each.saved -= attempt.feedback.steps();
      }
    }
    return attempt;
  }

  private Attempt execute(Tape tape, long steps) throws IOException {
    long before = System.nanoTime();
    Trace trace = program.run(tape, timeFor(steps), steps);
    long after = System.nanoTime();
    runs++;
    Attempt attempt = new Attempt(tape, trace);
    cost += attempt.cost;
    boolean isOutOfTime =
        trace.ending() == Trace.Ending.TIMED_OUT && trace.feedback().steps() < steps;
    usualNanos = isOutOfTime ? usualNanos / 2 : (7 * usualNanos + after - before) / 8;
    if (after - reported >= BETWEEN_REPORTS.toNanos()) {
      reported = after;
      progress.accept(runs);
    }
    // A run that was lost reports no calls, though it made some.
    int length =
        attempt.size() == 0
            ? Math.min(tape.inputs().size() + 1, Attempt.MOST_CALLS)
            : attempt.size();
    takenLengths.set(length);
    taken.add(hashOf(tape, length));
    hasFound = observer.isWanted(tape, trace, attempt);
    return attempt;
  }

  /** Only a run that takes no steps should meet this limit, as when it sleeps. */
  private Duration timeFor(long steps) {
    Duration time = PATIENT_RUN.plusNanos(steps * NANOS_FOR_A_STEP);
    if (!effort.countsRuns() && runs > 0) {
      long nanos = Math.max(40 * usualNanos, SHORTEST_RUN.toNanos()) + steps * NANOS_FOR_A_STEP;
      long left = effort.time().toNanos() - (System.nanoTime() - started);
      time = Duration.ofNanos(Math.min(nanos, Math.max(left, SHORTEST_RUN.toNanos())));
    }
    return budget.within(time).time();
  }

  private boolean isRepeat(Tape tape) {
    long hash = 0;
    for (int call = 0; call < takenLengths.length(); call++) {
      hash = extended(hash, tape, call);
      if (takenLengths.get(call + 1) && taken.contains(hash)) {
        return true;
      }
    }
    return false;
  }

  private static long hashOf(Tape tape, int calls) {
    long hash = 0;
    for (int call = 0; call < calls; call++) {
      hash = extended(hash, tape, call);
    }
    return hash;
  }

  private static long extended(long hash, Tape tape, int call) {
    Input input = call < tape.inputs().size() ? tape.inputs().get(call) : tape.rest();
    String text = input.text();
    long withNumbers = mixed(mixed(hash, input.bits()), Double.doubleToLongBits(input.real()));
    return mixed(withNumbers, text == null ? 0 : text.hashCode());
  }

  private static long mixed(long hash, long part) {
    return Long.rotateLeft((hash + part + 1) * 0x9E37_79B9_7F4A_7C15L, 29);
  }
}
