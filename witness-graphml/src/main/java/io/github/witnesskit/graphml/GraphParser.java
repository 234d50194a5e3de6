package io.github.witnesskit.graphml;

import static java.util.Objects.requireNonNullElse;

import com.ctc.wstx.api.WstxInputProperties;
import com.ctc.wstx.stax.WstxInputFactory;
import io.github.witnesskit.Diagnostic.Place;
import io.github.witnesskit.InputException;
import io.github.witnesskit.io.Diagnostics;
import io.github.witnesskit.io.Failures;
import io.github.witnesskit.io.Limits;
import io.github.witnesskit.io.Printable;
import java.io.IOException;
import java.io.InputStream;
import java.io.PushbackInputStream;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import javax.xml.stream.XMLInputFactory;
import javax.xml.stream.XMLStreamConstants;
import javax.xml.stream.XMLStreamException;
import javax.xml.stream.XMLStreamReader;

/** Streams a GraphML document into a {@link Graph}. It takes no DTD, and so no entity. */
final class GraphParser {
  private final XMLStreamReader xml;
  private final String name;
  private final int skippedLines;
  private final Diagnostics findings;
  private final Map<String, Optional<Key>> declared = new HashMap<>();
  private final Map<Key, String> defaults = new EnumMap<>(Key.class);
  private final Map<String, String> pool = new HashMap<>();
  private final Map<Key, Integer> oddKeys = new EnumMap<>(Key.class);
  private int declaredNodes;

  private GraphParser(XMLStreamReader xml, String name, int skippedLines, Diagnostics findings) {
    this.xml = xml;
    this.name = name;
    this.skippedLines = skippedLines;
    this.findings = findings;
  }

  static Graph parse(InputStream source, String name, Diagnostics findings) throws InputException {
    WstxInputFactory factory = new WstxInputFactory();
    factory.setProperty(XMLInputFactory.SUPPORT_DTD, false);
    factory.setProperty(XMLInputFactory.IS_SUPPORTING_EXTERNAL_ENTITIES, false);
    factory.setProperty(WstxInputProperties.P_MAX_ELEMENT_DEPTH, Limits.DATA_DEPTH);
    factory.setProperty(WstxInputProperties.P_MAX_TEXT_LENGTH, Limits.WITNESS_TEXT_CHARS);
    factory.setProperty(XMLInputFactory.IS_COALESCING, true);
    factory.setProperty("com.ctc.wstx.lazyParsing", false);
    int skipped = 0;
    XMLStreamReader xml = null;
    try {
      // XML allows nothing before its declaration, but a blank line there has only one meaning.
      PushbackInputStream in = new PushbackInputStream(source);
      int first = in.read();
      for (; first >= 0 && first <= ' '; first = in.read()) {
        skipped += first == '\n' ? 1 : 0;
      }
      if (first >= 0) {
        in.unread(first);
      }
      xml = factory.createXMLStreamReader(in);
      return new GraphParser(xml, name, skipped, findings).document();
    } catch (IOException e) {
      throw Failures.unreadable(name, e);
    } catch (XMLStreamException e) {
      if (e.getCause() instanceof InputException cause) {
        throw cause;
      }
      javax.xml.stream.Location at =
          e.getLocation() == null && xml != null ? xml.getLocation() : e.getLocation();
      Place place =
          at == null
              ? Place.of(name)
              : new Place(name, at.getLineNumber() + skipped, at.getColumnNumber());
      throw new InputException(
          "bad-xml",
          place,
          "this cannot be read as XML: "
              + String.valueOf(e.getMessage()).lines().findFirst().orElse(""));
    }
  }

  private Graph document() throws XMLStreamException, InputException {
    while (xml.next() != XMLStreamConstants.START_ELEMENT) {
      if (xml.getEventType() == XMLStreamConstants.DTD) {
        throw new InputException(
            "bad-xml", here(), "a witness has no DOCTYPE, and none is read; remove it");
      }
    }
    Place root = here();
    if (!xml.getLocalName().equals("graphml")) {
      throw new InputException(
          "not-a-witness", root, "the root element is " + xml.getLocalName() + ", not graphml");
    }
    if (!Key.NAMESPACE.equals(xml.getNamespaceURI())) {
      findings.warning(
          "bad-structure",
          root,
          "the root lacks its namespace; add xmlns=\"" + Key.NAMESPACE + "\"");
    }
    if (xml.getNamespaceURI("xsi") == null) {
      findings.warning(
          "bad-structure",
          root,
          "the official linter demands the prefix xsi on the root; add xmlns:xsi");
    }
    Graph graph = null;
    while (nextChild()) {
      if (xml.getLocalName().equals("key")) {
        key();
      } else if (!xml.getLocalName().equals("graph")) {
        skip();
      } else if (graph == null) {
        graph = graph();
      } else {
        throw new InputException("not-a-path", here(), "the document has a second graph; keep one");
      }
    }
    while (xml.hasNext()) {
      xml.next();
    }
    if (graph == null) {
      throw new InputException("not-a-witness", root, "the document has no graph");
    }
    return graph;
  }

  private void key() throws XMLStreamException, InputException {
    String id = attribute("id");
    String attributeName = requireNonNullElse(xml.getAttributeValue(null, "attr.name"), id);
    Optional<Key> key = Key.named(id).or(() -> Key.named(attributeName));
    declared.put(id, key);
    if (key.isPresent()) {
      String element = requireNonNullElse(xml.getAttributeValue(null, "for"), "all");
      if (!element.equals("all") && !element.equals(key.get().element)) {
        findings.warning(
            "bad-structure",
            here(),
            "the key "
                + id
                + " is declared for "
                + element
                + "; write for=\""
                + key.get().element
                + "\"");
      }
      if (!attributeName.equals(key.get().attributeName)
          || !key.get().type.equals(xml.getAttributeValue(null, "attr.type"))) {
        oddKeys.put(key.get(), here().line());
      }
    }
    while (nextChild()) {
      if (xml.getLocalName().equals("default") && key.isPresent()) {
        defaults.put(key.get(), xml.getElementText().strip());
      } else {
        skip();
      }
    }
  }

  private Graph graph() throws XMLStreamException, InputException {
    Graph graph = new Graph(name, here().line(), defaults);
    graph.oddKeys.putAll(oddKeys);
    if (!"directed".equals(xml.getAttributeValue(null, "edgedefault"))) {
      findings.warning(
          "bad-structure", here(), "the graph must be directed; write edgedefault=\"directed\"");
    }
    while (nextChild()) {
      int line = here().line();
      switch (xml.getLocalName()) {
        case "data" -> data(graph.top).ifPresent(key -> graph.dataLines.put(key, line));
        case "node" -> {
          Graph.Node node = node(graph, "id");
          if (node.order != 0) {
            findings.error(
                "bad-structure",
                here(),
                "the node " + Printable.excerpt(node.id) + " is declared twice; remove one");
          }
          node.order = ++declaredNodes;
          children(node);
        }
        case "edge" -> children(new Graph.Edge(node(graph, "source"), node(graph, "target"), line));
        default -> skip();
      }
    }
    return graph;
  }

  private Graph.Node node(Graph graph, String attribute) throws InputException {
    int line = here().line();
    return graph.nodes.computeIfAbsent(attribute(attribute), id -> new Graph.Node(id, line));
  }

  private void children(Graph.Element element) throws XMLStreamException, InputException {
    while (nextChild()) {
      if (xml.getLocalName().equals("data")) {
        data(element);
      } else {
        skip();
      }
    }
  }

  private Optional<Key> data(Graph.Element element) throws XMLStreamException, InputException {
    String id = attribute("key");
    Optional<Key> key = declared.get(id);
    if (key == null) {
      findings.error(
          "undeclared-key",
          here(),
          "the key " + Printable.excerpt(id) + " is not declared; add a key element for it");
      key = Key.named(id);
      declared.put(id, key);
    }
    if (key.isEmpty()) {
      skip();
      return key;
    }
    String text = xml.getElementText().strip();
    element.data.merge(
        key.get(),
        key.get() == Key.ASSUMPTION ? text : pool.computeIfAbsent(text, same -> same),
        // A property of several lines may come as several elements.
        (earlier, later) ->
            id.equals(Key.SPECIFICATION.id)
                ? earlier + "\n" + later
                : id.equals(Key.ASSUMPTION.id) ? earlier + ";" + later : later);
    return key;
  }

  /** Moves to the next child of the current element, or returns false at its end. */
  private boolean nextChild() throws XMLStreamException {
    while (xml.next() != XMLStreamConstants.END_ELEMENT) {
      if (xml.isStartElement()) {
        return true;
      }
      if (xml.getEventType() == XMLStreamConstants.COMMENT) {
        findings.warning(
            "xml-comment",
            here(),
            "the official linter refuses a comment inside the root; remove it");
      }
    }
    return false;
  }

  private void skip() throws XMLStreamException {
    while (nextChild()) {
      skip();
    }
  }

  private String attribute(String attribute) throws InputException {
    String value = xml.getAttributeValue(null, attribute);
    if (value == null) {
      throw new InputException(
          "bad-structure",
          here(),
          "the " + xml.getLocalName() + " needs the attribute " + attribute);
    }
    return value;
  }

  private Place here() {
    return Place.of(name, xml.getLocation().getLineNumber() + skippedLines);
  }
}
