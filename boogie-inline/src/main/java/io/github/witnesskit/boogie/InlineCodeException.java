package io.github.witnesskit.boogie;

/**
 * A format is malformed, or its arguments do not suit it. The message gives the reason, and under
 * it the format's line with a caret.
 */
public final class InlineCodeException extends IllegalArgumentException {
  private static final long serialVersionUID = 1L;

  /** How much of a long line the message shows on each side of the caret. */
  private static final int CONTEXT = 100;

  private final String reason;
  private final int offset;

  InlineCodeException(String reason, String format, int offset) {
    super(reason + "\n" + excerpt(format, offset));
    this.reason = reason;
    this.offset = offset;
  }

  /** What is wrong, in one line and without the format. */
  public String reason() {
    return reason;
  }

  /** The index of the fault in the format. With too many arguments it is the format's length. */
  public int offset() {
    return offset;
  }

  private static String excerpt(String format, int offset) {
    // A fault at the very end belongs to the last line that has text.
    int caret = offset == format.length() ? format.stripTrailing().length() : offset;
    int start = caret;
    while (start > 0 && caret - start < CONTEXT && !isLineBreak(format.charAt(start - 1))) {
      start = format.offsetByCodePoints(start, -1);
    }
    int end = caret;
    while (end < format.length() && end - caret < CONTEXT && !isLineBreak(format.charAt(end))) {
      end = format.offsetByCodePoints(end, 1);
    }
    String line = format.substring(start, end).replaceAll("\\p{Cc}", " ");
    return "  " + line + "\n  " + " ".repeat(format.codePointCount(start, caret)) + "^";
  }

  private static boolean isLineBreak(char c) {
    return c == '\n' || c == '\r';
  }
}
