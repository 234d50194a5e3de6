package io.github.witnesskit.replay.jvm;

import io.github.witnesskit.replay.run.Script.Check;
import org.jspecify.annotations.Nullable;

/**
 * Text for the copy of a source, at an offset of the original. Patches come in pairs around a piece
 * of the program, and nest as those pieces do.
 *
 * @param opens whether it goes before its piece
 * @param span the length of that piece
 * @param replaced how many characters it stands in for; their line ends stay
 * @param owner the probe that it belongs to, if any
 */
record Patch(
    int offset,
    boolean opens,
    int span,
    Layer layer,
    int replaced,
    String text,
    @Nullable Check owner)
    implements Comparable<Patch> {
  /** The order of several patches around the same piece, from the outside in. */
  enum Layer {
    /** The piece is a body, and the patch runs before any other of it. */
    OUTERMOST,
    /** The piece is a part of a branch, a call, a function or a {@code throw}. */
    PART,
    /** The piece is the condition of a loop. */
    TEST,
    BEFORE,
    AFTER,
    /** The piece is a loop, or a {@code break} that leaves it. */
    EXIT,
    EXIT_TEST,
    RETURN,
    ENTER,
    REWRITE
  }

  @Override
  public int compareTo(Patch other) {
    if (offset != other.offset || opens != other.opens) {
      return offset != other.offset ? offset - other.offset : opens ? 1 : -1;
    }
    int outerFirst = span != other.span ? other.span - span : layer.compareTo(other.layer);
    return opens ? outerFirst : -outerFirst;
  }
}
