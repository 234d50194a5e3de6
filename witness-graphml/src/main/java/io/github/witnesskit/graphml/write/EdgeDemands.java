package io.github.witnesskit.graphml.write;

import io.github.witnesskit.Constraint;
import io.github.witnesskit.Location;
import io.github.witnesskit.Task.Language;
import io.github.witnesskit.Waypoint;
import io.github.witnesskit.Waypoint.Action;
import io.github.witnesskit.text.Printable;
import java.util.HashSet;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Refuses each waypoint that no edge can state. */
final class EdgeDemands {
  static final String GIVE_SOURCES = "; give the task's sources";

  private static final Set<String> CONTROLS = Set.of("true", "false");

  private final Language language;

  /** The threads that were started at an unknown function. */
  private final Set<Integer> unknownStarts = new HashSet<>();

  EdgeDemands(Language language) {
    this.language = language;
  }

  /** Checks the waypoints in their order. */
  void require(Waypoint waypoint, @Nullable Waypoint next) {
    requireOnePath(waypoint, next);
    requireGuard(waypoint);
    if (!waypoint.location().isWholeLine()) {
      requireSameOnWholeLine(waypoint);
    }
  }

  private static void requireOnePath(Waypoint waypoint, @Nullable Waypoint next) {
    if (waypoint instanceof Waypoint.Target) {
      if (next instanceof Waypoint.Target) {
        throw inexpressible("a data race's two targets", waypoint);
      }
      if (next != null) {
        throw inexpressible("anything after the target", waypoint);
      }
    }
    if (waypoint.action() == Action.AVOID && !getsEdge(next)) {
      throw inexpressible("what is avoided after the last edge", waypoint);
    }
    if (waypoint.action() == Action.CYCLE) {
      throw inexpressible("the cycle", waypoint);
    }
  }

  private static boolean getsEdge(@Nullable Waypoint waypoint) {
    if (waypoint instanceof Waypoint.Target) {
      return !waypoint.location().isAnywhere();
    }
    return waypoint != null;
  }

  /** An edge's assumption holds after its statement, and its control is true or false. */
  private void requireGuard(Waypoint waypoint) {
    if (waypoint instanceof Waypoint.Assumption assumption && !assumption.after()) {
      String text = Printable.excerpt(assumption.constraint().text(language));
      throw inexpressible("that " + text + " holds before the statement", waypoint);
    }
    if (waypoint instanceof Waypoint.Branching way && !CONTROLS.contains(way.branch())) {
      throw inexpressible(
          "the case " + Printable.excerpt(way.branch()) + " of the switch", waypoint);
    }
    if (waypoint instanceof Waypoint.FunctionReturn call) {
      boolean singleValue = call.constraint() instanceof Constraint.Result;
      if (language == Language.JAVA && !singleValue) {
        throw inexpressible("for wit4java a result that is no single value", waypoint);
      }
    }
    if (waypoint instanceof Waypoint.FunctionEnter enter && enter.action() == Action.FOLLOW) {
      requireKnownStart(enter);
    }
  }

  /** An edge names no column, so it cannot tell the two calls of {@code f(); f();} apart. */
  private void requireSameOnWholeLine(Waypoint waypoint) {
    Location at = waypoint.location();
    // An assumption cannot choose an edge; it only restricts the runs that have taken it.
    if (waypoint.action() == Action.AVOID && waypoint instanceof Waypoint.FunctionReturn) {
      throw inexpressible("a result to avoid", waypoint);
    }
    if (at.context().sharesLine()) {
      throw inexpressible("which of its line's conditions, calls or statements is meant", waypoint);
    }
    boolean needsSources = language == Language.JAVA || !(waypoint instanceof Waypoint.Target);
    if (needsSources && at.context().relativeFile().isEmpty()) {
      throw new IllegalArgumentException(
          "GraphML needs the first line and the scope of " + at + GIVE_SOURCES);
    }
  }

  /** The first function that a new thread enters in a graph is the one where it begins. */
  private void requireKnownStart(Waypoint.FunctionEnter enter) {
    Waypoint.Fork fork = enter.fork().orElse(null);
    if (fork != null && fork.function().isEmpty()) {
      unknownStarts.add(fork.thread());
    } else if (fork == null && unknownStarts.contains(enter.thread())) {
      throw inexpressible("a call in a thread whose first function is unknown", enter);
    }
  }

  private static IllegalArgumentException inexpressible(String what, Waypoint waypoint) {
    return new IllegalArgumentException(
        "GraphML cannot express " + what + " at " + waypoint.location());
  }
}
