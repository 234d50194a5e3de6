package io.github.witnesskit.replay.testcomp;

import com.ctc.wstx.api.WstxOutputProperties;
import com.ctc.wstx.stax.WstxOutputFactory;
import io.github.witnesskit.Metadata;
import io.github.witnesskit.Property;
import io.github.witnesskit.Task.DataModel;
import io.github.witnesskit.Value;
import io.github.witnesskit.io.AtomicFile;
import io.github.witnesskit.io.Timestamps;
import io.github.witnesskit.text.Printable;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import javax.xml.stream.XMLStreamException;
import org.codehaus.stax2.XMLOutputFactory2;
import org.codehaus.stax2.XMLStreamWriter2;

/**
 * Writes a suite of one test case. TestCov knows each file by its second line.
 *
 * <pre>{@code
 * <?xml version="1.0" encoding="UTF-8"?>
 * <!DOCTYPE testcase PUBLIC "+//IDN sosy-lab.org//DTD test-format testcase 1.1//EN" "https://...">
 * <testcase coversError="true">
 *   <input>-7</input>
 * </testcase>
 * }</pre>
 */
public final class SuiteWriter {
  private static final String METADATA = "metadata.xml";
  private static final String TEST_CASE = "testcase-1.xml";

  private final XMLStreamWriter2 xml;

  private SuiteWriter(OutputStream out, String root) throws XMLStreamException {
    WstxOutputFactory factory = new WstxOutputFactory();
    factory.setProperty(WstxOutputProperties.P_USE_DOUBLE_QUOTES_IN_XML_DECL, true);
    factory.setProperty(XMLOutputFactory2.P_AUTOMATIC_EMPTY_ELEMENTS, false);
    xml = (XMLStreamWriter2) factory.createXMLStreamWriter(out, "UTF-8");
    xml.writeStartDocument("UTF-8", "1.0");
    xml.writeRaw("\n");
    xml.writeDTD(
        root,
        "https://sosy-lab.org/test-format/" + root + "-1.1.dtd",
        "+//IDN sosy-lab.org//DTD test-format " + root + " 1.1//EN",
        null);
    xml.writeRaw("\n");
    xml.writeStartElement(root);
  }

  /** The files that {@link #write} writes. */
  public static List<Path> filesIn(Path directory) {
    return List.of(directory.resolve(METADATA), directory.resolve(TEST_CASE));
  }

  /**
   * Writes the files, each whole or not at all.
   *
   * @param metadata with a property, a data model, and the program as its first file
   */
  public static void write(List<Value> values, Metadata metadata, Path directory)
      throws IOException {
    Property property = metadata.property().orElseThrow();
    AtomicFile.write(directory.resolve(METADATA), out -> writeMetadata(metadata, out));
    AtomicFile.write(directory.resolve(TEST_CASE), out -> writeTestCase(values, property, out));
  }

  /** The values as a reader gets them, which know no type of a call, and only one NaN. */
  public static List<Value> asRead(List<Value> values) {
    return values.stream()
        .map(value -> InputLiterals.parse(InputLiterals.print(value)).orElseThrow())
        .toList();
  }

  private static void writeTestCase(List<Value> values, Property property, OutputStream out)
      throws IOException {
    try {
      SuiteWriter file = new SuiteWriter(out, "testcase");
      if (errorFunction(property).isPresent()) {
        file.xml.writeAttribute("coversError", "true");
      }
      for (Value value : values) {
        file.element("input", InputLiterals.print(value));
      }
      file.finish();
    } catch (XMLStreamException e) {
      throw new IOException(e.getMessage(), e);
    }
  }

  private static void writeMetadata(Metadata metadata, OutputStream out) throws IOException {
    Property property = metadata.property().orElseThrow();
    Metadata.InputFile program = metadata.files().get(0);
    String entry = property.entryPoint().orElse("main");
    try {
      SuiteWriter file = new SuiteWriter(out, "test-metadata");
      file.element("sourcecodelang", "C");
      file.element("producer", metadata.producer().name() + " " + metadata.producer().version());
      file.element("specification", specification(property, entry));
      file.element("programfile", program.name());
      file.element("programhash", program.hash().orElseThrow());
      file.element("entryfunction", entry);
      file.element(
          "architecture", metadata.dataModel().orElseThrow() == DataModel.LP64 ? "64bit" : "32bit");
      file.element("creationtime", Timestamps.format(metadata.creationTime()));
      file.finish();
    } catch (XMLStreamException e) {
      throw new IOException(e.getMessage(), e);
    }
  }

  /**
   * Test-Comp has a goal only for the call of an error function. Other properties keep their text.
   */
  private static String specification(Property property, String entry) {
    return errorFunction(property)
        .map(
            function -> "COVER( init(" + entry + "()), FQL(COVER EDGES(@CALL(" + function + "))) )")
        .orElse(property.specification().strip().replaceAll("\\s+", " "));
  }

  /** The function whose call is all that can violate a property. */
  private static Optional<String> errorFunction(Property property) {
    boolean isOneCall = property.kinds().size() == 1 && property.errorFunctions().size() == 1;
    return isOneCall ? property.errorFunctions().stream().findFirst() : Optional.empty();
  }

  private void element(String name, String text) throws XMLStreamException {
    xml.writeRaw("\n  ");
    xml.writeStartElement(name);
    // XML has no way to write a control character, which a name may hold.
    xml.writeCharacters(Printable.escape(text));
    xml.writeEndElement();
  }

  private void finish() throws XMLStreamException {
    xml.writeRaw("\n");
    xml.writeEndElement();
    xml.writeRaw("\n");
    xml.flush();
  }
}
