package io.github.witnesskit.io;

import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import java.util.function.Function;

/** Applies a function to items on several threads, of which the caller's is one. */
public final class Parallel<R> {
  private final List<FutureTask<R>> jobs = new ArrayList<>();
  private final List<SideThread> others = new ArrayList<>();

  private Parallel() {}

  /** Applies the function to each item, on at most so many threads, and keeps the order. */
  public static <T, R> List<R> map(List<T> items, int threads, Function<? super T, R> function) {
    return Parallel.<T, R>begin(items, threads, function).results();
  }

  /** The same, but the caller's thread joins in only when it asks for the {@link #results}. */
  public static <T, R> Parallel<R> begin(
      List<T> items, int threads, Function<? super T, R> function) {
    Parallel<R> work = new Parallel<>();
    for (T item : items) {
      work.jobs.add(new FutureTask<>(() -> function.apply(item)));
    }
    for (int i = 1; i < threads; i++) {
      work.others.add(SideThread.start(work::runJobs));
    }
    return work;
  }

  /** Does what is left, and waits until the other threads have ended. */
  public List<R> results() {
    runJobs();
    others.forEach(SideThread::close);
    return jobs.stream().map(Parallel::result).toList();
  }

  /** A FutureTask runs once, so each thread does the jobs that no other has begun. */
  private void runJobs() {
    jobs.forEach(FutureTask::run);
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
