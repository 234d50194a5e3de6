package io.github.witnesskit.replay.jvm.process;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;

/** Reads all that a child prints, keeps the end of it, and wakes whoever waits for more. */
final class OutputTail extends Thread {
  private static final int KEPT_BYTES = 4096;

  private final InputStream in;
  private final Semaphore arrivals = new Semaphore(0);
  private final byte[] kept = new byte[KEPT_BYTES];
  private int length;
  private volatile boolean isAtEnd;

  OutputTail(InputStream in) {
    super("witnesskit output");
    this.in = in;
    setDaemon(true);
  }

  @Override
  public void run() {
    byte[] chunk = new byte[KEPT_BYTES];
    try (in) {
      for (int count = in.read(chunk); count >= 0; count = in.read(chunk)) {
        keep(chunk, count);
        if (arrivals.availablePermits() == 0) {
          arrivals.release();
        }
      }
    } catch (IOException childIsGone) {
      // That is the end of its output.
    }
    isAtEnd = true;
    arrivals.release();
  }

  /** Waits until the child prints or closes its output. False if it has not in time. */
  boolean await(long millis) throws InterruptedException {
    return arrivals.tryAcquire(millis, TimeUnit.MILLISECONDS);
  }

  boolean isAtEnd() {
    return isAtEnd;
  }

  synchronized String text() {
    return new String(kept, 0, length, UTF_8);
  }

  private synchronized void keep(byte[] chunk, int count) {
    int stays = Math.min(length, KEPT_BYTES - count);
    System.arraycopy(kept, length - stays, kept, 0, stays);
    System.arraycopy(chunk, 0, kept, stays, count);
    length = stays + count;
  }
}
