package io.github.witnesskit.yaml;

import io.github.witnesskit.Code;
import io.github.witnesskit.InputException;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Reads one entry. Its keys come in any order, so each item of its content tells its own kind. */
final class EntryReader {
  /** An entry whose content has gone to the readers. */
  record Head(String type, YamlNode node) {}

  private static final Map<String, String> TYPES =
      YamlWords.index(
          new String[] {
            YamlWords.VIOLATION, YamlWords.INVARIANTS, YamlWords.GHOSTS, YamlWords.PREDICATES
          },
          type -> type);

  private final YamlEvents events;
  private final YamlFields fields;
  private final SegmentReader segments;
  private final ProofReader proof;
  private final Map<String, YamlNode> header = new LinkedHashMap<>();

  /** The first item that belongs to each type of entry; to "" if it belongs to none. */
  private final Map<String, YamlNode> firstItems = new LinkedHashMap<>();

  /** A fault waits until the entry's version and type are known, which may explain it better. */
  private @Nullable InputException badItem;

  private boolean hasList;

  EntryReader(YamlEvents events, YamlFields fields, SegmentReader segments, ProofReader proof) {
    this.events = events;
    this.fields = fields;
    this.segments = segments;
    this.proof = proof;
  }

  Head read() throws InputException {
    int line = events.line();
    if (!events.mapping(this::field)) {
      throw events.error(
          Code.NOT_A_WITNESS,
          line,
          "the entry must be a mapping with entry_type, metadata and content");
    }
    YamlNode entry = new YamlNode.Mapping(header, line);
    String type = type(entry);
    fields.allowKeys(entry, Set.of("entry_type", "metadata", "content"));
    boolean ghosts = type.equals(YamlWords.GHOSTS);
    if (ghosts ? !(entry.get("content") instanceof YamlNode.Mapping) : !hasList) {
      throw fields.malformed(entry.get("content"), "the entry needs content: " + contentOf(type));
    }
    for (Map.Entry<String, YamlNode> first : firstItems.entrySet()) {
      if (!first.getKey().equals(type)) {
        throw fields.malformed(
            first.getValue(), "this does not belong here; " + type + " holds " + contentOf(type));
      }
    }
    if (badItem != null) {
      throw badItem;
    }
    if (ghosts) {
      proof.addGhosts(entry.get("content"));
    }
    return new Head(type, entry);
  }

  private String type(YamlNode entry) throws InputException {
    YamlNode version = entry.get("metadata").get("format_version");
    if (version.text().orElse("").equals("0.1")) {
      throw new InputException(
          Code.UNSUPPORTED,
          fields.placeOf(version),
          "version 0.1 is unsupported; only the versions 2.0 to 2.4 can be read");
    }
    return fields.word(entry, "entry_type", TYPES);
  }

  private static String contentOf(String type) {
    return switch (type) {
      case YamlWords.VIOLATION -> "a list of segments";
      case YamlWords.INVARIANTS -> "a list of invariants and contracts";
      case YamlWords.PREDICATES -> "a list of predicate definitions";
      default -> "a mapping with ghost_variables and ghost_updates";
    };
  }

  private void field(String key, int line) throws InputException {
    if (key.equals("content") && events.sequence(this::item)) {
      hasList = true;
    } else {
      header.put(key, events.node(line));
    }
  }

  private void item() throws InputException {
    YamlNode item = events.node();
    if (badItem != null) {
      return;
    }
    String owner = "";
    try {
      if (item.get("segment").isPresent()) {
        owner = YamlWords.VIOLATION;
        segments.add(item);
      } else if (item.get("invariant").isPresent() || item.get("contract").isPresent()) {
        owner = YamlWords.INVARIANTS;
        proof.addClaim(item);
      } else if (item.get("predicate_definition").isPresent()) {
        owner = YamlWords.PREDICATES;
        proof.addPredicate(item);
      }
    } catch (InputException e) {
      if (e.diagnostic().kind() == Code.LIMIT) {
        throw e;
      }
      badItem = e;
    }
    firstItems.putIfAbsent(owner, item);
  }
}
