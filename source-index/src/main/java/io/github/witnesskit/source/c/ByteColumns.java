package io.github.witnesskit.source.c;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.github.witnesskit.source.Position;
import io.github.witnesskit.source.SourceText;
import io.github.witnesskit.text.ByteOrderMark;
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

  /** Whether each byte is one character, so that no table is needed. */
  private final boolean isOneToOne;

  /** The byte offset of each line, by its number. */
  private final int[] lineStarts;

  /** From byte offsets to text offsets, so that a column on a long line costs no more. */
  private final NavigableMap<Integer, Integer> checkpoints = new TreeMap<>();

  ByteColumns(byte[] bytes, SourceText text) {
    this.bytes = bytes;
    this.text = text;
    isOneToOne = bytes.length == text.content().length();
    if (isOneToOne) {
      lineStarts = new int[0];
      return;
    }
    lineStarts = new int[text.lineCount() + 2];
    // Clang counts a byte order mark as three columns, and the text does not have it.
    int first = ByteOrderMark.lengthIn(bytes);
    int checkpoint = first;
    checkpoints.put(first, 0);
    int line = 1;
    for (int at = first; at < bytes.length; at++) {
      if (endsLine(at)) {
        line++;
        lineStarts[line] = at + 1;
      }
      boolean isAscii = bytes[at] >= 0; // So it cannot be the middle of a character.
      if (isAscii && at - checkpoint >= STRIDE) {
        checkpoints.put(at, offset(at));
        checkpoint = at;
      }
    }
  }

  /** The character at a byte column of an existing line, if the line is that long. */
  Optional<Position> position(int line, int byteColumn) {
    long offset = offset(line, byteColumn - 1L);
    if (offset >= text.lineEnd(line)) {
      return Optional.empty();
    }
    return Optional.of(text.position((int) offset));
  }

  /** Of a CR and an LF, the LF ends the line. */
  private boolean endsLine(int at) {
    if (bytes[at] == '\r') {
      return at + 1 == bytes.length || bytes[at + 1] != '\n';
    }
    return bytes[at] == '\n';
  }

  private long offset(int line, long bytesBefore) {
    if (isOneToOne) {
      return text.lineStart(line) + bytesBefore;
    }
    return offset((int) Math.min(lineStarts[line] + bytesBefore, bytes.length));
  }

  private int offset(int byteOffset) {
    Map.Entry<Integer, Integer> known = checkpoints.floorEntry(byteOffset);
    if (known == null) {
      return 0; // It is in the byte order mark.
    }
    String since = new String(bytes, known.getKey(), byteOffset - known.getKey(), UTF_8);
    return known.getValue() + since.length();
  }
}
