package io.github.witnesskit;

import static java.util.Objects.requireNonNull;

import java.util.List;
import java.util.Optional;

/**
 * An execution as a verifier reported it, not yet located in the sources. Every input format is
 * read into this.
 *
 * @param events in the order in which they happened
 * @param producer the verifier, if the input names it
 * @param diagnostics what the reader skipped or lost; they become part of the {@link Report}
 */
public record Counterexample(
    List<Event> events,
    Violation violation,
    Optional<Producer> producer,
    List<Diagnostic> diagnostics) {
  public Counterexample {
    events = List.copyOf(events);
    requireNonNull(violation);
    requireNonNull(producer);
    diagnostics = List.copyOf(diagnostics);
  }

  public Counterexample(List<Event> events, Violation violation) {
    this(events, violation, Optional.empty(), List.of());
  }

  /** Something that happened at a call. Threads are numbered as in {@link Waypoint#thread}. */
  public sealed interface Event {
    CallSite site();

    int thread();
  }

  /** A nondet call returned a value. */
  public record Returned(Value value, CallSite site, int thread) implements Event {
    public Returned {
      requireNonNull(value);
      requireNonNull(site);
      Checks.thread(thread);
    }
  }

  /** A Java nondet call returned a value whose type only the call in the source can tell. */
  public record ReturnedText(String text, CallSite site, int thread) implements Event {
    public ReturnedText {
      requireNonNull(text);
      requireNonNull(site);
      Checks.thread(thread);
    }
  }

  /**
   * A C call started a thread. The k-th such event starts thread k.
   *
   * @param thread the thread that made the call
   * @param function where the new thread begins, if known
   */
  public record Forked(CallSite site, int thread, Optional<String> function) implements Event {
    public Forked {
      requireNonNull(site);
      Checks.thread(thread);
      requireNonNull(function);
    }
  }
}
