package io.github.witnesskit.io;

import java.util.concurrent.FutureTask;
import org.jspecify.annotations.Nullable;

/** A thread that works beside the caller's, and has ended when {@link #close} returns. */
public final class SideThread implements AutoCloseable {
  /** One that has nothing to do. */
  public static final SideThread NONE = new SideThread(null);

  private final @Nullable Thread thread;

  private SideThread(@Nullable Thread thread) {
    this.thread = thread;
  }

  /** Starts work that throws nothing. */
  public static SideThread start(Runnable work) {
    Thread thread = new Thread(work, "witnesskit");
    thread.start();
    return new SideThread(thread);
  }

  /**
   * Starts work that only saves the caller time, if a core is free for it. A failure is dropped, as
   * the caller will meet it again.
   */
  public static SideThread ahead(Runnable work) {
    return Runtime.getRuntime().availableProcessors() < 2
        ? NONE
        : start(new FutureTask<>(work, true));
  }

  /** Waits for the end. An interrupt is kept for the caller. */
  @Override
  public void close() {
    boolean interrupted = false;
    while (thread != null && thread.isAlive()) {
      try {
        thread.join();
      } catch (InterruptedException e) {
        interrupted = true;
      }
    }
    if (interrupted) {
      Thread.currentThread().interrupt();
    }
  }
}
