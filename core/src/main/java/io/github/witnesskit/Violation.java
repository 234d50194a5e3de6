package io.github.witnesskit;

import java.lang.reflect.InvocationTargetException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** How an execution violated its property. Immutable. */
public final class Violation {
  private final List<String> throwable;
  private final List<CallSite> frames;
  private final int thread;
  private final Optional<Violation> rival;

  /** See {@link #throwable}, {@link #frames} and {@link #thread}. */
  public Violation(List<String> throwable, List<? extends CallSite> frames, int thread) {
    this(throwable, frames, thread, Optional.empty());
  }

  private Violation(
      List<String> throwable,
      List<? extends CallSite> frames,
      int thread,
      Optional<Violation> rival) {
    this.throwable = throwable.stream().map(name -> name.replace('/', '.')).toList();
    this.frames = List.copyOf(frames);
    this.thread = Checks.thread(thread);
    this.rival = rival;
  }

  /**
   * A throwable that the program threw. The wrappers of reflection and of class initialisation are
   * removed.
   */
  public static Violation of(Throwable thrown) {
    boolean wraps =
        thrown instanceof InvocationTargetException
            || thrown instanceof ExceptionInInitializerError;
    if (wraps && thrown.getCause() != null) {
      return of(thrown.getCause());
    }
    List<String> classes = new ArrayList<>();
    for (Class<?> type = thrown.getClass(); type != Object.class; type = type.getSuperclass()) {
      classes.add(type.getName());
    }
    return new Violation(classes, Stream.of(thrown.getStackTrace()).map(CallSite::of).toList(), 0);
  }

  /** A throwable by the name of its class, and its frames, innermost first. */
  public static Violation of(String throwable, List<? extends CallSite> frames) {
    return new Violation(throwable.isEmpty() ? List.of() : List.of(throwable), frames, 0);
  }

  /** A violation of which only the place is known, as in C. */
  public static Violation at(CallSite place) {
    return new Violation(List.of(), List.of(place), 0);
  }

  /** A data race between two accesses, each with the number of its thread. */
  public static Violation race(CallSite first, int firstThread, CallSite second, int secondThread) {
    return new Violation(
        List.of(), List.of(first), firstThread, Optional.of(at(second).inThread(secondThread)));
  }

  /** A violation of which nothing is known. Its witness has no target. */
  public static Violation unknown() {
    return new Violation(List.of(), List.of(), 0);
  }

  /**
   * The name of the throwable's class, then those of its superclasses as far as they are known.
   * Empty for C, or if unknown.
   */
  public List<String> throwable() {
    return throwable;
  }

  /** The stack, innermost first. The first frame in the task's sources becomes the target. */
  public List<CallSite> frames() {
    return frames;
  }

  /** Numbered as in {@link Waypoint#thread}. */
  public int thread() {
    return thread;
  }

  /** The second access of a {@link #race}. */
  public Optional<Violation> rival() {
    return rival;
  }

  public Violation inThread(int number) {
    return new Violation(throwable, frames, number, rival);
  }

  private List<Object> parts() {
    return List.of(throwable, frames, thread, rival);
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof Violation that && parts().equals(that.parts());
  }

  @Override
  public int hashCode() {
    return parts().hashCode();
  }

  @Override
  public String toString() {
    return "Violation" + parts();
  }
}
