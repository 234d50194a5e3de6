package io.github.witnesskit.graphml;

import io.github.witnesskit.Code;
import io.github.witnesskit.Constraint;
import io.github.witnesskit.Context;
import io.github.witnesskit.InputException;
import io.github.witnesskit.Location;
import io.github.witnesskit.Metadata;
import io.github.witnesskit.Property;
import io.github.witnesskit.Task.Language;
import io.github.witnesskit.Value;
import io.github.witnesskit.Waypoint;
import io.github.witnesskit.Waypoint.Action;
import io.github.witnesskit.io.Diagnostics;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** Turns the edges of a path into waypoints. */
final class EdgeReader {
  private final Graph graph;
  private final Language language;
  private final String program;
  private final Set<String> errorFunctions;
  private final Diagnostics findings;
  private final List<Waypoint> waypoints = new ArrayList<>();
  private final List<Integer> lines = new ArrayList<>();
  private final Map<List<Object>, Location> locations = new HashMap<>();
  private final Map<String, Integer> threads = new HashMap<>();

  /** The index of the waypoint that started a thread whose first function is still to come. */
  private final Map<Integer, Integer> starting = new HashMap<>();

  private int forks;
  private final Wit4javaRules wit4java;

  EdgeReader(Graph graph, Metadata metadata, Diagnostics findings) {
    this.graph = graph;
    this.findings = findings;
    wit4java = new Wit4javaRules(graph, findings);
    language = metadata.language();
    errorFunctions =
        metadata
            .property()
            .filter(property -> !property.kinds().isEmpty())
            .map(Property::errorFunctions)
            .orElse(Set.of("reach_error", "__VERIFIER_error"));
    program = metadata.files().isEmpty() ? "" : metadata.files().get(0).name();
  }

  List<Waypoint> waypoints() {
    return waypoints;
  }

  List<Integer> lines() {
    return lines;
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
      if (edge.source.order == 0 || edge.target.order == 0) {
        findings.error(
            Code.BAD_STRUCTURE, graph.placeOf(edge), "a node of this edge is not declared; add it");
      }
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
      add(new Waypoint.Target(Location.ANYWHERE, 0), last);
    }
  }

  /** An edge of the path. If the last one only names a line, that is the target. */
  private void readStep(Graph.Edge edge, boolean last) throws InputException {
    int before = waypoints.size();
    int thread = threadOf(edge);
    String entered = graph.get(edge, Key.ENTER_FUNCTION).orElse("");
    boolean starts = readThreads(edge, thread) || entered.equals("main");
    if (!starts && !entered.isEmpty() && !(last && errorFunctions.contains(entered))) {
      add(
          new Waypoint.FunctionEnter(
              location(edge, Key.ENTER_FUNCTION), Optional.empty(), Action.FOLLOW, thread),
          edge);
    }
    readControl(edge, Action.FOLLOW);
    readAssumption(edge, Action.FOLLOW);
    if (waypoints.size() == before && !starts) {
      Location at = location(edge);
      boolean target = last && !at.isAnywhere() && graph.get(edge, Key.RETURN_FROM).isEmpty();
      add(
          target ? new Waypoint.Target(at, thread) : new Waypoint.Visit(at, Action.FOLLOW, thread),
          edge);
    }
  }

  /** An edge that leaves the path for good, so that a run must not take it. */
  private void readExit(Graph.Edge edge) throws InputException {
    int before = waypoints.size();
    readAssumption(edge, Action.AVOID);
    if (waypoints.size() == before) {
      readControl(edge, Action.AVOID);
    }
    if (waypoints.size() == before) {
      add(
          graph.get(edge, Key.ENTER_FUNCTION).isPresent()
              ? new Waypoint.FunctionEnter(
                  location(edge, Key.ENTER_FUNCTION),
                  Optional.empty(),
                  Action.AVOID,
                  threadOf(edge))
              : new Waypoint.Visit(location(edge), Action.AVOID, threadOf(edge)),
          edge);
    }
  }

  private int threadOf(Graph.Edge edge) {
    return graph.get(edge, Key.THREAD).map(this::thread).orElse(0);
  }

  private int thread(String id) {
    return threads.computeIfAbsent(
        id, key -> key.matches("\\d{1,9}") ? Integer.parseInt(key) : threads.size());
  }

  private boolean readThreads(Graph.Edge edge, int thread) throws InputException {
    String created = graph.get(edge, Key.CREATE_THREAD).orElse(null);
    // The edge that "creates" the main thread is no call.
    if (created != null && threads.getOrDefault(created, -1) != 0) {
      threads.put(created, ++forks);
      starting.put(forks, waypoints.size());
      Optional<Waypoint.Fork> fork = Optional.of(new Waypoint.Fork(forks, Optional.empty()));
      add(new Waypoint.FunctionEnter(location(edge), fork, Action.FOLLOW, thread), edge);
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

  private void readControl(Graph.Edge edge, Action action) throws InputException {
    String control = graph.get(edge, Key.CONTROL).orElse("").toLowerCase(Locale.ROOT);
    if (control.equals("condition-true") || control.equals("condition-false")) {
      add(
          new Waypoint.Branching(
              location(edge), control.substring("condition-".length()), action, threadOf(edge)),
          edge);
    } else if (!control.isEmpty()) {
      throw new InputException(
          Code.BAD_STRUCTURE,
          graph.placeOf(edge),
          "control must be condition-true or condition-false");
    }
  }

  private void readAssumption(Graph.Edge edge, Action action) throws InputException {
    String text = graph.get(edge, Key.ASSUMPTION).orElse("");
    Constraint constraint = Assumptions.read(text, language).orElse(null);
    if (constraint == null) {
      return;
    }
    boolean ofResult =
        constraint instanceof Constraint.Result
            || (constraint instanceof Constraint.Expression && text.contains("\\result"));
    if (ofResult && graph.get(edge, Key.RESULT_FUNCTION).isEmpty()) {
      findings.error(
          Code.NO_RESULT_FUNCTION,
          graph.placeOf(edge),
          "\\result needs assumption.resultfunction on its edge; add it");
    }
    if (language == Language.JAVA) {
      wit4java.check(edge, text, constraint, ofResult);
    }
    add(
        ofResult
            ? new Waypoint.FunctionReturn(location(edge), constraint, action, threadOf(edge))
            : new Waypoint.Assumption(location(edge), constraint, true, action, threadOf(edge)),
        edge);
  }

  private Location location(Graph.Edge edge) throws InputException {
    return location(edge, Key.RESULT_FUNCTION);
  }

  private Location location(Graph.Edge edge, Key calleeKey) throws InputException {
    if (graph.get(edge, Key.START_LINE).isEmpty()) {
      return Location.ANYWHERE.with(Context.NONE.calling(graph.get(edge, calleeKey).orElse(null)));
    }
    int line =
        graph
            .get(edge, Key.START_LINE)
            .flatMap(text -> Value.parse(Value.Type.INT, text))
            .map(number -> (int) number.bits())
            .filter(number -> number > 0)
            .orElseThrow(
                () ->
                    new InputException(
                        Code.BAD_STRUCTURE,
                        graph.placeOf(edge),
                        "startline must be a number, counted from 1"));
    // CBMC's default origin is <command-line>.
    String origin =
        graph.get(edge, Key.ORIGIN_FILE).filter(file -> !file.startsWith("<")).orElse(program);
    Optional<String> callee = graph.get(edge, calleeKey);
    Optional<String> scope = graph.get(edge, Key.SCOPE);
    return locations.computeIfAbsent(
        List.of(origin, line, callee, scope),
        key ->
            Location.wholeLine(
                    language == Language.C && program.endsWith("/" + origin) ? program : origin,
                    line)
                .with(
                    language == Language.JAVA
                        ? JavaNames.context(origin, line, callee, scope.orElse(""))
                        : Context.NONE
                            .calling(callee.orElse(null))
                            .inFunction(scope.orElse(null))));
  }

  private void add(Waypoint waypoint, Graph.Element edge) {
    waypoints.add(waypoint);
    lines.add(edge.line);
  }
}
