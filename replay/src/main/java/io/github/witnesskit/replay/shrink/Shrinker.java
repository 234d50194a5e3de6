package io.github.witnesskit.replay.shrink;

import io.github.witnesskit.Code;
import io.github.witnesskit.Diagnostic;
import io.github.witnesskit.Diagnostic.Place;
import io.github.witnesskit.Diagnostic.Severity;
import io.github.witnesskit.Value;
import io.github.witnesskit.replay.monitor.Recorded;
import io.github.witnesskit.replay.monitor.Recorder;
import io.github.witnesskit.replay.run.Budget;
import io.github.witnesskit.replay.run.Executable;
import io.github.witnesskit.replay.run.Script;
import io.github.witnesskit.replay.run.Tape;
import io.github.witnesskit.replay.run.Trace;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.function.IntConsumer;

/** Shrinks one failing run. It tries on quick runs, but only a run in a clean process counts. */
public final class Shrinker {
  /** A trial may take ten times as long as the first run, and this much more. */
  private static final long GRACE_NANOS = 50_000_000;

  private static final long CLEAN_GRACE_NANOS = 3_000_000_000L;

  private final Executable program;
  private final Budget budget;
  private final long nanos;
  private final IntConsumer progress;
  private long deadline;
  private boolean cut;

  /** Takes a build without probes, the budget of one run, and the time for all trials. */
  public Shrinker(Executable program, Budget budget, Duration time, IntConsumer progress) {
    this.program = program;
    this.budget = budget;
    this.progress = progress;
    nanos = Budget.capped(time).toNanos();
  }

  /** Records the smallest run that it finds with the same failure. */
  public Recorded shrink(Trace trace, Trace.Failure failure, Recorder recorder) throws IOException {
    Sample start = new Sample(trace, failure);
    progress.accept(start.size());
    Sample smallest;
    try (Executable.Runs runs = program.start(Script.FREE, budget)) {
      smallest = shrink(start, runs);
    }
    if (cut) {
      String message = "the time for shrinking was up, so a smaller witness may exist";
      recorder.inherit(
          List.of(new Diagnostic(Severity.NOTE, Code.SHRINKING_CUT, Place.NONE, message)));
    }
    return recorder.record(smallest.trace, smallest.failure);
  }

  private Sample shrink(Sample start, Executable.Runs runs) throws IOException {
    // The first run may have to start the process, and so tells little of the usual time.
    Tape tape = Tape.of(start.values);
    runs.run(tape, budget.time());
    long before = System.nanoTime();
    boolean quickFails = failing(runs.run(tape, budget.time()), start).isPresent();
    long limit = 10 * (System.nanoTime() - before) + GRACE_NANOS;
    deadline = System.nanoTime() + nanos;

    Trials.Oracle quick = values -> failing(runs.run(Tape.of(values), within(limit).time()), start);
    Trials.Oracle clean = values -> clean(values, start, within(limit + CLEAN_GRACE_NANOS));
    if (!quickFails) {
      return minimise(start, clean);
    }
    Sample found = minimise(start, quick);
    if (!found.isSmallerThan(start)) {
      return start;
    }
    Optional<Sample> checked = clean(found.values, start, budget);
    if (checked.isPresent()) {
      return checked.get();
    }
    // A quick run sees less undefined behaviour, and may depend on the runs before it.
    return minimise(
        start, values -> quick.run(values).isEmpty() ? Optional.empty() : clean.run(values));
  }

  private Sample minimise(Sample start, Trials.Oracle oracle) throws IOException {
    Trials trials = new Trials(start, oracle, deadline, progress);
    Deletions deletions = new Deletions(trials);
    Simplifications simplifications = new Simplifications(trials);
    Sample before;
    do {
      before = trials.best();
      for (int length = Integer.highestOneBit(before.size());
          length > 0;
          length = nextLength(length)) {
        deletions.dropRows(length);
        deletions.dropStretches(length);
        simplifications.zeroStretches(length);
      }
      simplifications.simplifyEach();
      simplifications.gatherSums();
    } while (trials.best().isSmallerThan(before));
    cut = !trials.hasTime();
    return trials.best();
  }

  /** Such as 32, 16, 8, 4, 3, 2, 1. */
  private static int nextLength(int length) {
    return length > Deletions.SHORT ? length / 2 : length - 1;
  }

  private Optional<Sample> clean(List<Value> values, Sample start, Budget limited)
      throws IOException {
    return failing(program.run(Script.FREE, Tape.of(values), limited), start);
  }

  private Budget within(long limit) {
    return budget.within(Duration.ofNanos(limit));
  }

  /**
   * The run up to its first failure that is of the same kind and at the same place as another's.
   */
  private static Optional<Sample> failing(Trace trace, Sample start) {
    Trace.Failure wanted = start.failure;
    return trace.failures().stream()
        .filter(
            failure ->
                failure.at().equals(wanted.at())
                    && failure.violated() == wanted.violated()
                    && failure.throwable().equals(wanted.throwable()))
        .findFirst()
        .map(failure -> new Sample(trace, failure));
  }
}
