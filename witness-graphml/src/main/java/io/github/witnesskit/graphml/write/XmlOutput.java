package io.github.witnesskit.graphml.write;

import com.ctc.wstx.api.WstxOutputProperties;
import com.ctc.wstx.stax.WstxOutputFactory;
import io.github.witnesskit.graphml.spelling.Key;
import java.io.OutputStream;
import java.io.StringWriter;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.Map;
import javax.xml.stream.XMLStreamException;
import javax.xml.stream.XMLStreamWriter;
import org.codehaus.stax2.XMLStreamWriter2;

/** Indented XML through Woodstox. Each element has its own line, which wit4java relies on. */
final class XmlOutput {
  private static final String[] INDENTS = {"\n", "\n ", "\n  ", "\n   "};

  private static final int MOST_REMEMBERED = 20_000;

  private final WstxOutputFactory factory = new WstxOutputFactory();
  private final Map<Key, Map<String, char[]>> rendered = new EnumMap<>(Key.class);
  private final XMLStreamWriter2 xml;
  private int depth;
  private boolean childless;

  XmlOutput(OutputStream out) throws XMLStreamException {
    factory.setProperty("javax.xml.stream.isNamespaceAware", false);
    factory.setProperty(WstxOutputProperties.P_USE_DOUBLE_QUOTES_IN_XML_DECL, true);
    factory.configureForSpeed();
    xml = (XMLStreamWriter2) factory.createXMLStreamWriter(out, "UTF-8");
    xml.writeStartDocument("UTF-8", "1.0");
  }

  XmlOutput open(String element) throws XMLStreamException {
    xml.writeRaw(INDENTS[depth++]);
    xml.writeStartElement(element);
    childless = true;
    return this;
  }

  XmlOutput attribute(String name, String value) throws XMLStreamException {
    xml.writeAttribute(name, value);
    return this;
  }

  /** Adds text to the element that was just opened, and closes it. */
  void text(String text) throws XMLStreamException {
    xml.writeCharacters(legal(text));
    close();
  }

  void data(Key key, String text) throws XMLStreamException {
    open("data").attribute("key", key.id).text(text);
  }

  /** As {@link #data}, for a text that many edges have, which is rendered only once. */
  void commonData(Key key, String text) throws XMLStreamException {
    Map<String, char[]> known = rendered.computeIfAbsent(key, unused -> new HashMap<>());
    char[] element = known.get(text);
    if (element == null && known.size() == MOST_REMEMBERED) {
      data(key, text);
      return;
    }
    if (element == null) {
      StringWriter buffer = new StringWriter().append(INDENTS[depth]);
      XMLStreamWriter fragment = factory.createXMLStreamWriter(buffer);
      fragment.writeStartElement("data");
      fragment.writeAttribute("key", key.id);
      fragment.writeCharacters(legal(text));
      fragment.writeEndElement();
      fragment.close();
      element = buffer.toString().toCharArray();
      known.put(text, element);
    }
    xml.writeRaw(element, 0, element.length);
    childless = false;
  }

  void close() throws XMLStreamException {
    depth--;
    if (!childless) {
      xml.writeRaw(INDENTS[depth]);
    }
    xml.writeEndElement();
    childless = false;
  }

  void finish() throws XMLStreamException {
    xml.writeRaw("\n");
    xml.flush();
  }

  /** XML 1.0 has no way to write some characters. Values never hold one, but a name may. */
  private static String legal(String text) {
    for (int i = 0; i < text.length(); i++) {
      if (!isLegal(text.charAt(i))) {
        StringBuilder replaced = new StringBuilder();
        text.codePoints().forEach(c -> replaced.appendCodePoint(isLegal(c) ? c : '\ufffd'));
        return replaced.toString();
      }
    }
    return text;
  }

  private static boolean isLegal(int c) {
    if (c < ' ') {
      return "\t\n\r".indexOf(c) >= 0;
    }
    boolean surrogate = c >= 0xd800 && c < 0xe000;
    boolean nonCharacter = c == 0xfffe || c == 0xffff;
    return !surrogate && !nonCharacter;
  }
}
