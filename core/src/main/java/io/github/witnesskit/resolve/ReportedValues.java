package io.github.witnesskit.resolve;

import static java.util.Comparator.comparingInt;

import io.github.witnesskit.CallSite;
import io.github.witnesskit.Code;
import io.github.witnesskit.Constraint;
import io.github.witnesskit.Counterexample;
import io.github.witnesskit.Diagnostic.Place;
import io.github.witnesskit.InputException;
import io.github.witnesskit.Location;
import io.github.witnesskit.Task.Language;
import io.github.witnesskit.Value;
import io.github.witnesskit.Waypoint;
import io.github.witnesskit.Waypoint.Action;
import io.github.witnesskit.io.Diagnostics;
import io.github.witnesskit.io.Printable;
import io.github.witnesskit.source.Candidates;
import io.github.witnesskit.source.Construct;
import io.github.witnesskit.source.JavaIndex;
import io.github.witnesskit.source.Position;
import io.github.witnesskit.source.Scope;
import io.github.witnesskit.source.SourceIndex;
import io.github.witnesskit.source.SourceLine;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Finds the call that returned each value of a counterexample. */
final class ReportedValues {
  private final Resolver resolver;
  private final SourceIndex index;
  private final Choices choices;
  private final Sites sites;
  private final Diagnostics diagnostics;

  /** A long trace shares a few sites. */
  private final IdentityHashMap<CallSite, Optional<Candidates<Construct.Call>>> otherCalls =
      new IdentityHashMap<>();

  private final IdentityHashMap<Waypoint, CallSite> deferred = new IdentityHashMap<>();
  private @Nullable CallOrder order;

  ReportedValues(Resolver resolver, Choices choices, Sites sites, Diagnostics diagnostics) {
    this.resolver = resolver;
    this.choices = choices;
    this.sites = sites;
    this.diagnostics = diagnostics;
    index = resolver.index();
  }

  Waypoint result(Counterexample.Returned returned, Action action) throws InputException {
    return result(returned.value(), calls(returned.value(), returned.site()), returned, action);
  }

  /** The value takes its type from the calls at its site. */
  Waypoint result(Counterexample.ReturnedText text, Action action) throws InputException {
    CallSite site = text.site();
    if (!(index instanceof JavaIndex java)) {
      return number(text, action);
    }
    SourceLine line = index.lines(site, diagnostics).get(0);
    List<Value> readings =
        UntypedText.readings(
            text.text(),
            java.typesAt(site, diagnostics),
            Place.of(line.file().name(), site.line()));
    List<Construct.Call> calls = new ArrayList<>();
    for (Value reading : readings) {
      Candidates<Construct.Call> fitting =
          index.returning(reading, site, Optional.empty(), diagnostics);
      if (fitting.constructs().isEmpty()) {
        return result(readings.get(0), fitting, text, action);
      }
      calls.addAll(fitting.constructs());
    }
    calls.sort(comparingInt(call -> call.anchor().offset()));
    return result(readings.get(0), new Candidates<>(line, calls), text, action);
  }

  /** In C, the text is a literal, which a single nondet call gives its type. */
  private Waypoint number(Counterexample.ReturnedText text, Action action) throws InputException {
    CallSite site = text.site();
    if (!(Constraint.parse("\\result == " + text.text(), Language.C)
        instanceof Constraint.Result literal)) {
      throw new InputException(
          Code.LOST_VALUE,
          site.place(),
          Printable.excerpt(text.text()) + " is no number; give its type");
    }
    Candidates<Construct.Call> calls = calls(literal.value(), site);
    Set<Construct.Call> fitting = new LinkedHashSet<>(calls.constructs());
    for (Value.Type type : Value.Type.values()) {
      // The literal's own type says nothing of which call on a line it came from.
      Optional<Value> same = literal.value().as(type);
      if (same.isPresent()) {
        fitting.addAll(calls(same.get(), site).constructs());
      }
    }
    calls =
        new Candidates<>(
            calls.line(),
            fitting.stream().sorted(comparingInt(call -> call.anchor().offset())).toList());
    requireResult(calls, site);
    Constraint typed =
        calls.constructs().size() == 1
            ? resolver.typed(literal, calls.constructs().get(0)).orElse(literal)
            : literal;
    return new Waypoint.FunctionReturn(
        choices.anchor(calls, site, "call"), typed, action, text.thread());
  }

  private Waypoint result(
      Value value, Candidates<Construct.Call> calls, Counterexample.Event event, Action action)
      throws InputException {
    requireResult(calls, event.site());
    boolean waits = calls.constructs().size() > 1 && order().canTell(calls.constructs());
    Location at =
        waits
            ? choices.line(calls, event.site(), "call")
            : choices.anchor(calls, event.site(), "call");
    if (calls.constructs().isEmpty() && index instanceof JavaIndex) {
      at = at.with(at.context().calling(value.type().function()));
    }
    Waypoint result =
        new Waypoint.FunctionReturn(at, new Constraint.Result(value), action, event.thread());
    if (waits) {
      order().defer(result, calls.constructs());
      deferred.put(result, event.site());
    }
    return result;
  }

  /** Gives each value whose call only the order of all values tells its column, or its warning. */
  void settle(List<Waypoint> waypoints) throws InputException {
    if (deferred.isEmpty()) {
      return;
    }
    IdentityHashMap<Waypoint, Construct.Call> calls = order().settle(waypoints);
    for (int i = 0; i < waypoints.size(); i++) {
      Waypoint waypoint = waypoints.get(i);
      CallSite site = deferred.get(waypoint);
      Construct.Call call = calls.get(waypoint);
      if (site != null && call != null) {
        waypoints.set(i, waypoint.at(choices.exact(call, site)));
      } else if (site != null) {
        choices.warnOfSeveral(waypoint.location(), "call");
      }
    }
  }

  private CallOrder order() {
    if (order == null) {
      order = new CallOrder(index);
    }
    return order;
  }

  /** The nondet calls that fit, unless the site means a call of another function. */
  private Candidates<Construct.Call> calls(Value value, CallSite site) throws InputException {
    boolean fitsAnyCall = value.type() != Value.Type.STRING || index instanceof JavaIndex;
    Candidates<Construct.Call> other =
        fitsAnyCall && !(site instanceof CallSite.InClass)
            ? otherCalls
                .computeIfAbsent(site, key -> Optional.ofNullable(otherCall(site)))
                .orElse(null)
            : null;
    if (other != null && isAtItsEnds(other)) {
      return other;
    }
    try {
      return index.returning(value, site, resolver.dataModel(), diagnostics);
    } catch (InputException e) {
      // A compiler's position that is not at a call's name belongs to another source.
      if (other == null
          || e.diagnostic().kind() != Code.UNLOCATED
          || site instanceof CallSite.InDebugInfo) {
        throw e;
      }
      return other;
    }
  }

  /** Lint would refuse the waypoint. */
  static void requireResult(Candidates<?> calls, CallSite site) throws InputException {
    if (ResultTypes.areVoid(calls.constructs())) {
      throw new InputException(Code.WRONG_TYPE, site.place(), "this call returns nothing");
    }
  }

  /** The one call that a site means, if it is known to be no nondet call, and no macro's. */
  private @Nullable Candidates<Construct.Call> otherCall(CallSite site) {
    try {
      Candidates<Construct.Call> calls = sites.calls(site);
      Construct.Call call = calls.constructs().size() == 1 ? calls.constructs().get(0) : null;
      return call != null
              && call.nondetType().isEmpty()
              && (index instanceof JavaIndex
                  || call.callee().map(call.scope()::meaningOf).orElse(null)
                      == Scope.Meaning.FUNCTION)
          ? calls
          : null;
    } catch (InputException noCall) {
      return null;
    }
  }

  private static boolean isAtItsEnds(Candidates<Construct.Call> calls) {
    Construct.Call call = calls.constructs().get(0);
    int offset = calls.line().character().map(Position::offset).orElse(-1);
    return offset == call.range().start().offset() || offset == call.anchor().offset();
  }
}
