package io.github.witnesskit.yaml;

import java.io.IOException;
import java.nio.file.DirectoryIteratorException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;

/**
 * The patterns of a task definition: {@code *}, {@code ?} and {@code [a-z]} in any part of a path.
 */
final class Glob {
  private Glob() {}

  static boolean isPattern(String path) {
    return path.contains("*") || path.contains("?") || path.contains("[");
  }

  /**
   * The files and directories that a pattern matches, sorted. A relative one starts at the base.
   */
  static List<Path> expand(Path base, String pattern) throws IOException {
    List<Path> found = List.of(pattern.startsWith("/") ? base.resolve("/") : base);
    for (String part : pattern.split("/", -1)) {
      List<Path> next = new ArrayList<>();
      for (Path directory : found) {
        if (!Files.isDirectory(directory)) {
          continue;
        }
        if (isPattern(part)) {
          addMatches(directory, part, next);
        } else if (Files.exists(directory.resolve(part))) {
          next.add(directory.resolve(part));
        }
      }
      found = next;
    }
    return found.stream().sorted(Comparator.comparing(Path::toString)).toList();
  }

  private static void addMatches(Path directory, String part, List<Path> matches)
      throws IOException {
    try (DirectoryStream<Path> files = Files.newDirectoryStream(directory)) {
      for (Path file : files) {
        String name = String.valueOf(file.getFileName());
        if ((part.startsWith(".") || !name.startsWith(".")) && matches(part, name)) {
          matches.add(file);
        }
      }
    } catch (DirectoryIteratorException e) {
      throw e.getCause();
    }
  }

  /** After a mismatch only the latest star takes more, so no pattern makes this slow. */
  static boolean matches(String part, String name) {
    int[] pattern = part.codePoints().toArray();
    int[] text = name.codePoints().toArray();
    int afterStar = -1;
    int starEnd = 0;
    int p = 0;
    for (int t = 0; t < text.length; ) {
      if (p < pattern.length && pattern[p] == '*') {
        afterStar = ++p;
        starEnd = t;
        continue;
      }
      int next = p < pattern.length ? step(pattern, p, text[t]) : -1;
      if (next < 0 && afterStar < 0) {
        return false;
      }
      p = next < 0 ? afterStar : next;
      t = next < 0 ? ++starEnd : t + 1;
    }
    return Arrays.stream(pattern, p, pattern.length).allMatch(c -> c == '*');
  }

  /** The index behind the piece of the pattern that takes a character, or -1 if it does not. */
  private static int step(int[] pattern, int at, int character) {
    if (pattern[at] == '[') {
      boolean negated = at + 1 < pattern.length && pattern[at + 1] == '!';
      int first = negated ? at + 2 : at + 1;
      boolean member = false;
      for (int i = first; i < pattern.length; i++) {
        if (pattern[i] == ']' && i > first) {
          return member != negated ? i + 1 : -1;
        }
        boolean range = i + 2 < pattern.length && pattern[i + 1] == '-' && pattern[i + 2] != ']';
        member |= pattern[i] <= character && character <= pattern[range ? i + 2 : i];
        i += range ? 2 : 0;
      }
    }
    return pattern[at] == '?' || pattern[at] == character ? at + 1 : -1;
  }
}
