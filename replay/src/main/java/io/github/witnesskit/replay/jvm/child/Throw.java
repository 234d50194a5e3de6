package io.github.witnesskit.replay.jvm.child;

import org.jspecify.annotations.Nullable;

/** The moment at which a throwable was thrown. */
final class Throw {
  /** The number of the {@code assert} or {@code throw}; none if other code raised it. */
  final int place;

  /** Has the stack of that moment. */
  final Throwable stack;

  final int inputs;
  final int passed;

  /** The number that a waypoint has given its thread, or else 0. */
  final int thread;

  /** Null while an assertion's message is being computed. */
  @Nullable Throwable thrown;

  boolean isAssertion;

  /** Whether the throwable had been thrown and handled before. */
  boolean isRepeated;

  /** For a handler that throws what it has caught, the throw that it caught. */
  @Nullable Throw origin;

  Throw(int place, Throwable stack, int inputs, int passed, int thread) {
    this.place = place;
    this.stack = stack;
    this.inputs = inputs;
    this.passed = passed;
    this.thread = thread;
  }

  /** The throw that this one passes on, or else itself. */
  Throw first() {
    return origin == null ? this : origin;
  }
}
