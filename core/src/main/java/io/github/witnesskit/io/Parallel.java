package io.github.witnesskit.io;

import java.util.List;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import java.util.function.Function;
import java.util.stream.Stream;

/** Spreads work over threads that all end before the call returns. */
public final class Parallel {
  private Parallel() {}

  /** Applies the function to each item, on at most so many threads, and keeps the order. */
  public static <T, R> List<R> map(List<T> items, int threads, Function<? super T, R> function) {
    if (threads <= 1) {
      return items.stream().<R>map(function).toList();
    }
    List<FutureTask<R>> jobs =
        items.stream().map(item -> new FutureTask<R>(() -> function.apply(item))).toList();
    // A FutureTask runs once, so each thread does the jobs that no other has begun.
    Runnable work = () -> jobs.forEach(FutureTask::run);
    List<Thread> others =
        Stream.generate(() -> new Thread(work, "witnesskit")).limit(threads - 1L).toList();
    others.forEach(Thread::start);
    work.run();
    boolean interrupted = false;
    try {
      for (Thread other : others) {
        while (other.isAlive()) {
          try {
            other.join();
          } catch (InterruptedException e) {
            interrupted = true;
          }
        }
      }
      return jobs.stream().map(Parallel::result).toList();
    } finally {
      if (interrupted) {
        Thread.currentThread().interrupt();
      }
    }
  }

  private static <R> R result(FutureTask<R> finished) {
    try {
      return finished.get();
    } catch (ExecutionException | InterruptedException e) {
      if (e.getCause() instanceof Error error) {
        throw error;
      }
      throw e.getCause() instanceof RuntimeException cause ? cause : new IllegalStateException(e);
    }
  }
}
