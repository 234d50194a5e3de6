package io.github.witnesskit.replay.jvm.compile;

import io.github.witnesskit.Code;
import io.github.witnesskit.Diagnostic.Place;
import io.github.witnesskit.InputException;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;

/**
 * Runs work on javac's trees in a thread with a large stack. javac recurses for each level of a
 * program, and a probe adds several levels to each call of a chain.
 */
public final class DeepStack {
  /** Only the part that is used takes memory. */
  private static final long BYTES = 256L << 20;

  private DeepStack() {}

  /**
   * Does the work, and leaves no thread behind.
   *
   * @param program is blamed if even this stack is too small
   */
  public static <T> T call(Place program, Callable<T> work) throws IOException {
    FutureTask<T> result = new FutureTask<>(work);
    Thread thread = new Thread(null, result, "witnesskit javac", BYTES);
    thread.setDaemon(true);
    thread.start();
    awaitEnd(thread);
    try {
      return result.get();
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new InterruptedIOException("replay was interrupted");
    } catch (ExecutionException e) {
      Throwable cause = e.getCause();
      if (cause instanceof StackOverflowError) {
        throw new InputException(Code.LIMIT, program, "the program is nested too deeply");
      } else if (cause instanceof IOException failure) {
        throw failure;
      } else if (cause instanceof RuntimeException failure) {
        throw failure;
      } else if (cause instanceof Error failure) {
        throw failure;
      }
      throw new IllegalStateException(e);
    }
  }

  /** Passes an interrupt on to the thread, and still waits for it. */
  private static void awaitEnd(Thread thread) throws InterruptedIOException {
    boolean interrupted = false;
    while (thread.isAlive()) {
      try {
        thread.join();
      } catch (InterruptedException e) {
        interrupted = true;
        thread.interrupt();
      }
    }
    if (interrupted) {
      Thread.currentThread().interrupt();
      throw new InterruptedIOException("replay was interrupted");
    }
  }
}
