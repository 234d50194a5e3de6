package io.github.witnesskit.graphml.read;

import static java.util.Objects.requireNonNullElse;

import io.github.witnesskit.Code;
import io.github.witnesskit.Diagnostic;
import io.github.witnesskit.Diagnostic.Place;
import io.github.witnesskit.Diagnostic.Severity;
import io.github.witnesskit.InputException;
import io.github.witnesskit.graphml.spelling.Key;
import io.github.witnesskit.io.Diagnostics;
import io.github.witnesskit.io.Limits;
import io.github.witnesskit.text.Printable;
import java.io.InputStream;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import javax.xml.stream.XMLStreamException;

/** Streams the elements of a GraphML document into a {@link Graph}. */
final class GraphParser {
  private static final Set<String> BOOLEANS = Set.of("true", "false");

  private final XmlInput xml;
  private final Diagnostics findings;
  private final Map<String, Optional<Key>> declared = new HashMap<>();

  /** The element that each declared id is for. */
  private final Map<String, String> owners = new HashMap<>();

  private final Map<Key, String> defaults = new EnumMap<>(Key.class);
  private final Map<Key, Integer> oddKeys = new EnumMap<>(Key.class);
  private final Map<String, String> pool = new HashMap<>();
  private int declaredNodes;

  private GraphParser(XmlInput xml, Diagnostics findings) {
    this.xml = xml;
    this.findings = findings;
  }

  static Graph parse(InputStream in, String name, Diagnostics findings) throws InputException {
    return XmlInput.read(in, name, findings, xml -> new GraphParser(xml, findings).root());
  }

  private Graph root() throws XMLStreamException, InputException {
    Place root = xml.here();
    if (!xml.element().equals("graphml")) {
      throw new InputException(
          Code.NOT_A_WITNESS, root, "the root element is " + xml.element() + ", not graphml");
    }
    if (!xml.namespace("").equals(Key.NAMESPACE)) {
      error("the root lacks its namespace; add xmlns=\"" + Key.NAMESPACE + "\"");
    }
    if (xml.namespace("xsi").isEmpty()) {
      error("the official linter demands the prefix xsi on the root; add xmlns:xsi");
    }
    Graph graph = null;
    while (xml.nextChild()) {
      if (xml.element().equals("key")) {
        key();
      } else if (!xml.element().equals("graph")) {
        xml.skip();
      } else if (graph == null) {
        graph = graph();
      } else {
        throw new InputException(
            Code.BAD_STRUCTURE, xml.here(), "the document has a second graph; keep one");
      }
    }
    if (graph == null) {
      throw new InputException(Code.BAD_STRUCTURE, root, "the document has no graph; add it");
    }
    return graph;
  }

  /** Reads {@code <key id="entry" for="node" attr.name="isEntryNode" attr.type="boolean">}. */
  private void key() throws XMLStreamException, InputException {
    String id = xml.requiredAttribute("id");
    String attributeName = xml.attribute("attr.name").orElse(id);
    Key key = Key.named(id).or(() -> Key.named(attributeName)).orElse(null);
    String element = xml.attribute("for").orElse("all");
    if (declared.put(id, Optional.ofNullable(key)) != null) {
      error("the key " + Printable.excerpt(id) + " is declared twice; remove one");
    }
    owners.put(id, element);
    if (key == null) {
      xml.skip();
      return;
    }
    String type = xml.attribute("attr.type").orElse("");
    boolean usual = attributeName.equals(key.attributeName) && type.equals(key.type);
    if (!usual) {
      oddKeys.put(key, xml.here().line());
    }
    while (xml.nextChild()) {
      if (xml.element().equals("default")) {
        defaults.put(key, xml.text());
      } else {
        xml.skip();
      }
    }
  }

  private Graph graph() throws XMLStreamException, InputException {
    Graph graph = new Graph(xml.here().file(), xml.here().line(), defaults);
    graph.oddKeys.putAll(oddKeys);
    if (!xml.attribute("edgedefault").orElse("").equals("directed")) {
      error("the graph must be directed; write edgedefault=\"directed\"");
    }
    while (xml.nextChild()) {
      int line = xml.here().line();
      switch (xml.element()) {
        case "data" -> data(graph.top, "graph");
        case "node" -> declare(graph, node(graph, "id"));
        case "edge" -> {
          Graph.Edge edge = new Graph.Edge(node(graph, "source"), node(graph, "target"), line);
          graph.edges.add(edge);
          children(edge, "edge");
        }
        default -> xml.skip();
      }
      // A path has one node more than it has edges.
      Limits.requireFewParts(
          Math.max(graph.edges.size(), graph.nodes.size() - 1), xml.here(), "edges or nodes");
    }
    return graph;
  }

  private Graph.Node node(Graph graph, String attribute) throws InputException {
    return graph.nodes.computeIfAbsent(
        xml.requiredAttribute(attribute), id -> new Graph.Node(id, xml.here().line()));
  }

  /** Reads {@code <node id="n0">}, which an edge may have mentioned before. */
  private void declare(Graph graph, Graph.Node node) throws XMLStreamException, InputException {
    if (node.order != 0) {
      Diagnostic repeated =
          new Diagnostic(
              Severity.ERROR,
              Code.REPEATED_NODE,
              xml.here(),
              "the node id " + Printable.excerpt(node.id) + " is repeated; give each node its own");
      findings.add(repeated);
      graph.repeatedNode = requireNonNullElse(graph.repeatedNode, repeated);
    }
    node.order = ++declaredNodes;
    children(node, "node");
  }

  private void children(Graph.Element element, String kind)
      throws XMLStreamException, InputException {
    while (xml.nextChild()) {
      if (xml.element().equals("data")) {
        data(element, kind);
      } else {
        xml.skip();
      }
    }
  }

  /** Reads {@code <data key="startline">7</data>} in an element of a kind, such as {@code edge}. */
  private void data(Graph.Element element, String kind) throws XMLStreamException, InputException {
    String id = xml.requiredAttribute("key");
    Place place = xml.here();
    if (!declared.containsKey(id)) {
      findings.error(
          Code.UNDECLARED_KEY,
          place,
          "the key " + Printable.excerpt(id) + " is not declared; add a key element for it");
    }
    Key key = declared.computeIfAbsent(id, Key::named).orElse(null);
    String owner = owners.getOrDefault(id, "all");
    if (key != null && !key.element.equals(kind)) {
      error("the key " + key.id + " is for the " + key.element + "; move this data there");
    } else if (!owner.equals("all") && !owner.equals(kind)) {
      error(
          "the key %s is declared for %s; write for=\"%s\""
              .formatted(Printable.excerpt(id), Printable.excerpt(owner), kind));
    }
    String text = key == null ? xml.anyText() : xml.text();
    if (text.isEmpty()) {
      findings.error(Code.BAD_STRUCTURE, place, "this data is empty; remove it");
    }
    if (key != null) {
      store(element, key, text, place);
    }
  }

  private void store(Graph.Element element, Key key, String text, Place place) {
    if (key.isBoolean() && !text.isEmpty() && !BOOLEANS.contains(text)) {
      findings.error(Code.BAD_STRUCTURE, place, key.id + " must be true or false");
    }
    switch (key) {
      // Each part of these two may have an element of its own.
      case ASSUMPTION -> element.data.merge(key, text, (earlier, later) -> earlier + ";" + later);
      case SPECIFICATION ->
          element.data.merge(key, text, (earlier, later) -> earlier + "\n" + later);
      default -> element.data.put(key, pool.computeIfAbsent(text, same -> same));
    }
    element.setLineOf(key, place.line());
  }

  private void error(String message) {
    findings.error(Code.BAD_STRUCTURE, xml.here(), message);
  }
}
