package io.github.witnesskit.source;

import io.github.witnesskit.source.SourceException.Kind;

/** The sizes beyond which a source or an expression is refused. The manual lists them. */
public final class SourceLimits {
  /** A source that is read as text. Any size can be hashed. */
  public static final int SOURCE_BYTES = 256 << 20;

  /** A Java source that is parsed. */
  public static final int JAVA_SOURCE_BYTES = 16 << 20;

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

  /**
   * The macros, and the names in their bodies, that are followed for one use of a C macro. Macros
   * can expand to far more than a file holds.
   */
  public static final int C_MACRO_NAMES = 1000;

  /** Levels of brackets and conditionals in a C expression of a witness. */
  public static final int C_EXPRESSION_DEPTH = 400;

  /** Levels of brackets, conditionals and prefix operators in a Java expression of a witness. */
  public static final int JAVA_EXPRESSION_DEPTH = 64;

  /** The tokens of a C expression of a witness. */
  public static final int C_EXPRESSION_TOKENS = 1_000_000;

  /** Those of a Java expression, whose syntax tree takes some hundred bytes for each. */
  public static final int JAVA_EXPRESSION_TOKENS = 100_000;

  /** The text of an expression of a witness. The longest String value fits, with its escapes. */
  public static final int EXPRESSION_CHARS = 8 << 20;

  /** Enough for each byte of a dense source. */
  private static final long AMPLE_HEAP_PER_BYTE = 100;

  private SourceLimits() {}

  /** The message for any limit, as in "the nesting exceeds the limit of 200 brackets". */
  public static String message(String what, long limit, String unit) {
    return what + " exceeds the limit of " + limit + " " + unit;
  }

  /** The error for a file that is past a limit. */
  public static SourceException exceeded(String file, String what, long limit, String unit) {
    return new SourceException(Kind.LIMIT, file, message(what, limit, unit));
  }

  /** The error for a file that goes past a limit at a character. */
  public static SourceException exceeded(
      String file, Position at, String what, long limit, String unit) {
    return new SourceException(
        Kind.LIMIT, file, at.line(), at.column(), message(what, limit, unit));
  }

  /** The error for a source whose text or constructs do not fit the heap. It suggests a heap. */
  public static SourceException exceedsHeap(SourceFile file) {
    long enough = Math.max(AMPLE_HEAP_PER_BYTE * file.size(), 2 * Runtime.getRuntime().maxMemory());
    long gigabytes = (enough >> 30) + 1;
    return new SourceException(
        Kind.LIMIT,
        file.name(),
        "parsing the source takes more memory than this JVM may use (allow more with JAVA_OPTS=-Xmx"
            + gigabytes
            + "g)");
  }
}
