package io.github.witnesskit.resolve;

import io.github.witnesskit.CallSite;
import io.github.witnesskit.Code;
import io.github.witnesskit.Constraint;
import io.github.witnesskit.Counterexample;
import io.github.witnesskit.Counterexample.Event;
import io.github.witnesskit.Diagnostic;
import io.github.witnesskit.Diagnostic.Place;
import io.github.witnesskit.Diagnostic.Severity;
import io.github.witnesskit.InputException;
import io.github.witnesskit.Location;
import io.github.witnesskit.Task.Language;
import io.github.witnesskit.Violation;
import io.github.witnesskit.Waypoint;
import io.github.witnesskit.Waypoint.Action;
import io.github.witnesskit.expression.Vocabulary;
import io.github.witnesskit.io.Diagnostics;
import io.github.witnesskit.resolve.c.CTaskIndex;
import io.github.witnesskit.resolve.java.JavaTaskIndex;
import io.github.witnesskit.source.Construct;
import io.github.witnesskit.task.Candidates;
import io.github.witnesskit.task.TaskIndex;
import io.github.witnesskit.text.Printable;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;

/**
 * Turns the events and the violation of one counterexample into waypoints. For each event, {@link
 * Sites} or {@link ReportedValues} finds the constructs that its site can mean, {@link Choices}
 * makes one location of them, and {@link EventWaypoints} says the event there.
 *
 * <p>An event that cannot be used is lost, and ends the waypoints: the later ones would reach the
 * wrong places. So what makes an event unusable is asked here, before the next event is resolved,
 * and not left to lint. {@link Vocabulary} checks its expression, and {@link ResultTypes} its
 * value. Lint uses both too.
 */
final class EventResolver {
  private final Resolver resolver;
  private final TaskIndex index;
  private final Language language;
  private final Diagnostics diagnostics;
  private final Choices choices;
  private final Sites sites;
  private final ReportedValues values;
  private final Vocabulary vocabulary;
  private final EventWaypoints eventWaypoints;
  private final List<Waypoint> waypoints = new ArrayList<>();

  /** Whether an event is missing, here or in the input. */
  private boolean hasLostEvents;

  /** Whether an event that repeats for ever has been resolved. */
  private boolean inCycle;

  EventResolver(Resolver resolver, Diagnostics diagnostics) {
    this.resolver = resolver;
    this.diagnostics = diagnostics;
    index = resolver.index();
    language = resolver.language();
    choices = new Choices(index, diagnostics);
    sites = new Sites(index, diagnostics);
    values = new ReportedValues(resolver, choices, sites, diagnostics);
    vocabulary = new Vocabulary(language);
    eventWaypoints = new EventWaypoints(language, List.of());
  }

  List<Waypoint> waypoints(Counterexample counterexample, List<String> skipped) {
    addEvents(counterexample);
    Violation violation = counterexample.violation();
    boolean endsInCycle = inCycle && violation.frames().isEmpty();
    if (!endsInCycle) {
      dropCycle();
      addTargets(violation, skipped);
    }
    if (dropLast(EnumSet.of(Action.AVOID))) {
      diagnostics.error(
          Code.SEGMENT_ORDER,
          Place.NONE,
          "nothing follows the last waypoints to avoid, so they are left out");
    }
    if (index instanceof JavaTaskIndex java) {
      JavaChecks.check(violation, resolver.property(), java, diagnostics);
    }
    return waypoints;
  }

  private void addEvents(Counterexample counterexample) {
    hasLostEvents =
        counterexample.diagnostics().stream().anyMatch(said -> said.kind() == Code.LOST_VALUE);
    try {
      for (Event event : counterexample.events()) {
        add(event);
      }
    } catch (InputException e) {
      diagnostics.lostValue(e.diagnostic().place(), e.diagnostic().message());
      hasLostEvents = true;
    }
    try {
      values.settle(waypoints);
    } catch (InputException e) {
      diagnostics.add(e.diagnostic());
    }
    if (hasLostEvents) {
      // A part of a cycle, or of a segment, says something else than the whole.
      dropLast(EnumSet.of(Action.AVOID, Action.CYCLE));
    }
  }

  private void add(Event event) throws InputException {
    if (!isStarted(event.thread())) {
      throw unstarted(event.thread(), event.site().place());
    }
    Waypoint next = resolve(event);
    if (next.action() == Action.CYCLE) {
      inCycle = true;
    } else if (inCycle && next.action() == Action.FOLLOW) {
      throw new InputException(
          Code.FOLLOW_AFTER_CYCLE,
          event.site().place(),
          "a cycle never ends, so this cannot follow it");
    }
    waypoints.add(next);
  }

  private Waypoint resolve(Event reported) throws InputException {
    Event event = EventWaypoints.plain(reported);
    CallSite site = event.site();
    if (event instanceof Counterexample.Returned returned) {
      return values.typed(returned.value(), reported);
    }
    if (event instanceof Counterexample.ReturnedText untyped) {
      return values.untyped(untyped.text(), reported);
    }
    if (event instanceof Counterexample.ReturnedWith) {
      return constrainedResult(reported);
    }
    if (event instanceof Counterexample.Branched branched) {
      Candidates<?> branches = sites.branches(site, branched.branch());
      return eventWaypoints.at(reported, choices.anchor(branches, site, "branch"));
    }
    if (event instanceof Counterexample.Assumed) {
      Candidates<?> statements = sites.statements(site);
      Location at = choices.anchor(statements, site, "statement");
      return checked(eventWaypoints.at(reported, at), statements, site);
    }
    Candidates<Construct.Call> calls = enteredCalls(event);
    return eventWaypoints.enter(reported, choices.anchor(calls, site, "call"), calls.constructs());
  }

  /** A result of which an expression holds, such as {@code \result > 0}. */
  private Waypoint constrainedResult(Event reported) throws InputException {
    CallSite site = reported.site();
    Candidates<?> calls = sites.calls(site);
    ReportedValues.requireResult(calls, site);
    Waypoint.FunctionReturn result =
        (Waypoint.FunctionReturn) eventWaypoints.at(reported, Location.ANYWHERE);
    // To avoid what cannot happen is harmless.
    if (result.action() != Action.AVOID && result.constraint() instanceof Constraint.Result one) {
      if (new ResultTypes(resolver).exclude(one, calls.constructs())) {
        throw new InputException(
            Code.WRONG_TYPE,
            site.place(),
            "the call cannot return " + Printable.excerpt(one.value().literal()));
      }
      if (new ResultTypes(resolver).isRounded(one, calls.constructs())) {
        // A graph for wit4java would give the call the constant itself.
        Constraint condition = new Constraint.Expression(one.text(resolver.language()));
        result =
            new Waypoint.FunctionReturn(
                result.location(), condition, result.action(), result.thread());
      }
    }
    return checked(result.at(choices.anchor(calls, site, "call")), calls, site);
  }

  private Candidates<Construct.Call> enteredCalls(Event event) throws InputException {
    CallSite site = event.site();
    if (event instanceof Counterexample.Forked && index instanceof CTaskIndex c) {
      return c.forking(site);
    }
    return sites.calls(site);
  }

  /** Validators evaluate the constraint at the leftmost construct. */
  private Waypoint checked(Waypoint waypoint, Candidates<?> candidates, CallSite site)
      throws InputException {
    try {
      vocabulary.check(waypoint, Choices.namesAt(candidates));
      return waypoint;
    } catch (InputException e) {
      throw new InputException(e.diagnostic().kind(), site.place(), e.diagnostic().message());
    }
  }

  private void dropCycle() {
    if (inCycle && dropLast(EnumSet.of(Action.AVOID, Action.CYCLE))) {
      diagnostics.error(
          Code.FOLLOW_AFTER_CYCLE,
          Place.NONE,
          "a run cannot both cycle for ever and end in a violation, so the cycle is left out");
    }
  }

  /** Adds the target, or for a data race both or neither. */
  private void addTargets(Violation violation, List<String> skipped) {
    try {
      List<Waypoint> targets = new ArrayList<>(List.of(target(violation, skipped)));
      if (violation.rival().isPresent()) {
        targets.add(target(violation.rival().get(), skipped));
      }
      waypoints.addAll(targets);
    } catch (InputException e) {
      Diagnostic cause = e.diagnostic();
      diagnostics.add(
          new Diagnostic(
              violation.isUnstated() ? Severity.WARNING : Severity.ERROR,
              Code.NO_TARGET,
              cause.place(),
              cause.message() + ", so the witness has no target; Replay.settle() can find it"));
    }
  }

  private Waypoint target(Violation violation, List<String> skipped) throws InputException {
    Location at = choices.start(resolver.violating(violation, skipped, diagnostics));
    if (violation.frames().size() > 1) {
      new FrameOrder(index).requireInnermostFirst(violation.frames(), at);
    }
    int thread = violation.thread();
    if (!isStarted(thread)) {
      if (!hasLostEvents) {
        throw unstarted(thread, at.place());
      }
      thread = 0; // The witness cannot name a thread whose start it has lost.
    }
    if (violation.isInvalidAccess()) {
      at = at.with(at.context().asInvalidAccess());
    }
    return new Waypoint.Target(at, thread);
  }

  /** Java's event files number their threads without saying where each starts. */
  private boolean isStarted(int thread) {
    return thread <= eventWaypoints.forks() || language == Language.JAVA;
  }

  private static InputException unstarted(int thread, Place place) {
    return new InputException(
        Code.UNKNOWN_THREAD, place, "no earlier fork starts thread " + thread);
  }

  /** Drops waypoints from the end as long as they have one of some actions. Tells if any had. */
  private boolean dropLast(Set<Action> actions) {
    boolean dropped = false;
    for (int i = waypoints.size() - 1; i >= 0 && actions.contains(waypoints.get(i).action()); i--) {
      waypoints.remove(i);
      dropped = true;
    }
    return dropped;
  }
}
