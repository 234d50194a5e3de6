package io.github.witnesskit.replay.search;

import io.github.witnesskit.Value;
import io.github.witnesskit.replay.run.Budget;
import io.github.witnesskit.replay.run.Executable;
import io.github.witnesskit.replay.run.Input;
import io.github.witnesskit.replay.run.Tape;
import io.github.witnesskit.replay.run.Trace;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.Iterator;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Looks for values of the open calls with which a run is wanted. It keeps what gets furthest, by
 * segments and then by avoids survived. From there it tries each likely value for the latest calls,
 * and in between changes values at random. Among runs that get equally far, it also goes on from
 * the one that has reached the most places. The seed is fixed.
 */
public final class Search {
  /** Says whether a run ends the search. */
  public interface Wanted {
    boolean test(Tape tape, Trace trace) throws IOException;
  }

  /** A run's open calls: what each returned, and its type. */
  private record Attempt(List<Input> inputs, List<Value.Type> types, Input rest) {}

  private static final int MOST_CHANGED = 2_000;
  private static final int LATEST_CALLS = 6;
  private static final int LATEST_CALLS_OF_DEEPEST = 24;
  private static final int POOL = 64;
  private static final int REPEATS_UNTIL_EXHAUSTED = 5_000;
  private static final long SHORTEST_RUN_NANOS = 30_000_000;

  private final IntFunction<Guesses> guessesFor;
  private final Random random = new Random(1);
  private final Set<Integer> tried = new HashSet<>();
  private final Set<List<Object>> behaviours = new HashSet<>();
  private final List<Attempt> pool = new ArrayList<>();
  private Iterator<Tape> systematic = Collections.emptyIterator();
  private Iterator<Tape> deeper = Collections.emptyIterator();
  private int mostReached;
  private Guesses guesses;
  private Trace best;
  private long runs;

  /** Takes a first run, and the guesses for each number of segments that are passed. */
  public Search(Trace first, IntFunction<Guesses> guessesFor) {
    this.guessesFor = guessesFor;
    best = first;
    guesses = guessesFor.apply(first.passed().size());
    startFrom(Tape.ZEROS, first);
  }

  /** The run that got furthest. */
  public Trace best() {
    return best;
  }

  public long runs() {
    return runs;
  }

  /** Runs until one is wanted, the time is up, or nothing new is left to try. */
  public void find(Executable.Runs program, Effort effort, Budget budget, Wanted wanted)
      throws IOException {
    Duration time = effort.time();
    long end = System.nanoTime() + time.toNanos();
    long usual = time.toNanos() / 200;
    boolean anyEnded = best.ending() != Trace.Ending.TIMED_OUT;
    for (int repeats = 0;
        repeats < REPEATS_UNTIL_EXHAUSTED
            && runs < effort.runs()
            && System.nanoTime() - end < 0; ) {
      Iterator<Tape> sweep = deeper.hasNext() && random.nextBoolean() ? deeper : systematic;
      Tape tape = sweep.hasNext() && random.nextInt(4) > 0 ? sweep.next() : changed();
      if (!tried.add(tape.hashCode())) {
        repeats++;
        continue;
      }
      repeats = 0;
      runs++;
      long start = System.nanoTime();
      Duration limit = Duration.ofNanos(Math.max(40 * usual, SHORTEST_RUN_NANOS));
      Trace trace = program.run(tape, budget.within(limit).time());
      if (trace.ending() != Trace.Ending.TIMED_OUT) {
        usual = (3 * usual + System.nanoTime() - start) / 4;
        anyEnded = true;
      } else if (!anyEnded) {
        usual /= 2; // Most values seem to lead into an endless loop.
      }
      if (wanted.test(tape, trace)) {
        return;
      }
      keep(tape, trace);
    }
  }

  private void keep(Tape tape, Trace trace) {
    int order = Long.compare(score(trace), score(best));
    if (order > 0) {
      if (trace.passed().size() != best.passed().size()) {
        guesses = guessesFor.apply(trace.passed().size());
      }
      best = trace;
      startFrom(tape, trace);
    } else if (order == 0) {
      if (trace.reached() > mostReached) {
        deepenFrom(attempt(tape, trace), trace);
      }
      // A run that gets as far in a new way is as good a start.
      boolean novel =
          behaviours.add(
              List.of(
                  trace.inputs().size(),
                  trace.reached(),
                  trace.ending(),
                  trace.detail(),
                  trace.last()));
      if (pool.size() < POOL && (novel || random.nextInt(16) == 0)) {
        pool.add(attempt(tape, trace));
      } else if (pool.size() == POOL && novel) {
        pool.set(random.nextInt(POOL), attempt(tape, trace));
      }
    }
  }

  /** Surviving an avoid for ever is no progress. */
  private static long score(Trace trace) {
    boolean endless =
        trace.ending() == Trace.Ending.TIMED_OUT || trace.ending() == Trace.Ending.CUT;
    return ((long) trace.passed().size() << 32) + (endless ? -1 : trace.survived());
  }

  private void startFrom(Tape tape, Trace trace) {
    pool.clear();
    behaviours.clear();
    Attempt start = attempt(tape, trace);
    pool.add(start);
    systematic = sweep(start, LATEST_CALLS);
    deepenFrom(start, trace);
  }

  private void deepenFrom(Attempt attempt, Trace trace) {
    mostReached = trace.reached();
    deeper = sweep(attempt, LATEST_CALLS_OF_DEEPEST);
  }

  /** Each guess for each of the latest calls, the likeliest first. */
  private Iterator<Tape> sweep(Attempt attempt, int latest) {
    Guesses current = guesses;
    int size = attempt.inputs.size();
    int calls = Math.min(size, latest);
    int longest =
        attempt.types.stream()
            .skip(size - calls)
            .mapToInt(type -> current.of(type).size())
            .max()
            .orElse(0);
    return IntStream.range(0, longest * calls)
        .boxed()
        .flatMap(step -> tapes(attempt, size - 1 - step % calls, step / calls, current))
        .iterator();
  }

  /** One guess for a call: alone, and for all later calls too. */
  private static Stream<Tape> tapes(Attempt attempt, int call, int rank, Guesses guesses) {
    List<Input> listed = guesses.of(attempt.types.get(call));
    if (rank >= listed.size()) {
      return Stream.empty();
    }
    List<Input> inputs = new ArrayList<>(attempt.inputs);
    inputs.set(call, listed.get(rank));
    return Stream.of(
        new Tape(inputs, attempt.rest), new Tape(inputs.subList(0, call), listed.get(rank)));
  }

  private Tape changed() {
    Attempt parent = pool.get(random.nextInt(pool.size()));
    List<Input> inputs = new ArrayList<>(parent.inputs);
    Input rest = parent.rest;
    for (int left = 1 + random.nextInt(3); left > 0 && !inputs.isEmpty(); left--) {
      int call =
          random.nextBoolean()
              ? random.nextInt(inputs.size())
              : Math.max(inputs.size() - 1 - random.nextInt(3), 0);
      Value.Type type = typeOf(parent, call);
      switch (random.nextInt(10)) {
        case 0 -> {
          rest = guesses.any(type, random);
          inputs = new ArrayList<>(inputs.subList(0, call));
        }
        case 1, 2 -> {
          inputs = new ArrayList<>(inputs.subList(0, call));
          for (int more = Math.min(parent.inputs.size() - call + random.nextInt(8), 64);
              more >= 0;
              more--) {
            inputs.add(guesses.any(typeOf(parent, inputs.size()), random));
          }
        }
        case 3, 4 ->
            inputs.set(
                call,
                Guesses.cut(
                    type,
                    inputs.get(random.nextInt(inputs.size())).bits() + random.nextInt(3) - 1));
        case 5 -> {
          List<Input> row = guesses.row(inputs.size() - call, random);
          for (int i = 0; i < row.size(); i++) {
            inputs.set(call + i, row.get(i));
          }
        }
        default -> inputs.set(call, guesses.any(type, random));
      }
    }
    return new Tape(inputs, rest);
  }

  /** A call that the run did not get to is likely to be like those before it. */
  private static Value.Type typeOf(Attempt attempt, int call) {
    return attempt.types.get(call % attempt.types.size());
  }

  private static Attempt attempt(Tape tape, Trace trace) {
    List<Value.Type> types =
        trace.inputs().stream()
            .filter(input -> !input.given())
            .limit(trace.ending() == Trace.Ending.CUT ? LATEST_CALLS : MOST_CHANGED)
            .map(input -> input.value().map(Value::type).orElse(Value.Type.LONG))
            .toList();
    List<Input> inputs = new ArrayList<>(types.size());
    for (int i = 0; i < types.size(); i++) {
      inputs.add(i < tape.inputs().size() ? tape.inputs().get(i) : tape.rest());
    }
    return new Attempt(inputs, types, tape.rest());
  }
}
