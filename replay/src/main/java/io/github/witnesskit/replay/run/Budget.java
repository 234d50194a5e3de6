package io.github.witnesskit.replay.run;

import java.time.Duration;

/**
 * What one run of a program may use.
 *
 * @param allowsNetwork whether the user lets it reach the network
 */
public record Budget(Duration time, int megabytes, boolean allowsNetwork) {
  /** Its milliseconds fit an int, and sums of its nanoseconds a long. */
  private static final Duration LONGEST = Duration.ofDays(20);

  public static final Budget DEFAULT = new Budget(Duration.ofSeconds(60), 1024);

  /** The calls that get a default value. It bounds the log of a loop that reads forever. */
  public static final int OPEN_INPUTS = 100_000;

  /** Ends the reason for not running a program that may reach the network. */
  public static final String HOW_TO_ALLOW_NETWORK =
      "allow the network with Replay.allowingNetwork()";

  public Budget {
    time = capped(time);
  }

  /** A budget without the network. */
  public Budget(Duration time, int megabytes) {
    this(time, megabytes, false);
  }

  public Budget withTime(Duration limit) {
    return new Budget(limit, megabytes, allowsNetwork);
  }

  public Budget withMegabytes(int limit) {
    return new Budget(time, limit, allowsNetwork);
  }

  public Budget allowingNetwork() {
    return new Budget(time, megabytes, true);
  }

  /** A time with which replay can compute: 20 days in place of any longer one. */
  public static Duration capped(Duration time) {
    return time.compareTo(LONGEST) < 0 ? time : LONGEST;
  }

  /** This budget, with at most so much time. */
  public Budget within(Duration limit) {
    return limit.compareTo(time) < 0 ? withTime(limit) : this;
  }

  public String timeExceeded() {
    long millis = time.toMillis();
    boolean isWholeSeconds = millis % 1000 == 0;
    String limit = isWholeSeconds ? millis / 1000 + " s" : millis + " ms";
    return "the time limit of " + limit + " was reached";
  }

  public String memoryExceeded() {
    return "the memory limit of " + megabytes + " MB was reached";
  }
}
