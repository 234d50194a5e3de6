package io.github.witnesskit.source;

import java.util.Arrays;
import java.util.Optional;
import java.util.stream.IntStream;

/** The text of a source, without a byte order mark, and the arithmetic of its lines and columns. */
public final class SourceText {
  private final String text;
  private final int[] lineStarts;

  /** The offset of each character that takes two UTF-16 units, but one column. */
  private final int[] pairs;

  public SourceText(String text) {
    this.text = text;
    IntStream.Builder starts = IntStream.builder().add(0);
    IntStream.Builder wide = IntStream.builder();
    for (int i = 0; i < text.length(); i++) {
      char c = text.charAt(i);
      if (c == '\n' || (c == '\r' && !text.startsWith("\n", i + 1))) {
        starts.add(i + 1);
      } else if (Character.isHighSurrogate(c)) {
        wide.add(i);
      }
    }
    lineStarts = starts.build().toArray();
    pairs = wide.build().toArray();
  }

  /** The whole text. */
  public String content() {
    return text;
  }

  /** How many lines there are. A final line end does not start another. */
  public int lineCount() {
    return lineStarts[lineStarts.length - 1] == text.length()
        ? lineStarts.length - 1
        : lineStarts.length;
  }

  public boolean hasLine(int line) {
    return line >= 1 && line <= lineCount();
  }

  /** The offset of an existing line's first character. */
  public int lineStart(int line) {
    return lineStarts[line - 1];
  }

  /** The offset just after an existing line's last character, before its line end. */
  public int lineEnd(int line) {
    int end = line < lineStarts.length ? lineStarts[line] : text.length();
    while (end > lineStart(line) && "\r\n".indexOf(text.charAt(end - 1)) >= 0) {
      end--;
    }
    return end;
  }

  /** An existing line, without its line end. */
  public String line(int line) {
    return text.substring(lineStart(line), lineEnd(line));
  }

  /** The character at an offset. */
  public Position position(int offset) {
    int line = countBelow(lineStarts, offset + 1);
    int start = lineStart(line);
    int extraUnits = countBelow(pairs, offset) - countBelow(pairs, start);
    return new Position(line, offset - start - extraUnits + 1, offset);
  }

  /** The character at a line and column, if there is one. */
  public Optional<Position> position(int line, int column) {
    if (!hasLine(line) || column < 1 || column > lineEnd(line) - lineStart(line)) {
      return Optional.empty();
    }
    int offset = lineStart(line) + column - 1;
    while (offset < lineEnd(line)) {
      int behind = column - position(offset).column();
      if (behind == 0) {
        return Optional.of(position(offset));
      }
      offset += behind;
    }
    return Optional.empty();
  }

  private static int countBelow(int[] sorted, int value) {
    int found = Arrays.binarySearch(sorted, value);
    return found < 0 ? -found - 1 : found;
  }
}
