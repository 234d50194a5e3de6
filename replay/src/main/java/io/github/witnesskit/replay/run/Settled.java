package io.github.witnesskit.replay.run;

import io.github.witnesskit.replay.Verdict;

/** The verdict is clear without a run. */
public final class Settled extends Exception {
  private static final long serialVersionUID = 1;

  private final Verdict.Outcome outcome;
  private final String reason;

  public Settled(Verdict verdict) {
    super(verdict.reason(), null, false, false);
    outcome = verdict.outcome();
    reason = verdict.reason();
  }

  public static Settled rejected(String reason) {
    return new Settled(Verdict.rejected(reason));
  }

  public static Settled undecided(String reason) {
    return new Settled(Verdict.undecided(reason));
  }

  public Verdict verdict() {
    return new Verdict(outcome, reason);
  }
}
