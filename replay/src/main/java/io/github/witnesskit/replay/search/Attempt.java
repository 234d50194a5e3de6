package io.github.witnesskit.replay.search;

import io.github.witnesskit.Value;
import io.github.witnesskit.replay.run.Feedback;
import io.github.witnesskit.replay.run.Input;
import io.github.witnesskit.replay.run.Tape;
import io.github.witnesskit.replay.run.Trace;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * A run of the search, with the values of its open calls. Other runs are made by changing those.
 */
final class Attempt {
  /** Later calls are not changed one by one. */
  static final int MOST_CALLS = 2_000;

  // About so many steps, or nondet calls, take as long as starting a run does.
  private static final int STEPS_OF_A_START = 10_000;
  private static final int CALLS_OF_A_START = 1_000;

  /** Its work, counted in short runs. */
  final long cost;

  /** What each open call got. */
  final List<Input> inputs;

  /** What each open call returned, in its own type. */
  final List<Value> values;

  final Input rest;
  final Feedback feedback;
  final int passed;

  /** Whether it was stopped at a limit. */
  final boolean isEndless;

  /** Which of the run's nondet calls are the open ones, in ascending order. */
  private final int[] openCalls;

  Attempt(Tape tape, Trace trace) {
    rest = tape.rest();
    feedback = trace.feedback();
    passed = trace.passed().size();
    isEndless = isEndless(trace);
    List<Trace.InputCall> calls = trace.inputs();
    cost = 1 + feedback.steps() / STEPS_OF_A_START + calls.size() / CALLS_OF_A_START;
    openCalls =
        IntStream.range(0, calls.size())
            .filter(call -> !calls.get(call).given())
            .limit(MOST_CALLS)
            .toArray();
    inputs = new ArrayList<>(openCalls.length);
    values = new ArrayList<>(openCalls.length);
    for (int i = 0; i < openCalls.length; i++) {
      Input input = i < tape.inputs().size() ? tape.inputs().get(i) : rest;
      inputs.add(input);
      values.add(calls.get(openCalls[i]).value().orElseGet(() -> Value.of(input.bits())));
    }
  }

  static boolean isEndless(Trace trace) {
    return trace.ending() == Trace.Ending.TIMED_OUT || trace.ending() == Trace.Ending.CUT;
  }

  int size() {
    return inputs.size();
  }

  Value.Type type(int call) {
    return values.get(call).type();
  }

  /** The same values, but for one. */
  Tape with(int call, Input input) {
    List<Input> changed = new ArrayList<>(inputs);
    changed.set(call, input);
    return new Tape(changed, rest);
  }

  /** How many open calls came before a comparison. */
  int callsBefore(int comparison) {
    int found = Arrays.binarySearch(openCalls, feedback.inputsBefore(comparison));
    return found >= 0 ? found : -found - 1;
  }

  /**
   * {@code while (i < n)} compares other operands in each round, and {@code while (!ok) {}} not.
   */
  boolean hasLoopThatMoves() {
    Map<Integer, Comparison> roundBefore = new HashMap<>();
    for (int i = 0; i < feedback.comparisonCount(); i++) {
      if (feedback.visit(i) >= Feedback.VISITS - 2 && feedback.part(i) == 0) {
        Comparison before = roundBefore.put(feedback.site(i), comparison(i));
        if (before != null && !before.hasGapOf(comparison(i))) {
          return true;
        }
      }
    }
    return false;
  }

  boolean reaches(int block) {
    return IntStream.range(0, feedback.blockCount()).anyMatch(i -> feedback.block(i) == block);
  }

  Comparison comparison(int index) {
    return new Comparison(this, index);
  }

  /** This run's visit that matches one of another run; null if this run went another way. */
  @Nullable Comparison counterpartOf(Comparison other) {
    Feedback theirs = other.run().feedback;
    int index = other.index();
    int site = theirs.site(index);
    for (int i = feedback.comparisonCount() - 1; i >= 0; i--) {
      if (feedback.site(i) == site
          && feedback.visit(i) == theirs.visit(index)
          && feedback.part(i) == theirs.part(index)
          && feedback.kind(i) == theirs.kind(index)
          && feedback.segmentsBefore(i) == theirs.segmentsBefore(index)) {
        return comparison(i);
      }
    }
    return null;
  }
}
