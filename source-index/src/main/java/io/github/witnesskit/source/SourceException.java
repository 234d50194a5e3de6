package io.github.witnesskit.source;

import io.github.witnesskit.text.FileErrors;
import java.io.IOException;

/**
 * A source or an expression cannot be read or understood. The message has no place in it, and is
 * meant to follow one, as in {@code Main.java:3: does not parse as Java}.
 */
public final class SourceException extends Exception {
  private static final long serialVersionUID = 1;

  /** What went wrong. */
  public enum Kind {
    UNREADABLE,
    UTF_16,
    /** It is past one of the {@link SourceLimits}, or does not fit the heap or the stack. */
    LIMIT,
    UNPARSED_SOURCE,
    /** An expression is malformed, or has a side effect. */
    BAD_EXPRESSION
  }

  private final Kind kind;
  private final String file;
  private final int line;
  private final int column;

  /** A problem with a whole file, or with an expression if the file is "". */
  public SourceException(Kind kind, String file, String message) {
    this(kind, file, 0, 0, message);
  }

  /** A problem at a line and column, which count from 1. For each, 0 means unknown. */
  public SourceException(Kind kind, String file, int line, int column, String message) {
    super(message);
    this.kind = kind;
    this.file = file;
    this.line = line;
    this.column = column;
  }

  /** The failure to read or list a file. */
  public static SourceException unreadable(String file, IOException cause) {
    SourceException failure =
        new SourceException(Kind.UNREADABLE, file, FileErrors.unreadable(cause));
    failure.initCause(cause);
    return failure;
  }

  public Kind kind() {
    return kind;
  }

  public String file() {
    return file;
  }

  public int line() {
    return line;
  }

  public int column() {
    return column;
  }

  /** The message, which is never null. */
  public String reason() {
    return String.valueOf(getMessage());
  }
}
