package io.github.witnesskit.resolve;

import static io.github.witnesskit.resolve.Converted.refusal;
import static io.github.witnesskit.resolve.Converted.theOne;

import io.github.witnesskit.Constraint;
import io.github.witnesskit.InputException;
import io.github.witnesskit.Waypoint;
import io.github.witnesskit.Waypoint.Action;
import io.github.witnesskit.source.Construct;
import java.util.IdentityHashMap;
import java.util.List;

/** Finds the call of each result that is stated for a whole line. */
final class LineResults {
  /** What a waypoint calls the result. Several speak of one call only in this order. */
  enum Subject {
    RESULT,
    TEMPORARY,
    VARIABLE
  }

  private final Resolver resolver;
  private final Converted converted;
  private final List<Waypoint> out;
  private final CallOrder order;

  /** The results that wait for {@link #finish}, each with its edge. */
  private final IdentityHashMap<Waypoint, Waypoint.FunctionReturn> deferred =
      new IdentityHashMap<>();

  private Subject latest = Subject.VARIABLE;

  LineResults(Resolver resolver, Converted converted) {
    this.resolver = resolver;
    this.converted = converted;
    out = converted.waypoints;
    order = new CallOrder(resolver.index());
  }

  /** Adds the result that an edge states. */
  void add(Waypoint.FunctionReturn edge) throws InputException {
    add(exact(edge), Subject.RESULT);
  }

  /** Adds a result at its call, unless the latest waypoint has said the same of that call. */
  void add(Waypoint.FunctionReturn result, Subject subject) throws InputException {
    if (result.action() == Action.AVOID) {
      throw refusal(result.location(), "an edge to a sink has an assumption");
    }
    boolean sameCall =
        subject.compareTo(latest) > 0
            && converted.last() instanceof Waypoint.FunctionReturn earlier
            && earlier.location().equals(result.location())
            && earlier.thread() == result.thread();
    latest = subject;
    if (!sameCall) {
      out.add(result);
    } else if (!result.equals(converted.last())) {
      throw refusal(result.location(), "two edges may speak of one call, and differ");
    }
  }

  private Waypoint.FunctionReturn exact(Waypoint.FunctionReturn result) throws InputException {
    resolver.requireLine(result.location());
    List<Construct.Call> calls =
        resolver.constructsOf(result).stream().map(Construct.Call.class::cast).toList();
    Constraint constraint = result.constraint();
    if (constraint instanceof Constraint.Result one && !one.typed() && !calls.isEmpty()) {
      Construct.Call first = calls.get(0);
      calls = calls.stream().filter(call -> resolver.typed(one, call).isPresent()).toList();
      if (calls.isEmpty()) {
        throw first.nondetType().isPresent()
            ? Converter.wrongType(result, first)
            : refusal(result.location(), "the value has no type, and is no nondet call's");
      }
    }
    if (order.canTell(calls)) {
      Waypoint.FunctionReturn open = result.at(Locations.withoutColumn(Locations.of(calls.get(0))));
      order.defer(open, calls);
      deferred.put(open, result);
      return open;
    }
    return at(theOne(calls, result.location(), "call"), result);
  }

  /** Gives their calls to the results that only the order of all edges tells apart. */
  void finish() throws InputException {
    if (deferred.isEmpty()) {
      return;
    }
    IdentityHashMap<Waypoint, Construct.Call> calls = order.settle(out);
    for (int i = 0; i < out.size(); i++) {
      Waypoint.FunctionReturn edge = deferred.get(out.get(i));
      if (edge != null) {
        Construct.Call call = calls.get(out.get(i));
        if (call == null) {
          throw refusal(edge.location(), "the edge can mean more than one call on its line");
        }
        out.set(i, at(call, edge));
      }
    }
  }

  private Waypoint.FunctionReturn at(Construct.Call call, Waypoint.FunctionReturn result) {
    Constraint constraint = result.constraint();
    return new Waypoint.FunctionReturn(
        Locations.of(call, result.location().context()),
        resolver.typed(constraint, call).orElse(constraint),
        result.action(),
        result.thread());
  }
}
