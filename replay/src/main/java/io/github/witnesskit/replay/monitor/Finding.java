package io.github.witnesskit.replay.monitor;

import io.github.witnesskit.replay.plan.Probes;
import io.github.witnesskit.replay.run.Trace;
import io.github.witnesskit.source.SourceLine;
import java.util.Optional;

/**
 * A ruling, with the run that it rests on.
 *
 * @param run the one that decided, or else that which got furthest; empty if none was made
 * @param match the failure of that run if it passed all waypoints, be it at other columns
 * @param segmentsPassed as the witness counts them, and not the script
 * @param stop the waypoint or claim at which the run was ended, if it was at one
 */
public record Finding(
    Ruling ruling,
    Optional<Trace> run,
    Optional<Trace.Failure> match,
    int segmentsPassed,
    Optional<SourceLine> stop) {
  Finding(Ruling ruling, Optional<Trace> run, Optional<Trace.Failure> match) {
    this(ruling, run, match, 0, Optional.empty());
  }

  static Finding of(Ruling ruling, Trace run) {
    return new Finding(ruling, Optional.of(run), Optional.empty());
  }

  /** The same, with how far its run got. */
  Finding after(int segments, Probes probes) {
    return new Finding(
        ruling,
        run,
        match,
        segments,
        run.flatMap(Trace::last).map(check -> probes.of(check).line()));
  }
}
