package io.github.witnesskit.yaml;

import static io.github.witnesskit.io.Printable.yaml;
import static java.nio.charset.StandardCharsets.ISO_8859_1;

import io.github.witnesskit.Constraint;
import io.github.witnesskit.Location;
import io.github.witnesskit.Metadata;
import io.github.witnesskit.Metadata.InputFile;
import io.github.witnesskit.Task.Language;
import io.github.witnesskit.Waypoint;
import io.github.witnesskit.Waypoint.Action;
import io.github.witnesskit.Witness;
import io.github.witnesskit.io.Printable;
import io.github.witnesskit.io.Timestamps;
import io.github.witnesskit.yaml.YamlFormat.Version;
import java.io.IOException;
import java.io.OutputStream;
import java.util.HashMap;
import java.util.Locale;
import java.util.Map;
import java.util.UUID;

/** Prints the fixed shape of a witness: ASCII, LF line ends, and every string double-quoted. */
final class YamlWriter {
  private static final int CHUNK = 1 << 15;

  /** YAML looks no further than 1024 characters for the colon of a key without a question mark. */
  private static final int LONGEST_PLAIN_KEY = 1000;

  private final Witness witness;
  private final Version version;
  private final OutputStream out;
  private final Language language;
  private final StringBuilder text = new StringBuilder();
  private final Map<String, String> quotedFiles = new HashMap<>();

  YamlWriter(Witness witness, Version version, OutputStream out) {
    this.witness = witness;
    this.version = version;
    this.out = out;
    language = witness.metadata().language();
  }

  void write() throws IOException {
    text.append("- entry_type: \"violation_sequence\"\n");
    metadata(witness.metadata());
    text.append(
        witness.waypoints().stream().allMatch(waypoint -> waypoint.location().isAnywhere())
            ? "  content: []\n"
            : "  content:\n");
    boolean threads = witness.waypoints().stream().anyMatch(waypoint -> waypoint.thread() != 0);
    Waypoint previous = null;
    for (Waypoint waypoint : witness.waypoints()) {
      if (waypoint.location().isAnywhere()) {
        continue;
      }
      boolean sameSegment =
          previous != null
              && (previous.action() == Action.AVOID
                  || (previous instanceof Waypoint.Target && waypoint instanceof Waypoint.Target));
      text.append(sameSegment ? "    - waypoint:\n" : "  - segment:\n    - waypoint:\n");
      waypoint(waypoint, threads);
      previous = waypoint;
      if (text.length() >= CHUNK) {
        flush();
      }
    }
    flush();
    out.flush();
  }

  private void metadata(Metadata metadata) {
    text.append("  metadata:\n");
    field("    format_version: ", version.toString());
    field("    uuid: ", metadata.uuid().orElseGet(UUID::randomUUID).toString());
    field("    creation_time: ", Timestamps.format(metadata.creationTime()));
    text.append("    producer:\n");
    field("      name: ", metadata.producer().name());
    field("      version: ", metadata.producer().version());
    text.append("    task:\n      input_files:\n");
    for (InputFile file : metadata.files()) {
      field("      - ", file.name());
    }
    text.append("      input_file_hashes:\n");
    for (InputFile file : metadata.files()) {
      String key = quotedFiles.computeIfAbsent(file.name(), Printable::yaml);
      text.append("        ")
          .append(key.length() > LONGEST_PLAIN_KEY ? "? " + key + "\n        " : key);
      field(": ", file.hash().orElseThrow().toLowerCase(Locale.ROOT));
    }
    field("      specification: ", metadata.property().orElseThrow().specification());
    if (language == Language.C) {
      field("      data_model: ", metadata.dataModel().orElseThrow().name());
    }
    field("      language: ", language.toString());
  }

  private void waypoint(Waypoint waypoint, boolean threads) {
    text.append("        type: \"").append(WaypointType.of(waypoint).key).append("\"\n");
    text.append(
        switch (waypoint.action()) {
          case FOLLOW -> "        action: \"follow\"\n";
          case AVOID -> "        action: \"avoid\"\n";
          case CYCLE -> "        action: \"cycle\"\n";
        });
    if (threads) {
      text.append("        thread_id: ").append(waypoint.thread()).append('\n');
    }
    if (waypoint instanceof Waypoint.FunctionReturn call) {
      constraint(call.constraint(), true);
    } else if (waypoint instanceof Waypoint.Assumption assumption) {
      constraint(assumption.constraint(), false);
    } else if (waypoint instanceof Waypoint.Visit) {
      constraint(new Constraint.Expression(Waypoint.Visit.expression(language)), false);
    } else if (waypoint instanceof Waypoint.Branching branching) {
      field("        constraint:\n          value: ", branching.branch());
    }
    location(waypoint.location());
  }

  private void constraint(Constraint constraint, boolean ofReturn) {
    field("        constraint:\n          value: ", constraint.text(language));
    text.append("          format: \"")
        .append(version.constraintFormat(language, ofReturn))
        .append("\"\n");
  }

  private void location(Location at) {
    text.append("        location:\n          file_name: ").append(quotedFiles.get(at.file()));
    text.append("\n          line: ").append(at.line()).append('\n');
    if (at.column().isPresent()) {
      text.append("          column: ").append(at.column().getAsInt()).append('\n');
    }
    // The official Java examples name no method, and no validator says how one would be spelled.
    if (at.context().className().isEmpty() && at.context().function().isPresent()) {
      field("          function: ", at.context().function().get());
    }
  }

  private void field(String key, String value) {
    text.append(key).append(yaml(value)).append('\n');
  }

  private void flush() throws IOException {
    out.write(text.toString().getBytes(ISO_8859_1));
    text.setLength(0);
  }
}
