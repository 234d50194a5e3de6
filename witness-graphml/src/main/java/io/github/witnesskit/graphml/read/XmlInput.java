package io.github.witnesskit.graphml.read;

import static java.util.Objects.requireNonNullElse;

import com.ctc.wstx.api.WstxInputProperties;
import com.ctc.wstx.stax.WstxInputFactory;
import io.github.witnesskit.Code;
import io.github.witnesskit.Diagnostic.Place;
import io.github.witnesskit.InputException;
import io.github.witnesskit.io.Diagnostics;
import io.github.witnesskit.io.Failures;
import io.github.witnesskit.io.Limits;
import java.io.IOException;
import java.io.InputStream;
import java.io.PushbackInputStream;
import java.util.Optional;
import javax.xml.stream.XMLInputFactory;
import javax.xml.stream.XMLStreamConstants;
import javax.xml.stream.XMLStreamException;
import javax.xml.stream.XMLStreamReader;

/** A cursor over the elements of an XML document. It takes no DTD, and so no entity. */
final class XmlInput {
  /** Reads a document, starting at its root element. */
  interface Parser<T> {
    T read(XmlInput xml) throws XMLStreamException, InputException;
  }

  /** What becomes of the elements within a text. */
  private enum Children {
    REFUSED,
    COUNT_AS_NAMES
  }

  private final XMLStreamReader xml;
  private final String name;
  private final int skippedLines;
  private final Diagnostics findings;

  private XmlInput(XMLStreamReader xml, String name, int skippedLines, Diagnostics findings) {
    this.xml = xml;
    this.name = name;
    this.skippedLines = skippedLines;
    this.findings = findings;
  }

  static <T> T read(InputStream source, String name, Diagnostics findings, Parser<T> parser)
      throws InputException {
    int skipped = 0;
    XMLStreamReader xml = null;
    try {
      // XML allows nothing before its declaration, but a blank line there has only one meaning.
      PushbackInputStream in = new PushbackInputStream(source);
      int first = in.read();
      while (first >= 0 && first <= ' ') {
        if (first == '\n') {
          skipped++;
        }
        first = in.read();
      }
      if (first >= 0) {
        in.unread(first);
      }
      xml = factory().createXMLStreamReader(in);
      return new XmlInput(xml, name, skipped, findings).document(parser);
    } catch (IOException e) {
      throw Failures.unreadable(name, e);
    } catch (XMLStreamException e) {
      if (e.getCause() instanceof InputException cause) {
        throw cause;
      }
      javax.xml.stream.Location at = e.getLocation();
      if (at == null && xml != null) {
        at = xml.getLocation();
      }
      Place place = Place.of(name);
      if (at != null) {
        place = new Place(name, at.getLineNumber() + skipped, at.getColumnNumber());
      }
      throw new InputException(
          Code.BAD_XML,
          place,
          "this cannot be read as XML: "
              + String.valueOf(e.getMessage()).lines().findFirst().orElse(""));
    }
  }

  String element() {
    return xml.getLocalName();
  }

  /** The namespace that a prefix stands for here, or an empty string. */
  String namespace(String prefix) {
    return requireNonNullElse(xml.getNamespaceURI(prefix), "");
  }

  Optional<String> attribute(String attribute) {
    return Optional.ofNullable(xml.getAttributeValue(null, attribute));
  }

  String requiredAttribute(String attribute) throws InputException {
    return attribute(attribute)
        .orElseThrow(
            () ->
                new InputException(
                    Code.BAD_STRUCTURE,
                    here(),
                    "the " + element() + " needs the attribute " + attribute));
  }

  /** The text of the current element, which is then left. */
  String text() throws XMLStreamException {
    return text(Children.REFUSED);
  }

  /** The same where elements may be nested in it, which count with their names. */
  String anyText() throws XMLStreamException {
    return text(Children.COUNT_AS_NAMES);
  }

  private String text(Children children) throws XMLStreamException {
    StringBuilder text = new StringBuilder();
    while (next() != XMLStreamConstants.END_ELEMENT) {
      if (xml.isStartElement()) {
        if (children == Children.REFUSED) {
          throw new XMLStreamException("only text can stand here, and no element");
        }
        text.append(element());
        skip();
      } else if (xml.hasText() && xml.getEventType() != XMLStreamConstants.COMMENT) {
        text.append(xml.getText());
      }
    }
    return text.toString().strip();
  }

  /** Moves to the next child of the current element, or returns false at its end. */
  boolean nextChild() throws XMLStreamException {
    while (next() != XMLStreamConstants.END_ELEMENT) {
      if (xml.isStartElement()) {
        return true;
      }
    }
    return false;
  }

  private int next() throws XMLStreamException {
    int event = xml.next();
    if (event == XMLStreamConstants.COMMENT) {
      findings.error(
          Code.XML_COMMENT,
          here(),
          "the official linter refuses a comment inside the root; remove it");
    }
    return event;
  }

  /** Leaves the current element. */
  void skip() throws XMLStreamException {
    while (nextChild()) {
      skip();
    }
  }

  Place here() {
    return Place.of(name, xml.getLocation().getLineNumber() + skippedLines);
  }

  private <T> T document(Parser<T> parser) throws XMLStreamException, InputException {
    while (xml.next() != XMLStreamConstants.START_ELEMENT) {
      if (xml.getEventType() == XMLStreamConstants.DTD) {
        throw new InputException(
            Code.BAD_XML, here(), "a witness has no DOCTYPE, and none is read; remove it");
      }
    }
    T result = parser.read(this);
    while (xml.hasNext()) {
      xml.next();
    }
    return result;
  }

  private static XMLInputFactory factory() {
    WstxInputFactory factory = new WstxInputFactory();
    factory.setProperty(XMLInputFactory.SUPPORT_DTD, false);
    factory.setProperty(XMLInputFactory.IS_SUPPORTING_EXTERNAL_ENTITIES, false);
    factory.setProperty(XMLInputFactory.IS_COALESCING, true);
    factory.setProperty(WstxInputProperties.P_MAX_ELEMENT_DEPTH, Limits.DATA_DEPTH);
    factory.setProperty(WstxInputProperties.P_MAX_TEXT_LENGTH, Limits.WITNESS_TEXT_CHARS);
    factory.setProperty("com.ctc.wstx.lazyParsing", false);
    return factory;
  }
}
