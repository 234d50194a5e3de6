package io.github.witnesskit.graphml;

import io.github.witnesskit.Code;
import io.github.witnesskit.Diagnostic.Place;
import io.github.witnesskit.FieldPlaces;
import io.github.witnesskit.InputException;
import io.github.witnesskit.Location;
import io.github.witnesskit.Metadata;
import io.github.witnesskit.Proof;
import io.github.witnesskit.Reading;
import io.github.witnesskit.Waypoint;
import io.github.witnesskit.Witness;
import io.github.witnesskit.io.Diagnostics;
import java.util.List;

/** Turns a graph into a witness: its data into metadata, and its path into waypoints. */
final class GraphmlReader {
  private static final String NOT_CHECKED =
      ", so its keys, metadata and single edges are checked, and not ";

  private final Graph graph;
  private final Diagnostics findings;
  private final GraphData data;

  GraphmlReader(Graph graph, Diagnostics findings) {
    this.graph = graph;
    this.findings = findings;
    data = new GraphData(graph, findings);
  }

  /** See {@link WitnessFormat#read}. */
  Reading read() throws InputException {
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
  Reading inspect() throws InputException {
    boolean correctness = data.isOfCorrectness();
    Metadata metadata = data.metadata();
    GraphRules.check(graph, correctness, metadata, findings);
    Place top = graph.placeOf(graph.top);
    try {
      GraphPath.entry(graph);
      if (correctness) {
        findings.note(
            Code.NOT_CHECKED,
            top,
            "this is a correctness witness" + NOT_CHECKED + "its invariants or its paths");
      } else if (!graph.flagged(Key.CYCLE_HEAD).isEmpty()) {
        findings.note(
            Code.NOT_CHECKED,
            top,
            "the graph has a cycle head" + NOT_CHECKED + "its invariant, its cycle or its threads");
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
    return correctness
        ? reading(
            new Witness(metadata, new Proof(List.of(), List.of(), List.of())), List.of(), strays)
        : reading(
            new Witness(metadata, List.of(new Waypoint.Target(Location.ANYWHERE, 0))),
            List.of(FieldPlaces.at(top)),
            strays);
  }

  private Reading along(List<Graph.Edge> path, Metadata metadata) throws InputException {
    PathReader reader = new PathReader(graph, metadata, findings);
    reader.read(path);
    return reading(new Witness(metadata, reader.waypoints()), reader.places(), reader.strays());
  }

  private Reading reading(Witness witness, List<FieldPlaces> places, List<Reading.Stray> strays) {
    return new Reading(witness, data.places(), places, strays, findings.list());
  }
}
