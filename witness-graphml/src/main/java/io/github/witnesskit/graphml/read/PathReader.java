package io.github.witnesskit.graphml.read;

import io.github.witnesskit.Code;
import io.github.witnesskit.InputException;
import io.github.witnesskit.Location;
import io.github.witnesskit.Metadata;
import io.github.witnesskit.Property;
import io.github.witnesskit.Reading;
import io.github.witnesskit.Task.Language;
import io.github.witnesskit.Waypoint;
import io.github.witnesskit.Waypoint.Action;
import io.github.witnesskit.format.FieldPlaces;
import io.github.witnesskit.graphml.spelling.Key;
import io.github.witnesskit.io.Diagnostics;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Turns the edges of a path into waypoints, and numbers its threads. */
final class PathReader {
  private final Graph graph;
  private final EdgeReader edges;
  private final Set<String> errorFunctions;
  private final Diagnostics findings;
  private final @Nullable Wit4javaRules wit4java;
  private final List<Waypoint> waypoints = new ArrayList<>();
  private final List<FieldPlaces> places = new ArrayList<>();
  private final Set<Graph.Edge> read = new HashSet<>();
  private final Map<String, Integer> threads = new HashMap<>();

  /** The index of the waypoint that started a thread whose first function is still to come. */
  private final Map<Integer, Integer> starting = new HashMap<>();

  private int forks;

  PathReader(Graph graph, Metadata metadata, Diagnostics findings) {
    this.graph = graph;
    this.findings = findings;
    edges = new EdgeReader(graph, metadata, findings);
    wit4java = metadata.language() == Language.JAVA ? new Wit4javaRules(graph, findings) : null;
    errorFunctions =
        metadata
            .property()
            .filter(property -> !property.kinds().isEmpty())
            .map(Property::errorFunctions)
            .orElse(Set.of("reach_error", "__VERIFIER_error"));
  }

  List<Waypoint> waypoints() {
    return waypoints;
  }

  List<FieldPlaces> places() {
    return places;
  }

  /** What the edges say that gave no waypoint, or only one for a part of them. */
  List<Reading.Stray> strays() {
    return edges.strays(read);
  }

  void read(List<Graph.Edge> path) throws InputException {
    // Any string can name a thread. Without createThread, only a number says which one it is.
    if (path.stream().anyMatch(edge -> edge.data.containsKey(Key.CREATE_THREAD))) {
      path.stream()
          .flatMap(edge -> graph.get(edge, Key.THREAD).stream())
          .findFirst()
          .ifPresent(main -> threads.put(main, 0));
    }
    for (int i = 0; i < path.size(); i++) {
      Graph.Edge edge = path.get(i);
      for (Graph.Edge exit : edge.source.leaving) {
        if (!exit.equals(edge)) {
          readExit(exit);
        }
      }
      readStep(edge, i == path.size() - 1);
    }
    if (waypoints.isEmpty() || !(waypoints.get(waypoints.size() - 1) instanceof Waypoint.Target)) {
      Graph.Element last = path.isEmpty() ? graph.top : path.get(path.size() - 1);
      findings.warning(
          Code.NO_TARGET,
          graph.placeOf(last),
          "no edge of its own marks the violation's line; add one as the last edge");
      waypoints.add(new Waypoint.Target(Location.ANYWHERE, 0));
      places.add(FieldPlaces.at(graph.placeOf(last)));
    }
  }

  /** An edge of the path. If the last one only names a line, that is the target. */
  private void readStep(Graph.Edge edge, boolean last) throws InputException {
    int before = waypoints.size();
    int thread = threadOf(edge);
    String entered = graph.get(edge, Key.ENTER_FUNCTION).orElse("");
    boolean starts = readThreads(edge, thread) || entered.equals("main");
    // The last edge's call of reach_error is the target, and no call on the way there.
    boolean fails = last && errorFunctions.contains(entered);
    boolean calls = !entered.isEmpty() && !starts;
    if (calls && !fails) {
      add(edges.entering(edge, Action.FOLLOW, thread), edge);
    }
    edges.control(edge, Action.FOLLOW, thread).ifPresent(control -> add(control, edge));
    edges.assumption(edge, Action.FOLLOW, thread).ifPresent(assumption -> add(assumption, edge));
    if (waypoints.size() == before && !starts) {
      Location at = edges.location(edge);
      boolean canBeTarget = !at.isAnywhere() && graph.get(edge, Key.RETURN_FROM).isEmpty();
      if (last && canBeTarget) {
        add(new Waypoint.Target(at, thread), edge);
      } else {
        add(new Waypoint.Visit(at, Action.FOLLOW, thread), edge);
      }
    }
    if (waypoints.size() > before) {
      read.add(edge);
    }
  }

  /** An edge that leaves the path for good, so that a run must not take it. */
  private void readExit(Graph.Edge edge) throws InputException {
    int thread = threadOf(edge);
    Optional<Waypoint> assumption = edges.assumption(edge, Action.AVOID, thread);
    if (assumption.isPresent()) {
      add(assumption.get(), edge);
      return;
    }
    Optional<Waypoint> control = edges.control(edge, Action.AVOID, thread);
    read.add(edge);
    if (control.isPresent()) {
      add(control.get(), edge);
    } else if (graph.get(edge, Key.ENTER_FUNCTION).isPresent()) {
      add(edges.entering(edge, Action.AVOID, thread), edge);
    } else {
      add(new Waypoint.Visit(edges.location(edge), Action.AVOID, thread), edge);
    }
  }

  private int threadOf(Graph.Edge edge) {
    return graph.get(edge, Key.THREAD).map(this::thread).orElse(0);
  }

  private int thread(String id) {
    return threads.computeIfAbsent(
        id, key -> key.matches("\\d{1,9}") ? Integer.parseInt(key) : threads.size());
  }

  /**
   * Whether an edge starts a thread. That takes two edges: one with {@code createThread}, and then
   * the new thread's first with an {@code enterFunction}.
   */
  private boolean readThreads(Graph.Edge edge, int thread) throws InputException {
    String created = graph.get(edge, Key.CREATE_THREAD).orElse(null);
    // The edge that "creates" the main thread is no call.
    if (created != null && threads.getOrDefault(created, -1) != 0) {
      threads.put(created, ++forks);
      starting.put(forks, waypoints.size());
      Optional<Waypoint.Fork> fork = Optional.of(new Waypoint.Fork(forks, Optional.empty()));
      add(new Waypoint.FunctionEnter(edges.location(edge), fork, Action.FOLLOW, thread), edge);
      return true;
    }
    Optional<String> function = graph.get(edge, Key.ENTER_FUNCTION);
    Integer index = function.isPresent() ? starting.remove(thread) : null;
    if (index != null) {
      Waypoint call = waypoints.get(index);
      Optional<Waypoint.Fork> fork = Optional.of(new Waypoint.Fork(thread, function));
      waypoints.set(
          index, new Waypoint.FunctionEnter(call.location(), fork, call.action(), call.thread()));
    }
    return index != null;
  }

  private void add(Waypoint waypoint, Graph.Edge edge) {
    waypoints.add(waypoint);
    places.add(edges.places(edge, waypoint));
    if (wit4java != null) {
      wit4java.check(edge, waypoint);
    }
  }
}
