package io.github.witnesskit.replay.jvm.child;

import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Ends the child if its parent was killed, and so can no longer enforce the time limit. */
final class Watchdog extends Thread {
  private static final long PAUSE_MILLIS = 500;

  private final long parent;

  private Watchdog(@Nullable ThreadGroup group, long parent) {
    super(group, "witnesskit watchdog");
    this.parent = parent;
  }

  /** Starts in the JVM's own thread group, where the program does not count it. */
  static void watch(long parent) {
    Thread watchdog = new Watchdog(Thread.currentThread().getThreadGroup().getParent(), parent);
    watchdog.setDaemon(true);
    watchdog.start();
  }

  @Override
  public void run() {
    while (true) {
      try {
        sleep(PAUSE_MILLIS);
      } catch (InterruptedException byTheProgram) {
        continue;
      }
      Optional<ProcessHandle> current = ProcessHandle.current().parent();
      if (current.isEmpty() || current.get().pid() != parent) {
        Runtime.getRuntime().halt(1);
      }
    }
  }
}
