package io.github.witnesskit.replay;

import io.github.witnesskit.Constraint;
import io.github.witnesskit.Location;
import io.github.witnesskit.Task.Language;
import io.github.witnesskit.Waypoint;
import io.github.witnesskit.Waypoint.Action;
import java.util.Optional;

/**
 * What a waypoint demands, in a few characters: {@code !} for the target, {@code enter}, the way of
 * a branch, {@code = 7} or another constraint on {@code \result}, or else an assumption.
 */
public final class WaypointNotation {
  private WaypointNotation() {}

  public static Waypoint parse(
      String demand, Language language, Location at, Action action, int thread) {
    String what = demand.startsWith("= ") ? "\\result =" + demand : demand;
    if (what.equals("!")) {
      return new Waypoint.Target(at, thread);
    }
    if (what.equals("enter")) {
      return new Waypoint.FunctionEnter(at, Optional.empty(), action, thread);
    }
    if (Waypoint.Branching.isWay(what)) {
      return new Waypoint.Branching(at, what, action, thread);
    }
    return what.startsWith("\\result")
        ? new Waypoint.FunctionReturn(at, Constraint.parse(what, language), action, thread)
        : Waypoint.assuming(what, language, at, action, thread);
  }
}
