package io.github.witnesskit.yaml;

import io.github.witnesskit.Code;
import io.github.witnesskit.Diagnostic.Place;
import io.github.witnesskit.InputException;
import io.github.witnesskit.Metadata;
import io.github.witnesskit.Metadata.InputFile;
import io.github.witnesskit.Producer;
import io.github.witnesskit.Property;
import io.github.witnesskit.Task.DataModel;
import io.github.witnesskit.Task.Language;
import io.github.witnesskit.io.Diagnostics;
import io.github.witnesskit.io.Printable;
import io.github.witnesskit.io.Timestamps;
import io.github.witnesskit.yaml.YamlFormat.Version;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import java.util.function.Function;

/** Reads a witness's metadata as far as it goes, and notes what is missing or malformed. */
final class MetadataReader {
  private static final Code BAD = Code.BAD_METADATA;

  private final YamlNode metadata;
  private final String name;
  private final Diagnostics findings;
  private final List<Integer> fileLines = new ArrayList<>();
  private Optional<Version> version = Optional.empty();

  MetadataReader(YamlNode metadata, String name, Diagnostics findings) {
    this.metadata = metadata;
    this.name = name;
    this.findings = findings;
  }

  /** The declared version, once read; empty if it is missing or unknown. */
  Optional<Version> version() {
    return version;
  }

  List<Integer> fileLines() {
    return fileLines;
  }

  /** The name of some source tells the language if the metadata does not. */
  Metadata read(String someSource) throws InputException {
    if (!metadata.isPresent()) {
      error(Code.MISSING_METADATA, metadata, "the entry has no metadata; add it");
    }
    YamlNode declared = metadata.get("format_version");
    version = parsed(metadata, "format_version", Version::named, "one of \"2.0\" to \"2.4\"");
    YamlNode producer = metadata.get("producer");
    YamlNode task = metadata.get("task");
    Language language = language(task, someSource);
    if (language == Language.JAVA && version.filter(v -> v.isBefore(Version.V2_3)).isPresent()) {
      error(Code.NEEDS_LATER_VERSION, declared, "Java needs version 2.3 or later; write \"2.4\"");
    }
    Optional<String> time = string(metadata, "creation_time");
    if (time.isPresent() && !Timestamps.isExact(time.get())) {
      error(
          BAD,
          metadata.get("creation_time"),
          "creation_time must have whole seconds and a zone, as in 2027-01-02T10:00:00Z");
    }
    Metadata.Builder read = Metadata.builder(language);
    parsed(metadata, "uuid", MetadataReader::uuid, "a UUID").ifPresent(read::uuid);
    time.flatMap(Timestamps::parse).ifPresent(read::creationTime);
    read.producer(
        new Producer(
            string(producer, "name").orElse(Producer.UNKNOWN.name()),
            string(producer, "version").orElse(Producer.UNKNOWN.version())));
    dataModel(task, language).ifPresent(read::dataModel);
    string(task, "specification").map(Property::of).ifPresent(read::property);
    return read.files(files(task)).build();
  }

  private Language language(YamlNode task, String someSource) throws InputException {
    YamlNode node = task.get("language");
    Optional<String> text = string(task, "language");
    if (text.isEmpty()) {
      return someSource.endsWith(".java") ? Language.JAVA : Language.C;
    }
    Language language =
        node.constant(Language.class)
            .orElseThrow(
                () ->
                    new InputException(
                        Code.UNKNOWN_LANGUAGE,
                        Place.of(name, node.line()),
                        "the language is "
                            + Printable.excerpt(text.get())
                            + ", but only C and Java can be read"));
    if (!language.toString().equals(text.get())) {
      error(BAD, node, "write the language as " + language);
    }
    return language;
  }

  private Optional<DataModel> dataModel(YamlNode task, Language language) {
    YamlNode node = task.get("data_model");
    if (language == Language.C) {
      return parsed(task, "data_model", text -> node.constant(DataModel.class), "ILP32 or LP64");
    }
    if (node.isPresent()) {
      error(BAD, node, "a Java witness has no data_model; remove it");
    }
    return Optional.empty();
  }

  private List<InputFile> files(YamlNode task) {
    YamlNode names = task.get("input_files");
    YamlNode hashes = task.get("input_file_hashes");
    if (metadata.isPresent() && names.items().isEmpty()) {
      error(Code.MISSING_METADATA, names, "input_files must list the task's sources");
    }
    Map<String, InputFile> files = new LinkedHashMap<>();
    for (YamlNode item : names.items()) {
      String file = item.text().orElse("");
      YamlNode hash = hashes.get(file);
      if (files.put(file, new InputFile(file, hash.text())) != null) {
        error(BAD, item, Printable.excerpt(file) + " is listed twice; remove one");
        continue;
      }
      fileLines.add(hash.isPresent() ? hash.line() : item.line());
      if (!hash.isPresent()) {
        error(
            Code.MISSING_METADATA,
            item,
            "input_file_hashes lacks " + Printable.excerpt(file) + "; add its SHA-256");
      } else if (!hash.text().orElse("").matches("[0-9a-fA-F]{64}")) {
        error(BAD, hash, "this is no SHA-256; write 64 hexadecimal digits");
      }
    }
    if (hashes instanceof YamlNode.Mapping mapping) {
      mapping
          .entries()
          .forEach(
              (file, hash) -> {
                if (!files.containsKey(file)) {
                  error(
                      Code.UNLISTED_FILE,
                      hash,
                      Printable.excerpt(file) + " has a hash but is not in input_files; list it");
                }
              });
    }
    return List.copyOf(files.values());
  }

  private static Optional<UUID> uuid(String text) {
    return text.matches("\\p{XDigit}{8}(-\\p{XDigit}{4}){3}-\\p{XDigit}{12}")
        ? Optional.of(UUID.fromString(text))
        : Optional.empty();
  }

  private <T> Optional<T> parsed(
      YamlNode parent, String key, Function<String, Optional<T>> parser, String expected) {
    Optional<String> text = string(parent, key);
    Optional<T> value = text.flatMap(parser);
    if (text.isPresent() && value.isEmpty()) {
      error(
          BAD,
          parent.get(key),
          key + " is " + Printable.excerpt(text.get()) + "; write " + expected);
    }
    return value;
  }

  private Optional<String> string(YamlNode parent, String key) {
    YamlNode node = parent.get(key);
    if (node instanceof YamlNode.Scalar scalar && !scalar.isString()) {
      error(
          Code.NOT_A_STRING,
          node,
          key + " must be a string; write \"" + scalar.value() + "\" in quotes");
    } else if (node.text().isEmpty() && metadata.isPresent()) {
      error(Code.MISSING_METADATA, node, key + " is missing; add it as a string");
    }
    return node.text();
  }

  private void error(Code code, YamlNode node, String message) {
    findings.error(code, Place.of(name, node.line()), message);
  }
}
