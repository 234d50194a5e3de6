package io.github.witnesskit.graphml.read;

import static io.github.witnesskit.text.Printable.excerpt;

import io.github.witnesskit.Code;
import io.github.witnesskit.Diagnostic.Place;
import io.github.witnesskit.InputException;
import io.github.witnesskit.Metadata;
import io.github.witnesskit.Metadata.InputFile;
import io.github.witnesskit.Producer;
import io.github.witnesskit.Property;
import io.github.witnesskit.Task.DataModel;
import io.github.witnesskit.Task.Language;
import io.github.witnesskit.format.FieldPlaces;
import io.github.witnesskit.format.FieldPlaces.Field;
import io.github.witnesskit.graphml.spelling.Key;
import io.github.witnesskit.io.Diagnostics;
import io.github.witnesskit.io.Timestamps;
import java.time.OffsetDateTime;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;

/** Reads a graph's own data as far as it goes, and notes what the official linter would refuse. */
final class GraphData {
  private final Graph graph;
  private final Diagnostics findings;

  GraphData(Graph graph, Diagnostics findings) {
    this.graph = graph;
    this.findings = findings;
  }

  boolean isOfCorrectness() throws InputException {
    String type = data(Key.WITNESS_TYPE).orElse("violation_witness");
    String lower = type.toLowerCase(Locale.ROOT);
    if (!lower.equals("violation_witness") && !lower.equals("correctness_witness")) {
      throw new InputException(
          Code.BAD_METADATA,
          graph.placeOf(graph.top, Key.WITNESS_TYPE),
          "witness-type is " + excerpt(type) + "; write violation_witness");
    }
    if (!lower.equals(type)) {
      bad(Key.WITNESS_TYPE, "write witness-type in lower case");
    }
    return lower.equals("correctness_witness");
  }

  Metadata metadata() throws InputException {
    Metadata.Builder read = Metadata.builder(language()).files(program().stream().toList());
    time().ifPresent(read::creationTime);
    data(Key.PRODUCER).map(GraphData::producer).ifPresent(read::producer);
    dataModel().ifPresent(read::dataModel);
    data(Key.SPECIFICATION).map(Property::of).ifPresent(read::property);
    return read.build();
  }

  FieldPlaces places() {
    Graph.Element top = graph.top;
    return FieldPlaces.builder(graph.placeOf(top))
        .field(Field.LANGUAGE, top.lineOf(Key.LANGUAGE))
        .field(Field.DATA_MODEL, top.lineOf(Key.ARCHITECTURE))
        .field(Field.PROPERTY, top.lineOf(Key.SPECIFICATION))
        .item(top.lineOf(Key.PROGRAM_HASH))
        .build();
  }

  /** JBMC declares C, so the files have the last word. */
  private Language language() throws InputException {
    String declared = data(Key.LANGUAGE).orElse("");
    boolean javaFiles =
        graph.get(graph.top, Key.PROGRAM_FILE).orElse("").endsWith(".java")
            || graph.edges.stream()
                .anyMatch(edge -> graph.get(edge, Key.ORIGIN_FILE).orElse("").endsWith(".java"));
    Place place = graph.placeOf(graph.top, Key.LANGUAGE);
    if (!declared.matches("(?i)|C|Java")) {
      throw new InputException(
          Code.UNKNOWN_LANGUAGE,
          place,
          "the language is " + excerpt(declared) + ", but only C and Java can be read");
    }
    if (javaFiles && declared.equalsIgnoreCase("C")) {
      findings.warning(
          Code.BAD_METADATA, place, "sourcecodelang is C, but the files are Java; write Java");
    } else if (!declared.matches("|C|Java")) {
      bad(Key.LANGUAGE, "write sourcecodelang as C or Java");
    }
    if (javaFiles || declared.equalsIgnoreCase("Java")) {
      return Language.JAVA;
    }
    return Language.C;
  }

  private Optional<InputFile> program() {
    Optional<String> hash = data(Key.PROGRAM_HASH);
    if (hash.isPresent() && !hash.get().matches("\\p{XDigit}{64}")) {
      String kind = hash.get().length() == 40 ? "a SHA-1" : "no hash";
      bad(Key.PROGRAM_HASH, "programhash is " + kind + "; write the SHA-256");
    }
    return data(Key.PROGRAM_FILE).map(file -> new InputFile(file, hash));
  }

  private Optional<OffsetDateTime> time() {
    Optional<String> time = data(Key.CREATION_TIME);
    if (time.isPresent() && !Timestamps.isExact(time.get())) {
      bad(
          Key.CREATION_TIME,
          "creationtime must have whole seconds and a zone, as in 2027-01-02T10:00:00Z");
    }
    return time.flatMap(Timestamps::parse);
  }

  private Optional<DataModel> dataModel() {
    String architecture = data(Key.ARCHITECTURE).orElse("");
    if (!architecture.matches("|32bit|64bit")) {
      bad(Key.ARCHITECTURE, "architecture is " + excerpt(architecture) + "; write 32bit or 64bit");
    }
    return Optional.ofNullable(
        Map.of("32bit", DataModel.ILP32, "64bit", DataModel.LP64)
            .get(architecture.toLowerCase(Locale.ROOT)));
  }

  /** The format has one text for both, as in {@code CPAchecker 1.6.8}. */
  private static Producer producer(String text) {
    int space = text.indexOf(' ');
    if (space < 0) {
      return new Producer(text, "");
    }
    return new Producer(text.substring(0, space), text.substring(space + 1));
  }

  /**
   * The text of data such as {@code <data key="architecture">64bit</data>}, which must be there.
   */
  private Optional<String> data(Key key) {
    Optional<String> text = graph.get(graph.top, key);
    if (text.isEmpty()) {
      findings.error(
          Code.MISSING_METADATA,
          graph.placeOf(graph.top),
          "the graph has no " + key.id + "; add it");
    }
    return text;
  }

  private void bad(Key key, String message) {
    findings.error(Code.BAD_METADATA, graph.placeOf(graph.top, key), message);
  }
}
