package io.github.witnesskit.yaml;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.github.witnesskit.Diagnostic.Place;
import io.github.witnesskit.io.Limits;
import java.io.FilterReader;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;

/**
 * Feeds the YAML scanner, which has no limit of its own for one scalar. The scanner copies its
 * window on each refill, so reads grow with the scalar, and one past the limit fails early.
 */
final class ScalarGuard extends FilterReader {
  static final int BUFFER_CHARS = 1 << 18;

  /** A window of this size stays in the processor's cache. */
  private static final int USUAL_CHARS = 1 << 12;

  private final String name;
  private long sinceEvent;
  private int line = 1;

  ScalarGuard(InputStream in, String name) {
    super(new InputStreamReader(in, UTF_8));
    this.name = name;
  }

  /** Notes that the scanner has finished a piece on this line. */
  void sawEvent(int at) {
    sinceEvent = 0;
    line = at;
  }

  @Override
  public int read(char[] buffer, int offset, int length) throws IOException {
    if (sinceEvent > Limits.WITNESS_TEXT_CHARS + BUFFER_CHARS) {
      throw Limits.exceeded(
          Place.of(name, line), "a text", Limits.WITNESS_TEXT_CHARS, "characters");
    }
    int wanted = (int) Math.min(length, USUAL_CHARS + sinceEvent);
    int filled = 0;
    for (int read = 0; read >= 0 && filled < wanted; filled += Math.max(read, 0)) {
      read = in.read(buffer, offset + filled, wanted - filled);
    }
    sinceEvent += filled;
    return filled == 0 && length > 0 ? -1 : filled;
  }
}
