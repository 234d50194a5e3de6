package io.github.witnesskit.yaml.document;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import io.github.witnesskit.Code;
import io.github.witnesskit.Diagnostic.Place;
import io.github.witnesskit.InputException;
import io.github.witnesskit.io.Failures;
import io.github.witnesskit.io.Limits;
import io.github.witnesskit.text.Printable;
import java.io.FilterReader;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.snakeyaml.engine.v2.api.LoadSettings;
import org.snakeyaml.engine.v2.common.Anchor;
import org.snakeyaml.engine.v2.events.AliasEvent;
import org.snakeyaml.engine.v2.events.Event;
import org.snakeyaml.engine.v2.events.NodeEvent;
import org.snakeyaml.engine.v2.events.ScalarEvent;
import org.snakeyaml.engine.v2.exceptions.Mark;
import org.snakeyaml.engine.v2.exceptions.MarkedYamlEngineException;
import org.snakeyaml.engine.v2.exceptions.YamlEngineException;
import org.snakeyaml.engine.v2.parser.Parser;
import org.snakeyaml.engine.v2.parser.ParserImpl;
import org.snakeyaml.engine.v2.scanner.StreamReader;

/**
 * Walks a YAML document, so that a long list is never held whole. Nesting is bounded, and so is
 * what aliases add. As in YAML 1.1, the key {@code <<} merges other mappings into its own.
 */
public final class Walker {
  /** A document may use an alias for every node that it spells out, and this many more. */
  private static final long ALIAS_ALLOWANCE = 100_000;

  private static final long ALIAS_FACTOR = 10;

  private static final String MERGE_KEY = "<<";

  /** What stands for null where it has no quotes. */
  private static final Set<String> NULLS = Set.of("", "~", "null", "Null", "NULL");

  /** Takes the value of a key from the events. */
  public interface Entries {
    void read(String key, int line) throws InputException;
  }

  /** Takes an item from the events. */
  public interface Items {
    void read() throws InputException;
  }

  /** A node that an alias may repeat, and the number of nodes in it. */
  private record Anchored(Node node, long size) {}

  private final ScalarGuard guard;
  private final Parser parser;
  private final String name;
  private final Map<String, Anchored> anchors = new HashMap<>();
  private long spelledOut;
  private long expanded;
  private int depth;
  private int line = 1;
  private @Nullable Event peeked;
  private int peekedLine;

  /** The next node, if it has been built already and so does not come from the events. */
  private @Nullable Node built;

  public Walker(InputStream in, String name) {
    LoadSettings settings =
        LoadSettings.builder()
            .setCodePointLimit(Integer.MAX_VALUE)
            .setBufferSize(ScalarGuard.BUFFER_CHARS)
            .build();
    guard = new ScalarGuard(in, name);
    parser = new ParserImpl(settings, new StreamReader(settings, guard));
    this.name = name;
  }

  /** Moves to the root node. Returns false if the document is empty. */
  public boolean begin() throws InputException {
    next();
    return next().getEventId() == Event.ID.DocumentStart;
  }

  /** Checks that no second document follows the root node. */
  public void end() throws InputException {
    next();
    while (next().getEventId() == Event.ID.DocumentStart) {
      if (node().isPresent()) {
        throw error(Code.BAD_YAML, line, "a second document starts here; keep one in a file");
      }
      next();
    }
  }

  /** The line of the next node. */
  public int line() throws InputException {
    if (built != null) {
      return built.line();
    }
    peek();
    return peekedLine;
  }

  /** If the next node is a sequence, hands over each of its items and returns true. */
  public boolean sequence(Items items) throws InputException {
    buildIfShared();
    if (built == null) {
      return streamSequence(items);
    }
    if (!(built instanceof Node.Sequence sequence)) {
      return false;
    }
    built = null;
    for (Node item : sequence.nodes()) {
      built = item;
      items.read();
    }
    return true;
  }

  private boolean streamSequence(Items items) throws InputException {
    if (peek().getEventId() != Event.ID.SequenceStart) {
      return false;
    }
    enter();
    while (peek().getEventId() != Event.ID.SequenceEnd) {
      items.read();
    }
    leave();
    return true;
  }

  /** If the next node is a mapping, hands over each of its keys and returns true. */
  public boolean mapping(Entries entries) throws InputException {
    buildIfShared();
    if (built == null) {
      return streamMapping(entries);
    }
    if (!(built instanceof Node.Mapping mapping)) {
      return false;
    }
    built = null;
    handOver(mapping.entries(), entries);
    return true;
  }

  private boolean streamMapping(Entries entries) throws InputException {
    if (peek().getEventId() != Event.ID.MappingStart) {
      return false;
    }
    enter();
    Set<String> keys = new HashSet<>();
    Map<String, Node> merged = new LinkedHashMap<>();
    while (peek().getEventId() != Event.ID.MappingEnd) {
      Node key = node();
      String text = newKey(key, keys);
      keys.add(text);
      if (isMergeKey(key)) {
        merge(node(key.line()), merged);
      } else {
        entries.read(text, key.line());
      }
    }
    leave();
    merged.keySet().removeAll(keys);
    handOver(merged, entries);
    return true;
  }

  /** An alias has no events of its own, and a node with an anchor must be kept for its aliases. */
  private void buildIfShared() throws InputException {
    if (built == null && peek() instanceof NodeEvent event && event.getAnchor().isPresent()) {
      built = node();
    }
  }

  private void handOver(Map<String, Node> values, Entries entries) throws InputException {
    for (Map.Entry<String, Node> entry : values.entrySet()) {
      built = entry.getValue();
      entries.read(entry.getKey(), entry.getValue().line());
    }
  }

  private static boolean isMergeKey(Node key) {
    return key instanceof Node.Scalar scalar && scalar.plain() && scalar.value().equals(MERGE_KEY);
  }

  /** Adds the keys that are still missing, from a mapping or from each in a list. */
  private void merge(Node value, Map<String, Node> into) throws InputException {
    for (Node source : value instanceof Node.Sequence ? value.items() : List.of(value)) {
      if (!(source instanceof Node.Mapping mapping)) {
        throw error(Code.BAD_YAML, value.line(), "<< merges only mappings; give it one, or a list");
      }
      mapping.entries().forEach(into::putIfAbsent);
    }
  }

  /** The next node, whole. */
  public Node node() throws InputException {
    return node(line());
  }

  /** The next node as the value of a key. A list or mapping goes by the line of that key. */
  public Node node(int keyLine) throws InputException {
    if (built != null) {
      Node node = built;
      built = null;
      return node;
    }
    int start = line();
    Event first = peek();
    if (first instanceof AliasEvent alias) {
      next();
      return resolve(alias.getAlias().getValue(), start);
    }
    long before = spelledOut++ + expanded;
    Node node = first instanceof ScalarEvent scalar ? scalar(scalar, start) : collection(keyLine);
    Optional<Anchor> anchor = ((NodeEvent) first).getAnchor();
    if (anchor.isPresent()) {
      anchors.put(anchor.get().getValue(), new Anchored(node, spelledOut + expanded - before));
    }
    return node;
  }

  public InputException error(Code code, int at, String message) {
    return new InputException(code, Place.of(name, at), message);
  }

  private Node scalar(ScalarEvent scalar, int start) throws InputException {
    next();
    boolean plain = scalar.isPlain() && scalar.getTag().isEmpty();
    if (plain && NULLS.contains(scalar.getValue())) {
      return new Node.Missing(start);
    }
    return new Node.Scalar(scalar.getValue(), plain, start);
  }

  private Node collection(int start) throws InputException {
    if (peek().getEventId() == Event.ID.SequenceStart) {
      List<Node> items = new ArrayList<>();
      streamSequence(() -> items.add(node()));
      return new Node.Sequence(items, start);
    }
    enter();
    Map<String, Node> entries = new LinkedHashMap<>();
    boolean merges = false;
    while (peek().getEventId() != Event.ID.MappingEnd) {
      Node key = node();
      entries.put(newKey(key, entries.keySet()), node(key.line()));
      merges |= isMergeKey(key);
    }
    leave();
    if (merges) {
      merge(requireNonNull(entries.remove(MERGE_KEY)), entries);
    }
    return new Node.Mapping(entries, start);
  }

  private String newKey(Node key, Set<String> earlier) throws InputException {
    String text = key.text().orElse("null");
    if (earlier.contains(text)) {
      throw error(
          Code.BAD_YAML,
          key.line(),
          "the key " + Printable.excerpt(text) + " appears twice; remove one");
    }
    return text;
  }

  private Node resolve(String alias, int start) throws InputException {
    Anchored anchored = anchors.get(alias);
    if (anchored == null) {
      throw error(
          Code.BAD_YAML,
          start,
          "the alias " + Printable.excerpt(alias) + " names no finished node");
    }
    expanded += anchored.size;
    if (expanded > ALIAS_ALLOWANCE + ALIAS_FACTOR * spelledOut) {
      throw Limits.exceeded(
          Place.of(name, start), "what aliases add", ALIAS_FACTOR, "times the document");
    }
    return anchored.node;
  }

  private void enter() throws InputException {
    next();
    if (++depth > Limits.DATA_DEPTH) {
      throw Limits.exceeded(Place.of(name, line), "the nesting", Limits.DATA_DEPTH, "levels");
    }
  }

  private void leave() throws InputException {
    next();
    depth--;
  }

  private Event next() throws InputException {
    Event event = peek();
    peeked = null;
    line = peekedLine;
    guard.sawEvent(line);
    return event;
  }

  private Event peek() throws InputException {
    Event event = peeked;
    if (event == null) {
      event = parse();
      peeked = event;
      Optional<Mark> start = event.getStartMark();
      peekedLine = start.isPresent() ? start.get().getLine() + 1 : line;
    }
    return event;
  }

  private Event parse() throws InputException {
    try {
      return parser.next();
    } catch (MarkedYamlEngineException e) {
      Optional<Mark> mark = e.getProblemMark();
      Place place =
          mark.map(m -> new Place(name, m.getLine() + 1, m.getColumn() + 1))
              .orElse(Place.of(name, line));
      throw new InputException(Code.BAD_YAML, place, "this is not valid YAML: " + e.getProblem());
    } catch (YamlEngineException | IllegalArgumentException e) {
      if (e.getCause() instanceof IOException cause) {
        throw Failures.unreadable(name, cause);
      }
      throw error(Code.BAD_YAML, line, "this is not valid YAML: " + e.getMessage());
    }
  }

  /**
   * Feeds the YAML scanner, which has no limit of its own for one scalar. The scanner copies its
   * window on each refill, so reads grow with the scalar, and one past the limit fails early.
   */
  private static final class ScalarGuard extends FilterReader {
    static final int BUFFER_CHARS = 1 << 18;

    /** A window of this size stays in the processor's cache. */
    private static final int USUAL_CHARS = 1 << 12;

    private final String name;
    private long sinceEvent;
    private int line = 1;

    ScalarGuard(InputStream in, String name) {
      super(new InputStreamReader(in, UTF_8));
      this.name = name;
    }

    /** Notes that the scanner has finished a piece on this line. */
    void sawEvent(int at) {
      sinceEvent = 0;
      line = at;
    }

    @Override
    public int read(char[] buffer, int offset, int length) throws IOException {
      if (sinceEvent > Limits.WITNESS_TEXT_CHARS + BUFFER_CHARS) {
        throw Limits.exceeded(
            Place.of(name, line), "a text", Limits.WITNESS_TEXT_CHARS, "characters");
      }
      int wanted = (int) Math.min(length, USUAL_CHARS + sinceEvent);
      int filled = 0;
      while (filled < wanted) {
        int read = in.read(buffer, offset + filled, wanted - filled);
        if (read < 0) {
          break;
        }
        filled += read;
      }
      sinceEvent += filled;
      boolean atEnd = filled == 0 && length > 0;
      return atEnd ? -1 : filled;
    }
  }
}
