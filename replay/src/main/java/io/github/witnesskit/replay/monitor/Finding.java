package io.github.witnesskit.replay.monitor;

import io.github.witnesskit.replay.run.Trace;
import java.util.Optional;

/**
 * A ruling, with the run that it rests on.
 *
 * @param run the one that decided, or else that which got furthest; empty if none was made
 * @param match the failure of that run if it passed all waypoints, be it at other columns
 */
public record Finding(
    Ruling ruling, Optional<Trace> run, Optional<Trace.Failure> match, Progress progress) {
  Finding(Ruling ruling, Optional<Trace> run, Optional<Trace.Failure> match) {
    this(ruling, run, match, Progress.NONE);
  }

  static Finding of(Ruling ruling, Trace run) {
    return new Finding(ruling, Optional.of(run), Optional.empty());
  }

  Finding with(Progress known) {
    return new Finding(ruling, run, match, known);
  }
}
