package io.github.witnesskit.convert;

import io.github.witnesskit.InputException;
import io.github.witnesskit.Location;
import io.github.witnesskit.Waypoint;
import io.github.witnesskit.Waypoint.Action;
import io.github.witnesskit.resolve.CallOrder;
import io.github.witnesskit.resolve.Locations;
import io.github.witnesskit.resolve.Pointing;
import io.github.witnesskit.resolve.Resolver;
import io.github.witnesskit.source.Construct;
import io.github.witnesskit.source.Outline;
import io.github.witnesskit.source.SourceFile;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/**
 * Marks each place of a converted witness for which its line alone could mean another, such as one
 * of the two calls in {@code if (x) f(); else f();}.
 */
final class SharedLines {
  /** The calls that one edge would stand for. */
  private record Twins(SourceFile file, int line, Optional<String> callee, boolean areInputs) {}

  private final Resolver resolver;

  /** A line may have very many calls, so each of these is worked out once. */
  private final Map<Twins, List<Construct.Call>> twins = new HashMap<>();

  private final Map<Twins, Boolean> toldByOrder = new HashMap<>();

  SharedLines(Resolver resolver) {
    this.resolver = resolver;
  }

  List<Waypoint> mark(List<Waypoint> waypoints) throws InputException {
    Set<Location> withValue = new HashSet<>();
    for (Waypoint waypoint : waypoints) {
      if (waypoint instanceof Waypoint.FunctionReturn && waypoint.action() == Action.FOLLOW) {
        withValue.add(waypoint.location());
      }
    }
    Map<Location, Boolean> known = new HashMap<>();
    for (int i = 0; i < waypoints.size(); i++) {
      Waypoint waypoint = waypoints.get(i);
      Location at = waypoint.location();
      if (at.column().isEmpty() || waypoint instanceof Waypoint.Target) {
        continue;
      }
      boolean isShared;
      if (waypoint instanceof Waypoint.FunctionReturn) {
        if (!known.containsKey(at)) {
          known.put(at, isOneOfSeveralResults(callOf(waypoint), withValue));
        }
        isShared = known.get(at);
      } else if (waypoint instanceof Waypoint.FunctionEnter) {
        isShared = callsOf(twinsOf(callOf(waypoint))).size() > 1;
      } else {
        isShared = waypoint instanceof Waypoint.Visit && followsOtherStatement(waypoint);
      }
      if (isShared) {
        waypoints.set(i, waypoint.at(at.with(at.context().sharingLine())));
      }
    }
    return waypoints;
  }

  /** As {@code y++;} does in {@code x++; y++;}. */
  private boolean followsOtherStatement(Waypoint visit) throws InputException {
    Construct own = resolver.constructsOf(visit).get(0);
    Outline outline = resolver.index().outline(own.file());
    return !outline.statements().on(own.range().start().line()).get(0).equals(own);
  }

  private boolean isOneOfSeveralResults(Construct.Call call, Set<Location> withValue)
      throws InputException {
    Twins key = twinsOf(call);
    if (callsOf(key).size() < 2) {
      return false;
    }
    Boolean isTold = toldByOrder.get(key);
    if (isTold == null) {
      isTold = isToldByOrder(key, withValue);
      toldByOrder.put(key, isTold);
    }
    return !isTold;
  }

  /**
   * The edges for {@code nondet() + nondet()} reach their calls in order, if each call has a value
   * and no {@code if}, {@code switch} or {@code ?} chooses among them.
   */
  private boolean isToldByOrder(Twins key, Set<Location> withValue) throws InputException {
    List<Construct.Call> calls = callsOf(key);
    if (!key.areInputs()
        || !calls.stream().map(Locations::anchorOf).allMatch(withValue::contains)) {
      return false;
    }
    Outline outline = resolver.index().outline(key.file());
    boolean hasOnlyLoops =
        Pointing.branchesTesting(outline.branches(), key.line()).stream()
            .map(Construct::anchor)
            .allMatch(keyword -> outline.loops().at(keyword.line(), keyword.column()).isPresent());
    return hasOnlyLoops || new CallOrder(resolver.index()).canTell(calls);
  }

  private Construct.Call callOf(Waypoint waypoint) throws InputException {
    return (Construct.Call) resolver.constructsOf(waypoint).get(0);
  }

  private static Twins twinsOf(Construct.Call call) {
    return new Twins(
        call.file(), call.range().start().line(), call.callee(), call.nondetType().isPresent());
  }

  private List<Construct.Call> callsOf(Twins key) throws InputException {
    List<Construct.Call> calls = twins.get(key);
    if (calls == null) {
      calls =
          resolver.index().outline(key.file()).calls().touching(key.line()).stream()
              .filter(call -> isTwin(call, key))
              .toList();
      twins.put(key, calls);
    }
    return calls;
  }

  /** A call through a pointer may be one of any function. */
  private static boolean isTwin(Construct.Call call, Twins key) {
    if (call.callee().isEmpty()) {
      return true;
    }
    return call.callee().equals(key.callee()) && call.nondetType().isPresent() == key.areInputs();
  }
}
