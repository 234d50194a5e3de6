package io.github.witnesskit.graphml;

import io.github.witnesskit.Code;
import io.github.witnesskit.Diagnostic.Place;
import io.github.witnesskit.FieldPlaces;
import io.github.witnesskit.InputException;
import io.github.witnesskit.Metadata;
import io.github.witnesskit.Metadata.InputFile;
import io.github.witnesskit.Producer;
import io.github.witnesskit.Property;
import io.github.witnesskit.Reading;
import io.github.witnesskit.Task.DataModel;
import io.github.witnesskit.Task.Language;
import io.github.witnesskit.Witness;
import io.github.witnesskit.io.Diagnostics;
import io.github.witnesskit.io.Printable;
import io.github.witnesskit.io.Timestamps;
import java.time.OffsetDateTime;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;

/** Turns a graph into a witness: its data into metadata, and its path into waypoints. */
final class GraphmlReader {
  private final Graph graph;
  private final Diagnostics findings;

  GraphmlReader(Graph graph, Diagnostics findings) {
    this.graph = graph;
    this.findings = findings;
  }

  Reading read() throws InputException {
    String type = data(Key.WITNESS_TYPE).orElse("violation_witness");
    if (!type.equalsIgnoreCase("violation_witness")) {
      throw type.equalsIgnoreCase("correctness_witness")
          ? new InputException(
              Code.UNSUPPORTED,
              placeOf(Key.WITNESS_TYPE),
              "correctness witnesses in GraphML are unsupported; only those in YAML can be read")
          : new InputException(
              Code.NOT_A_WITNESS,
              placeOf(Key.WITNESS_TYPE),
              "witness-type is " + Printable.excerpt(type) + "; write violation_witness");
    }
    List<Graph.Edge> path = graph.path();
    Language language = language(path);
    List<InputFile> files = program().stream().toList();
    Metadata.Builder read = Metadata.builder(language).files(files);
    time().ifPresent(read::creationTime);
    data(Key.PRODUCER).map(GraphmlReader::producer).ifPresent(read::producer);
    dataModel().ifPresent(read::dataModel);
    data(Key.SPECIFICATION).map(Property::of).ifPresent(read::property);
    Metadata metadata = read.build();
    EdgeReader edges = new EdgeReader(graph, metadata, findings);
    edges.read(path);
    return new Reading(
        new Witness(metadata, edges.waypoints()),
        FieldPlaces.builder(graph.placeOf(graph.top))
            .item(placeOf(Key.PROGRAM_HASH).line())
            .build(),
        edges.lines().stream().map(line -> FieldPlaces.at(Place.of(graph.name, line))).toList(),
        List.of(),
        findings.list());
  }

  /** JBMC declares C, so the files have the last word. */
  private Language language(List<Graph.Edge> path) throws InputException {
    String declared = data(Key.LANGUAGE).orElse("");
    boolean javaFiles =
        graph.get(graph.top, Key.PROGRAM_FILE).orElse("").endsWith(".java")
            || path.stream()
                .anyMatch(edge -> graph.get(edge, Key.ORIGIN_FILE).orElse("").endsWith(".java"));
    if (!declared.matches("(?i)|C|Java")) {
      throw new InputException(
          Code.UNKNOWN_LANGUAGE,
          placeOf(Key.LANGUAGE),
          "the language is " + Printable.excerpt(declared) + ", but only C and Java can be read");
    }
    if (javaFiles && declared.equalsIgnoreCase("C")) {
      warn(Key.LANGUAGE, "sourcecodelang is C, but the files are Java; write Java");
    }
    return javaFiles || declared.equalsIgnoreCase("Java") ? Language.JAVA : Language.C;
  }

  private Optional<InputFile> program() {
    Optional<String> hash = data(Key.PROGRAM_HASH);
    if (hash.isPresent() && !hash.get().matches("\\p{XDigit}{64}")) {
      warn(
          Key.PROGRAM_HASH,
          "programhash is "
              + (hash.get().length() == 40 ? "a SHA-1" : "no hash")
              + "; write the SHA-256");
    }
    return data(Key.PROGRAM_FILE).map(file -> new InputFile(file, hash));
  }

  private Optional<OffsetDateTime> time() {
    Optional<String> time = data(Key.CREATION_TIME);
    if (time.isPresent() && !Timestamps.isExact(time.get())) {
      warn(
          Key.CREATION_TIME,
          "creationtime must have whole seconds and a zone, as in 2027-01-02T10:00:00Z");
    }
    return time.flatMap(Timestamps::parse);
  }

  private Optional<DataModel> dataModel() {
    String architecture = data(Key.ARCHITECTURE).orElse("").toLowerCase(Locale.ROOT);
    if (!architecture.matches("|32bit|64bit")) {
      warn(
          Key.ARCHITECTURE,
          "architecture is " + Printable.excerpt(architecture) + "; write 32bit or 64bit");
    }
    return Optional.ofNullable(
        Map.of("32bit", DataModel.ILP32, "64bit", DataModel.LP64).get(architecture));
  }

  /** The format has one text for both, as in {@code CPAchecker 1.6.8}. */
  private static Producer producer(String text) {
    int space = text.indexOf(' ');
    return space < 0
        ? new Producer(text, "")
        : new Producer(text.substring(0, space), text.substring(space + 1));
  }

  private Optional<String> data(Key key) {
    Optional<String> text = graph.get(graph.top, key);
    if (text.isEmpty()) {
      findings.warning(
          Code.MISSING_METADATA,
          graph.placeOf(graph.top),
          "the graph has no " + key.id + "; add it");
    }
    return text;
  }

  private void warn(Key key, String message) {
    findings.warning(Code.BAD_METADATA, placeOf(key), message);
  }

  private Place placeOf(Key key) {
    return Place.of(graph.name, graph.dataLines.getOrDefault(key, graph.top.line));
  }
}
