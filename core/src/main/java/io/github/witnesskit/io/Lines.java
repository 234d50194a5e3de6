package io.github.witnesskit.io;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.github.witnesskit.Diagnostic.Place;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Streams the lines of a UTF-8 text, whatever ends them, and refuses one that is too long. */
public final class Lines {
  private final InputStream in;
  private final String name;
  private byte[] buffer = new byte[1 << 16];
  private int start;
  private int end;
  private int number;
  private boolean afterCarriageReturn;
  private boolean undecodable;

  public Lines(InputStream in, String name) throws IOException {
    this.in = Utf8.withoutBom(in, name);
    this.name = name;
  }

  /** The next line without its end, or null after the last. */
  public @Nullable String next() throws IOException {
    if (afterCarriageReturn && (start < end || fill()) && buffer[start] == '\n') {
      start++;
    }
    number++;
    int length = 0;
    do {
      for (int at = start + length; at < end; at++) {
        if (buffer[at] == '\n' || buffer[at] == '\r') {
          afterCarriageReturn = buffer[at] == '\r';
          return take(at - start, 1);
        }
      }
      length = end - start;
    } while (fill());
    return length == 0 ? null : take(length, 0);
  }

  /** Where the last line stands. */
  public Place place() {
    return Place.of(name, number);
  }

  /** Whether the last line had bytes that are not UTF-8, which were replaced. */
  public boolean undecodable() {
    return undecodable;
  }

  private String take(int length, int terminator) {
    String line = new String(buffer, start, length, UTF_8);
    undecodable =
        line.indexOf('\ufffd') >= 0
            && !UTF_8.encode(line).equals(ByteBuffer.wrap(buffer, start, length));
    start += length + terminator;
    return line;
  }

  private boolean fill() throws IOException {
    if (start > 0) {
      System.arraycopy(buffer, start, buffer, 0, end - start);
      end -= start;
      start = 0;
    } else if (end > Limits.LINE_BYTES) {
      throw Limits.exceeded(place(), "the line", Limits.LINE_BYTES, "bytes");
    } else if (end == buffer.length) {
      buffer = Arrays.copyOf(buffer, Math.min(2 * end, Limits.LINE_BYTES + 1));
    }
    int read = in.read(buffer, end, buffer.length - end);
    end += Math.max(read, 0);
    return read > 0;
  }
}
