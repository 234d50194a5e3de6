package io.github.witnesskit.graphml.read;

import static io.github.witnesskit.text.Printable.excerpt;

import io.github.witnesskit.Code;
import io.github.witnesskit.Diagnostic.Place;
import io.github.witnesskit.InputException;
import io.github.witnesskit.Location;
import io.github.witnesskit.Metadata;
import io.github.witnesskit.Proof;
import io.github.witnesskit.Property;
import io.github.witnesskit.Reading;
import io.github.witnesskit.Waypoint;
import io.github.witnesskit.Witness;
import io.github.witnesskit.WitnessFormat;
import io.github.witnesskit.format.FieldPlaces;
import io.github.witnesskit.graphml.spelling.Assumptions;
import io.github.witnesskit.graphml.spelling.Key;
import io.github.witnesskit.io.Diagnostics;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/**
 * Turns a document into a witness. {@link GraphParser} makes a {@link Graph} of it, {@link
 * GraphData} reads the metadata, {@link GraphPath} finds the edges from the entry to the violation,
 * and {@link PathReader} turns those into waypoints.
 */
public final class GraphReader {
  private static final String NOT_CHECKED =
      ", so its keys, metadata and single edges are checked, and not ";

  private final Graph graph;
  private final Diagnostics findings;
  private final GraphData data;

  private GraphReader(Graph graph, Diagnostics findings) {
    this.graph = graph;
    this.findings = findings;
    data = new GraphData(graph, findings);
  }

  /** Parses a file, whose name is for messages. */
  public static GraphReader parse(InputStream in, String name) throws InputException {
    Diagnostics findings = new Diagnostics();
    return new GraphReader(GraphParser.parse(in, name, findings), findings);
  }

  /** See {@link WitnessFormat#read}. */
  public Reading read() throws InputException {
    if (data.isOfCorrectness()) {
      throw new InputException(
          Code.UNSUPPORTED,
          graph.placeOf(graph.top, Key.WITNESS_TYPE),
          "correctness witnesses in GraphML are unsupported; only those in YAML can be read");
    }
    List<Graph.Edge> path = GraphPath.of(graph);
    return along(path, data.metadata());
  }

  /** See {@link WitnessFormat#inspect}. */
  public Reading inspect() throws InputException {
    boolean correctness = data.isOfCorrectness();
    Metadata metadata = data.metadata();
    checkNodes();
    if (correctness) {
      checkMarksOfProof();
    }
    metadata.property().ifPresent(this::checkCycleHeads);
    Place top = graph.placeOf(graph.top);
    try {
      GraphPath.entry(graph);
      if (correctness) {
        findings.note(
            Code.NOT_CHECKED, top, "this is a correctness witness" + NOT_CHECKED + "its paths");
      } else if (!graph.flagged(Key.CYCLE_HEAD).isEmpty()) {
        findings.note(
            Code.NOT_CHECKED,
            top,
            "the graph has a cycle head" + NOT_CHECKED + "its cycle or its threads");
      } else {
        return along(GraphPath.of(graph), metadata);
      }
    } catch (InputException e) {
      if (e.diagnostic().kind() == Code.NOT_A_PATH) {
        findings.note(
            Code.NOT_CHECKED,
            e.diagnostic().place(),
            e.diagnostic().message() + NOT_CHECKED + "the order of its edges, values or threads");
      } else {
        findings.add(e.diagnostic());
      }
    }
    List<Reading.Stray> strays = new EdgeReader(graph, metadata, findings).strays();
    if (correctness) {
      Proof empty = new Proof(List.of(), List.of(), List.of());
      return reading(new Witness(metadata, empty), List.of(), strays);
    }
    List<Waypoint> anyPath = List.of(new Waypoint.Target(Location.ANYWHERE, 0));
    return reading(new Witness(metadata, anyPath), List.of(FieldPlaces.at(top)), strays);
  }

  /** The rules for a graph's nodes, whatever its shape. */
  private void checkNodes() {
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
  }

  private void checkMarksOfProof() {
    for (Key key : List.of(Key.VIOLATION, Key.SINK)) {
      for (Graph.Node node : graph.flagged(key)) {
        findings.error(
            Code.BAD_STRUCTURE,
            graph.placeOf(node, key),
            "a correctness witness has no " + key.id + " node; remove the mark");
      }
    }
  }

  private void checkCycleHeads(Property property) {
    boolean unknown = property.kinds().isEmpty();
    if (unknown || property.has(Property.Kind.TERMINATION)) {
      return;
    }
    for (Graph.Node head : graph.flagged(Key.CYCLE_HEAD)) {
      findings.error(
          Code.WRONG_PROPERTY,
          graph.placeOf(head, Key.CYCLE_HEAD),
          "only termination has a cycle head; end the graph in a violation node");
    }
  }

  private Reading along(List<Graph.Edge> path, Metadata metadata) throws InputException {
    PathReader reader = new PathReader(graph, metadata, findings);
    reader.read(path);
    return reading(new Witness(metadata, reader.waypoints()), reader.places(), reader.strays());
  }

  private Reading reading(Witness witness, List<FieldPlaces> places, List<Reading.Stray> strays) {
    return new Reading(witness, data.places(), places, strays, findings.list(), invariants());
  }

  /** Some verifiers end an invariant with a semicolon, as they do an assumption. */
  private List<Reading.NodeInvariant> invariants() {
    List<Reading.NodeInvariant> invariants = new ArrayList<>();
    for (Graph.Node node : graph.nodes.values()) {
      String text = node.data.get(Key.INVARIANT);
      if (text == null) {
        continue;
      }
      Optional<String> function = graph.get(node, Key.INVARIANT_SCOPE);
      for (String part : Assumptions.split(text)) {
        invariants.add(
            new Reading.NodeInvariant(part, function, graph.placeOf(node, Key.INVARIANT)));
      }
    }
    return invariants;
  }
}
