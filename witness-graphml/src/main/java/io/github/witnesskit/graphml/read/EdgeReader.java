package io.github.witnesskit.graphml.read;

import io.github.witnesskit.Code;
import io.github.witnesskit.Constraint;
import io.github.witnesskit.InputException;
import io.github.witnesskit.Location;
import io.github.witnesskit.Metadata;
import io.github.witnesskit.Reading;
import io.github.witnesskit.Task.Language;
import io.github.witnesskit.Value;
import io.github.witnesskit.Waypoint;
import io.github.witnesskit.Waypoint.Action;
import io.github.witnesskit.format.Context;
import io.github.witnesskit.format.FieldPlaces;
import io.github.witnesskit.format.FieldPlaces.Field;
import io.github.witnesskit.graphml.spelling.Assumptions;
import io.github.witnesskit.graphml.spelling.JavaNames;
import io.github.witnesskit.graphml.spelling.Key;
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
  /** What makes a location. The edges of a loop share theirs. */
  private record Site(String origin, int line, Optional<String> callee, Optional<String> scope) {}

  private final Graph graph;
  private final Metadata metadata;
  private final String program;
  private final Diagnostics findings;
  private final Map<Site, Location> locations = new HashMap<>();

  EdgeReader(Graph graph, Metadata metadata, Diagnostics findings) {
    this.graph = graph;
    this.metadata = metadata;
    this.findings = findings;
    program = metadata.files().isEmpty() ? "" : metadata.files().get(0).name();
  }

  /** The branching of {@code <data key="control">condition-true</data>}. */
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

  /**
   * The waypoint of {@code <data key="assumption">x == 1;</data>}, which holds after its line. One
   * about {@code \result} is the return from the function in {@code assumption.resultfunction}.
   */
  Optional<Waypoint> assumption(Graph.Edge edge, Action action, int thread) throws InputException {
    String text = graph.get(edge, Key.ASSUMPTION).orElse("");
    Constraint constraint = Assumptions.read(text, metadata).orElse(null);
    if (constraint == null) {
      return Optional.empty();
    }
    if (!isAboutResult(constraint, text)) {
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

  /** The call of {@code <data key="enterFunction">f</data>}. */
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

  private static boolean isAboutResult(Constraint constraint, String text) {
    // The variable's value may be a string that holds the keyword.
    if (constraint instanceof Constraint.Variable) {
      return false;
    }
    return constraint instanceof Constraint.Result || text.contains("\\result");
  }

  /** A waypoint for each guard of an edge, or else a visit to its line. */
  private List<Waypoint> parts(Graph.Edge edge) throws InputException {
    List<Waypoint> parts = new ArrayList<>();
    // The edges that start a thread, main among them, are at no call of their function.
    if (graph.get(edge, Key.ENTER_FUNCTION).filter(name -> !name.equals("main")).isPresent()
        && graph.get(edge, Key.THREAD).isEmpty()) {
      parts.add(entering(edge, Action.FOLLOW, 0));
    }
    control(edge, Action.FOLLOW, 0).ifPresent(parts::add);
    assumption(edge, Action.FOLLOW, 0).ifPresent(parts::add);
    if (parts.isEmpty()) {
      parts.add(new Waypoint.Visit(location(edge), Action.FOLLOW, 0));
    }
    return parts;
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
    int line = line(edge, lineKey);
    Optional<String> callee = graph.get(edge, calleeKey);
    Optional<String> scope = graph.get(edge, Key.SCOPE);
    if (line == 0) {
      return Location.ANYWHERE.with(plainContext(callee, scope));
    }
    // CBMC's default origin is <command-line>.
    String origin =
        graph.get(edge, Key.ORIGIN_FILE).filter(file -> !file.startsWith("<")).orElse(program);
    return locations.computeIfAbsent(new Site(origin, line, callee, scope), this::locationOf);
  }

  private Location locationOf(Site site) {
    if (metadata.language() == Language.JAVA) {
      Context context =
          JavaNames.context(site.origin, site.line, site.callee, site.scope.orElse(""));
      return Location.wholeLine(site.origin, site.line).with(context);
    }
    // The originfile main.c is the programfile tasks/main.c.
    String file = program.endsWith("/" + site.origin) ? program : site.origin;
    return Location.wholeLine(file, site.line).with(plainContext(site.callee, site.scope));
  }

  /** Only in C is a scope the plain name of a function. */
  private Context plainContext(Optional<String> callee, Optional<String> scope) {
    String function = metadata.language() == Language.JAVA ? null : scope.orElse(null);
    return Context.NONE.calling(callee.orElse(null)).inFunction(function);
  }

  /** 0 if the edge has none. */
  private int line(Graph.Edge edge, Key key) throws InputException {
    String text = graph.get(edge, key).orElse(null);
    if (text == null) {
      return 0;
    }
    long line = Value.parse(Value.Type.INT, text).map(Value::bits).orElse(0L);
    if (line < 1) {
      throw new InputException(
          Code.BAD_STRUCTURE,
          graph.placeOf(edge, key),
          key.id + " must be a number, counted from 1");
    }
    return (int) line;
  }
}
