package io.github.witnesskit.yaml;

import io.github.witnesskit.Code;
import io.github.witnesskit.InputException;
import io.github.witnesskit.Metadata;
import io.github.witnesskit.Reading;
import io.github.witnesskit.Witness;
import io.github.witnesskit.io.Diagnostics;
import io.github.witnesskit.io.Printable;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Reads a witness's one entry. Its keys come in any order, so waypoints wait for the metadata. */
final class YamlReader {
  private static final String VIOLATION = "violation_sequence";

  private final YamlEvents events;
  private final String name;
  private final Diagnostics findings = new Diagnostics();
  private final Map<String, YamlNode> header = new HashMap<>();
  private final SegmentReader segments;
  private @Nullable InputException badContent;
  private boolean hasContent;
  private int entryLine;

  YamlReader(YamlEvents events, String name) {
    this.events = events;
    this.name = name;
    segments = new SegmentReader(name, findings);
  }

  Reading read() throws InputException {
    if (!events.begin()) {
      throw events.error(Code.NOT_A_WITNESS, 1, "the file is empty");
    }
    int first = events.line();
    if (!events.sequence(this::entry) || entryLine == 0) {
      throw events.error(
          Code.NOT_A_WITNESS, first, "a witness is a YAML list of one entry, and this is none");
    }
    events.end();
    YamlNode metadata = new YamlNode.Mapping(header, entryLine).get("metadata");
    MetadataReader reader = new MetadataReader(metadata, name, findings);
    Metadata read = reader.read(segments.firstFile());
    return new Reading(
        new Witness(read, segments.waypoints(read, reader.version())),
        name,
        segments.lines(),
        reader.fileLines(),
        findings.list());
  }

  private void entry() throws InputException {
    int line = events.line();
    if (entryLine != 0) {
      throw events.error(
          Code.NOT_A_WITNESS, line, "a violation witness has one entry, and this is a second");
    }
    entryLine = line;
    if (!events.mapping(this::field)) {
      throw events.error(
          Code.NOT_A_WITNESS,
          line,
          "the entry must be a mapping with entry_type, metadata and content");
    }
    YamlNode type = new YamlNode.Mapping(header, line).get("entry_type");
    String text = type.text().orElse("");
    if (text.contains("invariant") || text.startsWith("ghost")) {
      throw events.error(
          Code.CORRECTNESS_WITNESS,
          type.line(),
          "this is a correctness witness (" + text + "), not a violation witness");
    }
    if (!text.equalsIgnoreCase(VIOLATION)) {
      throw events.error(
          Code.NOT_A_WITNESS,
          type.line(),
          "entry_type is " + Printable.excerpt(text) + "; write " + VIOLATION);
    }
    if (badContent != null) {
      throw badContent;
    }
    if (!hasContent) {
      throw events.error(Code.BAD_STRUCTURE, line, "the entry needs content, a list of segments");
    }
  }

  private void field(String key) throws InputException {
    if (key.equals("content") && events.sequence(this::segment)) {
      hasContent = true;
    } else {
      header.put(key, events.node());
    }
  }

  /** A fault waits until the entry's type is known, as a correctness witness has other content. */
  private void segment() throws InputException {
    YamlNode item = events.node();
    try {
      if (badContent == null) {
        segments.add(item);
      }
    } catch (InputException e) {
      badContent = e;
    }
  }
}
