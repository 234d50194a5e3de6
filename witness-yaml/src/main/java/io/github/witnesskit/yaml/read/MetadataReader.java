package io.github.witnesskit.yaml.read;

import static io.github.witnesskit.text.Printable.excerpt;

import io.github.witnesskit.Code;
import io.github.witnesskit.Diagnostic;
import io.github.witnesskit.Diagnostic.Severity;
import io.github.witnesskit.InputException;
import io.github.witnesskit.Metadata;
import io.github.witnesskit.Metadata.InputFile;
import io.github.witnesskit.Producer;
import io.github.witnesskit.Property;
import io.github.witnesskit.Task.DataModel;
import io.github.witnesskit.Task.Language;
import io.github.witnesskit.format.FieldPlaces;
import io.github.witnesskit.format.FieldPlaces.Field;
import io.github.witnesskit.io.Timestamps;
import io.github.witnesskit.yaml.document.Node;
import io.github.witnesskit.yaml.spelling.Spelling;
import io.github.witnesskit.yaml.version.Feature;
import io.github.witnesskit.yaml.version.FormatVersion;
import java.time.OffsetDateTime;
import java.time.temporal.ChronoUnit;
import java.util.LinkedHashMap;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import java.util.function.Function;

/**
 * Reads an entry's metadata as far as it goes, and notes what is missing or malformed.
 *
 * <pre>
 * metadata:
 *   format_version: "2.1"
 *   uuid: "0e1f6c52-7d0a-4c57-9b1e-3a5d8f2c4b60"
 *   creation_time: "2027-01-02T10:00:00Z"
 *   producer: {name: "SMACK", version: "2.8.0"}
 *   task:
 *     input_files: ["main.c"]
 *     input_file_hashes: {"main.c": "9f86d081..."}
 *     specification: "G ! call(reach_error())"
 *     data_model: "LP64"
 *     language: "C"
 * </pre>
 */
final class MetadataReader {
  /** An input file, and the line of its hash, or else of its name. */
  private record Listed(InputFile file, int line) {}

  private static final Code BAD = Code.BAD_METADATA;

  private final Fields fields;
  private final Node node;
  private final Node task;
  private final Optional<FormatVersion> version;
  private final Map<String, Listed> files;
  private final Metadata withoutFiles;

  /** The name of some source tells the language if the metadata does not. */
  MetadataReader(Node entry, Fields fields, String someSource) throws InputException {
    this.fields = fields;
    node = entry.get("metadata");
    task = node.get("task");
    if (!node.isPresent()) {
      fields.error(Code.MISSING_METADATA, node, "the entry has no metadata; add it");
    } else if (!task.isPresent()) {
      fields.error(Code.MISSING_METADATA, node, "task is missing; add it");
    }
    fields.allowKeys(node, Set.of("format_version", "uuid", "creation_time", "producer", "task"));
    fields.allowKeys(
        task,
        Set.of("input_files", "input_file_hashes", "specification", "data_model", "language"));
    version = parsed(node, "format_version", FormatVersion::named, "one of \"2.0\" to \"2.4\"");
    Language language = language(someSource);
    if (language == Language.JAVA) {
      new VersionRules(version, language, fields.findings)
          .need(Feature.JAVA, fields.placeOf(node.get("format_version")));
    }
    Metadata.Builder read = Metadata.builder(language).producer(producer(node.get("producer")));
    parsed(node, "uuid", MetadataReader::uuid, "a UUID").ifPresent(read::uuid);
    time().ifPresent(read::creationTime);
    dataModel(language).ifPresent(read::dataModel);
    parsed(task, "specification", MetadataReader::property, "the property")
        .ifPresent(read::property);
    withoutFiles = read.build();
    files = inputFiles();
  }

  /** Empty if it is missing or unknown. */
  Optional<FormatVersion> version() {
    return version;
  }

  Metadata metadata() {
    return withoutFiles.toBuilder()
        .files(files.values().stream().map(Listed::file).toList())
        .build();
  }

  FieldPlaces places() {
    FieldPlaces.Builder places =
        FieldPlaces.builder(fields.placeOf(node))
            .field(Field.LANGUAGE, task.get("language").line())
            .field(Field.DATA_MODEL, task.get("data_model").line())
            .field(Field.PROPERTY, task.get("specification").line());
    files.values().forEach(file -> places.item(file.line()));
    return places.build();
  }

  /** Takes in the files of another entry, which must be for the same version and task. */
  void join(MetadataReader other) {
    Metadata theirs = other.withoutFiles;
    agree(version, other.version, other.node.get("format_version"));
    agree(
        Optional.of(withoutFiles.language()),
        Optional.of(theirs.language()),
        other.task.get("language"));
    agree(withoutFiles.dataModel(), theirs.dataModel(), other.task.get("data_model"));
    agree(withoutFiles.property(), theirs.property(), other.task.get("specification"));
    other.files.forEach(
        (name, listed) ->
            agree(
                files.computeIfAbsent(name, key -> listed).file().hash(),
                listed.file().hash(),
                other.task.get("input_file_hashes").get(name)));
    if (theirs.uuid().isPresent() && theirs.uuid().equals(withoutFiles.uuid())) {
      fields.warning(BAD, other.node.get("uuid"), "another entry has this UUID; give each its own");
    }
  }

  private <T> void agree(Optional<T> ours, Optional<T> theirs, Node at) {
    boolean bothKnown = ours.isPresent() && theirs.isPresent();
    if (bothKnown && !ours.equals(theirs)) {
      fields.error(
          BAD, at, "another entry has " + excerpt(ours.get().toString()) + "; write one in all");
    }
  }

  private Producer producer(Node at) {
    if (node.isPresent() && !at.isPresent()) {
      fields.error(Code.MISSING_METADATA, at, "producer is missing; add its name and version");
    }
    fields.allowKeys(at, Set.of("name", "version", "configuration", "command_line", "description"));
    Producer read =
        new Producer(
            string(at, "name").orElse(Producer.UNKNOWN.name()),
            string(at, "version").orElse(Producer.UNKNOWN.version()));
    read = fields.optionalString(at, "configuration").map(read::withConfiguration).orElse(read);
    read = fields.optionalString(at, "command_line").map(read::withCommandLine).orElse(read);
    return fields.optionalString(at, "description").map(read::withDescription).orElse(read);
  }

  /** In whole seconds, as it is written. */
  private Optional<OffsetDateTime> time() {
    Optional<String> text = string(node, "creation_time");
    // ISO 8601 also has zones without a colon, and local times.
    Optional<OffsetDateTime> time =
        text.flatMap(
            given -> Timestamps.parse(given.replaceFirst("([-+]\\d\\d)(\\d\\d)$", "$1:$2")));
    if (text.isPresent() && Timestamps.parse(text.get()).isEmpty()) {
      boolean legal = time.isPresent() || Timestamps.parse(text.get() + "Z").isPresent();
      fields.findings.add(
          new Diagnostic(
              legal ? Severity.WARNING : Severity.ERROR,
              BAD,
              fields.placeOf(node.get("creation_time")),
              "write creation_time as in 2027-01-02T10:00:00+01:00"));
    }
    return time.map(exact -> exact.truncatedTo(ChronoUnit.SECONDS));
  }

  private Language language(String someSource) throws InputException {
    Node at = task.get("language");
    String text = string(task, "language").orElse(null);
    if (text == null) {
      return someSource.endsWith(".java") ? Language.JAVA : Language.C;
    }
    Language language = at.constant(Language.class).orElse(null);
    if (language == null) {
      throw new InputException(
          Code.UNKNOWN_LANGUAGE,
          fields.placeOf(at),
          "the language is " + excerpt(text) + ", but only C and Java can be read");
    }
    if (!language.toString().equals(text)) {
      fields.error(BAD, at, "write the language as " + language);
    }
    return language;
  }

  private Optional<DataModel> dataModel(Language language) {
    Node at = task.get("data_model");
    if (language == Language.JAVA) {
      if (at.isPresent()) {
        fields.error(BAD, at, "a Java witness has no data_model; remove it");
      }
      return Optional.empty();
    }
    Optional<DataModel> model = at.constant(DataModel.class);
    if (string(task, "data_model").isPresent() && !model.map(DataModel::name).equals(at.text())) {
      fields.error(BAD, at, "write data_model as ILP32 or LP64");
    }
    return model;
  }

  private static Optional<Property> property(String text) {
    return Optional.of(text).filter(given -> !given.isBlank()).map(Property::of);
  }

  private static Optional<UUID> uuid(String text) {
    if (!text.matches("\\p{XDigit}{8}(-\\p{XDigit}{4}){3}-\\p{XDigit}{12}")) {
      return Optional.empty();
    }
    return Optional.of(UUID.fromString(text));
  }

  private <T> Optional<T> parsed(
      Node parent, String key, Function<String, Optional<T>> parser, String expected) {
    Optional<String> text = string(parent, key);
    Optional<T> value = text.flatMap(parser);
    if (text.isPresent() && value.isEmpty()) {
      fields.error(
          BAD, parent.get(key), key + " is " + excerpt(text.get()) + "; write " + expected);
    }
    return value;
  }

  /** Where the parent is missing, that is the one finding. */
  private Optional<String> string(Node parent, String key) {
    if (parent.isPresent() && !parent.get(key).isPresent()) {
      fields.error(Code.MISSING_METADATA, parent.get(key), key + " is missing; add it as a string");
    }
    return fields.optionalString(parent, key);
  }

  /** The files by their names, in order. */
  private Map<String, Listed> inputFiles() {
    Node names = task.get("input_files");
    Node hashes = task.get("input_file_hashes");
    if (task.isPresent() && names.items().isEmpty()) {
      fields.error(Code.MISSING_METADATA, names, "input_files must list the task's sources");
    }
    Map<String, Listed> files = new LinkedHashMap<>();
    for (Node item : names.items()) {
      String name = item.text().orElse("");
      Node hash = hashes.get(name);
      fields.requireQuotes(item, "a file's name");
      if (name.isEmpty()) {
        fields.error(BAD, item, "this is no file name; write one, or remove it");
      } else if (files.containsKey(name)) {
        fields.error(BAD, item, excerpt(name) + " is listed twice; remove one");
      } else if (hash.isPresent()) {
        files.put(name, new Listed(new InputFile(name, hash(hash)), hash.line()));
      } else {
        fields.error(
            Code.MISSING_METADATA,
            item,
            "input_file_hashes lacks " + excerpt(name) + "; add its SHA-256");
        files.put(name, new Listed(new InputFile(name, Optional.empty()), item.line()));
      }
    }
    if (hashes instanceof Node.Mapping mapping) {
      for (String name : mapping.entries().keySet()) {
        if (!files.containsKey(name)) {
          fields.error(
              Code.UNLISTED_FILE,
              hashes.get(name),
              excerpt(name) + " has a hash but is not in input_files; list it");
        }
      }
    }
    return files;
  }

  private Optional<String> hash(Node node) {
    String text = node.text().orElse("");
    if (!Spelling.isSha256(text)) {
      fields.error(BAD, node, "this is no SHA-256; write 64 hexadecimal digits");
      return node.text();
    }
    fields.requireQuotes(node, "a hash");
    String lower = text.toLowerCase(Locale.ROOT);
    if (!lower.equals(text)) {
      fields.warning(BAD, node, "write the hash in lower case");
    }
    return Optional.of(lower);
  }
}
