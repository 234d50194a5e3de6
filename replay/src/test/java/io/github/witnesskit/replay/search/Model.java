package io.github.witnesskit.replay.search;

import io.github.witnesskit.Value;
import io.github.witnesskit.replay.run.Executable;
import io.github.witnesskit.replay.run.Feedback;
import io.github.witnesskit.replay.run.Input;
import io.github.witnesskit.replay.run.Observed;
import io.github.witnesskit.replay.run.Tape;
import io.github.witnesskit.replay.run.Trace;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;

/** A program in memory, which reports as a runtime does. It is violated if its body gives true. */
final class Model implements Executable.Runs {
  /** Ends a run that is out of steps. */
  private static final class OutOfSteps extends RuntimeException {
    private static final long serialVersionUID = 1;

    OutOfSteps() {
      super(null, null, false, false);
    }
  }

  /** One run. Each comparison takes the number of its site. */
  static final class Run {
    private final Tape tape;
    private final long mostSteps;
    private final List<Trace.InputCall> calls = new ArrayList<>();
    private final List<Integer> passed = new ArrayList<>();
    private final Map<Integer, Integer> blocks = new HashMap<>();
    private final Map<Integer, Integer> visits = new HashMap<>();
    private final List<Seen> seen = new ArrayList<>();
    private long steps;

    private record Seen(
        int site,
        int visit,
        int part,
        Feedback.Kind kind,
        long left,
        long right,
        int inputs,
        int segments) {}

    private Run(Tape tape, long mostSteps) {
      this.tape = tape;
      this.mostSteps = mostSteps;
    }

    private Input next() {
      return calls.size() < tape.inputs().size() ? tape.inputs().get(calls.size()) : tape.rest();
    }

    private Value returned(Value value) {
      calls.add(new Trace.InputCall(Optional.empty(), Optional.empty(), Optional.of(value), false));
      return value;
    }

    int anyInt() {
      return (int) returned(Value.of((int) next().bits())).bits();
    }

    long anyLong() {
      return returned(Value.of(next().bits())).bits();
    }

    boolean anyBoolean() {
      return returned(Value.of(next().bits() != 0)).bits() != 0;
    }

    double anyDouble() {
      return returned(Value.of(next().real())).doubleValue();
    }

    String anyString() {
      return returned(Value.of(next().text())).text().orElseThrow();
    }

    void step() {
      if (++steps >= mostSteps) {
        throw new OutOfSteps();
      }
    }

    /** Passes a waypoint. */
    void pass() {
      passed.add(0);
      visits.clear();
    }

    boolean branch(int site, boolean way) {
      step();
      blocks.merge(2 * site + (way ? 1 : 0), 1, Integer::sum);
      return way;
    }

    private void compare(int site, int part, Feedback.Kind kind, long left, long right) {
      int visit = visits.merge(site, 1, Integer::sum) - 1;
      if (visit < Feedback.VISITS) {
        seen.add(new Seen(site, visit, part, kind, left, right, calls.size(), passed.size()));
      }
    }

    boolean equal(int site, int left, int right) {
      compare(site, 0, Feedback.Kind.INT32, left, right);
      return branch(site, left == right);
    }

    boolean equalLongs(int site, long left, long right) {
      compare(site, 0, Feedback.Kind.INT64, left, right);
      return branch(site, left == right);
    }

    boolean less(int site, int left, int right) {
      compare(site, 0, Feedback.Kind.INT32, left, right);
      return branch(site, left < right);
    }

    boolean within(int site, int number, int above, int below) {
      return less(site, above, number) && less(site + 1, number, below);
    }

    boolean lessReals(int site, double left, double right) {
      compare(
          site,
          0,
          Feedback.Kind.FLOAT,
          Double.doubleToRawLongBits(left),
          Double.doubleToRawLongBits(right));
      return branch(site, left < right);
    }

    boolean equalTexts(int site, String text, String other) {
      compare(site, 0, Feedback.Kind.LENGTH, text.length(), other.length());
      for (int i = 0; i < Math.max(text.length(), other.length()); i++) {
        if (characterOf(text, i) != characterOf(other, i)) {
          compare(
              site + 1, i, Feedback.Kind.CHARACTER, characterOf(text, i), characterOf(other, i));
          break;
        }
      }
      return branch(site, text.equals(other));
    }

    private static int characterOf(String text, int index) {
      return index < text.length() ? text.charAt(index) : -1;
    }

    private Trace ended(Trace.Ending ending) {
      Feedback feedback = new Feedback(steps, 0, 0);
      blocks.forEach(feedback::addBlock);
      for (Seen each :
          seen.subList(Math.max(seen.size() - Feedback.MOST_COMPARISONS, 0), seen.size())) {
        feedback.addComparison(
            each.site,
            each.visit,
            each.part,
            each.kind,
            each.left,
            each.right,
            each.inputs,
            each.segments);
      }
      return new Trace(
          calls,
          passed,
          0,
          List.of(),
          ending,
          Optional.empty(),
          "",
          Optional.empty(),
          "",
          Observed.NOTHING,
          feedback);
    }
  }

  final List<Tape> tapes = new ArrayList<>();
  long steps;
  private final Predicate<Run> body;

  Model(Predicate<Run> body) {
    this.body = body;
  }

  @Override
  public Trace run(Tape tape, Duration limit) {
    return run(tape, limit, 10_000_000);
  }

  @Override
  public Trace run(Tape tape, Duration limit, long mostSteps) {
    tapes.add(tape);
    Run run = new Run(tape, mostSteps);
    try {
      return run.ended(body.test(run) ? Trace.Ending.VIOLATED : Trace.Ending.FINISHED);
    } catch (OutOfSteps e) {
      return run.ended(Trace.Ending.TIMED_OUT);
    } finally {
      steps += run.steps;
    }
  }

  @Override
  public void close() {}
}
