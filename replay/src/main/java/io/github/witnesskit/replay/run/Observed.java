package io.github.witnesskit.replay.run;

import io.github.witnesskit.Value;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;

/**
 * What the probes of a run saw, beyond what decides a verdict.
 *
 * @param inputsBefore for each segment that the run passed, how many nondet calls it had made by
 *     then
 * @param avoided if it ended at a guard to avoid, the index of that guard in its segment
 * @param choice if it ended at a branch, how that went
 * @param variables if it ended at a condition, those of {@link Probe#variables} that hold a number,
 *     a boolean or a String
 * @param faults the claims that had no value at some visit, each with the first cause
 */
public record Observed(
    List<Integer> inputsBefore,
    OptionalInt avoided,
    Optional<Choice> choice,
    Map<String, Value> variables,
    Map<Script.Check, String> faults) {
  public static final Observed NOTHING =
      new Observed(List.of(), OptionalInt.empty(), Optional.empty(), Map.of(), Map.of());

  /**
   * How a branch went.
   *
   * @param value that of its controlling expression; true is 1
   * @param takesDefault whether no case of a switch matched
   */
  public record Choice(long value, boolean takesDefault) {}
}
