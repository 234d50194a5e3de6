package io.github.witnesskit;

import static java.util.Objects.requireNonNull;

import io.github.witnesskit.Task.Language;
import java.util.Optional;
import java.util.regex.Pattern;

/**
 * A point that the violating execution passes, or must not pass.
 *
 * <pre>{@code
 * for (Waypoint waypoint : witness.waypoints()) {
 *   if (waypoint.action() == Waypoint.Action.AVOID) {
 *     continue;
 *   }
 *   if (waypoint instanceof Waypoint.FunctionEnter enter) {
 *     System.out.println(enter.fork().isPresent() ? "starts a thread" : "enters a call");
 *   } else if (waypoint instanceof Waypoint.FunctionReturn call) {
 *     System.out.println("returns with " + call.constraint().text(task.language()));
 *   } else if (waypoint instanceof Waypoint.Assumption assumption) {
 *     System.out.println("assumes " + assumption.constraint().text(task.language()));
 *   } else if (waypoint instanceof Waypoint.Branching branching) {
 *     System.out.println("goes the way " + branching.branch());
 *   } else if (waypoint instanceof Waypoint.Visit) {
 *     System.out.println("passes " + waypoint.location());
 *   } else if (waypoint instanceof Waypoint.Target) {
 *     System.out.println("fails at " + waypoint.location());
 *   }
 * }
 * }</pre>
 */
@SuppressWarnings("InvalidBlockTag") // Error Prone takes @hidden on a method for a mistake.
public sealed interface Waypoint {
  /** What the execution does at a waypoint. Each action but {@code AVOID} ends a segment. */
  enum Action {
    /** It passes the waypoint, the first time that it reaches the place. */
    FOLLOW,
    /** It does not pass the waypoint within this segment. */
    AVOID,
    /** It passes the waypoint again and again, in a witness of non-termination. */
    CYCLE
  }

  Location location();

  Action action();

  /** 0 for the main thread, and k for the k-th thread that the witness starts. */
  int thread();

  /** The same waypoint at another location. */
  Waypoint at(Location other);

  /**
   * An expression holds before a statement. One that is always true is a plain {@link Visit}.
   *
   * @hidden for witnesskit's own modules
   */
  static Waypoint assuming(
      String expression, Language language, Location location, Action action, int thread) {
    return expression.strip().equals(Visit.expression(language))
        ? new Visit(location, action, thread)
        : new Assumption(location, Constraint.parse(expression, language), false, action, thread);
  }

  /** A call returns. The location is its {@code )}. */
  record FunctionReturn(Location location, Constraint constraint, Action action, int thread)
      implements Waypoint {
    public FunctionReturn {
      requireNonNull(constraint);
      requireNonNull(location);
      requireNonNull(action);
      Checks.thread(thread);
    }

    @Override
    public FunctionReturn at(Location other) {
      return new FunctionReturn(other, constraint, action, thread);
    }
  }

  /**
   * A call is entered. The location is its {@code )}.
   *
   * @param fork present if the call is known to start a thread
   */
  record FunctionEnter(Location location, Optional<Fork> fork, Action action, int thread)
      implements Waypoint {
    public FunctionEnter {
      requireNonNull(fork);
      requireNonNull(location);
      requireNonNull(action);
      Checks.thread(thread);
    }

    @Override
    public FunctionEnter at(Location other) {
      return new FunctionEnter(other, fork, action, thread);
    }
  }

  /** The thread that a call starts, and the function where it begins, if known. */
  record Fork(int thread, Optional<String> function) {
    public Fork {
      Checks.thread(thread);
      requireNonNull(function);
    }
  }

  /**
   * A constraint holds at a statement. The location is the statement's start.
   *
   * @param after whether it holds after the statement has run, and not before it
   */
  record Assumption(
      Location location, Constraint constraint, boolean after, Action action, int thread)
      implements Waypoint {
    public Assumption {
      requireNonNull(constraint);
      requireNonNull(location);
      requireNonNull(action);
      Checks.thread(thread);
    }

    @Override
    public Assumption at(Location other) {
      return new Assumption(other, constraint, after, action, thread);
    }
  }

  /** A thread gets to a statement, which orders it among the other waypoints. */
  record Visit(Location location, Action action, int thread) implements Waypoint {
    public Visit {
      requireNonNull(location);
      requireNonNull(action);
      Checks.thread(thread);
    }

    /** The assumption that says no more than this. */
    public static String expression(Language language) {
      return language == Language.C ? "1" : "true";
    }

    @Override
    public Visit at(Location other) {
      return new Visit(other, action, thread);
    }
  }

  /**
   * A branch is taken. The location is the keyword, or the {@code ?}.
   *
   * @param branch {@code true}, {@code false}, a case value or {@code default}
   */
  record Branching(Location location, String branch, Action action, int thread)
      implements Waypoint {
    private static final Pattern CASE_VALUE = Pattern.compile("-?+\\d++");

    public Branching {
      requireNonNull(branch);
      requireNonNull(location);
      requireNonNull(action);
      Checks.thread(thread);
    }

    /** Whether a text is a way that some branch can go. */
    public static boolean isWay(String text) {
      return text.equals("true")
          || text.equals("false")
          || text.equals("default")
          || CASE_VALUE.matcher(text).matches();
    }

    @Override
    public Branching at(Location other) {
      return new Branching(other, branch, action, thread);
    }
  }

  /**
   * The property is violated. The location is the start of the statement or full expression. If it
   * is a whole line, the run passes that line, and violates the property there or later.
   */
  record Target(Location location, int thread) implements Waypoint {
    public Target {
      requireNonNull(location);
      Checks.thread(thread);
    }

    @Override
    public Target at(Location other) {
      return new Target(other, thread);
    }

    @Override
    public Action action() {
      return Action.FOLLOW;
    }
  }
}
