package io.github.witnesskit.replay.search;

import io.github.witnesskit.replay.run.Budget;
import java.time.Duration;

/** How long a search goes on: until its time is up, or it has made its runs. */
public record Effort(Duration time, long runs) {
  public Effort {
    time = Budget.capped(time);
  }

  public static Effort of(Duration time) {
    return new Effort(time, Long.MAX_VALUE);
  }

  /** An effort whose result does not depend on the machine's load. */
  public static Effort ofRuns(long runs) {
    return new Effort(Duration.ofSeconds(Long.MAX_VALUE), runs);
  }

  public boolean isNone() {
    return time.isZero() || runs == 0;
  }

  public boolean countsRuns() {
    return runs != Long.MAX_VALUE;
  }

  /** For each of two searches. */
  public Effort half() {
    return countsRuns() ? ofRuns(runs - runs / 2) : of(time.dividedBy(2));
  }
}
