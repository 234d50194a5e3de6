package io.github.witnesskit.graphml;

import io.github.witnesskit.Code;
import io.github.witnesskit.Constraint;
import io.github.witnesskit.Context;
import io.github.witnesskit.FieldPlaces;
import io.github.witnesskit.FieldPlaces.Field;
import io.github.witnesskit.InputException;
import io.github.witnesskit.Location;
import io.github.witnesskit.Metadata;
import io.github.witnesskit.Reading;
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

/** Turns the guards and the assumption of single edges into waypoints. */
final class EdgeReader {
  private final Graph graph;
  private final Metadata metadata;
  private final String program;
  private final Diagnostics findings;
  private final Map<List<Object>, Location> locations = new HashMap<>();

  EdgeReader(Graph graph, Metadata metadata, Diagnostics findings) {
    this.graph = graph;
    this.metadata = metadata;
    this.findings = findings;
    program = metadata.files().isEmpty() ? "" : metadata.files().get(0).name();
  }

  Optional<Waypoint> control(Graph.Edge edge, Action action, int thread) throws InputException {
    String control = graph.get(edge, Key.CONTROL).orElse("").toLowerCase(Locale.ROOT);
    if (control.isEmpty()) {
      return Optional.empty();
    }
    if (!control.equals("condition-true") && !control.equals("condition-false")) {
      throw new InputException(
          Code.BAD_STRUCTURE,
          graph.placeOf(edge, Key.CONTROL),
          "control must be condition-true or condition-false");
    }
    String way = control.substring("condition-".length());
    return Optional.of(new Waypoint.Branching(location(edge), way, action, thread));
  }

  Optional<Waypoint> assumption(Graph.Edge edge, Action action, int thread) throws InputException {
    String text = graph.get(edge, Key.ASSUMPTION).orElse("");
    Constraint constraint = Assumptions.read(text, metadata).orElse(null);
    if (constraint == null) {
      return Optional.empty();
    }
    if (constraint instanceof Constraint.Variable
        || !(constraint instanceof Constraint.Result || text.contains("\\result"))) {
      return Optional.of(new Waypoint.Assumption(location(edge), constraint, true, action, thread));
    }
    if (graph.get(edge, Key.RESULT_FUNCTION).isEmpty()) {
      findings.error(
          Code.NO_RESULT_FUNCTION,
          graph.placeOf(edge, Key.ASSUMPTION),
          "\\result needs assumption.resultfunction on its edge; add it");
    }
    return Optional.of(new Waypoint.FunctionReturn(location(edge), constraint, action, thread));
  }

  Waypoint entering(Graph.Edge edge, Action action, int thread) throws InputException {
    return new Waypoint.FunctionEnter(
        location(edge, Key.START_LINE, Key.ENTER_FUNCTION), Optional.empty(), action, thread);
  }

  Location location(Graph.Edge edge) throws InputException {
    return location(edge, Key.START_LINE, Key.RESULT_FUNCTION);
  }

  FieldPlaces places(Graph.Edge edge, Waypoint waypoint) {
    return places(edge, waypoint, Key.START_LINE);
  }

  /** All that the graph's edges say, each guard by itself. */
  List<Reading.Stray> strays() {
    return strays(Set.of());
  }

  /** The same, but of the edges that were read whole only their last lines. */
  List<Reading.Stray> strays(Set<Graph.Edge> read) {
    List<Reading.Stray> strays = new ArrayList<>();
    for (Graph.Edge edge : graph.edges) {
      try {
        if (!read.contains(edge)) {
          for (Waypoint waypoint : parts(edge)) {
            strays.add(new Reading.Stray(waypoint, places(edge, waypoint)));
          }
        }
        int end = line(edge, Key.END_LINE);
        if (end == 0) {
          continue;
        }
        int start = line(edge, Key.START_LINE);
        if (end > start) {
          Location at = location(edge, Key.END_LINE, Key.RESULT_FUNCTION);
          Waypoint last =
              new Waypoint.Visit(at.with(at.context().inFunction(null)), Action.FOLLOW, 0);
          strays.add(new Reading.Stray(last, places(edge, last, Key.END_LINE)));
        } else if (end < start) {
          findings.error(
              Code.BAD_STRUCTURE,
              graph.placeOf(edge, Key.END_LINE),
              "endline comes before startline; correct it");
        }
      } catch (InputException e) {
        findings.add(e.diagnostic());
      }
    }
    return strays;
  }

  private List<Waypoint> parts(Graph.Edge edge) throws InputException {
    List<Waypoint> parts = new ArrayList<>();
    // The edges that start a thread, main among them, are at no call of their function.
    if (graph.get(edge, Key.ENTER_FUNCTION).filter(name -> !name.equals("main")).isPresent()
        && graph.get(edge, Key.THREAD).isEmpty()) {
      parts.add(entering(edge, Action.FOLLOW, 0));
    }
    control(edge, Action.FOLLOW, 0).ifPresent(parts::add);
    assumption(edge, Action.FOLLOW, 0).ifPresent(parts::add);
    return parts.isEmpty() ? List.of(new Waypoint.Visit(location(edge), Action.FOLLOW, 0)) : parts;
  }

  private FieldPlaces places(Graph.Edge edge, Waypoint waypoint, Key lineKey) {
    boolean enters = waypoint instanceof Waypoint.FunctionEnter;
    return FieldPlaces.builder(graph.placeOf(edge))
        .field(Field.FILE, edge.lineOf(Key.ORIGIN_FILE))
        .field(Field.LINE, edge.lineOf(lineKey))
        .field(Field.COLUMN, edge.lineOf(lineKey))
        .field(Field.THREAD, edge.lineOf(Key.THREAD))
        .field(Field.FUNCTION, edge.lineOf(Key.SCOPE))
        .field(Field.CALLEE, edge.lineOf(enters ? Key.ENTER_FUNCTION : Key.RESULT_FUNCTION))
        .field(Field.VALUE, edge.lineOf(Key.ASSUMPTION))
        .build();
  }

  private Location location(Graph.Edge edge, Key lineKey, Key calleeKey) throws InputException {
    boolean java = metadata.language() == Language.JAVA;
    int line = line(edge, lineKey);
    Optional<String> callee = graph.get(edge, calleeKey);
    Optional<String> scope = graph.get(edge, Key.SCOPE);
    Context plain =
        Context.NONE.calling(callee.orElse(null)).inFunction(java ? null : scope.orElse(null));
    if (line == 0) {
      return Location.ANYWHERE.with(plain);
    }
    // CBMC's default origin is <command-line>.
    String origin =
        graph.get(edge, Key.ORIGIN_FILE).filter(file -> !file.startsWith("<")).orElse(program);
    return locations.computeIfAbsent(
        List.of(origin, line, callee, scope),
        key ->
            Location.wholeLine(!java && program.endsWith("/" + origin) ? program : origin, line)
                .with(java ? JavaNames.context(origin, line, callee, scope.orElse("")) : plain));
  }

  /** 0 if the edge has none. */
  private int line(Graph.Edge edge, Key key) throws InputException {
    String text = graph.get(edge, key).orElse(null);
    long line = text == null ? 0 : Value.parse(Value.Type.INT, text).map(Value::bits).orElse(0L);
    if (text != null && line < 1) {
      throw new InputException(
          Code.BAD_STRUCTURE,
          graph.placeOf(edge, key),
          key.id + " must be a number, counted from 1");
    }
    return (int) line;
  }
}
