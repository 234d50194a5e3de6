package io.github.witnesskit.replay.monitor;

import io.github.witnesskit.Code;
import io.github.witnesskit.Counterexample;
import io.github.witnesskit.Diagnostic.Place;
import io.github.witnesskit.Value;
import io.github.witnesskit.replay.run.Trace;
import io.github.witnesskit.source.SourceLine;
import java.util.List;
import java.util.Optional;

/**
 * A run in the terms of the API.
 *
 * @param run each call up to the failure; without one, all calls and an unknown violation
 * @param inputs those calls as the run made them, also the ones whose values no witness can state
 * @param ending in one line for people
 * @param output the end of what the program printed
 */
public record Recorded(
    Counterexample run,
    List<Trace.InputCall> inputs,
    Optional<Trace.Failure> failure,
    String ending,
    String output) {
  /** Those of the nondet calls. */
  public List<Value> values() {
    return inputs.stream()
        .filter(input -> !input.outside())
        .flatMap(input -> input.value().stream())
        .toList();
  }

  /** The same run, stated in another way. */
  Recorded as(Counterexample other) {
    return new Recorded(other, inputs, failure, ending, output);
  }

  /** Whether {@link Recheck} has failed to confirm its witness. */
  public boolean isUnconfirmed() {
    return run.diagnostics().stream().anyMatch(found -> found.kind() == Code.UNCONFIRMED);
  }

  public static Place placeOf(SourceLine line) {
    return Words.place(line);
  }

  public List<StackTraceElement> stack() {
    return failure.map(known -> List.copyOf(known.stack())).orElse(List.of());
  }
}
