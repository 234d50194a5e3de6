package io.github.witnesskit.source.java.outline;

import io.github.witnesskit.source.NondetType;
import io.github.witnesskit.source.Position;
import io.github.witnesskit.source.Range;
import org.jspecify.annotations.Nullable;

/**
 * A call of {@code Verifier.nondet*}, with what tells its place in the bytecode.
 *
 * @param open its {@code (}, whose line javac gives it
 * @param updated the {@code for} in whose update it stands
 */
public record NondetCall(JavaCall call, NondetType type, Position open, @Nullable Range updated) {
  /** The order of javac's bytecode. Of two loops that end together, the inner updates first. */
  public int compareInBytecode(NondetCall other) {
    if (runsAt() != other.runsAt()) {
      return runsAt() - other.runsAt();
    }
    if (loopStart() != other.loopStart()) {
      return other.loopStart() - loopStart();
    }
    return call.anchor().offset() - other.call.anchor().offset();
  }

  /** The order of their {@code (}. */
  public int compareInText(NondetCall other) {
    return open.offset() - other.open.offset();
  }

  /** The update in {@code for (;; update) body} runs at the end of the body. */
  private int runsAt() {
    return updated == null ? call.anchor().offset() : updated.end().offset() - 1;
  }

  private int loopStart() {
    return updated == null ? -1 : updated.start().offset();
  }
}
