package io.github.witnesskit.graphml.read;

import static io.github.witnesskit.text.Printable.excerpt;

import io.github.witnesskit.Code;
import io.github.witnesskit.Diagnostic.Place;
import io.github.witnesskit.InputException;
import io.github.witnesskit.graphml.spelling.Key;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** Finds the one way from a graph's entry to its violation. */
final class GraphPath {
  private GraphPath() {}

  static Graph.Node entry(Graph graph) throws InputException {
    List<Graph.Node> entries = graph.flagged(Key.ENTRY);
    if (entries.size() != 1) {
      throw new InputException(
          Code.BAD_STRUCTURE,
          entries.isEmpty() ? graph.placeOf(graph.top) : graph.placeOf(entries.get(1), Key.ENTRY),
          "the graph has " + entries.size() + " entry nodes; mark exactly one");
    }
    return entries.get(0);
  }

  /**
   * The edges from the entry to the violation, leaving out each branch that cannot get there.
   *
   * @throws InputException unless there is exactly one such path; {@link Code#NOT_A_PATH} if the
   *     graph is legal all the same
   */
  static List<Graph.Edge> of(Graph graph) throws InputException {
    Graph.Node node = entry(graph);
    Set<Graph.Node> violations = new HashSet<>(graph.flagged(Key.VIOLATION));
    if (violations.isEmpty()) {
      Place top = graph.placeOf(graph.top);
      if (graph.flagged(Key.CYCLE_HEAD).isEmpty()) {
        throw new InputException(Code.NO_TARGET, top, "the graph has no violation node; mark one");
      }
      throw new InputException(
          Code.NOT_A_PATH,
          top,
          "this witness of non-termination ends in a cycle, so it is no single path to a violation");
    }
    Set<Graph.Node> useful = reaching(violations);
    if (!useful.contains(node)) {
      throw fault(
          graph,
          Code.BAD_STRUCTURE,
          node,
          "no path leads from the entry to a violation node; connect them");
    }
    List<Graph.Edge> path = new ArrayList<>();
    while (!violations.contains(node)) {
      List<Graph.Edge> next =
          node.leaving.stream().filter(edge -> useful.contains(edge.target)).toList();
      if (next.size() != 1) {
        throw fault(
            graph,
            Code.NOT_A_PATH,
            node,
            "the graph is no single path: it branches or loops at the node " + excerpt(node.id));
      }
      path.add(next.get(0));
      node = next.get(0).target;
    }
    return path;
  }

  /** Two nodes of one id make a loop or a gap, and are the better explanation. */
  private static InputException fault(Graph graph, Code code, Graph.Node node, String message) {
    if (graph.repeatedNode != null) {
      return new InputException(graph.repeatedNode);
    }
    return new InputException(code, graph.placeOf(node), message);
  }

  private static Set<Graph.Node> reaching(Set<Graph.Node> goals) {
    Set<Graph.Node> found = new HashSet<>(goals);
    Deque<Graph.Node> open = new ArrayDeque<>(goals);
    while (!open.isEmpty()) {
      for (Graph.Edge edge : open.pop().arriving) {
        if (found.add(edge.source)) {
          open.push(edge.source);
        }
      }
    }
    return found;
  }
}
