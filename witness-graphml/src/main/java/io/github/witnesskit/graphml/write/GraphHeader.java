package io.github.witnesskit.graphml.write;

import static java.util.Comparator.comparingInt;

import io.github.witnesskit.Location;
import io.github.witnesskit.Metadata;
import io.github.witnesskit.Metadata.InputFile;
import io.github.witnesskit.Producer;
import io.github.witnesskit.Task.DataModel;
import io.github.witnesskit.Task.Language;
import io.github.witnesskit.Witness;
import io.github.witnesskit.graphml.spelling.Key;
import io.github.witnesskit.io.Timestamps;
import java.util.EnumSet;
import java.util.Set;
import javax.xml.stream.XMLStreamException;

/**
 * Writes the keys, and opens the graph with the data that the official linter demands:
 *
 * <pre>{@code
 * <key id="witness-type" for="graph" attr.name="witness-type" attr.type="string"/>
 * ...
 * <graph edgedefault="directed">
 *  <data key="witness-type">violation_witness</data>
 *  <data key="sourcecodelang">C</data>
 *  <data key="producer">SMACK 2.8.0</data>
 *  <data key="specification">G ! call(reach_error())</data>
 *  <data key="programfile">main.c</data>
 *  <data key="programhash">9f86d081...</data>
 *  <data key="architecture">64bit</data>
 *  <data key="creationtime">2027-01-02T10:00:00Z</data>
 * }</pre>
 */
final class GraphHeader {
  private GraphHeader() {}

  static void write(Witness witness, boolean sink, XmlOutput xml) throws XMLStreamException {
    Set<Key> keys = EnumSet.complementOf(EnumSet.of(Key.CYCLE_HEAD, Key.RETURN_FROM, Key.END_LINE));
    keys.remove(Key.INVARIANT);
    keys.remove(Key.INVARIANT_SCOPE);
    if (!sink) {
      keys.remove(Key.SINK);
    }
    for (Key key : keys) {
      xml.open("key")
          .attribute("id", key.id)
          .attribute("for", key.element)
          .attribute("attr.name", key.attributeName)
          .attribute("attr.type", key.type);
      if (key.isBoolean()) {
        xml.open("default").text("false");
      }
      xml.close();
    }
    Metadata metadata = witness.metadata();
    InputFile program = program(witness);
    String producer = metadata.producer().toString();
    if (metadata.language() == Language.C && metadata.dataModel().isEmpty()) {
      throw missing("the data model");
    }
    xml.open("graph").attribute("edgedefault", "directed");
    xml.data(Key.WITNESS_TYPE, "violation_witness");
    xml.data(Key.LANGUAGE, metadata.language().toString());
    xml.data(Key.PRODUCER, producer.isEmpty() ? Producer.UNKNOWN.name() : producer);
    // The official linter knows each line of a property such as valid-memsafety, but not the whole.
    for (String line :
        metadata
            .property()
            .orElseThrow(() -> missing("the property"))
            .specification()
            .lines()
            .toList()) {
      xml.data(Key.SPECIFICATION, line);
    }
    xml.data(Key.PROGRAM_FILE, program.name());
    xml.data(Key.PROGRAM_HASH, program.hash().orElseThrow());
    xml.data(
        Key.ARCHITECTURE,
        metadata.dataModel().orElse(DataModel.LP64) == DataModel.LP64 ? "64bit" : "32bit");
    xml.data(Key.CREATION_TIME, Timestamps.format(metadata.creationTime()));
  }

  /** The format has room for one file: Main.java, or else the target's, or else the first. */
  private static InputFile program(Witness witness) {
    String target = witness.target().map(Location::file).orElse("");
    return witness.metadata().files().stream()
        .filter(file -> file.hash().orElse("").length() == 64)
        .min(comparingInt(file -> rank(file, target)))
        .orElseThrow(() -> missing("the SHA-256 of the program"));
  }

  private static int rank(InputFile file, String target) {
    if (("/" + file.name()).endsWith("/Main.java")) {
      return 0;
    }
    return file.name().equals(target) ? 1 : 2;
  }

  private static IllegalArgumentException missing(String what) {
    return new IllegalArgumentException("GraphML needs " + what + "; give the task");
  }
}
