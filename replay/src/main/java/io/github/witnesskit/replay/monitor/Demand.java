package io.github.witnesskit.replay.monitor;

import io.github.witnesskit.Constraint;
import io.github.witnesskit.Value;
import io.github.witnesskit.Waypoint;
import io.github.witnesskit.Waypoint.Action;
import io.github.witnesskit.replay.run.Input;
import io.github.witnesskit.replay.run.Script.Check;
import io.github.witnesskit.replay.run.Script.Given;
import io.github.witnesskit.replay.run.Script.Guard;
import io.github.witnesskit.source.Construct;
import io.github.witnesskit.source.SourceLine;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** One waypoint in terms of probes, while it is being planned. */
final class Demand {
  final Waypoint waypoint;
  final int thread;
  final List<Check> checks = new ArrayList<>(1);
  final List<Given> given = new ArrayList<>(1);
  Optional<String> way = Optional.empty();
  int starts;
  boolean waits;
  boolean joins;

  /** Whether a run that passes the waypoint before has passed this one, which so needs no guard. */
  boolean implied;

  /** Whether its place may be no part of the program if no check fits, as under {@code #ifdef}. */
  boolean mayBeRemoved;

  /** Why a run that misses this may not be the only one that the waypoint allows. */
  @Nullable String doubt;

  /** What can still be demanded if none of the checks can be made. */
  @Nullable Demand weaker;

  /** The same at any suitable place of its line, if it has no column and the line has several. */
  @Nullable Demand anywhereOnLine;

  Demand(Waypoint waypoint, int thread) {
    this.waypoint = waypoint;
    this.thread = thread;
  }

  boolean isAvoided() {
    return waypoint.action() == Action.AVOID;
  }

  Guard guard(List<Check> observable) {
    return new Guard(observable, thread, way, starts, waits, joins);
  }

  /** Lets a nondet call return a value, which has the call's type. */
  void give(Construct.Call call, Value typed, Constraint.OneValue written) {
    SourceLine line = new SourceLine(call.file(), call.anchor().line(), Optional.empty());
    given.add(new Given(line, Optional.of(call), thread, Input.of(typed)));
    noteEqualValues(typed, written.value());
  }

  /** The same for a call that the index does not show. */
  void giveUnseen(SourceLine line, Value value, Probes probes) {
    checks.add(probes.unseenInput(line));
    given.add(new Given(line, Optional.empty(), thread, Input.of(value)));
    noteEqualValues(value, value);
  }

  /** Both zeros equal zero, there are many NaNs, and a large float equals several integers. */
  private void noteEqualValues(Value typed, Value literal) {
    boolean others =
        typed.type().isFloating()
            ? typed.doubleValue() == 0 || Double.isNaN(typed.doubleValue())
            : literal.type().isFloating() && Math.abs(literal.doubleValue()) >= 1 << 24;
    if (others) {
      doubt = "more than one value equals " + literal.literal() + " at " + waypoint.location();
    }
  }
}
