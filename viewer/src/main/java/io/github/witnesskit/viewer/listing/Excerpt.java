package io.github.witnesskit.viewer.listing;

import io.github.witnesskit.source.SourceText;
import io.github.witnesskit.text.Printable;
import io.github.witnesskit.viewer.steps.SourceSpot;

/**
 * A spot's line as a terminal can show it, and the marks to put below it.
 *
 * @param indent the cells before the marks
 */
record Excerpt(String line, int indent, String marks) {
  /** How much of a long line is kept on each side of the caret. */
  private static final int SIDE = 80;

  private static final String CUT = "...";

  static Excerpt of(SourceSpot spot, SourceText text) {
    String content = text.content();
    int lineStart = text.lineStart(spot.place.line());
    int lineEnd = text.lineEnd(spot.place.line());
    int centre = Math.max(spot.caret, spot.from);
    int start = lineStart;
    int end = lineEnd;
    if (lineEnd - lineStart > 2 * SIDE) {
      start = whole(content, Math.max(lineStart, centre - SIDE));
      end = whole(content, Math.min(lineEnd, centre + SIDE));
    }
    int from = Math.max(spot.from, start);
    int to = Math.min(spot.to, end);

    String before = (start > lineStart ? CUT : "") + shown(content, start, from);
    String lead = shown(content, from, centre);
    String rest = shown(content, centre, to);
    String after = shown(content, to, end) + (end < lineEnd ? CUT : "");
    String tail = (spot.caret < 0 ? "^" : "~").repeat(Math.max(cells(rest) - 1, 0));
    return new Excerpt(
        before + lead + rest + after, cells(before), "~".repeat(cells(lead)) + "^" + tail);
  }

  /** The nearest offset that does not split a surrogate pair. */
  private static int whole(String content, int offset) {
    boolean splitsPair = offset > 0 && Character.isHighSurrogate(content.charAt(offset - 1));
    return splitsPair ? offset - 1 : offset;
  }

  private static String shown(String content, int from, int to) {
    return Printable.escape(content.substring(from, to).replace("\t", "    "));
  }

  private static int cells(String text) {
    return Printable.isPlain(text) ? text.length() : text.codePoints().map(Excerpt::cells).sum();
  }

  /** Terminals give accents no cell, and East Asian characters and emoji two. */
  private static int cells(int c) {
    if (Character.getType(c) == Character.NON_SPACING_MARK) {
      return 0;
    }
    boolean wide =
        (c >= 0x1100 && c <= 0x115f)
            || (c >= 0x2e80 && c <= 0xa4cf)
            || (c >= 0xac00 && c <= 0xd7a3)
            || (c >= 0xf900 && c <= 0xfaff)
            || (c >= 0xff00 && c <= 0xff60)
            || (c >= 0x1f300 && c <= 0x1faff)
            || (c >= 0x20000 && c <= 0x3fffd);
    return wide ? 2 : 1;
  }
}
