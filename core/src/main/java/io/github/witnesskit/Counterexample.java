package io.github.witnesskit;

import static java.util.Objects.requireNonNull;

import io.github.witnesskit.text.Printable;
import java.util.List;
import java.util.Optional;

/**
 * An execution as a verifier reported it, not yet located in the sources. Every input format is
 * read into this.
 *
 * <pre>{@code
 * int thread = 0;
 * List<Counterexample.Event> events = List.of(
 *     new Counterexample.Returned(Value.of(42), CallSite.inFile("a.c", 4), thread),
 *     new Counterexample.Branched("true", CallSite.inFile("a.c", 5), thread));
 * Counterexample counterexample = new Counterexample(events, Violation.at(CallSite.inFile("a.c", 6)));
 * Witnesses.of(task).from(counterexample).writeTo(Path.of("output"));
 * }</pre>
 *
 * @param events in the order in which they happened
 * @param producer the verifier, if the input names it
 * @param diagnostics what the reader skipped or lost; they become part of the {@link Report}
 */
public record Counterexample(
    List<Event> events,
    Violation violation,
    Optional<Producer> producer,
    List<Diagnostic> diagnostics)
    implements Evidence {
  public Counterexample {
    events = List.copyOf(events);
    requireNonNull(violation);
    requireNonNull(producer);
    diagnostics = List.copyOf(diagnostics);
  }

  public Counterexample(List<Event> events, Violation violation) {
    this(events, violation, Optional.empty(), List.of());
  }

  /** Something that happened at a site. Threads are numbered as in {@link Waypoint#thread}. */
  public sealed interface Event {
    CallSite site();

    int thread();
  }

  /** A call returned a value. */
  public record Returned(Value value, CallSite site, int thread) implements Event {
    public Returned {
      requireNonNull(value);
      requireNonNull(site);
      Checks.thread(thread);
    }
  }

  /**
   * A nondet call returned a value whose type only the call in the source can tell.
   *
   * <pre>{@code
   * new Counterexample.ReturnedText("0x2a", CallSite.inFile("a.c", 4), 0);
   * }</pre>
   */
  public record ReturnedText(String text, CallSite site, int thread) implements Event {
    public ReturnedText {
      requireNonNull(text);
      requireNonNull(site);
      Checks.thread(thread);
    }
  }

  /**
   * A call started a thread. The k-th such event starts thread k.
   *
   * <pre>{@code
   * new Counterexample.Forked(CallSite.inFile("a.c", 9), 0, Optional.of("worker"));
   * }</pre>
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

  /**
   * A call returned, and an expression about {@code \result} held.
   *
   * <pre>{@code
   * new Counterexample.ReturnedWith("\\result > 0", CallSite.inFile("a.c", 4), 0);
   * }</pre>
   */
  public record ReturnedWith(String constraint, CallSite site, int thread) implements Event {
    public ReturnedWith {
      requireNonNull(constraint);
      requireNonNull(site);
      Checks.thread(thread);
    }
  }

  /**
   * A call was entered.
   *
   * <pre>{@code
   * new Counterexample.Entered(CallSite.inFile("a.c", 8), 0);
   * }</pre>
   */
  public record Entered(CallSite site, int thread) implements Event {
    public Entered {
      requireNonNull(site);
      Checks.thread(thread);
    }
  }

  /**
   * An expression held just before a statement.
   *
   * <pre>{@code
   * new Counterexample.Assumed("x > 0", CallSite.inFile("a.c", 5), 0);
   * }</pre>
   */
  public record Assumed(String expression, CallSite site, int thread) implements Event {
    public Assumed {
      requireNonNull(expression);
      requireNonNull(site);
      Checks.thread(thread);
    }
  }

  /**
   * A branch went one way: {@code true} or {@code false}; for a switch an integer or {@code
   * default}.
   */
  public record Branched(String branch, CallSite site, int thread) implements Event {
    public Branched {
      if (!Waypoint.Branching.isWay(branch)) {
        throw new IllegalArgumentException(
            Printable.excerpt(branch) + " is not true, false, an integer or default");
      }
      requireNonNull(site);
      Checks.thread(thread);
    }
  }

  /**
   * An event did not happen at any time between the events around it.
   *
   * <pre>{@code
   * new Counterexample.Avoided(new Counterexample.Branched("false", site, 0));
   * }</pre>
   */
  public record Avoided(Event event) implements Event {
    public Avoided {
      requirePlain(event);
    }

    @Override
    public CallSite site() {
      return event.site();
    }

    @Override
    public int thread() {
      return event.thread();
    }
  }

  /**
   * An event is part of a cycle: from the first such event on, they repeat for ever.
   *
   * <pre>{@code
   * new Counterexample.Repeated(new Counterexample.Branched("true", site, 0));
   * }</pre>
   */
  public record Repeated(Event event) implements Event {
    public Repeated {
      requirePlain(event);
    }

    @Override
    public CallSite site() {
      return event.site();
    }

    @Override
    public int thread() {
      return event.thread();
    }
  }

  private static void requirePlain(Event event) {
    if (requireNonNull(event) instanceof Avoided || event instanceof Repeated) {
      throw new IllegalArgumentException("an event is avoided or repeated only once");
    }
  }
}
