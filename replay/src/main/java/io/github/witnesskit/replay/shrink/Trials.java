package io.github.witnesskit.replay.shrink;

import io.github.witnesskit.Value;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.IntConsumer;

/** Tries lists of values until a deadline, each once, and keeps the smallest run that fails. */
final class Trials {
  /** Runs the program, and gives the run if it fails as it should. */
  interface Oracle {
    Optional<Sample> run(List<Value> values) throws IOException;
  }

  private final Oracle oracle;
  private final long deadline;
  private final IntConsumer progress;
  private final Set<Long> tried = new HashSet<>();
  private Sample best;

  /** The deadline is one of {@link System#nanoTime}. */
  Trials(Sample start, Oracle oracle, long deadline, IntConsumer progress) {
    this.oracle = oracle;
    this.deadline = deadline;
    this.progress = progress;
    best = start;
    tried.add(fingerprint(start.values));
  }

  Sample best() {
    return best;
  }

  boolean hasTime() throws InterruptedIOException {
    if (Thread.currentThread().isInterrupted()) {
      throw new InterruptedIOException("replay was interrupted");
    }
    return System.nanoTime() - deadline < 0;
  }

  /** Whether these values give a smaller run that fails, which then is the best. */
  boolean improves(List<Value> values) throws IOException {
    return attempt(values, best.size());
  }

  /** The same if it has fewer values. Calls past the end get zeros, so it may well have as many. */
  boolean shortens(List<Value> values) throws IOException {
    return attempt(values, best.size() - 1);
  }

  private boolean attempt(List<Value> values, int mostValues) throws IOException {
    if (!hasTime() || !tried.add(fingerprint(values))) {
      return false;
    }
    Sample run = oracle.run(values).orElse(null);
    if (run == null || !run.isSmallerThan(best)) {
      return false;
    }
    if (run.size() > mostValues) {
      // It may yet be asked for as a simpler run.
      tried.remove(fingerprint(values));
      return false;
    }
    best = run;
    progress.accept(run.size());
    return true;
  }

  /** The lists themselves would fill the heap, and their hash codes often collide. */
  private static long fingerprint(List<Value> values) {
    long hash = values.size();
    for (Value value : values) {
      long bits = value.type() == Value.Type.STRING ? value.hashCode() : value.bits();
      hash = (hash ^ bits) * 0x9E3779B97F4A7C15L + 1;
      hash ^= hash >>> 29;
    }
    return hash;
  }
}
