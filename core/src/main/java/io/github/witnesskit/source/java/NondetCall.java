package io.github.witnesskit.source.java;

import io.github.witnesskit.source.Position;
import io.github.witnesskit.source.Range;
import org.jspecify.annotations.Nullable;

/**
 * A call of {@code Verifier.nondet*}, with what tells its place in the bytecode.
 *
 * @param open its {@code (}, whose line javac gives it
 * @param updated the {@code for} in whose update it stands
 */
record NondetCall(JavaCall call, JavaNondetType type, Position open, @Nullable Range updated) {
  /** The order of javac's bytecode. Of two loops that end together, the inner updates first. */
  int compareInBytecode(NondetCall other) {
    if (runsAt() != other.runsAt()) {
      return runsAt() - other.runsAt();
    }
    return loopStart() != other.loopStart()
        ? other.loopStart() - loopStart()
        : call.anchor().offset() - other.call.anchor().offset();
  }

  private int runsAt() {
    return updated == null ? call.anchor().offset() : updated.end().offset() - 1;
  }

  private int loopStart() {
    return updated == null ? -1 : updated.start().offset();
  }
}
