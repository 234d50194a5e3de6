package io.github.witnesskit.source;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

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

  private final Nesting wholes;
  private @Nullable Nesting heads;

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
    wholes = new Nesting();
    for (int i = 0; i < starts.length; i++) {
      starts[i] = byStart.get(i).startOffset();
      anchors[i] = byAnchor.get(i).anchorOffset();
      wholes.add(i, byStart.get(i).endOffset());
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
    return wholes.around(offset);
  }

  /** The same for those whose {@linkplain Construct#headEndOffset head} has the character. */
  public List<T> withHeadAround(int offset) {
    return heads().around(offset);
  }

  /** The innermost that a character is part of. */
  public Optional<T> innermost(int offset) {
    int index = wholes.innermost(offset);
    return index == NONE ? Optional.empty() : Optional.of(byStart.get(index));
  }

  /** The innermost that a character is part of, and that passes a test. */
  public Optional<T> innermost(int offset, Predicate<? super T> wanted) {
    for (int i = wholes.innermost(offset); i != NONE; i = wholes.next(i, offset)) {
      if (wanted.test(byStart.get(i))) {
        return Optional.of(byStart.get(i));
      }
    }
    return Optional.empty();
  }

  /**
   * Those of which any part is on a line, in the order of their first characters. An {@code else
   * if} is a part of each {@code if} before it, so for branches and statements this can be long.
   */
  public List<T> touching(int line) {
    return wholes.touching(line);
  }

  /**
   * The same for those of whose {@linkplain Construct#headEndOffset head} a part is on the line.
   */
  public List<T> withHeadOn(int line) {
    return heads().touching(line);
  }

  private synchronized Nesting heads() {
    if (heads == null) {
      heads = new Nesting();
      for (int i = 0; i < starts.length; i++) {
        heads.add(i, byStart.get(i).headEndOffset());
      }
    }
    return heads;
  }

  /** How the constructs, or their heads, lie in each other. An index is one of {@link #byStart}. */
  private final class Nesting {
    private final int[] ends = new int[starts.length];

    /** For each, the index of the one around its start. */
    private final int[] parents = new int[starts.length];

    void add(int index, int end) {
      ends[index] = end;
      parents[index] = enclosing(index - 1, starts[index]);
    }

    int innermost(int offset) {
      return enclosing(countBefore(starts, offset + 1) - 1, offset);
    }

    /** The next further out that holds an offset. */
    int next(int index, int offset) {
      return enclosing(parents[index], offset);
    }

    List<T> around(int offset) {
      List<T> found = new ArrayList<>(2);
      for (int i = innermost(offset); i != NONE; i = next(i, offset)) {
        found.add(byStart.get(i));
      }
      return found;
    }

    List<T> touching(int line) {
      if (!text.hasLine(line)) {
        return List.of();
      }
      int lineStart = text.lineStart(line);
      List<T> fromAbove = around(lineStart);
      fromAbove.removeIf(construct -> construct.startOffset() == lineStart);
      if (fromAbove.isEmpty()) {
        return startingOn(line);
      }
      Collections.reverse(fromAbove);
      fromAbove.addAll(startingOn(line));
      return fromAbove;
    }

    /** From one that starts before an offset, outwards to the first that holds it. */
    private int enclosing(int from, int offset) {
      int index = from;
      while (index != NONE && ends[index] <= offset) {
        index = parents[index];
      }
      return index;
    }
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
