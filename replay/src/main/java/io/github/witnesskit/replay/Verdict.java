package io.github.witnesskit.replay;

import static java.util.Objects.requireNonNull;

import io.github.witnesskit.io.Printable;
import java.util.Locale;

/** What a run of the program says of a witness. Immutable. */
public final class Verdict {
  /** The three answers. */
  public enum Outcome {
    /** Each call got its value at its place, and the property was violated at the target. */
    CONFIRMED,
    /** No run fits the witness: it names a place that cannot be, or fixes a run that differs. */
    REJECTED,
    /** A limit, a waypoint that cannot be checked, or an open input that led nowhere. */
    UNDECIDED
  }

  private final Outcome outcome;
  private final String reason;

  public Verdict(Outcome outcome, String reason) {
    this.outcome = requireNonNull(outcome);
    this.reason = Printable.escape(reason);
  }

  public static Verdict rejected(String reason) {
    return new Verdict(Outcome.REJECTED, reason);
  }

  public static Verdict undecided(String reason) {
    return new Verdict(Outcome.UNDECIDED, reason);
  }

  public Outcome outcome() {
    return outcome;
  }

  /** One line for people; may change between releases. */
  public String reason() {
    return reason;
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
