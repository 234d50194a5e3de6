package io.github.witnesskit.source.c;

import io.github.witnesskit.source.SourceText;
import io.github.witnesskit.source.c.lex.CLexer;
import io.github.witnesskit.source.c.lex.CLexer.Kind;
import io.github.witnesskit.source.c.lex.StringLiterals;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Leads from the lines that {@code #line} and line markers presume back to a file's own lines. */
final class LineMap {
  /** Stands for the file's own name, before any directive gives another. */
  static final String OWN_NAME = "";

  /**
   * The lines from {@code first} to {@code last}, of which the first counts as {@code presumed}.
   */
  private record LineRun(int first, int last, int presumed) {}

  private record Line(int presumed, int own) implements Comparable<Line> {
    @Override
    public int compareTo(Line other) {
      if (presumed != other.presumed) {
        return Integer.compare(presumed, other.presumed);
      }
      return Integer.compare(own, other.own);
    }
  }

  private final Map<String, List<LineRun>> runs = new HashMap<>();

  /** For a name, its lines in the order of their presumed numbers, and then of their own. */
  private final Map<String, List<Line>> lines = new HashMap<>();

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
      // Both #line 7 "b.c" and # 7 "b.c" make the next line count as line 7 of b.c.
      CLexer marker = lexer.directive();
      if (marker.text().equals("line")) {
        marker.next();
      }
      String number = marker.text();
      if (marker.kind() == Kind.NUMBER && isLineNumber(number)) {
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
  List<Integer> linesOf(String name, int presumed) {
    List<LineRun> named = runs.getOrDefault(name, List.of());
    if (named.size() == 1) {
      // A file without markers needs no table of its lines.
      LineRun run = named.get(0);
      int skipped = presumed - run.presumed;
      boolean exists = skipped >= 0 && skipped <= run.last - run.first;
      return exists ? List.of(run.first + skipped) : List.of();
    }
    List<Line> sorted = lines.computeIfAbsent(name, this::sortedLines);
    // No line has the number 0, so the search gives the place before the first that fits.
    int at = -Collections.binarySearch(sorted, new Line(presumed, 0)) - 1;
    List<Integer> found = new ArrayList<>(1);
    while (at < sorted.size() && sorted.get(at).presumed == presumed) {
      found.add(sorted.get(at).own);
      at++;
    }
    return found;
  }

  /** Nine digits always fit an int. */
  private static boolean isLineNumber(String number) {
    return number.length() <= 9 && number.chars().allMatch(c -> c >= '0' && c <= '9');
  }

  private void add(String name, LineRun run) {
    if (run.first <= run.last) {
      runs.computeIfAbsent(name, key -> new ArrayList<>()).add(run);
    }
  }

  private List<Line> sortedLines(String name) {
    List<Line> all = new ArrayList<>();
    for (LineRun run : runs.getOrDefault(name, List.of())) {
      for (int line = run.first; line <= run.last; line++) {
        all.add(new Line(run.presumed + line - run.first, line));
      }
    }
    Collections.sort(all);
    return all;
  }
}
