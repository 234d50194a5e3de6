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
import io.github.witnesskit.io.Printable;
import io.github.witnesskit.source.CIndex;
import io.github.witnesskit.source.Candidates;
import io.github.witnesskit.source.Construct;
import io.github.witnesskit.source.JavaIndex;
import io.github.witnesskit.source.SourceIndex;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** Turns the events and the violation of one counterexample into waypoints. */
final class EventResolver {
  private final Resolver resolver;
  private final SourceIndex index;
  private final Language language;
  private final Diagnostics diagnostics;
  private final Choices choices;
  private final Sites sites;
  private final ReportedValues values;
  private final Vocabulary vocabulary;
  private int forks;

  EventResolver(Resolver resolver, Diagnostics diagnostics) {
    this.resolver = resolver;
    this.diagnostics = diagnostics;
    index = resolver.index();
    language = resolver.language();
    choices = new Choices(index, diagnostics);
    sites = new Sites(index, diagnostics);
    values = new ReportedValues(resolver, choices, sites, diagnostics);
    vocabulary = new Vocabulary(language);
  }

  List<Waypoint> waypoints(Counterexample counterexample, List<String> skipped) {
    List<Waypoint> waypoints = new ArrayList<>(counterexample.events().size() + 2);
    boolean whole = true;
    boolean cycles = false;
    try {
      for (Event event : counterexample.events()) {
        Waypoint next = waypoint(event, Action.FOLLOW);
        cycles |= next.action() == Action.CYCLE;
        if (cycles && next.action() == Action.FOLLOW) {
          throw new InputException(
              Code.FOLLOW_AFTER_CYCLE,
              event.site().place(),
              "a cycle never ends, so this cannot follow it");
        }
        waypoints.add(next);
      }
    } catch (InputException e) {
      diagnostics.lostValue(e.diagnostic().place(), e.diagnostic().message());
      whole = false;
    }
    try {
      values.settle(waypoints);
    } catch (InputException e) {
      diagnostics.add(e.diagnostic());
    }
    Violation violation = counterexample.violation();
    if (!whole
        || counterexample.diagnostics().stream().anyMatch(d -> d.kind() == Code.LOST_VALUE)) {
      // A part of a cycle, or of a segment, says something else than the whole.
      dropWhile(waypoints, EnumSet.of(Action.AVOID, Action.CYCLE));
      whole = false;
    }
    if (!cycles || !violation.frames().isEmpty()) {
      if (cycles && dropWhile(waypoints, EnumSet.of(Action.AVOID, Action.CYCLE))) {
        diagnostics.error(
            Code.FOLLOW_AFTER_CYCLE,
            Place.NONE,
            "a run cannot both cycle for ever and end in a violation, so the cycle is left out");
      }
      addTargets(violation, skipped, whole, waypoints);
    }
    if (dropWhile(waypoints, EnumSet.of(Action.AVOID))) {
      diagnostics.error(
          Code.SEGMENT_ORDER,
          Place.NONE,
          "nothing follows the last waypoints to avoid, so they are left out");
    }
    if (index instanceof JavaIndex java) {
      JavaChecks.check(violation, resolver.property(), java, diagnostics);
    }
    return waypoints;
  }

  private Waypoint waypoint(Event event, Action action) throws InputException {
    int thread = event.thread();
    requireStarted(thread, event.site().place());
    if (event instanceof Counterexample.Returned returned) {
      return values.result(returned, action);
    }
    if (event instanceof Counterexample.ReturnedText text) {
      return values.result(text, action);
    }
    if (event instanceof Counterexample.Avoided avoided) {
      return waypoint(avoided.event(), Action.AVOID);
    }
    if (event instanceof Counterexample.Repeated repeated) {
      return waypoint(repeated.event(), Action.CYCLE);
    }
    CallSite site = event.site();
    if (event instanceof Counterexample.Branched branched) {
      Location at = choices.anchor(sites.branches(site, branched.branch()), site, "branch");
      return new Waypoint.Branching(at, branched.branch(), action, thread);
    }
    if (event instanceof Counterexample.Assumed assumed) {
      Candidates<?> statements = sites.statements(site);
      Location at = choices.anchor(statements, site, "statement");
      return checked(
          Waypoint.assuming(assumed.expression(), language, at, action, thread), statements, site);
    }
    if (event instanceof Counterexample.ReturnedWith returned) {
      Candidates<?> calls = sites.calls(site);
      Constraint constraint = Constraint.parse(returned.constraint(), language);
      ReportedValues.requireResult(calls, site);
      if (action != Action.AVOID
          && constraint instanceof Constraint.Result one
          && new ResultTypes(resolver).exclude(one, calls.constructs())) {
        throw new InputException(
            Code.WRONG_TYPE,
            site.place(),
            "the call cannot return " + Printable.excerpt(one.value().literal()));
      }
      Location at = choices.anchor(calls, site, "call");
      return checked(new Waypoint.FunctionReturn(at, constraint, action, thread), calls, site);
    }
    return enter(event, action);
  }

  /** In C, entering a call that creates a thread is a fork, whichever of the two was reported. */
  private Waypoint enter(Event event, Action action) throws InputException {
    CallSite site = event.site();
    Counterexample.Forked fork = event instanceof Counterexample.Forked forked ? forked : null;
    Candidates<Construct.Call> calls =
        fork != null && index instanceof CIndex c ? c.forking(site) : sites.calls(site);
    Location at = choices.anchor(calls, site, "call");
    boolean starts =
        action != Action.AVOID
            && (fork != null
                || calls.constructs().stream().limit(1).anyMatch(Construct.Call::startsThread));
    Optional<Waypoint.Fork> child =
        starts
            ? Optional.of(
                new Waypoint.Fork(
                    ++forks,
                    fork != null && fork.function().isPresent()
                        ? fork.function()
                        : Pointing.threadFunction(calls.constructs())))
            : Optional.empty();
    return new Waypoint.FunctionEnter(at, child, action, event.thread());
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

  private void addTargets(
      Violation violation, List<String> skipped, boolean whole, List<Waypoint> waypoints) {
    try {
      List<Waypoint> targets = new ArrayList<>(List.of(target(violation, skipped, whole)));
      if (violation.rival().isPresent()) {
        targets.add(target(violation.rival().get(), skipped, whole));
      }
      waypoints.addAll(targets);
    } catch (InputException e) {
      Diagnostic cause = e.diagnostic();
      diagnostics.add(
          new Diagnostic(
              violation.isUnstated() ? Severity.WARNING : Severity.ERROR,
              Code.NO_TARGET,
              cause.place(),
              cause.message() + ", so the witness has no target; --replay can find it"));
    }
  }

  private Waypoint target(Violation violation, List<String> skipped, boolean whole)
      throws InputException {
    Location at = choices.start(index.violating(violation, skipped, diagnostics));
    // The witness cannot name a thread whose start it has lost.
    int thread = whole || isStarted(violation.thread()) ? violation.thread() : 0;
    requireStarted(thread, at.place());
    return new Waypoint.Target(
        violation.isInvalidAccess() ? at.with(at.context().asInvalidAccess()) : at, thread);
  }

  /** Java's event files number their threads without saying where each starts. */
  private boolean isStarted(int thread) {
    return thread <= forks || language == Language.JAVA;
  }

  private void requireStarted(int thread, Place place) throws InputException {
    if (!isStarted(thread)) {
      throw new InputException(
          Code.UNKNOWN_THREAD, place, "no earlier fork starts thread " + thread);
    }
  }

  private static boolean dropWhile(List<Waypoint> waypoints, Set<Action> actions) {
    int size = waypoints.size();
    while (!waypoints.isEmpty() && actions.contains(last(waypoints).action())) {
      waypoints.remove(waypoints.size() - 1);
    }
    return waypoints.size() < size;
  }

  private static Waypoint last(List<Waypoint> waypoints) {
    return waypoints.get(waypoints.size() - 1);
  }
}
