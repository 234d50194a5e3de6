package io.github.witnesskit.yaml;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import io.github.witnesskit.Location;
import io.github.witnesskit.Metadata;
import io.github.witnesskit.Metadata.InputFile;
import io.github.witnesskit.Producer;
import io.github.witnesskit.Task.Language;
import io.github.witnesskit.io.Printable;
import io.github.witnesskit.io.Timestamps;
import io.github.witnesskit.yaml.YamlFormat.Version;
import java.io.IOException;
import java.io.OutputStream;
import java.util.HashMap;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;

/** Prints what all entries share: ASCII, LF line ends, and every string double-quoted. */
final class YamlOutput {
  private static final int CHUNK = 1 << 15;

  /** YAML looks no further than 1024 characters for the colon of a key without a question mark. */
  private static final int LONGEST_PLAIN_KEY = 1000;

  final Version version;
  final Language language;
  private final Metadata metadata;
  private final UUID uuid;
  private final String time;
  private final OutputStream out;
  private final StringBuilder text = new StringBuilder();
  private final Map<String, String> quotedNames = new HashMap<>();

  YamlOutput(Metadata metadata, Version version, OutputStream out) {
    this.metadata = metadata;
    this.version = version;
    this.out = out;
    language = metadata.language();
    uuid = metadata.uuid().isPresent() ? metadata.uuid().get() : UUID.randomUUID();
    time = Timestamps.format(metadata.creationTime());
  }

  /** Begins an entry, up to its content. One beside the main entry derives its own UUID. */
  void entry(String type, boolean main) {
    word("- entry_type: ", type);
    word("  metadata:\n    format_version: ", version.toString());
    word(
        "    uuid: ",
        (main ? uuid : UUID.nameUUIDFromBytes((uuid + type).getBytes(ISO_8859_1))).toString());
    word("    creation_time: ", time);
    Producer producer = metadata.producer();
    string("    producer:\n      name: ", producer.name());
    string("      version: ", producer.version());
    string("      configuration: ", producer.configuration());
    string("      command_line: ", producer.commandLine());
    string("      description: ", producer.description());
    text.append("    task:\n");
    files();
    if (metadata.property().isPresent()) {
      string("      specification: ", metadata.property().get().specification());
    }
    if (metadata.dataModel().isPresent()) {
      word("      data_model: ", metadata.dataModel().get().name());
    }
    word("      language: ", language.toString());
  }

  /** The fields of a location, each behind an indent. */
  void location(String indent, Location at) {
    text.append(indent).append("file_name: ").append(quoted(at.file())).append('\n');
    text.append(indent).append("line: ").append(at.line()).append('\n');
    if (at.column().isPresent()) {
      text.append(indent).append("column: ").append(at.column().getAsInt()).append('\n');
    }
    // The official Java examples name no method, and no validator says how one would be spelled.
    if (at.context().className().isEmpty() && at.context().function().isPresent()) {
      text.append(indent).append("function: ");
      text.append(quoted(at.context().function().get())).append('\n');
    }
  }

  void raw(String lines) {
    text.append(lines);
  }

  /** The key of a list, whose items follow. */
  void list(String key, boolean empty) {
    text.append(key).append(empty ? " []\n" : "\n");
  }

  void number(String key, int value) {
    text.append(key).append(value).append('\n');
  }

  /** A string that needs no escape. */
  void word(String key, String value) {
    text.append(key).append('"').append(value).append("\"\n");
  }

  void string(String key, String value) {
    text.append(key).append(Printable.yaml(value)).append('\n');
  }

  void string(String key, Optional<String> value) {
    if (value.isPresent()) {
      string(key, value.get());
    }
  }

  /** Ends an item of a list that may be long. */
  void endItem() throws IOException {
    if (text.length() >= CHUNK) {
      drain();
    }
  }

  void finish() throws IOException {
    drain();
    out.flush();
  }

  private void files() {
    list("      input_files:", metadata.files().isEmpty());
    for (InputFile file : metadata.files()) {
      string("      - ", file.name());
    }
    text.append("      input_file_hashes:\n");
    for (InputFile file : metadata.files()) {
      if (file.hash().isPresent()) {
        String key = quoted(file.name());
        String hash = file.hash().get();
        text.append("        ")
            .append(key.length() > LONGEST_PLAIN_KEY ? "? " + key + "\n        " : key);
        string(": ", YamlDemands.isSha256(hash) ? hash.toLowerCase(Locale.ROOT) : hash);
      }
    }
  }

  private String quoted(String name) {
    String known = quotedNames.get(name);
    if (known == null) {
      known = Printable.yaml(name);
      quotedNames.put(name, known);
    }
    return known;
  }

  private void drain() throws IOException {
    out.write(text.toString().getBytes(ISO_8859_1));
    text.setLength(0);
  }
}
