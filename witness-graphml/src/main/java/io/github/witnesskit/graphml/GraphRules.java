package io.github.witnesskit.graphml;

import static io.github.witnesskit.io.Printable.excerpt;

import io.github.witnesskit.Code;
import io.github.witnesskit.Metadata;
import io.github.witnesskit.Property;
import io.github.witnesskit.io.Diagnostics;
import java.util.List;

/** The rules for a graph's nodes, whatever its shape. */
final class GraphRules {
  private GraphRules() {}

  static void check(Graph graph, boolean correctness, Metadata metadata, Diagnostics findings) {
    for (Graph.Node node : graph.nodes.values()) {
      if (node.order == 0) {
        findings.error(
            Code.BAD_STRUCTURE,
            graph.placeOf(node),
            "the node " + excerpt(node.id) + " is not declared; add it");
      }
    }
    for (Graph.Node sink : graph.flagged(Key.SINK)) {
      if (!sink.leaving.isEmpty()) {
        findings.error(
            Code.BAD_STRUCTURE,
            graph.placeOf(sink.leaving.get(0)),
            "this edge leaves a sink, where every run ends; remove it");
      }
    }
    for (Key key : correctness ? List.of(Key.VIOLATION, Key.SINK) : List.<Key>of()) {
      for (Graph.Node node : graph.flagged(key)) {
        findings.error(
            Code.BAD_STRUCTURE,
            graph.placeOf(node, key),
            "a correctness witness has no " + key.id + " node; remove the mark");
      }
    }
    Property property = metadata.property().orElse(null);
    if (property != null
        && !property.kinds().isEmpty()
        && !property.has(Property.Kind.TERMINATION)) {
      for (Graph.Node head : graph.flagged(Key.CYCLE_HEAD)) {
        findings.error(
            Code.WRONG_PROPERTY,
            graph.placeOf(head, Key.CYCLE_HEAD),
            "only termination has a cycle head; end the graph in a violation node");
      }
    }
  }
}
