package org.sosy_lab.sv_benchmarks;

import io.github.witnesskit.Counterexample;
import io.github.witnesskit.Value;
import io.github.witnesskit.bytecode.Callers;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.concurrent.CancellationException;

/** Answers the demo's calls at random, and notes where each came from. */
public final class Verifier {
  public static final List<Counterexample.Event> RUN = new ArrayList<>();
  public static final List<String> WORDS = new ArrayList<>(List.of(""));
  private static final Callers CALLERS = new Callers();
  private static final Random RANDOM = new Random(1);

  public static void assume(boolean condition) {
    if (!condition) {
      throw new CancellationException();
    }
  }

  public static int nondetInt() {
    return (int) note(Value.of(RANDOM.nextInt() >> RANDOM.nextInt(32))).bits();
  }

  public static short nondetShort() {
    return (short) note(Value.of((short) (RANDOM.nextInt() >> RANDOM.nextInt(32)))).bits();
  }

  public static String nondetString() {
    return note(Value.of(WORDS.get(RANDOM.nextInt(WORDS.size())))).text().orElseThrow();
  }

  private static Value note(Value value) {
    RUN.add(new Counterexample.Returned(value, CALLERS.site(), 0));
    return value;
  }
}
