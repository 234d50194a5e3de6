package io.github.witnesskit.viewer;

import io.github.witnesskit.Diagnostic.Place;
import io.github.witnesskit.source.SourceText;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * A place, and the piece of its line to mark. {@link SourceSpots} makes one instance for each
 * place. Offsets count UTF-16 units from the start of the text.
 */
final class SourceSpot {
  /** How far a mark reaches from its caret, which bounds the work on a very long line. */
  private static final int REACH = 120;

  private static final Pattern TOKEN =
      Pattern.compile("\\p{javaJavaIdentifierPart}+(\\s*\\(\\s*\\))?|[-+*/%<>=!&|^]+|(?s:.)");

  final Place place;

  /** Null if the inputs lack the file or the line. */
  final @Nullable SourceText text;

  /** The offset of the column, or -1 if there is none; the whole line is marked then. */
  final int caret;

  final int from;
  final int to;

  /** A place whose source is missing. */
  SourceSpot(Place place) {
    this.place = place;
    text = null;
    caret = -1;
    from = 0;
    to = 0;
  }

  /** A place on a line that the text has. */
  SourceSpot(Place place, SourceText text) {
    this.place = place;
    this.text = text;
    String content = text.content();
    int start = text.lineStart(place.line());
    int end = text.lineEnd(place.line());
    caret = text.position(place.line(), place.column()).map(at -> at.offset()).orElse(-1);
    if (caret < 0) {
      while (start < end && Character.isWhitespace(content.charAt(start))) {
        start++;
      }
      from = start;
      to = end;
    } else {
      Matcher token = TOKEN.matcher(content).region(caret, Math.min(end, caret + REACH));
      from = callStart(content, Math.max(start, caret - REACH), caret);
      to = token.lookingAt() ? token.end() : caret;
    }
  }

  /** Where the call that closes at an offset starts, or that offset if none does within reach. */
  private static int callStart(String content, int limit, int close) {
    int at = close;
    for (int depth = content.charAt(close) == ')' ? 1 : 0; depth > 0; ) {
      if (--at < limit) {
        return close;
      }
      depth += content.charAt(at) == ')' ? 1 : content.charAt(at) == '(' ? -1 : 0;
    }
    while (at < close && at > limit && isInName(content.charAt(at - 1))) {
      at--;
    }
    return at;
  }

  private static boolean isInName(char c) {
    return c == '.' || Character.isJavaIdentifierPart(c);
  }

  boolean isOnLineOf(SourceSpot other) {
    return place.line() == other.place.line() && place.file().equals(other.place.file());
  }
}
