package io.github.witnesskit.resolve;

import io.github.witnesskit.InputException;
import io.github.witnesskit.Location;
import io.github.witnesskit.Waypoint;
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
      if (at.column().isPresent() && !(waypoint instanceof Waypoint.Target)) {
        if (!known.containsKey(at)) {
          known.put(at, hasUnnamedTwin(waypoint, named));
        }
        waypoints.set(
            i, known.get(at) ? waypoint.at(at.with(at.context().sharingLine())) : waypoint);
      }
    }
    return waypoints;
  }

  /** A call that is only made in a branch of the line says nothing of the calls in the others. */
  private boolean hasUnnamedTwin(Waypoint waypoint, Set<Location> named) throws InputException {
    Construct own = resolver.constructsOf(waypoint).get(0);
    Outline outline = resolver.index().outline(own.file());
    int line = own.range().start().line();
    if (!(own instanceof Construct.Call call)) {
      return waypoint instanceof Waypoint.Visit
          && !outline.statements().on(line).get(0).equals(own);
    }
    if (!outline.branches().on(line).isEmpty()) {
      return false;
    }
    List<Construct.Call> onLine = outline.calls().on(line);
    for (int i = 0; i < onLine.size() && !onLine.get(i).equals(call); i++) {
      Construct.Call other = onLine.get(i);
      Position close = other.anchor();
      if (other.callee().equals(call.callee())
          && !named.contains(Location.of(other.file().name(), close.line(), close.column()))) {
        return true;
      }
    }
    return false;
  }
}
