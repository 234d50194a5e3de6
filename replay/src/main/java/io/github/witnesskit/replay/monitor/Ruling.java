package io.github.witnesskit.replay.monitor;

/** The answer of a verdict, without the facts of its run. */
public record Ruling(Answer answer, String reason) {
  /** The API shows these as a verdict's outcome. */
  public enum Answer {
    CONFIRMED,
    /** A run rejects the witness. */
    REJECTED,
    /** The witness does not fit the program's text, so no run can match it. */
    MISFIT,
    UNDECIDED
  }

  static Ruling confirmed(String reason) {
    return new Ruling(Answer.CONFIRMED, reason);
  }

  static Ruling rejected(String reason) {
    return new Ruling(Answer.REJECTED, reason);
  }

  static Ruling misfit(String reason) {
    return new Ruling(Answer.MISFIT, reason);
  }

  static Ruling undecided(String reason) {
    return new Ruling(Answer.UNDECIDED, reason);
  }
}
