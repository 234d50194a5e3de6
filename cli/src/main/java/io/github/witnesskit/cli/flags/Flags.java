package io.github.witnesskit.cli.flags;

import java.io.PrintWriter;
import java.util.Map;

/** A message from the library names the method to call. The command names its flag instead. */
public final class Flags {
  private static final Map<String, String> BY_METHOD =
      Map.of(
          "Replay.settle()", "--replay",
          "Replay.upgrade()", "convert --replay",
          "Replay.allowingNetwork()", "--allow-network",
          "Replay.withClassPath()", "--class-path",
          "; ListingOption.ALL lists", "; --all lists");

  private Flags() {}

  /** Turns "use Replay.settle()" into "use --replay". */
  public static String in(String message) {
    String reworded = message;
    for (Map.Entry<String, String> flag : BY_METHOD.entrySet()) {
      reworded = reworded.replace(flag.getKey(), flag.getValue());
    }
    return reworded;
  }

  /** The same for each String that the library prints. */
  public static PrintWriter in(PrintWriter out) {
    return new PrintWriter(out) {
      @Override
      public void write(String text) {
        super.write(in(text));
      }
    };
  }
}
