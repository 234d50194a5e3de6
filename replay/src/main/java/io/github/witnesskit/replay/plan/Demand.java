package io.github.witnesskit.replay.plan;

import io.github.witnesskit.Location;
import io.github.witnesskit.Value;
import io.github.witnesskit.Waypoint;
import io.github.witnesskit.Waypoint.Action;
import io.github.witnesskit.replay.run.Input;
import io.github.witnesskit.replay.run.Script.Check;
import io.github.witnesskit.replay.run.Script.Given;
import io.github.witnesskit.replay.run.Script.Guard;
import io.github.witnesskit.replay.run.Script.Join;
import io.github.witnesskit.source.Construct;
import io.github.witnesskit.source.SourceLine;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/**
 * What one waypoint demands of a run, in terms of probes. It is immutable.
 *
 * @param thread the one that must pass it, or {@link Guard#ANY_THREAD}
 * @param checks it holds if any of these does; none if replay has no way to observe it
 * @param given what nondet calls return while a run is on its way to this waypoint
 * @param way where a branch must go
 * @param starts the number of the thread that its call starts, or 0
 * @param doubt why the waypoint may allow a run that misses this demand
 * @param weaker what is left to demand if a build can observe none of the checks: that the run gets
 *     to the line
 * @param anywhereOnLine the same at any suitable place of the line, if the waypoint has no column
 *     and the line has several
 */
public record Demand(
    Waypoint waypoint,
    int thread,
    List<Check> checks,
    List<Given> given,
    Optional<String> way,
    int starts,
    From from,
    OnMiss onMiss,
    Need need,
    Optional<String> doubt,
    Optional<Demand> weaker,
    Optional<Demand> anywhereOnLine) {

  /** From when on a demand can be met. */
  public enum From {
    /** At the next probe that the run gets to after the waypoint before. */
    NEXT_PROBE,
    /** Already at the probe that met the waypoint before, as two edges may speak of one moment. */
    SAME_PROBE
  }

  /**
   * What it means if a run gets to one of the probes, and a demand to follow does not hold there.
   * For a demand to avoid, that is what the witness wants.
   */
  public enum OnMiss {
    /** The run has left the witness. A waypoint of YAML must hold the first time. */
    LEAVE,
    /** The run goes on, as a later visit may be meant. */
    WAIT
  }

  /**
   * What becomes of a demand to follow if the build has none of its checks. Either the planner
   * found no place for one, or each was lost, as code under {@code #ifdef} is.
   *
   * <pre>
   *                 no check was planned     each check was lost
   * ALWAYS          kept, and never met      kept, and no run confirms
   * IF_PLANNED      left out, with a doubt   left out, and no run confirms
   * IF_OBSERVABLE   left out, with a doubt   left out, with a doubt
   * </pre>
   */
  public enum Need {
    /** A waypoint of YAML, or an edge with a result. */
    ALWAYS,
    /** An edge that only names a line of C, which may be no part of the program. */
    IF_PLANNED,
    /** Any other edge. */
    IF_OBSERVABLE,
    /** It is always left out, since a run that passes the waypoints next to it passes it too. */
    IMPLIED
  }

  public Demand {
    checks = List.copyOf(checks);
    given = List.copyOf(given);
  }

  public Location location() {
    return waypoint.location();
  }

  boolean isAvoided() {
    return waypoint.action() == Action.AVOID;
  }

  boolean isImplied() {
    return need == Need.IMPLIED;
  }

  /** This demand as a script has it, with those of its checks that a build can observe. */
  Guard guard(List<Check> observable) {
    return guard(observable, from == From.SAME_PROBE ? Join.MAY : Join.NEVER);
  }

  Guard guard(List<Check> observable, Join join) {
    return new Guard(observable, thread, way, starts, onMiss == OnMiss.WAIT, join);
  }

  /** Whether both are assumptions at one statement, for one thread. */
  boolean isInRowWith(Demand other) {
    if (!isAssumptionAtStatement() || !other.isAssumptionAtStatement()) {
      return false;
    }
    return thread == other.thread && checks.get(0).probe() == other.checks.get(0).probe();
  }

  private boolean isAssumptionAtStatement() {
    // The assumption "1" is read as a visit.
    boolean assumes = waypoint instanceof Waypoint.Assumption || waypoint instanceof Waypoint.Visit;
    return assumes && !location().isWholeLine() && !checks.isEmpty();
  }

  /**
   * Whether a result may be that of a call which the index does not show. A null is rather that of
   * one of the line's own calls.
   */
  static boolean mayBeUnseen(Value result, List<? extends Construct> shownCalls) {
    return result.text().isPresent() || shownCalls.isEmpty();
  }

  /** Whether it lets {@code nondetString()} return null. */
  boolean givesNull() {
    for (Given each : given) {
      if (each.value().text() == null) {
        return true;
      }
    }
    return false;
  }

  Demand starting(int newThread) {
    return copy(newThread, need);
  }

  Demand implied() {
    return copy(starts, Need.IMPLIED);
  }

  private Demand copy(int starts, Need need) {
    return new Demand(
        waypoint,
        thread,
        checks,
        given,
        way,
        starts,
        from,
        onMiss,
        need,
        doubt,
        weaker,
        anywhereOnLine);
  }

  /** Collects the parts of one demand. */
  static final class Builder {
    /** From here on, a float cannot hold each integer. */
    static final int INEXACT_FLOATS = 1 << 24;

    private final Waypoint waypoint;
    private final int thread;
    private final List<Check> checks = new ArrayList<>(1);
    private final List<Given> given = new ArrayList<>(1);
    private Optional<String> way = Optional.empty();
    private From from = From.NEXT_PROBE;
    private OnMiss onMiss = OnMiss.LEAVE;
    private Need need;
    private Optional<String> doubt = Optional.empty();
    private Optional<Demand> weaker = Optional.empty();
    private Optional<Demand> anywhereOnLine = Optional.empty();

    Builder(Waypoint waypoint, int thread) {
      this.waypoint = waypoint;
      this.thread = thread;
      Location at = waypoint.location();
      boolean resultWithLine = waypoint instanceof Waypoint.FunctionReturn && !at.isAnywhere();
      need = resultWithLine || !at.isWholeLine() ? Need.ALWAYS : Need.IF_OBSERVABLE;
    }

    Waypoint waypoint() {
      return waypoint;
    }

    boolean hasChecks() {
      return !checks.isEmpty();
    }

    void check(Check check) {
      checks.add(check);
    }

    void way(String branch) {
      way = Optional.of(branch);
    }

    void from(From from) {
      this.from = from;
    }

    void onMiss(OnMiss onMiss) {
      this.onMiss = onMiss;
    }

    void need(Need need) {
      this.need = need;
    }

    /** Replaces any earlier doubt. */
    void doubt(String reason) {
      doubt = Optional.of(reason);
    }

    void weaker(Demand demand) {
      weaker = Optional.of(demand);
    }

    void anywhereOnLine(Demand demand) {
      anywhereOnLine = Optional.of(demand);
    }

    /**
     * Lets a nondet call return a value.
     *
     * @param typed the value in the call's type
     * @param written the value as the witness has it
     */
    void give(Construct.Call call, Value typed, Value written) {
      SourceLine line = new SourceLine(call.file(), call.anchor().line(), Optional.empty());
      given.add(new Given(line, Optional.of(call), thread, Input.of(typed)));
      doubtIfOthersEqual(typed, written);
    }

    /**
     * For {@code \result == 10} at any other call of C, which stays a condition. The call returns
     * the value if it turns out that nobody defines its function.
     */
    void offer(Construct.Call call, Value value) {
      if (call.nondetType().isEmpty()) {
        SourceLine line = new SourceLine(call.file(), call.anchor().line(), Optional.empty());
        given.add(new Given(line, Optional.of(call), thread, Input.of(value)));
      }
    }

    /**
     * As {@link #give}, for a call that the index does not show, such as {@code
     * Verifier::nondetInt}.
     */
    void giveUnseen(SourceLine line, Value value) {
      given.add(new Given(line, Optional.empty(), thread, Input.of(value)));
      doubtIfOthersEqual(value, value);
    }

    private void doubtIfOthersEqual(Value typed, Value written) {
      if (othersEqual(typed, written)) {
        doubt("more than one value equals " + written.literal() + " at " + waypoint.location());
      }
    }

    private static boolean othersEqual(Value typed, Value written) {
      if (typed.type().isFloating()) {
        // \result == 0.0 also holds of -0.0, and there are many NaNs.
        return typed.doubleValue() == 0 || Double.isNaN(typed.doubleValue());
      }
      // \result == 1e9f holds of several ints.
      return written.type().isFloating() && Math.abs(written.doubleValue()) >= INEXACT_FLOATS;
    }

    Demand build() {
      return new Demand(
          waypoint,
          thread,
          checks,
          given,
          way,
          0,
          from,
          onMiss,
          need,
          doubt,
          weaker,
          anywhereOnLine);
    }
  }
}
