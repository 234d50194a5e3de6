package io.github.witnesskit.replay.plan;

/** The verdict is clear without a run. The message is its reason. */
public final class Settled extends Exception {
  private static final long serialVersionUID = 1;

  private enum Answer {
    REJECTED,
    UNDECIDED
  }

  private final Answer answer;
  private final String reason;

  private Settled(Answer answer, String reason) {
    super(reason, null, /* enableSuppression= */ false, /* writableStackTrace= */ false);
    this.answer = answer;
    this.reason = reason;
  }

  /** No run can match the witness. */
  static Settled rejected(String reason) {
    return new Settled(Answer.REJECTED, reason);
  }

  /** Replay cannot follow the witness. */
  public static Settled undecided(String reason) {
    return new Settled(Answer.UNDECIDED, reason);
  }

  public boolean isRejection() {
    return answer == Answer.REJECTED;
  }

  public String reason() {
    return reason;
  }
}
