package io.github.witnesskit.viewer.listing;

import io.github.witnesskit.viewer.steps.ViewStep;
import java.util.List;
import java.util.Optional;

/**
 * A long run of steps at one place, or at the few places of a loop, round after round.
 *
 * @param period the steps in one round
 * @param rounds how many whole rounds there are
 */
record Repeats(int period, int rounds) {
  private static final int MAX_PERIOD = 32;
  private static final int MIN_ROUNDS = 8;

  /** The run that starts at an index. Finding none takes constant time. */
  static Optional<Repeats> at(List<ViewStep> steps, int start) {
    for (int period = 1; period <= MAX_PERIOD; period++) {
      int end = start + period;
      while (end < steps.size() && isAlike(steps.get(end), steps.get(end - period))) {
        end++;
      }
      int rounds = (end - start) / period;
      if (rounds >= MIN_ROUNDS) {
        return Optional.of(new Repeats(period, rounds));
      }
    }
    return Optional.empty();
  }

  private static boolean isAlike(ViewStep one, ViewStep other) {
    return one.spot() == other.spot()
        && one.kind() == other.kind()
        && one.mode() == other.mode()
        && one.kind() != ViewStep.StepKind.CLAIM
        && one.frame().thread() == other.frame().thread();
  }
}
