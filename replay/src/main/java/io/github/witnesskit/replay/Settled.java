package io.github.witnesskit.replay;

/** The verdict is clear without a run. */
final class Settled extends Exception {
  private static final long serialVersionUID = 1;

  private final Verdict.Outcome outcome;
  private final String reason;

  Settled(Verdict verdict) {
    super(verdict.reason(), null, false, false);
    outcome = verdict.outcome();
    reason = verdict.reason();
  }

  static Settled rejected(String reason) {
    return new Settled(Verdict.rejected(reason));
  }

  static Settled undecided(String reason) {
    return new Settled(Verdict.undecided(reason));
  }

  Verdict verdict() {
    return new Verdict(outcome, reason);
  }
}
