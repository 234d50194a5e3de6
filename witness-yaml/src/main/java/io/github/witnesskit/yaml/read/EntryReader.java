package io.github.witnesskit.yaml.read;

import io.github.witnesskit.Code;
import io.github.witnesskit.InputException;
import io.github.witnesskit.yaml.document.Node;
import io.github.witnesskit.yaml.document.Walker;
import io.github.witnesskit.yaml.spelling.EntryType;
import io.github.witnesskit.yaml.spelling.Spelling;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Reads one entry. Its keys come in any order, so each item of its content tells its own kind:
 *
 * <pre>
 * - content:
 *   - segment: ...
 *   metadata: ...
 *   entry_type: "violation_sequence"
 * </pre>
 */
final class EntryReader {
  /** An entry whose content has gone to the readers. */
  record Head(EntryType type, Node node) {}

  private static final Map<String, EntryType> TYPES =
      Spelling.index(EntryType.values(), type -> type.key);

  private final Walker walker;
  private final Fields fields;
  private final SegmentReader segments;
  private final ProofReader proof;
  private final Map<String, Node> header = new LinkedHashMap<>();

  /** The first item that belongs to each type of entry; to empty if it belongs to none. */
  private final Map<Optional<EntryType>, Node> firstItems = new LinkedHashMap<>();

  /** A fault waits until the entry's version and type are known, which may explain it better. */
  private @Nullable InputException badItem;

  private boolean hasList;

  EntryReader(Walker walker, Fields fields, SegmentReader segments, ProofReader proof) {
    this.walker = walker;
    this.fields = fields;
    this.segments = segments;
    this.proof = proof;
  }

  Head read() throws InputException {
    int line = walker.line();
    if (!walker.mapping(this::field)) {
      throw walker.error(
          Code.NOT_A_WITNESS,
          line,
          "the entry must be a mapping with entry_type, metadata and content");
    }
    Node entry = new Node.Mapping(header, line);
    EntryType type = type(entry);
    fields.allowKeys(entry, Set.of("entry_type", "metadata", "content"));
    boolean ghosts = type == EntryType.GHOSTS;
    boolean hasContent = ghosts ? entry.get("content") instanceof Node.Mapping : hasList;
    if (!hasContent) {
      throw fields.malformed(entry.get("content"), "the entry needs content: " + contentOf(type));
    }
    for (Map.Entry<Optional<EntryType>, Node> first : firstItems.entrySet()) {
      if (!first.getKey().equals(Optional.of(type))) {
        throw fields.malformed(
            first.getValue(),
            "this does not belong here; " + type.key + " holds " + contentOf(type));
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

  private EntryType type(Node entry) throws InputException {
    Node version = entry.get("metadata").get("format_version");
    if (version.text().orElse("").equals("0.1")) {
      throw new InputException(
          Code.UNSUPPORTED,
          fields.placeOf(version),
          "version 0.1 is unsupported; only the versions 2.0 to 2.4 can be read");
    }
    return fields.word(entry, "entry_type", TYPES);
  }

  private static String contentOf(EntryType type) {
    return switch (type) {
      case VIOLATION -> "a list of segments";
      case INVARIANTS -> "a list of invariants and contracts";
      case PREDICATES -> "a list of predicate definitions";
      case GHOSTS -> "a mapping with ghost_variables and ghost_updates";
    };
  }

  private void field(String key, int line) throws InputException {
    if (key.equals("content") && walker.sequence(this::item)) {
      hasList = true;
    } else {
      header.put(key, walker.node(line));
    }
  }

  private void item() throws InputException {
    Node item = walker.node();
    if (badItem != null) {
      return;
    }
    EntryType owner = null;
    try {
      if (item.get("segment").isPresent()) {
        owner = EntryType.VIOLATION;
        segments.add(item);
      } else if (item.get("invariant").isPresent() || item.get("contract").isPresent()) {
        owner = EntryType.INVARIANTS;
        proof.addClaim(item);
      } else if (item.get("predicate_definition").isPresent()) {
        owner = EntryType.PREDICATES;
        proof.addPredicate(item);
      }
    } catch (InputException e) {
      if (e.diagnostic().kind() == Code.LIMIT) {
        throw e;
      }
      badItem = e;
    }
    firstItems.putIfAbsent(Optional.ofNullable(owner), item);
  }
}
