package io.github.witnesskit.replay.run;

import io.github.witnesskit.Value;
import java.util.List;

/**
 * The values for the nondet calls that a script leaves open, in the order of the calls.
 *
 * @param rest for each call after those; more than {@link Budget#OPEN_INPUTS} of them cut the run
 */
public record Tape(List<Input> inputs, Input rest) {
  public static final Tape ZEROS = new Tape(List.of(), Input.ZERO);

  /** These values, and then zeros. */
  public static Tape of(List<Value> values) {
    return new Tape(values.stream().map(Input::of).toList(), Input.ZERO);
  }
}
