package io.github.witnesskit.convert;

import io.github.witnesskit.InputException;
import io.github.witnesskit.Location;
import io.github.witnesskit.Waypoint;
import io.github.witnesskit.resolve.Pointing;
import io.github.witnesskit.resolve.Resolver;
import io.github.witnesskit.source.Construct;
import io.github.witnesskit.source.Outline;
import io.github.witnesskit.source.Position;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;

/**
 * Marks each place of a converted witness for which its line alone would mean one that is passed
 * earlier, such as the second of two calls if the witness says nothing of the first.
 */
final class SharedLines {
  private final Resolver resolver;

  SharedLines(Resolver resolver) {
    this.resolver = resolver;
  }

  List<Waypoint> mark(List<Waypoint> waypoints) throws InputException {
    Set<Location> named = waypoints.stream().map(Waypoint::location).collect(Collectors.toSet());
    Map<Location, Boolean> known = new HashMap<>();
    for (int i = 0; i < waypoints.size(); i++) {
      Waypoint waypoint = waypoints.get(i);
      Location at = waypoint.location();
      if (at.column().isEmpty() || waypoint instanceof Waypoint.Target) {
        continue;
      }
      if (!known.containsKey(at)) {
        known.put(at, hasUnnamedTwin(waypoint, named));
      }
      if (known.get(at)) {
        waypoints.set(i, waypoint.at(at.with(at.context().sharingLine())));
      }
    }
    return waypoints;
  }

  /**
   * The twin is the first call of {@code f(nondet(), nondet())}, or {@code x++;} in {@code x++;
   * y++;}.
   */
  private boolean hasUnnamedTwin(Waypoint waypoint, Set<Location> named) throws InputException {
    Construct own = resolver.constructsOf(waypoint).get(0);
    Outline outline = resolver.index().outline(own.file());
    int line = own.range().start().line();
    if (!(own instanceof Construct.Call call)) {
      return waypoint instanceof Waypoint.Visit
          && !outline.statements().on(line).get(0).equals(own);
    }
    // In c ? nondet() : nondet(), a run that makes the second call has not made the first.
    if (!Pointing.branchesTesting(outline.branches(), line).isEmpty()) {
      return false;
    }
    for (Construct.Call other : outline.calls().on(line)) {
      if (other.equals(call)) {
        break;
      }
      Position close = other.anchor();
      if (other.callee().equals(call.callee())
          && !named.contains(Location.of(other.file().name(), close.line(), close.column()))) {
        return true;
      }
    }
    return false;
  }
}
