package io.github.witnesskit.replay.testcomp;

import io.github.witnesskit.Value;
import java.util.List;

/**
 * The values for a program's nondet calls, in order.
 *
 * @param name of its file, for messages
 * @param values each in the type of its literal
 */
public record TestCase(String name, List<Value> values) {
  /** For any file of values. At both limits, a recording and its witness fit a heap of 512 MB. */
  public static final int MAX_VALUES = 500_000;

  public static final long MAX_BYTES = 32 << 20;

  public TestCase {
    values = List.copyOf(values);
  }
}
