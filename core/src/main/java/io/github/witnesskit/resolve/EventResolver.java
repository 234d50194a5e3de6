package io.github.witnesskit.resolve;

import static java.util.Comparator.comparingInt;

import io.github.witnesskit.CallSite;
import io.github.witnesskit.Code;
import io.github.witnesskit.Constraint;
import io.github.witnesskit.Counterexample;
import io.github.witnesskit.Diagnostic;
import io.github.witnesskit.Diagnostic.Place;
import io.github.witnesskit.InputException;
import io.github.witnesskit.Location;
import io.github.witnesskit.Value;
import io.github.witnesskit.Violation;
import io.github.witnesskit.Waypoint;
import io.github.witnesskit.Waypoint.Action;
import io.github.witnesskit.io.Diagnostics;
import io.github.witnesskit.source.CIndex;
import io.github.witnesskit.source.Candidates;
import io.github.witnesskit.source.Construct;
import io.github.witnesskit.source.JavaIndex;
import io.github.witnesskit.source.SourceIndex;
import io.github.witnesskit.source.SourceLine;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** Turns the events and the violation of one counterexample into waypoints. */
final class EventResolver {
  private final Resolver resolver;
  private final SourceIndex index;
  private final Diagnostics diagnostics;
  private final Choices choices;
  private int forks;

  EventResolver(Resolver resolver, Diagnostics diagnostics) {
    this.resolver = resolver;
    this.diagnostics = diagnostics;
    index = resolver.index();
    choices = new Choices(diagnostics);
  }

  List<Waypoint> waypoints(Counterexample counterexample, List<String> skipped) {
    List<Waypoint> waypoints = new ArrayList<>(counterexample.events().size() + 1);
    try {
      for (Counterexample.Event event : counterexample.events()) {
        waypoints.add(waypoint(event));
      }
    } catch (InputException e) {
      diagnostics.lostValue(e.diagnostic().place(), e.diagnostic().message());
    }
    try {
      waypoints.add(target(counterexample.violation(), skipped));
    } catch (InputException e) {
      Diagnostic cause = e.diagnostic();
      diagnostics.warning(
          Code.NO_TARGET, cause.place(), cause.message() + ", so the witness has no target");
    }
    return waypoints;
  }

  private Waypoint waypoint(Counterexample.Event event) throws InputException {
    if (event instanceof Counterexample.Returned returned) {
      return result(returned.value(), returned);
    }
    return event instanceof Counterexample.ReturnedText text
        ? untyped(text)
        : fork((Counterexample.Forked) event);
  }

  private Waypoint result(Value value, Counterexample.Event event) throws InputException {
    Candidates<Construct.Call> calls =
        index.returning(value, event.site(), resolver.dataModel(), diagnostics);
    return result(value, calls, event);
  }

  private Waypoint result(Value value, Candidates<Construct.Call> calls, Counterexample.Event event)
      throws InputException {
    String callee = calls.constructs().isEmpty() ? value.type().function() : null;
    Location at = choices.anchor(calls, event.site(), "call", callee);
    return new Waypoint.FunctionReturn(
        at, new Constraint.Result(value), Action.FOLLOW, event.thread());
  }

  /** The value takes its type from the calls at its site. */
  private Waypoint untyped(Counterexample.ReturnedText text) throws InputException {
    CallSite site = text.site();
    if (!(index instanceof JavaIndex java)) {
      throw new InputException(Code.UNTYPED_VALUE, site.place(), "the value has no type");
    }
    SourceLine line = index.lines(site, diagnostics).get(0);
    List<Value> readings =
        UntypedText.readings(
            text.text(),
            java.typesAt(site, diagnostics),
            Place.of(line.file().name(), site.line()));
    if (readings.size() == 1) {
      return result(readings.get(0), text);
    }
    List<Construct.Call> calls = new ArrayList<>();
    for (Value reading : readings) {
      calls.addAll(index.returning(reading, site, Optional.empty(), diagnostics).constructs());
    }
    calls.sort(comparingInt(call -> call.anchor().offset()));
    return result(readings.get(0), new Candidates<>(line, calls), text);
  }

  private Waypoint fork(Counterexample.Forked fork) throws InputException {
    if (!(index instanceof CIndex c)) {
      throw new InputException(
          Code.UNLOCATED, fork.site().place(), "only C calls can start a thread");
    }
    Location at = choices.anchor(c.forking(fork.site()), fork.site(), "call", null);
    return new Waypoint.FunctionEnter(
        at, Optional.of(new Waypoint.Fork(++forks, fork.function())), Action.FOLLOW, fork.thread());
  }

  private Waypoint target(Violation violation, List<String> skipped) throws InputException {
    // A C witness cannot name a thread whose start it has lost.
    int thread = violation.thread() <= forks || index instanceof JavaIndex ? violation.thread() : 0;
    return new Waypoint.Target(
        choices.start(index.violating(violation, skipped, diagnostics)), thread);
  }
}
