package io.github.witnesskit.io;

import io.github.witnesskit.Code;
import io.github.witnesskit.Diagnostic.Place;
import io.github.witnesskit.InputException;
import io.github.witnesskit.source.SourceLimits;
import java.io.FilterInputStream;
import java.io.IOException;
import java.io.InputStream;

/**
 * The sizes beyond which an input is refused. The manual lists them, with the {@link SourceLimits}.
 */
public final class Limits {
  /** A String value, in UTF-16 units. */
  public static final int VALUE_CHARS = 1 << 20;

  /** One text in a witness that is read. Escaping makes a value at most seven times as long. */
  public static final int WITNESS_TEXT_CHARS = SourceLimits.EXPRESSION_CHARS;

  /** A line of an event or markers file, and a step of a SMACK trace. */
  public static final int LINE_BYTES = 16 << 20;

  /** A property file or task definition. */
  public static final int PROPERTY_BYTES = 1 << 20;

  /** A witness, after unzipping. */
  public static final long WITNESS_BYTES = 4L << 30;

  /** The waypoints or claims of a witness that is read, and the events of an event file. */
  public static final int PARTS = 5_000_000;

  /** A SMACK trace, with the text around it. */
  public static final int TRACE_BYTES = Integer.MAX_VALUE;

  /** How far JSON is read to see whether it is a SMACK trace. */
  public static final int TRACE_LOOKAHEAD_CHARS = 1 << 20;

  /** Levels of JSON, YAML or XML. */
  public static final int DATA_DEPTH = 100;

  private Limits() {}

  /** The error for an input that is past a limit. */
  public static InputException exceeded(Place place, String what, long limit, String unit) {
    return new InputException(Code.LIMIT, place, SourceLimits.message(what, limit, unit));
  }

  /** Refuses an input once it has more than {@link #PARTS} waypoints, claims or the like. */
  public static void requireFewParts(int count, Place place, String parts) throws InputException {
    if (count > PARTS) {
      throw exceeded(place, "the file", PARTS, parts);
    }
  }

  /** A stream that fails once it has given more than so many bytes. */
  public static InputStream bound(InputStream source, long limit, String name) {
    return new FilterInputStream(source) {
      private long count;

      @Override
      public int read() throws IOException {
        byte[] one = new byte[1];
        return read(one, 0, 1) < 0 ? -1 : one[0] & 0xff;
      }

      @Override
      public int read(byte[] buffer, int offset, int length) throws IOException {
        int read = in.read(buffer, offset, length);
        count += Math.max(read, 0);
        if (count > limit) {
          throw exceeded(Place.of(name), "the file", limit, "bytes");
        }
        return read;
      }
    };
  }
}
