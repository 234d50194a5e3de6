package io.github.witnesskit.yaml.task;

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
  private static final int MISMATCH = -1;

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
        // As in a shell, *.c does not match .hidden.c.
        boolean hidden = name.startsWith(".") && !part.startsWith(".");
        if (!hidden && matches(part, name)) {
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
    int inPattern = 0;
    int inText = 0;
    while (inText < text.length) {
      if (isAt(pattern, inPattern, '*')) {
        inPattern++;
        afterStar = inPattern;
        starEnd = inText;
        continue;
      }
      int next = step(pattern, inPattern, text[inText]);
      if (next != MISMATCH) {
        inPattern = next;
        inText++;
      } else if (afterStar >= 0) {
        starEnd++;
        inPattern = afterStar;
        inText = starEnd;
      } else {
        return false;
      }
    }
    return Arrays.stream(pattern, inPattern, pattern.length).allMatch(c -> c == '*');
  }

  /** The index behind the piece of the pattern that takes a character, or {@link #MISMATCH}. */
  private static int step(int[] pattern, int at, int character) {
    if (isAt(pattern, at, '[')) {
      boolean negated = isAt(pattern, at + 1, '!');
      int first = negated ? at + 2 : at + 1;
      int close = closingBracket(pattern, first);
      if (close < pattern.length) {
        return isMember(pattern, first, close, character) != negated ? close + 1 : MISMATCH;
      }
    }
    boolean takes = isAt(pattern, at, '?') || isAt(pattern, at, character);
    return takes ? at + 1 : MISMATCH;
  }

  /**
   * The first member may be a bracket, as in {@code []a]}. Past the end if the set is not closed.
   */
  private static int closingBracket(int[] pattern, int firstMember) {
    int at = firstMember + 1;
    while (at < pattern.length && pattern[at] != ']') {
      at++;
    }
    return at;
  }

  /** Whether a character is among members such as {@code a-z_}. */
  private static boolean isMember(int[] pattern, int first, int end, int character) {
    int at = first;
    while (at < end) {
      boolean range = at + 2 < end && pattern[at + 1] == '-';
      int last = range ? at + 2 : at;
      if (pattern[at] <= character && character <= pattern[last]) {
        return true;
      }
      at = last + 1;
    }
    return false;
  }

  private static boolean isAt(int[] pattern, int at, int character) {
    return at < pattern.length && pattern[at] == character;
  }
}
