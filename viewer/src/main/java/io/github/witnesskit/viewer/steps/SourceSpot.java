package io.github.witnesskit.viewer.steps;

import io.github.witnesskit.Diagnostic.Place;
import io.github.witnesskit.source.Position;
import io.github.witnesskit.source.Range;
import io.github.witnesskit.source.SourceFile;
import io.github.witnesskit.source.SourceText;
import org.jspecify.annotations.Nullable;

/**
 * A place, and the piece of its line to mark: its construct, or else its one character, or else the
 * line. {@link SourceSpots} makes one instance of each. Offsets count UTF-16 units from the start
 * of the text.
 */
public final class SourceSpot {
  public final Place place;

  /** Null if the inputs lack the file or the line. */
  public final @Nullable SourceText text;

  /** Null just if the text is. */
  public final @Nullable SourceFile file;

  /** The offset of the column, or -1 if there is none. */
  public final int caret;

  public final int from;
  public final int to;

  /** Whether the piece is a construct, as far as that lies on the line. */
  final boolean isConstruct;

  /** A place whose source is missing. */
  SourceSpot(Place place) {
    this.place = place;
    text = null;
    file = null;
    caret = -1;
    from = 0;
    to = 0;
    isConstruct = false;
  }

  /** A place on a line that the text has. A construct counts only if it holds the column. */
  SourceSpot(Place place, SourceFile file, SourceText text, @Nullable Range construct) {
    this.file = file;
    this.place = place;
    this.text = text;
    int end = text.lineEnd(place.line());
    caret = text.position(place.line(), place.column()).map(Position::offset).orElse(-1);
    isConstruct = construct != null && construct.contains(caret);
    if (construct != null && isConstruct) {
      from = Math.max(construct.start().offset(), Math.min(afterIndent(text, place.line()), caret));
      to = Math.min(construct.end().offset(), end);
    } else if (caret >= 0) {
      from = caret;
      to = caret + Character.charCount(text.content().codePointAt(caret));
    } else {
      from = afterIndent(text, place.line());
      to = end;
    }
  }

  private static int afterIndent(SourceText text, int line) {
    int start = text.lineStart(line);
    int end = text.lineEnd(line);
    while (start < end && Character.isWhitespace(text.content().charAt(start))) {
      start++;
    }
    return start;
  }

  /** Whether not even the file is known. */
  public boolean isNowhere() {
    return place.file().isEmpty() && place.line() <= 0;
  }

  boolean isOnLineOf(SourceSpot other) {
    return place.line() == other.place.line() && place.file().equals(other.place.file());
  }
}
