package io.github.witnesskit.yaml.write;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import io.github.witnesskit.Location;
import io.github.witnesskit.Metadata;
import io.github.witnesskit.Metadata.InputFile;
import io.github.witnesskit.Producer;
import io.github.witnesskit.Task.Language;
import io.github.witnesskit.io.Timestamps;
import io.github.witnesskit.text.Printable;
import io.github.witnesskit.yaml.spelling.EntryType;
import io.github.witnesskit.yaml.version.FormatVersion;
import java.io.IOException;
import java.io.OutputStream;
import java.util.HashMap;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;

/**
 * Prints what all entries share: ASCII, LF line ends, and every string double-quoted. A key comes
 * with its indent and its colon. {@link Demands} has seen to it that the metadata is complete.
 */
final class Output {
  private static final int CHUNK = 1 << 15;

  /** YAML looks no further than 1024 characters for the colon of a key without a question mark. */
  private static final int LONGEST_PLAIN_KEY = 1000;

  final FormatVersion version;
  final Language language;
  final String plainFormat;
  final String extendedFormat;
  private final Metadata metadata;
  private final UUID uuid;
  private final String time;
  private final OutputStream out;
  private final StringBuilder text = new StringBuilder();
  private final Map<String, String> quotedNames = new HashMap<>();

  Output(Metadata metadata, FormatVersion version, OutputStream out) {
    this.metadata = metadata;
    this.version = version;
    this.out = out;
    language = metadata.language();
    plainFormat = FormatVersion.plainFormat(language);
    extendedFormat = version.extendedFormat(language);
    uuid = metadata.uuid().isPresent() ? metadata.uuid().get() : UUID.randomUUID();
    time = Timestamps.format(metadata.creationTime());
  }

  /**
   * Begins an entry, up to its content:
   *
   * <pre>
   * - entry_type: "violation_sequence"
   *   metadata:
   *     format_version: "2.1"
   *     uuid: "0e1f6c52-7d0a-4c57-9b1e-3a5d8f2c4b60"
   *     creation_time: "2027-01-02T10:00:00Z"
   *     producer:
   *       name: "SMACK"
   *       version: "2.8.0"
   *     task:
   *       input_files:
   *       - "main.c"
   *       input_file_hashes:
   *         "main.c": "9f86d081..."
   *       specification: "G ! call(reach_error())"
   *       data_model: "LP64"
   *       language: "C"
   * </pre>
   */
  void entry(EntryType type) {
    word("- entry_type: ", type.key);
    word("  metadata:\n    format_version: ", version.toString());
    word("    uuid: ", uuidOf(type).toString());
    word("    creation_time: ", time);
    Producer producer = metadata.producer();
    string("    producer:\n      name: ", producer.name());
    string("      version: ", producer.version());
    string("      configuration: ", producer.configuration());
    string("      command_line: ", producer.commandLine());
    string("      description: ", producer.description());
    text.append("    task:\n");
    files();

    string("      specification: ", metadata.property().orElseThrow().specification());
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

  /**
   * An entry beside the main one derives its own UUID, so that equal witnesses give equal files.
   */
  private UUID uuidOf(EntryType type) {
    if (type.isMain()) {
      return uuid;
    }
    return UUID.nameUUIDFromBytes((uuid + type.key).getBytes(ISO_8859_1));
  }

  private void files() {
    text.append("      input_files:\n");
    for (InputFile file : metadata.files()) {
      string("      - ", file.name());
    }
    text.append("      input_file_hashes:\n");
    for (InputFile file : metadata.files()) {
      String key = quoted(file.name());
      if (key.length() > LONGEST_PLAIN_KEY) {
        key = "? " + key + "\n        ";
      }
      text.append("        ").append(key);
      word(": ", file.hash().orElseThrow().toLowerCase(Locale.ROOT));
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
