package io.github.witnesskit.resolve;

import static java.util.Comparator.comparing;
import static java.util.Comparator.comparingInt;

import io.github.witnesskit.CallSite;
import io.github.witnesskit.Code;
import io.github.witnesskit.Constraint;
import io.github.witnesskit.Counterexample.Event;
import io.github.witnesskit.Diagnostic.Place;
import io.github.witnesskit.InputException;
import io.github.witnesskit.Location;
import io.github.witnesskit.Task.Language;
import io.github.witnesskit.Value;
import io.github.witnesskit.Waypoint;
import io.github.witnesskit.io.Diagnostics;
import io.github.witnesskit.resolve.java.JavaTaskIndex;
import io.github.witnesskit.source.CNondetType;
import io.github.witnesskit.source.Construct;
import io.github.witnesskit.source.Position;
import io.github.witnesskit.source.Scope;
import io.github.witnesskit.source.SourceLine;
import io.github.witnesskit.task.Candidates;
import io.github.witnesskit.task.TaskIndex;
import io.github.witnesskit.text.Printable;
import java.util.ArrayList;
import java.util.Collection;
import java.util.IdentityHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Finds the call that returned each value of a counterexample. */
final class ReportedValues {
  private final Resolver resolver;
  private final TaskIndex index;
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

  /** The waypoint of an event in which a call returned a value. */
  Waypoint typed(Value value, Event event) throws InputException {
    return result(value, calls(value, event.site()), event);
  }

  /** The same for a text such as {@code 65}, which takes its type from the calls at its site. */
  Waypoint untyped(String text, Event event) throws InputException {
    CallSite site = event.site();
    if (!(index instanceof JavaTaskIndex java)) {
      return number(text, event);
    }
    SourceLine line = index.lines(site, diagnostics).get(0);
    List<Value> readings =
        readings(text, java.typesAt(site, diagnostics), Place.of(line.file().name(), site.line()));
    List<Construct.Call> calls = new ArrayList<>();
    for (Value reading : readings) {
      Candidates<Construct.Call> fitting =
          index.returning(reading, site, Optional.empty(), diagnostics);
      if (fitting.constructs().isEmpty()) {
        return result(readings.get(0), fitting, event);
      }
      calls.addAll(fitting.constructs());
    }
    calls.sort(comparingInt(call -> call.anchor().offset()));
    return result(readings.get(0), new Candidates<>(line, calls), event);
  }

  /** In C, the text is a literal, which a single nondet call gives its type. */
  private Waypoint number(String text, Event event) throws InputException {
    CallSite site = event.site();
    if (!(Constraint.parse("\\result == " + text, Language.C)
        instanceof Constraint.Result literal)) {
      throw new InputException(
          Code.LOST_VALUE, site.place(), Printable.excerpt(text) + " is no number; give its type");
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
    Constraint typed = literal;
    if (calls.constructs().size() == 1) {
      // The text names one value, even if others would compare equal to it.
      Constraint exact = new Constraint.Result(literal.value(), false);
      typed = resolver.typed(exact, calls.constructs().get(0)).orElse(literal);
    }
    return EventWaypoints.result(event, anchor(calls, site), typed);
  }

  private Waypoint result(Value value, Candidates<Construct.Call> calls, Event event)
      throws InputException {
    requireResult(calls, event.site());
    Constraint constraint = new Constraint.Result(value);
    if (calls.constructs().size() > 1 && order().canTell(calls.constructs())) {
      // In nondetInt() + nondetInt(), only the order of all values tells the call; see settle.
      Location line = choices.line(calls, event.site(), "call");
      Waypoint waiting = EventWaypoints.result(event, line, constraint);
      order().defer(waiting, calls.constructs());
      deferred.put(waiting, event.site());
      return waiting;
    }
    Location at = anchor(calls, event.site());
    if (calls.constructs().isEmpty() && index instanceof JavaTaskIndex) {
      at = at.with(at.context().calling(value.type().function()));
    }
    return EventWaypoints.result(event, at, constraint);
  }

  /**
   * The {@code ANY} of {@code x = ANY();} may be a macro from an unread header. Only the verifier
   * can then say which function returned the value.
   */
  private Location anchor(Candidates<Construct.Call> calls, CallSite site) throws InputException {
    Location at = choices.anchor(calls, site, "call");
    if (calls.constructs().size() != 1 || !mayBeUnreadMacro(calls.constructs().get(0))) {
      return at;
    }
    Optional<String> reported =
        site instanceof CallSite.InDebugInfo in ? in.callee() : Optional.empty();
    if (reported.equals(at.context().callee())) {
      return at;
    }
    return at.with(at.context().calling(reported.filter(CNondetType::isNondet).orElse(null)));
  }

  private static boolean mayBeUnreadMacro(Construct.Call call) {
    if (!call.isHidden() || call.nondetType().isEmpty()) {
      return false;
    }
    return call.callee().filter(CNondetType::isNondet).isEmpty();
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
      if (site == null) {
        continue;
      }
      Construct.Call call = calls.get(waypoint);
      if (call != null) {
        waypoints.set(i, waypoint.at(choices.exact(call, site)));
      } else {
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
    Candidates<Construct.Call> other = otherCall(value, site).orElse(null);
    if (other != null && isAtItsEnds(other)) {
      return other;
    }
    try {
      return index.returning(value, site, resolver.dataModel(), diagnostics);
    } catch (InputException e) {
      if (other == null || e.diagnostic().kind() != Code.UNLOCATED) {
        throw e;
      }
      if (site instanceof CallSite.InDebugInfo) {
        throw e; // A compiler's position that is not at a call's name belongs to another source.
      }
      return other;
    }
  }

  /** Refuses a value of a call such as {@code free(p)}. */
  static void requireResult(Candidates<?> calls, CallSite site) throws InputException {
    if (ResultTypes.areVoid(calls.constructs())) {
      throw new InputException(Code.WRONG_TYPE, site.place(), "this call returns nothing");
    }
  }

  /** The call of an ordinary function that can have returned a value, as in {@code x = f();}. */
  private Optional<Candidates<Construct.Call>> otherCall(Value value, CallSite site) {
    boolean isStringInC = value.type() == Value.Type.STRING && resolver.language() == Language.C;
    if (isStringInC || site instanceof CallSite.InClass) {
      return Optional.empty();
    }
    return otherCalls.computeIfAbsent(site, this::findOtherCall);
  }

  private Optional<Candidates<Construct.Call>> findOtherCall(CallSite site) {
    try {
      return Optional.of(sites.calls(site))
          .filter(calls -> calls.constructs().size() == 1)
          .filter(calls -> isOfOrdinaryFunction(calls.constructs().get(0)));
    } catch (InputException noCall) {
      return Optional.empty();
    }
  }

  /** Whether a call is known to be no nondet call, and no macro's. */
  private boolean isOfOrdinaryFunction(Construct.Call call) {
    if (call.nondetType().isPresent()) {
      return false;
    }
    if (resolver.language() == Language.JAVA) {
      return true;
    }
    return call.callee().map(call.scope()::meaningOf).orElse(null) == Scope.Meaning.FUNCTION;
  }

  /** Whether the site is the {@code f} or the {@code )} of {@code f(nondet())}. */
  private static boolean isAtItsEnds(Candidates<Construct.Call> calls) {
    Construct.Call call = calls.constructs().get(0);
    int offset = calls.line().character().map(Position::offset).orElse(-1);
    return offset == call.range().start().offset() || offset == call.anchor().offset();
  }

  /**
   * The text as each of these types that it fits. All are the same number, and the first has a
   * literal that says so for every one of them.
   *
   * @throws InputException if it fits none, or means different things
   */
  private static List<Value> readings(String text, Collection<Value.Type> types, Place place)
      throws InputException {
    List<Value> readings =
        new ArrayList<>(types.stream().flatMap(type -> Value.parse(type, text).stream()).toList());
    if (readings.isEmpty()) {
      throw new InputException(
          Code.LOST_VALUE,
          place,
          "no call of Verifier on this line can return " + Printable.excerpt(text));
    }
    // SWAT prints a float widened, so a text that no float holds exactly is another type's.
    Optional<Value> wide = Value.parse(Value.Type.DOUBLE, text);
    if (readings.size() > 1) {
      readings.removeIf(
          value -> value.type() == Value.Type.FLOAT && !value.as(Value.Type.DOUBLE).equals(wide));
    }
    readings.sort(comparing(value -> value.type() == Value.Type.CHAR));
    Value first = readings.get(0);
    if (readings.stream().anyMatch(value -> !value.as(first.type()).equals(Optional.of(first)))) {
      throw new InputException(
          Code.LOST_VALUE,
          place,
          Printable.excerpt(text)
              + " has no type, and means different things to the calls on this line");
    }
    return readings;
  }
}
