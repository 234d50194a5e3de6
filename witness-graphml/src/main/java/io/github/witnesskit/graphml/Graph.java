package io.github.witnesskit.graphml;

import io.github.witnesskit.Code;
import io.github.witnesskit.Diagnostic.Place;
import io.github.witnesskit.InputException;
import io.github.witnesskit.io.Printable;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.EnumMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** The nodes and edges of a GraphML document, with the data of the keys that we know. */
final class Graph {
  /** The graph itself, a node or an edge. */
  static class Element {
    final int line;
    final Map<Key, String> data = new EnumMap<>(Key.class);

    Element(int line) {
      this.line = line;
    }
  }

  static final class Node extends Element {
    final String id;
    final List<Edge> leaving = new ArrayList<>(1);
    final List<Edge> arriving = new ArrayList<>(1);

    /** Counts the declarations from 1; 0 if only edges mention the node. */
    int order;

    Node(String id, int line) {
      super(line);
      this.id = id;
    }
  }

  static final class Edge extends Element {
    final Node source;
    final Node target;

    Edge(Node source, Node target, int line) {
      super(line);
      this.source = source;
      this.target = target;
      source.leaving.add(this);
      target.arriving.add(this);
    }
  }

  final String name;
  final Element top;
  final Map<String, Node> nodes = new LinkedHashMap<>();
  final Map<Key, String> defaults;

  /** Where a key is declared with another name or type than wit4java expects. */
  final Map<Key, Integer> oddKeys = new EnumMap<>(Key.class);

  final Map<Key, Integer> dataLines = new EnumMap<>(Key.class);

  Graph(String name, int line, Map<Key, String> defaults) {
    this.name = name;
    this.defaults = defaults;
    top = new Element(line);
  }

  /** An element's data, or else the key's default. Blank data counts as none. */
  Optional<String> get(Element element, Key key) {
    return Optional.ofNullable(element.data.getOrDefault(key, defaults.get(key)))
        .filter(text -> !text.isEmpty());
  }

  Place placeOf(Element element) {
    return Place.of(name, element.line);
  }

  /**
   * The edges from the entry to the violation, leaving out each branch that cannot get there.
   *
   * @throws InputException unless there is exactly one such path
   */
  List<Edge> path() throws InputException {
    List<Node> entries = flagged(Key.ENTRY);
    if (entries.size() != 1) {
      throw new InputException(
          Code.BAD_STRUCTURE,
          placeOf(top),
          "the graph has " + entries.size() + " entry nodes; mark exactly one");
    }
    Set<Node> violations = new HashSet<>(flagged(Key.VIOLATION));
    if (violations.isEmpty()) {
      throw flagged(Key.CYCLE_HEAD).isEmpty()
          ? new InputException(
              Code.NO_TARGET, placeOf(top), "the graph has no violation node; mark one")
          : new InputException(
              Code.NOT_A_PATH,
              placeOf(top),
              "this witness of non-termination ends in a cycle, so it is no single path to a violation");
    }
    Set<Node> useful = reaching(violations);
    List<Edge> path = new ArrayList<>();
    for (Node node = entries.get(0);
        !violations.contains(node);
        node = path.get(path.size() - 1).target) {
      List<Edge> next = node.leaving.stream().filter(edge -> useful.contains(edge.target)).toList();
      if (next.size() != 1) {
        throw new InputException(
            Code.NOT_A_PATH,
            placeOf(node),
            next.isEmpty()
                ? "no path leads from the entry to a violation node; connect them"
                : "the graph is no single path: it branches or loops at the node "
                    + Printable.excerpt(node.id));
      }
      path.add(next.get(0));
    }
    return path;
  }

  private List<Node> flagged(Key key) {
    return nodes.values().stream()
        .filter(node -> get(node, key).orElse("").matches("(?i)true|1"))
        .toList();
  }

  private static Set<Node> reaching(Set<Node> goals) {
    Set<Node> found = new HashSet<>(goals);
    Deque<Node> open = new ArrayDeque<>(goals);
    while (!open.isEmpty()) {
      for (Edge edge : open.pop().arriving) {
        if (found.add(edge.source)) {
          open.push(edge.source);
        }
      }
    }
    return found;
  }
}
