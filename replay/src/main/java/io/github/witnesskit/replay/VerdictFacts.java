package io.github.witnesskit.replay;

import static java.util.stream.Collectors.joining;

import io.github.witnesskit.InputException;
import io.github.witnesskit.Value;
import io.github.witnesskit.Waypoint;
import io.github.witnesskit.io.Printable;
import io.github.witnesskit.source.SourceLine;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** A verdict as the message of a failed test, laid out as Truth lays out its facts. */
final class VerdictFacts {
  private static final int MOST_VALUES = 20;
  private static final int MOST_LINES = 10;
  private static final int LINE_LENGTH = 200;

  private final Map<String, List<String>> facts = new LinkedHashMap<>();

  private VerdictFacts() {}

  /** Takes the waypoint that the run did not pass, and the line at which it ended. */
  static String of(Verdict verdict, Optional<Waypoint> awaited, Optional<SourceLine> end) {
    VerdictFacts facts = new VerdictFacts();
    facts.add("expected", "a confirmed witness");
    facts.facts.put("but was", List.of(verdict.toString()));
    if (verdict.run().isPresent()) {
      awaited.ifPresent(
          waypoint -> {
            facts.add("segments passed", verdict.segmentsPassed() + " of " + verdict.segments());
            if (!waypoint.location().isAnywhere()) {
              facts.add("next waypoint", waypoint.location().toString());
            }
          });
      facts.facts.put("values", List.of(values(verdict.values())));
    }
    verdict.endedAt().ifPresent(place -> facts.add("ended at", place.toString()));
    end.flatMap(VerdictFacts::text).ifPresent(text -> facts.add("source line", text));
    verdict.violation().ifPresent(violation -> facts.add("violation", violation));
    facts.add("stack", verdict.stack().stream().limit(MOST_LINES).map(at -> "at " + at).toList());
    List<String> output = verdict.output().lines().toList();
    facts.add(
        "end of output", output.subList(Math.max(output.size() - MOST_LINES, 0), output.size()));
    return facts.layOut();
  }

  private void add(String key, String line) {
    add(key, List.of(line));
  }

  private void add(String key, List<String> lines) {
    if (!lines.isEmpty()) {
      facts.put(key, lines.stream().map(VerdictFacts::shortened).toList());
    }
  }

  private String layOut() {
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
      return Optional.of(line.file().text().line(line.number()).strip());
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
