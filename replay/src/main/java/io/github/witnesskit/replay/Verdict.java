package io.github.witnesskit.replay;

import static java.util.Objects.requireNonNull;

import io.github.witnesskit.io.Printable;
import java.util.Locale;

/**
 * What a run of the program says of a witness.
 *
 * @param reason one line for people; may change between releases
 */
public record Verdict(Outcome outcome, String reason) {
  /** The three answers. */
  public enum Outcome {
    /** Each call got its value at its place, and the property was violated at the target. */
    CONFIRMED,
    /** No run fits the witness: it names a place that cannot be, or fixes a run that differs. */
    REJECTED,
    /** A limit, a waypoint that cannot be checked, or an open input that led nowhere. */
    UNDECIDED
  }

  public Verdict {
    requireNonNull(outcome);
    reason = Printable.escape(reason);
  }

  static Verdict rejected(String reason) {
    return new Verdict(Outcome.REJECTED, reason);
  }

  static Verdict undecided(String reason) {
    return new Verdict(Outcome.UNDECIDED, reason);
  }

  public boolean isConfirmed() {
    return outcome == Outcome.CONFIRMED;
  }

  /**
   * For a test in any framework.
   *
   * @throws AssertionError with the reason, unless the witness is confirmed
   */
  public void assertConfirmed() {
    if (!isConfirmed()) {
      throw new AssertionError("expected a confirmed witness, but it is " + this);
    }
  }

  /** One line, such as {@code rejected: the program ended without a violation}. */
  @Override
  public String toString() {
    return outcome.name().toLowerCase(Locale.ROOT) + ": " + reason;
  }
}
