package io.github.witnesskit.replay.c.runtime;

import io.github.witnesskit.Value;
import io.github.witnesskit.replay.run.Observed;
import io.github.witnesskit.replay.run.Script.Check;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;

/**
 * Reads monitor.c's {@code struct observed}. A program can write over it, so any number may come.
 */
final class Observations {
  private static final int HEAD_BYTES = 28;
  private static final int MOST_VARIABLES = 16;
  private static final int VARIABLE_BYTES = 16;
  private static final int MOST_FAULTS = 256;
  private static final int FAULT_BYTES = 8;
  private static final int FAULTS_START = HEAD_BYTES + MOST_VARIABLES * VARIABLE_BYTES;
  private static final int SEGMENTS_START = FAULTS_START + MOST_FAULTS * FAULT_BYTES;

  // monitor.c's enum number.
  private static final int SIGNED = 0;
  private static final int UNSIGNED = 1;

  private Observations() {}

  /** Its bytes, after a run that passed so many segments. */
  static int size(int segments) {
    return SEGMENTS_START + Integer.BYTES * segments;
  }

  static Observed read(ByteBuffer in, Tables tables) {
    int avoided = in.getInt();
    boolean atBranch = in.getInt() != 0;
    boolean takesDefault = in.getInt() != 0;
    Observed.Choice choice = new Observed.Choice(in.getLong(), takesDefault);
    int variableCount = Math.min(in.getInt(), MOST_VARIABLES);
    int faultCount = Math.min(in.getInt(), MOST_FAULTS);

    Map<String, Value> variables = new LinkedHashMap<>();
    for (int i = 0; i < variableCount; i++) {
      variables.put(tables.text(in.getInt()), number(in.getInt(), in.getLong()));
    }
    Map<Check, String> faults = new LinkedHashMap<>();
    in.position(FAULTS_START);
    for (int i = 0; i < faultCount; i++) {
      faults.put(new Check(in.getInt(), in.getInt()), "it has undefined behaviour");
    }
    List<Integer> inputsBefore = new ArrayList<>();
    in.position(SEGMENTS_START);
    while (in.hasRemaining()) {
      inputsBefore.add(in.getInt());
    }
    return new Observed(
        inputsBefore,
        avoided < 0 ? OptionalInt.empty() : OptionalInt.of(avoided),
        atBranch ? Optional.of(choice) : Optional.empty(),
        variables,
        faults);
  }

  /** An integer is an int if it fits one, as a literal is. */
  private static Value number(int kind, long bits) {
    if (kind != SIGNED && kind != UNSIGNED) {
      return Value.of(Double.longBitsToDouble(bits));
    }
    if (kind == UNSIGNED && bits < 0) {
      return Value.ofBits(Value.Type.UNSIGNED_LONG, bits);
    }
    if (bits == (int) bits) {
      return Value.of((int) bits);
    }
    return Value.of(bits);
  }
}
