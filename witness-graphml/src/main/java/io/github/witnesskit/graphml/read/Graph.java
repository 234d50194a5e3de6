package io.github.witnesskit.graphml.read;

import io.github.witnesskit.Diagnostic;
import io.github.witnesskit.Diagnostic.Place;
import io.github.witnesskit.graphml.spelling.Key;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The nodes and edges of a GraphML document, with the data of the keys that we know. */
final class Graph {
  /** The graph itself, a node or an edge. */
  @SuppressWarnings("EnumOrdinal") // A long witness has two of these for each waypoint.
  static class Element {
    final int line;
    final Map<Key, String> data = new EnumMap<>(Key.class);

    private int @Nullable [] lines;

    Element(int line) {
      this.line = line;
    }

    /** The line of its data for a key, or else its own. */
    int lineOf(Key key) {
      if (lines == null || lines[key.ordinal()] == 0) {
        return line;
      }
      return lines[key.ordinal()];
    }

    void setLineOf(Key key, int at) {
      if (lines == null) {
        lines = new int[Key.COUNT];
      }
      lines[key.ordinal()] = at;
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

  final List<Edge> edges = new ArrayList<>();

  /** The finding for the first id that two nodes have. */
  @Nullable Diagnostic repeatedNode;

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

  Place placeOf(Element element, Key key) {
    return Place.of(name, element.lineOf(key));
  }

  /** The nodes with a mark such as {@code <data key="entry">true</data>}. */
  List<Node> flagged(Key key) {
    return nodes.values().stream().filter(node -> isTrue(get(node, key).orElse(""))).toList();
  }

  private static boolean isTrue(String text) {
    return text.equalsIgnoreCase("true") || text.equals("1");
  }
}
