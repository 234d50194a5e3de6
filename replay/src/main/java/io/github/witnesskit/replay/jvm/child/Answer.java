package io.github.witnesskit.replay.jvm.child;

import java.io.DataInput;
import java.io.IOException;
import org.jspecify.annotations.Nullable;

/** A value for a nondet call of any type. */
record Answer(long bits, double real, @Nullable String text) {
  static Answer read(DataInput in) throws IOException {
    return new Answer(in.readLong(), in.readDouble(), Wire.readText(in));
  }

  /** A count, that many values, and the value for all later calls. */
  static Answer[] readTape(DataInput in) throws IOException {
    Answer[] tape = new Answer[in.readInt() + 1];
    for (int i = 0; i < tape.length; i++) {
      tape[i] = read(in);
    }
    return tape;
  }
}
