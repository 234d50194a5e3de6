package io.github.witnesskit.replay.c.runtime;

import io.github.witnesskit.replay.run.Feedback;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.util.List;

/** Reads feedback.c's {@code struct feedback}, of which the server sends the parts in use. */
final class Hints {
  private static final int COUNTS_BYTES = 12;
  private static final int BLOCK_BYTES = 4;
  private static final int COMPARISON_BYTES = 40;
  private static final List<Feedback.Kind> KINDS = List.of(Feedback.Kind.values());

  private Hints() {}

  static Feedback read(InputStream in) throws IOException {
    ByteBuffer counts = Reports.bytes(in, COUNTS_BYTES);
    long steps = Integer.toUnsignedLong(counts.getInt());
    int blockCount = counts.getInt();
    int comparisonCount = counts.getInt();
    ByteBuffer blocks = Reports.bytes(in, BLOCK_BYTES * blockCount);
    ByteBuffer comparisons = Reports.bytes(in, COMPARISON_BYTES * comparisonCount);
    if (steps == 0) {
      return Feedback.NONE;
    }
    Feedback feedback = new Feedback(steps, blockCount, comparisonCount);
    while (blocks.hasRemaining()) {
      feedback.addBlock(blocks.getChar(), blocks.getChar());
    }
    while (comparisons.hasRemaining()) {
      addComparison(comparisons, feedback);
    }
    return feedback;
  }

  private static void addComparison(ByteBuffer in, Feedback feedback) {
    int site = in.getInt();
    int visit = in.getInt();
    int part = in.getInt();
    // A program can write over its report, so any number may come.
    Feedback.Kind kind = KINDS.get(Math.floorMod(in.getInt(), KINDS.size()));
    int inputs = in.getInt();
    int segments = in.getInt();
    feedback.addComparison(site, visit, part, kind, in.getLong(), in.getLong(), inputs, segments);
  }
}
