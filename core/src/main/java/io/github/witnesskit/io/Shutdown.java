package io.github.witnesskit.io;

/** Tells whether the JVM is ending, as after Ctrl-C. Its threads go on while its hooks run. */
public final class Shutdown {
  private Shutdown() {}

  public static boolean hasBegun() {
    try {
      // This thread is no registered hook, so nothing is removed. Only the refusal tells.
      Runtime.getRuntime().removeShutdownHook(Thread.currentThread());
      return false;
    } catch (IllegalStateException shuttingDown) {
      return true;
    }
  }
}
