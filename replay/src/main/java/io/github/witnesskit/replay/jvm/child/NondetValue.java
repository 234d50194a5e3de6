package io.github.witnesskit.replay.jvm.child;

import java.io.DataInput;
import java.io.IOException;
import org.jspecify.annotations.Nullable;

/** A value for a nondet call of any type. */
record NondetValue(long bits, char character, double real, @Nullable String text) {
  /** A boolean, an integer or a char, by the letter of its descriptor. */
  long bitsFor(char type) {
    return type == 'C' ? character : bits;
  }

  static NondetValue read(DataInput in) throws IOException {
    return new NondetValue(in.readLong(), in.readChar(), in.readDouble(), Wire.readText(in));
  }

  /** A count, that many values, and the value for all later calls. */
  static NondetValue[] readTape(DataInput in) throws IOException {
    NondetValue[] tape = new NondetValue[in.readInt() + 1];
    for (int i = 0; i < tape.length; i++) {
      tape[i] = read(in);
    }
    return tape;
  }
}
