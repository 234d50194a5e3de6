package io.github.witnesskit.graphml;

import io.github.witnesskit.Code;
import io.github.witnesskit.Diagnostic.Place;
import io.github.witnesskit.InputException;
import io.github.witnesskit.io.Diagnostics;
import io.github.witnesskit.io.Printable;
import java.io.InputStream;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import javax.xml.stream.XMLStreamException;

/** Streams the elements of a GraphML document into a {@link Graph}. */
final class GraphParser {
  private final XmlInput xml;
  private final Diagnostics findings;
  private final Map<String, Optional<Key>> declared = new HashMap<>();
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
      warn("the root lacks its namespace; add xmlns=\"" + Key.NAMESPACE + "\"");
    }
    if (xml.namespace("xsi").isEmpty()) {
      warn("the official linter demands the prefix xsi on the root; add xmlns:xsi");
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
            Code.NOT_A_PATH, xml.here(), "the document has a second graph; keep one");
      }
    }
    if (graph == null) {
      throw new InputException(Code.NOT_A_WITNESS, root, "the document has no graph");
    }
    return graph;
  }

  private void key() throws XMLStreamException, InputException {
    String id = xml.requiredAttribute("id");
    String attributeName = xml.attribute("attr.name").orElse(id);
    Key key = Key.named(id).or(() -> Key.named(attributeName)).orElse(null);
    declared.put(id, Optional.ofNullable(key));
    if (key == null) {
      xml.skip();
      return;
    }
    String element = xml.attribute("for").orElse("all");
    if (!element.equals("all") && !element.equals(key.element)) {
      warn("the key " + id + " is declared for " + element + "; write for=\"" + key.element + "\"");
    }
    if (!attributeName.equals(key.attributeName)
        || !xml.attribute("attr.type").orElse("").equals(key.type)) {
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
      warn("the graph must be directed; write edgedefault=\"directed\"");
    }
    while (xml.nextChild()) {
      int line = xml.here().line();
      switch (xml.element()) {
        case "data" -> data(graph.top).ifPresent(key -> graph.dataLines.put(key, line));
        case "node" -> declare(node(graph, "id"));
        case "edge" -> children(new Graph.Edge(node(graph, "source"), node(graph, "target"), line));
        default -> xml.skip();
      }
    }
    return graph;
  }

  private Graph.Node node(Graph graph, String attribute) throws InputException {
    return graph.nodes.computeIfAbsent(
        xml.requiredAttribute(attribute), id -> new Graph.Node(id, xml.here().line()));
  }

  private void declare(Graph.Node node) throws XMLStreamException, InputException {
    if (node.order != 0) {
      findings.error(
          Code.BAD_STRUCTURE,
          xml.here(),
          "the node " + Printable.excerpt(node.id) + " is declared twice; remove one");
    }
    node.order = ++declaredNodes;
    children(node);
  }

  private void children(Graph.Element element) throws XMLStreamException, InputException {
    while (xml.nextChild()) {
      if (xml.element().equals("data")) {
        data(element);
      } else {
        xml.skip();
      }
    }
  }

  private Optional<Key> data(Graph.Element element) throws XMLStreamException, InputException {
    String id = xml.requiredAttribute("key");
    if (!declared.containsKey(id)) {
      findings.error(
          Code.UNDECLARED_KEY,
          xml.here(),
          "the key " + Printable.excerpt(id) + " is not declared; add a key element for it");
    }
    Key key = declared.computeIfAbsent(id, Key::named).orElse(null);
    if (key == null) {
      xml.skip();
    } else if (key == Key.ASSUMPTION || key == Key.SPECIFICATION) {
      // Each part of these may have an element of its own.
      String separator = key == Key.ASSUMPTION ? ";" : "\n";
      element.data.merge(key, xml.text(), (earlier, later) -> earlier + separator + later);
    } else {
      element.data.put(key, pool.computeIfAbsent(xml.text(), same -> same));
    }
    return Optional.ofNullable(key);
  }

  private void warn(String message) {
    findings.warning(Code.BAD_STRUCTURE, xml.here(), message);
  }
}
