package io.github.witnesskit;

import java.lang.reflect.InvocationTargetException;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/**
 * How an execution violated its property.
 *
 * @param throwable the name of the throwable's class, then those of its superclasses as far as they
 *     are known; empty for C, or if unknown
 * @param frames the stack, innermost first; the first in the task's sources becomes the target
 * @param thread numbered as in {@link Waypoint#thread}
 */
public record Violation(List<String> throwable, List<CallSite> frames, int thread) {
  public Violation {
    throwable = throwable.stream().map(name -> name.replace('/', '.')).toList();
    frames = List.copyOf(frames);
    Checks.thread(thread);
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
    return new Violation(
        classes, Stream.of(thrown.getStackTrace()).<CallSite>map(CallSite::of).toList(), 0);
  }

  /** A throwable by the name of its class, and its frames, innermost first. */
  public static Violation of(String throwable, List<? extends CallSite> frames) {
    return new Violation(
        throwable.isEmpty() ? List.of() : List.of(throwable), List.copyOf(frames), 0);
  }

  /** A violation of which only the place is known, as in C. */
  public static Violation at(CallSite place) {
    return new Violation(List.of(), List.of(place), 0);
  }

  /** A violation of which nothing is known. Its witness has no target. */
  public static Violation unknown() {
    return new Violation(List.of(), List.of(), 0);
  }
}
