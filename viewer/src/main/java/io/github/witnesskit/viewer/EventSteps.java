package io.github.witnesskit.viewer;

import io.github.witnesskit.CallSite;
import io.github.witnesskit.Constraint;
import io.github.witnesskit.Context;
import io.github.witnesskit.Counterexample;
import io.github.witnesskit.Counterexample.Event;
import io.github.witnesskit.Location;
import io.github.witnesskit.Task.Language;
import io.github.witnesskit.Value;
import io.github.witnesskit.Violation;
import io.github.witnesskit.Waypoint;
import io.github.witnesskit.Waypoint.Action;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** Makes a step of each event: resolved as far as a witness would have it, then as reported. */
final class EventSteps {
  private final Timeline timeline;
  private final WaypointSteps waypoints;
  private int forks;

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
      timeline.stack.add(new Timeline.StackFrame(timeline.functions.at(spot, names(frame)), spot));
    }

    List<Waypoint> located = waypoints.resolve(run);
    int resolved = 0;
    for (Event event : run.events()) {
      if (resolved < located.size() && !(located.get(resolved) instanceof Waypoint.Target)) {
        Waypoint waypoint = located.get(resolved++);
        if (waypoint instanceof Waypoint.FunctionEnter enter && enter.fork().isPresent()) {
          forks++;
        }
        timeline.steps.add(waypoints.ofEvent(waypoint));
      } else {
        add(asReported(event, Action.FOLLOW), timeline.spots.at(event.site(), true));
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
          new Waypoint.Target(Location.ANYWHERE.with(names(top)), violation.thread()),
          timeline.spots.at(top, false));
    } else if (!violation.throwable().isEmpty() || violation.isUnstated()) {
      add(new Waypoint.Target(Location.ANYWHERE, violation.thread()), timeline.spots.nowhere());
    }
  }

  /** A waypoint that says what the event does, and has only the names of its site. */
  private Waypoint asReported(Event event, Action action) {
    if (event instanceof Counterexample.Avoided avoided) {
      return asReported(avoided.event(), Action.AVOID);
    }
    if (event instanceof Counterexample.Repeated repeated) {
      return asReported(repeated.event(), Action.CYCLE);
    }
    Location at = Location.ANYWHERE.with(names(event.site()));
    int thread = event.thread();
    if (event instanceof Counterexample.Returned returned) {
      Value value = returned.value();
      String callee = event.site() instanceof CallSite.InClass ? value.type().function() : null;
      return new Waypoint.FunctionReturn(
          at.with(at.context().calling(callee)), new Constraint.Result(value), action, thread);
    }
    if (event instanceof Counterexample.ReturnedText untyped) {
      return new Waypoint.FunctionReturn(
          at, new Constraint.Result(Value.of(untyped.text())), action, thread);
    }
    if (event instanceof Counterexample.ReturnedWith returned) {
      return new Waypoint.FunctionReturn(
          at, Constraint.parse(returned.constraint(), waypoints.language), action, thread);
    }
    if (event instanceof Counterexample.Assumed assumed) {
      return Waypoint.assuming(assumed.expression(), waypoints.language, at, action, thread);
    }
    if (event instanceof Counterexample.Branched branched) {
      return new Waypoint.Branching(at, branched.branch(), action, thread);
    }
    Optional<Waypoint.Fork> fork =
        event instanceof Counterexample.Forked forked && action != Action.AVOID
            ? Optional.of(new Waypoint.Fork(++forks, forked.function()))
            : Optional.empty();
    return new Waypoint.FunctionEnter(at, fork, action, thread);
  }

  private static Context names(CallSite site) {
    return site instanceof CallSite.InClass in
        ? Context.NONE.inClass(in.className()).inFunction(in.method().orElse(null))
        : Context.NONE;
  }
}
