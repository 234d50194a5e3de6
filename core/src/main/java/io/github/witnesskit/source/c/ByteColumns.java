package io.github.witnesskit.source.c;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.github.witnesskit.source.Position;
import io.github.witnesskit.source.SourceText;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.TreeMap;

/**
 * Turns a compiler's byte columns into characters. It works on the raw bytes, as the text does not
 * tell how many bytes an undecodable character had.
 */
final class ByteColumns {
  private static final int STRIDE = 512;

  private final byte[] bytes;
  private final SourceText text;
  private final int[] lineStarts;

  /** From byte offsets to text offsets, so that a column on a long line costs no more. */
  private final NavigableMap<Integer, Integer> checkpoints = new TreeMap<>();

  ByteColumns(byte[] bytes, SourceText text) {
    this.bytes = bytes;
    this.text = text;
    boolean oneToOne = bytes.length == text.content().length();
    lineStarts = new int[oneToOne ? 0 : text.lineCount() + 2];
    if (oneToOne) {
      return;
    }
    // Clang counts a byte order mark as three columns, and the text does not have it.
    int mark = new String(bytes, 0, Math.min(3, bytes.length), UTF_8).equals("\ufeff") ? 3 : 0;
    checkpoints.put(mark, 0);
    int line = 1;
    for (int at = mark; at < bytes.length; at++) {
      byte next = at + 1 < bytes.length ? bytes[at + 1] : 0;
      if (bytes[at] == '\n' || (bytes[at] == '\r' && next != '\n')) {
        lineStarts[++line] = at + 1;
      }
      if (bytes[at] >= 0 && at - mark >= STRIDE) {
        checkpoints.put(at, offset(at));
        mark = at;
      }
    }
  }

  /** The character at a byte column of an existing line, if the line is that long. */
  Optional<Position> position(int line, int byteColumn) {
    long offset =
        lineStarts.length == 0
            ? text.lineStart(line) + (byteColumn - 1L)
            : offset((int) Math.min(lineStarts[line] + (byteColumn - 1L), bytes.length));
    return offset < text.lineEnd(line)
        ? Optional.of(text.position((int) offset))
        : Optional.empty();
  }

  private int offset(int byteOffset) {
    Map.Entry<Integer, Integer> known = checkpoints.floorEntry(byteOffset);
    return known == null
        ? 0
        : known.getValue()
            + new String(bytes, known.getKey(), byteOffset - known.getKey(), UTF_8).length();
  }
}
