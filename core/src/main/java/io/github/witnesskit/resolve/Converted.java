package io.github.witnesskit.resolve;

import io.github.witnesskit.Code;
import io.github.witnesskit.InputException;
import io.github.witnesskit.Location;
import io.github.witnesskit.Waypoint;
import io.github.witnesskit.Waypoint.Action;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The exact waypoints that whole lines have become so far. */
final class Converted {
  final List<Waypoint> waypoints;

  Converted(List<Waypoint> waypoints) {
    this.waypoints = waypoints;
  }

  static InputException refusal(Location at, String reason) {
    return new InputException(
        Code.INEXPRESSIBLE,
        at.place(),
        reason + "; a replay can find the exact run (convert --replay)");
  }

  static <T> T theOne(List<T> constructs, Location at, String kind) throws InputException {
    if (constructs.size() != 1) {
      throw refusal(
          at,
          constructs.isEmpty()
              ? "the line shows no such " + kind
              : "the edge can mean more than one " + kind + " on its line");
    }
    return constructs.get(0);
  }

  @Nullable Waypoint last() {
    return waypoints.isEmpty() ? null : waypoints.get(waypoints.size() - 1);
  }

  /** Whether the latest waypoint is an assumption that takes a visit of this place. */
  boolean endsInAssumptionAt(Location at) {
    return last() instanceof Waypoint.Assumption assumption && assumption.location().equals(at);
  }

  /** The latest place that a thread has passed. */
  Optional<Location> lastOf(int thread) {
    for (int i = waypoints.size() - 1; i >= 0; i--) {
      if (waypoints.get(i).thread() == thread && waypoints.get(i).action() != Action.AVOID) {
        return Optional.of(waypoints.get(i).location());
      }
    }
    return Optional.empty();
  }

  /** Removes a waypoint that the current segment avoids, and says whether it did. */
  boolean removeAvoided(Waypoint avoided) {
    for (int i = waypoints.size() - 1; i >= 0 && waypoints.get(i).action() == Action.AVOID; i--) {
      if (waypoints.get(i).equals(avoided)) {
        waypoints.remove(i);
        return true;
      }
    }
    return false;
  }
}
