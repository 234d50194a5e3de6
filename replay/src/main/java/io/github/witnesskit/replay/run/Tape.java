package io.github.witnesskit.replay.run;

import java.util.List;

/**
 * The values for the nondet calls that a script leaves open, in the order of the calls.
 *
 * @param rest for each call after those; more than {@link Budget#OPEN_INPUTS} of them cut the run
 */
public record Tape(List<Input> inputs, Input rest) {
  public static final Tape ZEROS = new Tape(List.of(), Input.ZERO);
}
