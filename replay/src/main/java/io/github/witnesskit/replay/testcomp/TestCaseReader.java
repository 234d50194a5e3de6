package io.github.witnesskit.replay.testcomp;

import com.ctc.wstx.stax.WstxInputFactory;
import io.github.witnesskit.Code;
import io.github.witnesskit.Diagnostic.Place;
import io.github.witnesskit.InputException;
import io.github.witnesskit.Value;
import io.github.witnesskit.io.Limits;
import io.github.witnesskit.text.Printable;
import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import javax.xml.stream.XMLInputFactory;
import javax.xml.stream.XMLStreamConstants;
import javax.xml.stream.XMLStreamException;
import javax.xml.stream.XMLStreamReader;

/**
 * Reads one test case. Its DOCTYPE is passed over, so nothing is fetched and no entity is declared.
 *
 * <pre>{@code
 * <testcase coversError="true">
 *   <input variable="x" type="int">-7</input>
 * </testcase>
 * }</pre>
 */
public final class TestCaseReader {
  private final XMLInputFactory factory = new WstxInputFactory();

  public TestCaseReader() {
    factory.setProperty(XMLInputFactory.SUPPORT_DTD, false);
    factory.setProperty(XMLInputFactory.IS_SUPPORTING_EXTERNAL_ENTITIES, false);
    // Else a broken text would throw an unchecked exception.
    factory.setProperty("com.ctc.wstx.lazyParsing", false);
  }

  /** Reads a stream that supports marks, and leaves it open. */
  public TestCase read(InputStream in, String name) throws IOException {
    return readIfTestCase(in, name)
        .orElseThrow(() -> bad(Place.of(name), "this XML is no test case, whose root is testcase"));
  }

  /** Empty if the document has another root, as a suite's metadata does. */
  Optional<TestCase> readIfTestCase(InputStream in, String name) throws IOException {
    int blankLines = skipBlanks(in);
    try {
      XMLStreamReader xml = factory.createXMLStreamReader(in);
      while (!xml.isStartElement()) {
        xml.next();
      }
      if (!xml.getLocalName().equals("testcase")) {
        return Optional.empty();
      }
      List<Value> values = new ArrayList<>();
      while (xml.nextTag() == XMLStreamConstants.START_ELEMENT) {
        if (values.size() == TestCase.MAX_VALUES) {
          throw Limits.exceeded(Place.of(name), "the file", TestCase.MAX_VALUES, "values");
        }
        values.add(input(xml, Place.of(name, xml.getLocation().getLineNumber() + blankLines)));
      }
      while (xml.hasNext()) {
        xml.next();
      }
      return Optional.of(new TestCase(name, values));
    } catch (XMLStreamException e) {
      if (e.getCause() instanceof InputException limit) {
        throw limit;
      }
      int line = e.getLocation() == null ? 0 : e.getLocation().getLineNumber() + blankLines;
      String reason = String.valueOf(e.getMessage()).lines().findFirst().orElse("");
      throw bad(Place.of(name, line), "this cannot be read as a test case: " + reason);
    }
  }

  private static Value input(XMLStreamReader xml, Place place)
      throws XMLStreamException, InputException {
    if (!xml.getLocalName().equals("input")) {
      throw bad(
          place,
          "a test case has only input elements, and no " + Printable.excerpt(xml.getLocalName()));
    }
    String text = xml.getElementText().strip();
    return InputLiterals.parse(text)
        .orElseThrow(
            () ->
                bad(
                    place,
                    Printable.excerpt(text) + " is no C literal such as -7, 0xffu, 1.5f or 'a'"));
  }

  /** XML allows nothing before its declaration, but a blank line there has only one meaning. */
  private static int skipBlanks(InputStream in) throws IOException {
    int lines = 0;
    while (true) {
      in.mark(1);
      int next = in.read();
      if (next == '\n') {
        lines++;
      } else if (next != ' ' && next != '\t' && next != '\r') {
        in.reset();
        return lines;
      }
    }
  }

  private static InputException bad(Place place, String message) {
    return new InputException(Code.BAD_VALUES, place, message);
  }
}
