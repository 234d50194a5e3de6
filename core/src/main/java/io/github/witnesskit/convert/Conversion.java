package io.github.witnesskit.convert;

import io.github.witnesskit.Code;
import io.github.witnesskit.Diagnostic.Place;
import io.github.witnesskit.InputException;
import io.github.witnesskit.Location;
import io.github.witnesskit.Proof;
import io.github.witnesskit.Task.Language;
import io.github.witnesskit.Waypoint;
import io.github.witnesskit.Waypoint.Action;
import io.github.witnesskit.Witness;
import io.github.witnesskit.edge.AssumedResults;
import io.github.witnesskit.edge.AssumedResults.Echo;
import io.github.witnesskit.io.Diagnostics;
import io.github.witnesskit.resolve.MarkedEdges;
import io.github.witnesskit.resolve.Pointing;
import io.github.witnesskit.resolve.Resolver;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Converts a witness that was read. A proof only gets its columns, from {@code ProofConverter}. A
 * violation witness goes through four steps:
 *
 * <ol>
 *   <li>Each waypoint gets its exact place: one of YAML from {@code PlaceConverter}, and an edge of
 *       GraphML from {@code EdgeConverter}, which has the rules for what means the same.
 *   <li>An assumption on an input becomes its call's result, which GraphML can state.
 *   <li>Each call that starts a thread gets that thread's number.
 *   <li>{@code SharedLines} marks the places that GraphML could not tell apart.
 * </ol>
 *
 * <p>For example, these edges become these waypoints:
 *
 * <pre>{@code
 * 2  int x = __VERIFIER_nondet_int();   x == 7           function_return at 2:31, \result == 7
 * 3  if (x > 5)                         condition-true   branching at 3:1, true
 * 4    reach_error();                   the last edge    target at 4:3
 * }</pre>
 */
public final class Conversion {
  private final Resolver resolver;

  private Conversion(Resolver resolver) {
    this.resolver = resolver;
  }

  /**
   * A witness with exact places, and the same meaning.
   *
   * @throws InputException if a part has no place in the sources, or no exact equal
   */
  public static Witness of(Resolver resolver, Witness witness, Diagnostics diagnostics)
      throws InputException {
    Proof proof = witness.proof().orElse(null);
    if (proof != null) {
      return new Witness(witness.metadata(), new ProofConverter(resolver).convert(proof));
    }
    Conversion conversion = new Conversion(resolver);
    List<Waypoint> waypoints = conversion.atExactPlaces(witness, diagnostics);
    if (!witness.hasThreads()) {
      waypoints = conversion.withResultsForAssumptions(waypoints);
    }
    conversion.numberThreads(waypoints);
    return new Witness(witness.metadata(), new SharedLines(resolver).mark(waypoints));
  }

  private List<Waypoint> atExactPlaces(Witness witness, Diagnostics diagnostics)
      throws InputException {
    List<Waypoint> exact = new ArrayList<>(witness.waypoints().size());
    PlaceConverter places = new PlaceConverter(resolver);
    EdgeConverter edges = new EdgeConverter(resolver, witness, exact);
    for (Waypoint written : witness.waypoints()) {
      Waypoint waypoint = MarkedEdges.inOwnLines(written, resolver);
      Location at = waypoint.location();
      if (resolver.isInJdk(at)) {
        diagnostics.note(
            Code.OUTSIDE_TASK, Place.of(at.file()), "this is the JDK's, so its edges are left out");
        if (waypoint instanceof Waypoint.Target) {
          edges.add(waypoint.at(Location.ANYWHERE));
        }
      } else if (at.isWholeLine()) {
        edges.add(waypoint);
      } else {
        exact.add(places.convert(waypoint));
      }
    }
    edges.finish();
    return exact;
  }

  /**
   * {@code x == 5} after {@code x = nondet();} becomes {@code \result == 5} at that call. The
   * assumptions of one statement change all or none. Of {@code x == 5} and then {@code y > 0}, the
   * second means the next visit, but would mean the same visit if the first had moved to the call.
   */
  private List<Waypoint> withResultsForAssumptions(List<Waypoint> waypoints) throws InputException {
    AssumedResults assumed = new AssumedResults(resolver);
    Map<Integer, Waypoint.FunctionReturn> results = new HashMap<>();
    Set<Location> kept = new HashSet<>();
    for (int i = 0; i < waypoints.size(); i++) {
      Waypoint waypoint = waypoints.get(i);
      if (waypoint instanceof Waypoint.Assumption assumption) {
        Waypoint.FunctionReturn result = assumed.of(assumption).orElse(null);
        if (result != null && canMoveBackToCall(before(i, waypoints), result)) {
          results.put(i, result);
        } else {
          kept.add(waypoint.location());
        }
      } else if (waypoint instanceof Waypoint.Visit) {
        kept.add(waypoint.location());
      }
    }
    List<Waypoint> changed = new ArrayList<>(waypoints.size());
    for (int i = 0; i < waypoints.size(); i++) {
      Waypoint.FunctionReturn result = results.get(i);
      if (result == null || kept.contains(waypoints.get(i).location())) {
        changed.add(waypoints.get(i));
      } else if (Echo.of(before(i, waypoints), result) != Echo.REPEATS) {
        changed.add(result);
      }
    }
    return changed;
  }

  private static @Nullable Waypoint before(int index, List<Waypoint> waypoints) {
    return index == 0 ? null : waypoints.get(index - 1);
  }

  /**
   * The call comes before the assumption's statement. After "avoid the branch at line 7", the
   * segment would end at the call, and no longer avoid line 7 from there to the statement.
   */
  private static boolean canMoveBackToCall(
      @Nullable Waypoint before, Waypoint.FunctionReturn result) {
    if (before == null) {
      return true;
    }
    return before.action() == Action.FOLLOW && Echo.of(before, result) != Echo.DIFFERS;
  }

  /** Thread k is started by the k-th call that creates one. */
  private void numberThreads(List<Waypoint> waypoints) throws InputException {
    int started = 0;
    for (int i = 0; i < waypoints.size(); i++) {
      Waypoint waypoint = waypoints.get(i);
      if (waypoint.thread() > started && resolver.language() == Language.C) {
        throw new InputException(
            Code.UNKNOWN_THREAD,
            waypoint.location().place(),
            "no earlier waypoint starts thread " + waypoint.thread());
      }
      if (waypoint instanceof Waypoint.FunctionEnter enter && startsThread(enter)) {
        waypoints.set(i, starting(++started, enter));
      }
    }
  }

  private boolean startsThread(Waypoint.FunctionEnter enter) throws InputException {
    return enter.action() != Action.AVOID && resolver.startsThread(enter);
  }

  private Waypoint starting(int thread, Waypoint.FunctionEnter enter) throws InputException {
    Optional<String> function = enter.fork().flatMap(Waypoint.Fork::function);
    if (function.isEmpty()) {
      function = Pointing.threadFunction(resolver.constructsOf(enter));
    }
    Waypoint.Fork fork = new Waypoint.Fork(thread, function);
    return new Waypoint.FunctionEnter(
        enter.location(), Optional.of(fork), enter.action(), enter.thread());
  }
}
