package io.github.witnesskit;

import java.lang.reflect.InvocationTargetException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletionException;
import java.util.concurrent.ExecutionException;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** How an execution violated its property. Immutable. */
public final class Violation {
  private final List<String> throwable;
  private final List<CallSite> frames;
  private final int thread;
  private final Optional<Violation> rival;
  private final boolean unstated;
  private final boolean invalidAccess;
  private final Optional<Property.Kind> violated;

  /** See {@link #throwable}, {@link #frames} and {@link #thread}. */
  public Violation(List<String> throwable, List<? extends CallSite> frames, int thread) {
    this(throwable, frames, thread, Optional.empty(), false, false, Optional.empty());
  }

  private Violation(
      List<String> throwable,
      List<? extends CallSite> frames,
      int thread,
      Optional<Violation> rival,
      boolean unstated,
      boolean invalidAccess,
      Optional<Property.Kind> violated) {
    this.violated = violated;
    this.invalidAccess = invalidAccess;
    this.throwable = throwable.stream().map(name -> name.replace('/', '.')).toList();
    this.frames = List.copyOf(frames);
    this.thread = Checks.thread(thread);
    this.rival = rival;
    this.unstated = unstated;
  }

  /**
   * A throwable that the program threw. The wrappers of reflection, class initialisation and
   * futures are removed.
   */
  public static Violation of(Throwable caught) {
    Throwable thrown = caught;
    Set<Throwable> seen = Collections.newSetFromMap(new IdentityHashMap<>());
    while (isWrapper(thrown) && thrown.getCause() != null && seen.add(thrown)) {
      thrown = thrown.getCause();
    }
    List<String> classes = new ArrayList<>();
    for (Class<?> type = thrown.getClass(); type != Object.class; type = type.getSuperclass()) {
      classes.add(type.getName());
    }
    return new Violation(classes, Stream.of(thrown.getStackTrace()).map(CallSite::of).toList(), 0);
  }

  private static boolean isWrapper(Throwable thrown) {
    return thrown instanceof InvocationTargetException
        || thrown instanceof ExceptionInInitializerError
        || thrown instanceof ExecutionException
        || thrown instanceof CompletionException;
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
        List.of(),
        List.of(first),
        firstThread,
        Optional.of(at(second).inThread(secondThread)),
        false,
        false,
        Optional.empty());
  }

  /** A violation of which nothing is known. Its witness has no target, which is an error. */
  public static Violation unknown() {
    return new Violation(List.of(), List.of(), 0);
  }

  /**
   * The violation of an input whose form cannot name one, such as SWAT's old markers. Its witness
   * has no target, which is only a warning.
   */
  public static Violation unstated() {
    return new Violation(List.of(), List.of(), 0, Optional.empty(), true, false, Optional.empty());
  }

  /** See {@link #unstated()}. */
  public boolean isUnstated() {
    return unstated;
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
    return new Violation(throwable, frames, number, rival, unstated, invalidAccess, violated);
  }

  /**
   * Says that memory safety is violated by a dereference or a {@code free}, and not by a leak,
   * which needs YAML 2.3. If you know which of the two it is, say that with {@link #violating}.
   */
  public Violation asInvalidAccess() {
    return new Violation(throwable, frames, thread, rival, unstated, true, violated);
  }

  public boolean isInvalidAccess() {
    return invalidAccess;
  }

  /**
   * Says which part of the property is violated, such as {@code VALID_FREE} of valid-memsafety. The
   * witness is then for that line of the property file alone, as validators expect.
   */
  public Violation violating(Property.Kind part) {
    return new Violation(
        throwable, frames, thread, rival, unstated, invalidAccess, Optional.of(part));
  }

  /** See {@link #violating}. */
  public Optional<Property.Kind> violated() {
    return violated;
  }

  private List<Object> parts() {
    return List.of(throwable, frames, thread, rival, unstated, invalidAccess, violated);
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
