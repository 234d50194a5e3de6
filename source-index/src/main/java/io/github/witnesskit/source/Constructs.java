package io.github.witnesskit.source;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;

/**
 * The constructs of one kind in a file. Each look-up is a binary search, so many waypoints on a
 * long line cost no more than few. A line that the file lacks has no constructs.
 */
public final class Constructs<T extends Construct> {
  private static final int NONE = -1;

  private final SourceText text;

  /** Of two that start together, the outer comes first. */
  private final List<T> byStart = new ArrayList<>();

  private final List<T> byAnchor;
  private final int[] starts;
  private final int[] anchors;

  /** For each index of {@link #byStart}, that of the construct around it. */
  private final int[] parents;

  Constructs(SourceText text, List<Construct> all, Class<T> kind) {
    this.text = text;
    for (Construct construct : all) {
      if (kind.isInstance(construct)) {
        byStart.add(kind.cast(construct));
      }
    }
    byStart.sort(
        (a, b) ->
            a.startOffset() == b.startOffset()
                ? b.endOffset() - a.endOffset()
                : a.startOffset() - b.startOffset());
    byAnchor = new ArrayList<>(byStart);
    byAnchor.sort((a, b) -> a.anchorOffset() - b.anchorOffset());
    starts = new int[byStart.size()];
    anchors = new int[starts.length];
    parents = new int[starts.length];
    for (int i = 0; i < starts.length; i++) {
      starts[i] = byStart.get(i).startOffset();
      anchors[i] = byAnchor.get(i).anchorOffset();
      parents[i] = enclosing(i - 1, starts[i]);
    }
  }

  /** Whether a witness would name one line for any of these. */
  public static boolean shareLine(List<? extends Construct> constructs) {
    Construct first = constructs.get(0);
    for (Construct other : constructs) {
      if (!other.file().equals(first.file()) || other.anchor().line() != first.anchor().line()) {
        return false;
      }
    }
    return true;
  }

  /** All of them, in the order of their first characters. */
  public List<T> all() {
    return Collections.unmodifiableList(byStart);
  }

  /** Those whose anchor is on a line, from left to right. */
  public List<T> on(int line) {
    return onLine(byAnchor, anchors, line);
  }

  /** Those whose first character is on a line, from left to right. */
  public List<T> startingOn(int line) {
    return onLine(byStart, starts, line);
  }

  /** Those that start within a range, from left to right. */
  public List<T> startingIn(Range range) {
    return between(byStart, starts, range.start().offset(), range.end().offset());
  }

  /** The one whose anchor is this character; the outermost, if several share it. */
  public Optional<T> at(int line, int column) {
    int offset = text.position(line, column).map(Position::offset).orElse(NONE);
    List<T> found = between(byAnchor, anchors, offset, offset + 1);
    return found.isEmpty() ? Optional.empty() : Optional.of(found.get(0));
  }

  /** The first that starts at or after a character; the outermost, if several start together. */
  public Optional<T> firstFrom(int offset) {
    int index = countBefore(starts, offset);
    return index == byStart.size() ? Optional.empty() : Optional.of(byStart.get(index));
  }

  /** Those that a character is part of, the innermost first. */
  public List<T> around(int offset) {
    List<T> found = new ArrayList<>(2);
    int last = countBefore(starts, offset + 1) - 1;
    for (int i = enclosing(last, offset); i != NONE; i = enclosing(parents[i], offset)) {
      found.add(byStart.get(i));
    }
    return found;
  }

  /** The innermost that a character is part of. */
  public Optional<T> innermost(int offset) {
    int index = enclosing(countBefore(starts, offset + 1) - 1, offset);
    return index == NONE ? Optional.empty() : Optional.of(byStart.get(index));
  }

  /** Those of which any part is on a line, in the order of their first characters. */
  public List<T> touching(int line) {
    if (!text.hasLine(line)) {
      return List.of();
    }
    List<T> fromAbove = around(text.lineStart(line));
    fromAbove.removeIf(construct -> construct.range().start().line() == line);
    if (fromAbove.isEmpty()) {
      return startingOn(line);
    }
    Collections.reverse(fromAbove);
    fromAbove.addAll(startingOn(line));
    return fromAbove;
  }

  /** From a construct that starts before an offset, outwards to the first that holds it. */
  private int enclosing(int from, int offset) {
    int index = from;
    while (index != NONE && byStart.get(index).endOffset() <= offset) {
      index = parents[index];
    }
    return index;
  }

  private List<T> onLine(List<T> sorted, int[] offsets, int line) {
    return text.hasLine(line)
        ? between(sorted, offsets, text.lineStart(line), text.lineEnd(line))
        : List.of();
  }

  private List<T> between(List<T> sorted, int[] offsets, int from, int to) {
    return Collections.unmodifiableList(
        sorted.subList(countBefore(offsets, from), countBefore(offsets, to)));
  }

  private static int countBefore(int[] offsets, int offset) {
    int low = 0;
    for (int high = offsets.length; low < high; ) {
      int middle = (low + high) >>> 1;
      if (offsets[middle] < offset) {
        low = middle + 1;
      } else {
        high = middle;
      }
    }
    return low;
  }
}
