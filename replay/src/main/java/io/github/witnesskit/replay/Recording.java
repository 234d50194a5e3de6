package io.github.witnesskit.replay;

import static java.util.Objects.requireNonNull;

import io.github.witnesskit.Counterexample;
import io.github.witnesskit.io.Printable;
import java.util.NoSuchElementException;
import java.util.Optional;

/**
 * What a program did with a list of values.
 *
 * @param counterexample each call and the target, if the run violated the property
 * @param ending how the run ended, in one line for people
 */
public record Recording(Optional<Counterexample> counterexample, String ending) {
  public Recording {
    requireNonNull(counterexample);
    ending = Printable.escape(ending);
  }

  /**
   * The counterexample.
   *
   * @throws NoSuchElementException with the ending, if the run did not violate the property
   */
  public Counterexample orElseThrow() {
    return counterexample.orElseThrow(() -> new NoSuchElementException(ending));
  }
}
