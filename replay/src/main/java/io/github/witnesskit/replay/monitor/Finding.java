package io.github.witnesskit.replay.monitor;

import io.github.witnesskit.replay.Verdict;
import io.github.witnesskit.replay.run.Trace;
import java.util.Optional;

/**
 * A verdict, with the run that it rests on.
 *
 * @param run the one that decided, or else that which got furthest; empty if none was made
 * @param match the failure of that run if it passed all waypoints, be it at other columns
 */
public record Finding(Verdict verdict, Optional<Trace> run, Optional<Trace.Failure> match) {
  static Finding of(Verdict verdict, Trace run) {
    return new Finding(verdict, Optional.of(run), Optional.empty());
  }
}
