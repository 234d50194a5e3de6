package io.github.witnesskit.replay;

import static java.util.stream.Collectors.joining;

import io.github.witnesskit.InputException;
import io.github.witnesskit.Value;
import io.github.witnesskit.source.SourceLine;
import io.github.witnesskit.task.TaskSources;
import io.github.witnesskit.text.Printable;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * The message of a failed test, laid out as Truth lays out its facts. Long facts are cut short.
 *
 * <pre>{@code
 * expected       : a confirmed witness
 * but was        : rejected: the program ended without a violation
 * segments passed: 1 of 2
 * }</pre>
 */
final class VerdictFacts {
  private static final int MOST_VALUES = 20;
  private static final int MOST_LINES = 10;
  private static final int LINE_LENGTH = 200;

  private final Map<String, List<String>> facts = new LinkedHashMap<>();

  /** Adds a fact that is not cut short. */
  void addWhole(String key, String line) {
    facts.put(key, List.of(line));
  }

  void addValues(String key, List<Value> values) {
    addWhole(key, values(values));
  }

  void addVariables(String key, Map<String, Value> values) {
    add(
        key,
        values.entrySet().stream()
            .map(each -> each.getKey() + " = " + each.getValue().literal())
            .toList());
  }

  void addSource(String key, SourceLine line) {
    text(line).ifPresent(text -> add(key, text));
  }

  void addStack(String key, List<StackTraceElement> stack) {
    add(key, stack.stream().limit(MOST_LINES).map(at -> "at " + at).toList());
  }

  void addLastLines(String key, String text) {
    List<String> lines = text.lines().toList();
    add(key, lines.subList(Math.max(lines.size() - MOST_LINES, 0), lines.size()));
  }

  void add(String key, String line) {
    add(key, List.of(line));
  }

  private void add(String key, List<String> lines) {
    if (!lines.isEmpty()) {
      facts.put(key, lines.stream().map(VerdictFacts::shortened).toList());
    }
  }

  String layOut() {
    int width = facts.keySet().stream().mapToInt(String::length).max().orElse(0);
    return facts.entrySet().stream()
        .map(
            fact ->
                fact.getKey()
                    + " ".repeat(width - fact.getKey().length())
                    + ": "
                    + String.join("\n" + " ".repeat(width + 2), fact.getValue()))
        .collect(joining("\n"));
  }

  private static String values(List<Value> values) {
    String more =
        values.size() > MOST_VALUES ? ", and " + (values.size() - MOST_VALUES) + " more" : "";
    return values.stream()
        .limit(MOST_VALUES)
        .map(value -> shortened(value.toString()))
        .collect(joining(", ", "[", more + "]"));
  }

  private static Optional<String> text(SourceLine line) {
    try {
      return Optional.of(TaskSources.textOf(line.file()).line(line.number()).strip());
    } catch (InputException e) {
      // The other facts still say where the line is.
      return Optional.empty();
    }
  }

  private static String shortened(String line) {
    return Printable.escape(
        line.length() <= LINE_LENGTH ? line : line.substring(0, LINE_LENGTH) + "...");
  }
}
