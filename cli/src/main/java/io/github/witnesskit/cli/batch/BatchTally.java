package io.github.witnesskit.cli;

import static java.util.stream.Collectors.joining;

import io.github.witnesskit.cli.BatchRow.RowStatus;
import io.github.witnesskit.io.Printable;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Stream;

/** Counts the rows of a batch, in all and by their property and expected verdict. */
final class BatchTally {
  private static final String UNKNOWN = "-";

  private record RowGroup(
      Optional<String> property, Optional<Boolean> expected, Map<String, Integer> counts) {
    String name() {
      return Printable.escape(property.orElse(UNKNOWN));
    }

    String json() {
      return "\n  {\"property\": "
          + VerdictJson.text(property)
          + ", \"expected_verdict\": "
          + expected.map(String::valueOf).orElse("null")
          + counts.entrySet().stream()
              .map(count -> ", \"" + count.getKey() + "\": " + count.getValue())
              .collect(joining())
          + "}";
    }
  }

  private final Map<RowStatus, Integer> total = new EnumMap<>(RowStatus.class);
  private final Map<String, RowGroup> groups = new TreeMap<>();

  void add(BatchRow row) {
    total.merge(row.status, 1, Integer::sum);
    RowGroup group =
        groups.computeIfAbsent(
            row.property.orElse("") + "\0" + row.expected,
            key -> new RowGroup(row.property, row.expected, new LinkedHashMap<>()));
    for (RowStatus status : RowStatus.values()) {
      group.counts.merge(status.toString(), status == row.status ? 1 : 0, Integer::sum);
    }
    group.counts.merge("unexpected", row.isUnexpected() ? 1 : 0, Integer::sum);
  }

  int count(RowStatus status) {
    return total.getOrDefault(status, 0);
  }

  /** Such as {@code 3 confirmed, 0 rejected, 1 undecided}. */
  String line() {
    return Stream.of(RowStatus.values())
        .filter(status -> status.compareTo(RowStatus.FAILED) < 0 || count(status) > 0)
        .map(status -> count(status) + " " + status)
        .collect(joining(", "));
  }

  List<String> table() {
    int width = "property".length();
    for (RowGroup group : groups.values()) {
      width = Math.max(width, group.name().length());
    }
    String start = "%-" + width + "s  %-8s  ";
    List<String> lines = new ArrayList<>();
    for (RowGroup group : groups.values()) {
      if (lines.isEmpty()) {
        lines.add(
            start.formatted("property", "expected") + String.join("  ", group.counts.keySet()));
      }
      lines.add(
          start.formatted(group.name(), group.expected.map(String::valueOf).orElse(UNKNOWN))
              + group.counts.entrySet().stream()
                  .map(
                      n ->
                          String.format(Locale.ROOT, "%" + n.getKey().length() + "d", n.getValue()))
                  .collect(joining("  ")));
    }
    return lines;
  }

  /** The members of an object, without its braces. */
  String json() {
    return Stream.of(RowStatus.values())
            .map(status -> "\"" + status + "\": " + count(status))
            .collect(joining(", ", "\"counts\": {", "}"))
        + groups.values().stream()
            .map(RowGroup::json)
            .collect(joining(",", ", \"summary\": [", "]"));
  }
}
