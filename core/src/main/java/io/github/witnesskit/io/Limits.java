package io.github.witnesskit.io;

import io.github.witnesskit.Code;
import io.github.witnesskit.Diagnostic.Place;
import io.github.witnesskit.InputException;
import java.io.FilterInputStream;
import java.io.IOException;
import java.io.InputStream;

/** The sizes beyond which an input is refused. The manual lists them. */
public final class Limits {
  /** A String value, in UTF-16 units. */
  public static final int VALUE_CHARS = 1 << 20;

  /** One text in a witness that is read. Escaping makes a value at most seven times as long. */
  public static final int WITNESS_TEXT_CHARS = 8 * VALUE_CHARS;

  /** A line of an event or markers file, and a step of a SMACK trace. */
  public static final int LINE_BYTES = 16 << 20;

  /** A property file or task definition. */
  public static final int PROPERTY_BYTES = 1 << 20;

  /** A source that is read as text. Any size can be hashed. */
  public static final int SOURCE_BYTES = 256 << 20;

  /** A Java source that is parsed. */
  public static final int JAVA_SOURCE_BYTES = 16 << 20;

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

  /** Levels of brackets in a Java source. */
  public static final int JAVA_DEPTH = 200;

  /**
   * The tokens that JavaParser reads again, which doubles with each lambda or anonymous class in a
   * statement such as {@code run(() -> { ... });}. This allows about 14 levels.
   */
  public static final int JAVA_LOOKAHEAD_TOKENS = 1_000_000;

  /** The size of a Java expression whose types are resolved. A larger one can raise anything. */
  public static final int JAVA_RESOLVED_NODES = 5_000;

  /** Levels of brackets in a C source. */
  public static final int C_DEPTH = 10_000;

  /** Levels of brackets and conditionals in a C expression of a witness. */
  public static final int C_EXPRESSION_DEPTH = 400;

  /** Levels of brackets, conditionals and prefix operators in a Java expression of a witness. */
  public static final int JAVA_EXPRESSION_DEPTH = 64;

  /** The tokens of an expression of a witness. */
  public static final int EXPRESSION_TOKENS = 1_000_000;

  private Limits() {}

  /** The error for an input that is past a limit. */
  public static InputException exceeded(Place place, String what, long limit, String unit) {
    return new InputException(
        Code.LIMIT, place, what + " exceeds the limit of " + limit + " " + unit);
  }

  /** Refuses an input once it has more than {@link #PARTS} waypoints, claims or the like. */
  public static void requireFewParts(int count, Place place, String parts) throws InputException {
    if (count > PARTS) {
      throw exceeded(place, "the file", PARTS, parts);
    }
  }

  /** The error for a source whose text or constructs do not fit the heap. */
  public static InputException exceedsHeap(String source) {
    return new InputException(
        Code.LIMIT, Place.of(source), "parsing the source takes more memory than this JVM may use");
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
