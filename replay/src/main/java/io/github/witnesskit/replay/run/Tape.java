package io.github.witnesskit.replay.run;

import io.github.witnesskit.Value;
import java.util.List;

/**
 * The values for the nondet calls that a script leaves open, in the order of the calls.
 *
 * @param rest for each call after those; more than {@link Budget#OPEN_INPUTS} of them cut the run
 * @param takers the calls that take its values
 */
public record Tape(List<Input> inputs, Input rest, Takers takers) {
  /** Which calls a tape is for. */
  public enum Takers {
    /** Also a call of a C function that nobody defines. See {@link Trace.InputCall#outside}. */
    ALL_INPUTS,
    /** As in a file of values. A function that nobody defines returns 0. */
    NONDET_CALLS
  }

  public static final Tape ZEROS = new Tape(List.of(), Input.ZERO);

  public Tape(List<Input> inputs, Input rest) {
    this(inputs, rest, Takers.ALL_INPUTS);
  }

  /** These values, and then zeros. */
  public static Tape of(List<Value> values) {
    return new Tape(values.stream().map(Input::of).toList(), Input.ZERO);
  }

  /** The same for a user's values, which count only nondet calls. */
  public static Tape ofNondetCalls(List<Value> values) {
    return new Tape(of(values).inputs, Input.ZERO, Takers.NONDET_CALLS);
  }
}
