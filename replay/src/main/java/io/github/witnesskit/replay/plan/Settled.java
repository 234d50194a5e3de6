package io.github.witnesskit.replay.plan;

import io.github.witnesskit.Location;
import io.github.witnesskit.replay.facts.Departure;
import java.util.Optional;

/** The verdict is clear without a run. The message is its reason. */
public final class Settled extends Exception {
  private static final long serialVersionUID = 1;
  private static final int NO_PART = -1;

  private enum Answer {
    REJECTED,
    UNDECIDED
  }

  private final Answer answer;
  private final String reason;
  private final int part;

  private Settled(Answer answer, String reason, int part) {
    super(reason, null, /* enableSuppression= */ false, /* writableStackTrace= */ false);
    this.answer = answer;
    this.reason = reason;
    this.part = part;
  }

  /** No run can match the witness. */
  static Settled rejected(String reason) {
    return new Settled(Answer.REJECTED, reason, NO_PART);
  }

  /** Replay cannot follow the witness. */
  public static Settled undecided(String reason) {
    return new Settled(Answer.UNDECIDED, reason, NO_PART);
  }

  /** The same, as the fault of the waypoint or claim with this index. */
  Settled at(int index) {
    return new Settled(answer, reason, index);
  }

  /** The waypoint or claim that settles the verdict, if one does. */
  public Optional<Departure> departure() {
    if (part == NO_PART) {
      return Optional.empty();
    }
    return Optional.of(
        new Departure(
            isRejection() ? Departure.Kind.DOES_NOT_FIT : Departure.Kind.NOT_OBSERVABLE, part));
  }

  /**
   * The competition's Verifier gives no null, and validators differ on a witness that asks for one.
   */
  static Settled nullString(Location at) {
    return undecided("the witness asks for null at " + at + ", but nondetString never gives null");
  }

  public boolean isRejection() {
    return answer == Answer.REJECTED;
  }

  public String reason() {
    return reason;
  }
}
