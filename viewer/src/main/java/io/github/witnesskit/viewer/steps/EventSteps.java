package io.github.witnesskit.viewer.steps;

import io.github.witnesskit.CallSite;
import io.github.witnesskit.Counterexample;
import io.github.witnesskit.Counterexample.Event;
import io.github.witnesskit.Location;
import io.github.witnesskit.Task.Language;
import io.github.witnesskit.Violation;
import io.github.witnesskit.Waypoint;
import io.github.witnesskit.resolve.EventWaypoints;
import io.github.witnesskit.resolve.Locations;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** Makes a step of each event: resolved as far as a witness would have it, then as reported. */
final class EventSteps {
  private final Timeline timeline;
  private final WaypointSteps waypoints;

  EventSteps(Timeline timeline, WaypointSteps waypoints) {
    this.timeline = timeline;
    this.waypoints = waypoints;
  }

  /** How to spell values without a task: as Java does, unless the first site is in another file. */
  static Language spellingOf(Counterexample run) {
    boolean isC =
        Stream.concat(run.events().stream().map(Event::site), run.violation().frames().stream())
            .limit(1)
            .anyMatch(
                site ->
                    !(site instanceof CallSite.InClass) && !site.place().file().endsWith(".java"));
    return isC ? Language.C : Language.JAVA;
  }

  void add(Counterexample run) {
    run.diagnostics().forEach(timeline.diagnostics::add);
    Violation violation = run.violation();
    timeline.summary =
        violation.throwable().stream().findFirst().orElse(Violations.of(timeline.property));
    for (CallSite frame : violation.frames()) {
      SourceSpot spot = timeline.spots.at(frame, false);
      timeline.stack.add(
          new Timeline.StackFrame(timeline.functions.at(spot, Locations.reported(frame)), spot));
    }

    List<Waypoint> located = waypoints.resolve(run);
    EventWaypoints lost = new EventWaypoints(waypoints.language, located);
    int resolved = 0;
    for (Event event : run.events()) {
      if (resolved < located.size() && !(located.get(resolved) instanceof Waypoint.Target)) {
        timeline.steps.add(waypoints.ofEvent(located.get(resolved++)));
      } else {
        add(lost.unresolved(event), timeline.spots.at(event.site(), true));
      }
    }
    List<Violation> accesses =
        Stream.concat(Stream.of(violation), violation.rival().stream()).toList();
    for (Violation access : accesses) {
      if (resolved < located.size()) {
        Location target = located.get(resolved++).location();
        timeline.steps.add(waypoints.ofEvent(new Waypoint.Target(target, access.thread())));
      } else {
        addAsReported(access);
      }
    }
  }

  private void add(Waypoint waypoint, SourceSpot spot) {
    timeline.steps.add(waypoints.at(waypoint, spot, Optional.empty()));
  }

  private void addAsReported(Violation violation) {
    if (!violation.frames().isEmpty()) {
      CallSite top = violation.frames().get(0);
      add(
          new Waypoint.Target(Location.ANYWHERE.with(Locations.reported(top)), violation.thread()),
          timeline.spots.at(top, false));
    } else if (!violation.throwable().isEmpty() || violation.isUnstated()) {
      add(new Waypoint.Target(Location.ANYWHERE, violation.thread()), timeline.spots.nowhere());
    }
  }
}
