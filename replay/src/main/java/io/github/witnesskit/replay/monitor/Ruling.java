package io.github.witnesskit.replay.monitor;

import io.github.witnesskit.replay.Verdict.Outcome;

/** The answer of a verdict, without the facts of its run. */
public record Ruling(Outcome outcome, String reason) {
  static Ruling rejected(String reason) {
    return new Ruling(Outcome.REJECTED, reason);
  }

  static Ruling undecided(String reason) {
    return new Ruling(Outcome.UNDECIDED, reason);
  }
}
