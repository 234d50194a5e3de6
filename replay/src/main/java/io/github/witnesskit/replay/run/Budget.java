package io.github.witnesskit.replay.run;

import java.time.Duration;

/** What one run of a program may use. */
public record Budget(Duration time, int megabytes) {
  public static final Budget DEFAULT = new Budget(Duration.ofSeconds(60), 1024);

  /** The calls that get a default value. It bounds the log of a loop that reads forever. */
  public static final int OPEN_INPUTS = 100_000;

  public String timeExceeded() {
    long millis = time.toMillis();
    return "the time limit of "
        + (millis % 1000 == 0 ? millis / 1000 + " s" : millis + " ms")
        + " was reached";
  }

  public String memoryExceeded() {
    return "the memory limit of " + megabytes + " MB was reached";
  }
}
