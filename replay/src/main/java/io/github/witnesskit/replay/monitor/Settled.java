package io.github.witnesskit.replay.monitor;

import io.github.witnesskit.replay.Verdict;

/** The verdict is clear without a run. */
final class Settled extends Exception {
  private static final long serialVersionUID = 1;

  private final transient Verdict verdict;

  private Settled(Verdict verdict) {
    super(verdict.reason(), null, false, false);
    this.verdict = verdict;
  }

  static Settled rejected(String reason) {
    return new Settled(Verdict.rejected(reason));
  }

  static Settled undecided(String reason) {
    return new Settled(Verdict.undecided(reason));
  }

  Verdict verdict() {
    return verdict;
  }
}
