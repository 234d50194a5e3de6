package io.github.witnesskit.resolve;

import io.github.witnesskit.CallSite;
import io.github.witnesskit.Constraint;
import io.github.witnesskit.Counterexample;
import io.github.witnesskit.Counterexample.Event;
import io.github.witnesskit.Location;
import io.github.witnesskit.Task.Language;
import io.github.witnesskit.Value;
import io.github.witnesskit.Waypoint;
import io.github.witnesskit.Waypoint.Action;
import io.github.witnesskit.format.Context;
import io.github.witnesskit.source.Construct;
import java.util.List;
import java.util.Optional;

/** Says each event of one run as a waypoint, once its place is known, and numbers the threads. */
public final class EventWaypoints {
  private final Language language;
  private int forks;

  /**
   * Goes on from some waypoints.
   *
   * @param earlier those of the run's events so far, whose forks have taken the first numbers
   */
  public EventWaypoints(Language language, List<Waypoint> earlier) {
    this.language = language;
    for (Waypoint waypoint : earlier) {
      if (waypoint instanceof Waypoint.FunctionEnter enter && enter.fork().isPresent()) {
        forks++;
      }
    }
  }

  /** The waypoint of an event that has no place in the sources. It has the names of its site. */
  public Waypoint unresolved(Event event) {
    Context names = Locations.reported(event.site());
    if (plain(event) instanceof Counterexample.Returned returned
        && event.site() instanceof CallSite.InClass) {
      names = names.calling(returned.value().type().function());
    }
    return at(event, Location.ANYWHERE.with(names));
  }

  /** The waypoint of an event at a location. */
  Waypoint at(Event reported, Location at) {
    Event event = plain(reported);
    Action action = actionOf(reported);
    int thread = event.thread();
    if (event instanceof Counterexample.Returned returned) {
      return result(reported, at, new Constraint.Result(returned.value()));
    }
    if (event instanceof Counterexample.ReturnedText untyped) {
      return result(reported, at, new Constraint.Result(Value.of(untyped.text())));
    }
    if (event instanceof Counterexample.ReturnedWith returned) {
      return result(reported, at, Constraint.parse(returned.constraint(), language));
    }
    if (event instanceof Counterexample.Assumed assumed) {
      return Waypoint.assuming(assumed.expression(), language, at, action, thread);
    }
    if (event instanceof Counterexample.Branched branched) {
      return new Waypoint.Branching(at, branched.branch(), action, thread);
    }
    return enter(reported, at, List.of());
  }

  /** The waypoint of an event in which a call returns. */
  static Waypoint.FunctionReturn result(Event reported, Location at, Constraint constraint) {
    return new Waypoint.FunctionReturn(at, constraint, actionOf(reported), reported.thread());
  }

  /**
   * The waypoint of an event that enters one of some calls. To enter {@code pthread_create(&t, 0,
   * work, 0)} is a fork, whichever of the two was reported. A call that is avoided starts nothing.
   */
  Waypoint enter(Event reported, Location at, List<Construct.Call> calls) {
    Action action = actionOf(reported);
    boolean startsThread = !calls.isEmpty() && calls.get(0).startsThread();
    Optional<String> function = Optional.empty();
    if (plain(reported) instanceof Counterexample.Forked forked) {
      startsThread = true;
      function = forked.function();
    }
    if (!startsThread || action == Action.AVOID) {
      return new Waypoint.FunctionEnter(at, Optional.empty(), action, reported.thread());
    }
    forks++;
    Waypoint.Fork fork =
        new Waypoint.Fork(forks, function.or(() -> Pointing.threadFunction(calls)));
    return new Waypoint.FunctionEnter(at, Optional.of(fork), action, reported.thread());
  }

  /** How many threads the waypoints so far have started. */
  int forks() {
    return forks;
  }

  /** The event itself, whether it happened once, was avoided or is repeated. */
  static Event plain(Event event) {
    if (event instanceof Counterexample.Avoided avoided) {
      return avoided.event();
    }
    if (event instanceof Counterexample.Repeated repeated) {
      return repeated.event();
    }
    return event;
  }

  private static Action actionOf(Event event) {
    if (event instanceof Counterexample.Avoided) {
      return Action.AVOID;
    }
    if (event instanceof Counterexample.Repeated) {
      return Action.CYCLE;
    }
    return Action.FOLLOW;
  }
}
