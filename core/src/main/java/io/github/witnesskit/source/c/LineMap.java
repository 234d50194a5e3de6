package io.github.witnesskit.source.c;

import io.github.witnesskit.source.SourceText;
import io.github.witnesskit.source.c.CLexer.Kind;
import io.github.witnesskit.source.c.lex.StringLiterals;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.LongStream;

/** Leads from the lines that {@code #line} and line markers presume back to a file's own lines. */
final class LineMap {
  /** Stands for the file's own name, before any directive gives another. */
  static final String OWN_NAME = "";

  /**
   * The lines from {@code first} to {@code last}, of which the first counts as {@code presumed}.
   */
  private record LineRun(int first, int last, int presumed) {}

  private final Map<String, List<LineRun>> runs = new HashMap<>();

  /**
   * For a name, each line as its presumed number in the high half and its own in the low; sorted.
   */
  private final Map<String, long[]> lines = new HashMap<>();

  LineMap(SourceText text) {
    String name = OWN_NAME;
    int first = 1;
    int presumed = 1;
    CLexer lexer = new CLexer(text.content());
    int lastHash = text.content().lastIndexOf('#');
    while (lexer.end() <= lastHash && lexer.nextLive()) {
      if (lexer.kind() != Kind.DIRECTIVE) {
        continue;
      }
      CLexer marker = lexer.directive();
      if (marker.text().equals("line")) {
        marker.next();
      }
      String number = marker.text();
      if (marker.kind() == Kind.NUMBER
          && number.length() < 10
          && number.chars().allMatch(c -> c >= '0' && c <= '9')) {
        add(name, new LineRun(first, text.position(lexer.start()).line() - 1, presumed));
        first = text.position(lexer.end()).line() + 1;
        presumed = Integer.parseInt(number);
        if (marker.next() && marker.kind() == Kind.STRING) {
          name = StringLiterals.value(marker.text());
        }
      }
    }
    add(name, new LineRun(first, text.lineCount(), presumed));
  }

  /** The presumed file names that have lines. */
  Set<String> names() {
    return runs.keySet();
  }

  /** The file's lines that count as a line of a presumed file. Markers can repeat a number. */
  IntStream linesOf(String name, int presumed) {
    long[] sorted = lines.computeIfAbsent(name, this::sortedLines);
    int from = -Arrays.binarySearch(sorted, (long) presumed << 32) - 1;
    int to = -Arrays.binarySearch(sorted, (presumed + 1L) << 32) - 1;
    return Arrays.stream(sorted, from, to).mapToInt(both -> (int) both);
  }

  private void add(String name, LineRun run) {
    if (run.first <= run.last) {
      runs.computeIfAbsent(name, key -> new ArrayList<>()).add(run);
    }
  }

  private long[] sortedLines(String name) {
    LongStream.Builder all = LongStream.builder();
    for (LineRun run : runs.getOrDefault(name, List.of())) {
      for (int line = run.first; line <= run.last; line++) {
        all.add((((long) run.presumed + line - run.first) << 32) | line);
      }
    }
    long[] sorted = all.build().toArray();
    Arrays.sort(sorted);
    return sorted;
  }
}
