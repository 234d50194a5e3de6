package io.github.witnesskit.yaml;

import io.github.witnesskit.Code;
import io.github.witnesskit.Diagnostic.Place;
import io.github.witnesskit.InputException;
import io.github.witnesskit.io.Failures;
import io.github.witnesskit.io.Limits;
import io.github.witnesskit.io.Printable;
import java.io.IOException;
import java.io.InputStream;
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
 * what aliases add.
 */
final class YamlEvents {
  /** A document may use an alias for every node that it spells out, and this many more. */
  private static final long ALIAS_ALLOWANCE = 100_000;

  private static final long ALIAS_FACTOR = 10;

  /** Takes the value of a key from the events. */
  interface Entries {
    void read(String key, int line) throws InputException;
  }

  /** Takes an item from the events. */
  interface Items {
    void read() throws InputException;
  }

  private record Anchored(YamlNode node, long size) {}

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

  YamlEvents(InputStream in, String name) {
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
  boolean begin() throws InputException {
    next();
    return next().getEventId() == Event.ID.DocumentStart;
  }

  /** Checks that no second document follows the root node. */
  void end() throws InputException {
    next();
    while (next().getEventId() == Event.ID.DocumentStart) {
      if (node().isPresent()) {
        throw error(Code.BAD_YAML, line, "a second document starts here; keep one in a file");
      }
      next();
    }
  }

  /** The line of the next node. */
  int line() throws InputException {
    peek();
    return peekedLine;
  }

  /** If the next node is a sequence, hands over each of its items and returns true. */
  boolean sequence(Items items) throws InputException {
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
  boolean mapping(Entries entries) throws InputException {
    if (peek().getEventId() != Event.ID.MappingStart) {
      return false;
    }
    enter();
    Set<String> keys = new HashSet<>();
    while (peek().getEventId() != Event.ID.MappingEnd) {
      YamlNode key = node();
      String text = newKey(key, keys);
      keys.add(text);
      entries.read(text, key.line());
    }
    leave();
    return true;
  }

  /** The next node, whole. */
  YamlNode node() throws InputException {
    return node(line());
  }

  /** The next node as the value of a key. A list or mapping goes by the line of that key. */
  YamlNode node(int keyLine) throws InputException {
    int start = line();
    Event first = peek();
    if (first instanceof AliasEvent alias) {
      next();
      return resolve(alias.getAlias().getValue(), start);
    }
    long before = spelledOut++ + expanded;
    YamlNode node =
        first instanceof ScalarEvent scalar ? scalar(scalar, start) : collection(keyLine);
    Optional<Anchor> anchor = ((NodeEvent) first).getAnchor();
    if (anchor.isPresent()) {
      anchors.put(anchor.get().getValue(), new Anchored(node, spelledOut + expanded - before));
    }
    return node;
  }

  InputException error(Code code, int at, String message) {
    return new InputException(code, Place.of(name, at), message);
  }

  private YamlNode scalar(ScalarEvent scalar, int start) throws InputException {
    next();
    boolean plain = scalar.isPlain() && scalar.getTag().isEmpty();
    return plain && isNull(scalar.getValue())
        ? new YamlNode.Missing(start)
        : new YamlNode.Scalar(scalar.getValue(), plain, start);
  }

  private static boolean isNull(String plain) {
    return plain.isEmpty()
        || plain.equals("~")
        || plain.equals("null")
        || plain.equals("Null")
        || plain.equals("NULL");
  }

  private YamlNode collection(int start) throws InputException {
    if (peek().getEventId() == Event.ID.SequenceStart) {
      List<YamlNode> items = new ArrayList<>();
      sequence(() -> items.add(node()));
      return new YamlNode.Sequence(items, start);
    }
    enter();
    Map<String, YamlNode> entries = new LinkedHashMap<>();
    while (peek().getEventId() != Event.ID.MappingEnd) {
      YamlNode key = node();
      entries.put(newKey(key, entries.keySet()), node(key.line()));
    }
    leave();
    return new YamlNode.Mapping(entries, start);
  }

  private String newKey(YamlNode key, Set<String> earlier) throws InputException {
    String text = key.text().orElse("null");
    if (earlier.contains(text)) {
      throw error(
          Code.BAD_YAML,
          key.line(),
          "the key " + Printable.excerpt(text) + " appears twice; remove one");
    }
    return text;
  }

  private YamlNode resolve(String alias, int start) throws InputException {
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
}
