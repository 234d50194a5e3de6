package io.github.witnesskit.replay.monitor;

/** The verdict is clear without a run. */
final class Settled extends Exception {
  private static final long serialVersionUID = 1;

  private final transient Ruling ruling;

  private Settled(Ruling ruling) {
    super(ruling.reason(), null, false, false);
    this.ruling = ruling;
  }

  static Settled rejected(String reason) {
    return new Settled(Ruling.rejected(reason));
  }

  static Settled undecided(String reason) {
    return new Settled(Ruling.undecided(reason));
  }

  Ruling ruling() {
    return ruling;
  }
}
