package io.github.witnesskit.graphml;

import io.github.witnesskit.Constraint;
import io.github.witnesskit.Location;
import io.github.witnesskit.Task.Language;
import io.github.witnesskit.Waypoint;
import io.github.witnesskit.Waypoint.Action;
import io.github.witnesskit.io.Printable;
import java.util.HashSet;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Refuses each waypoint that no edge can state. */
final class EdgeDemands {
  static final String GIVE_SOURCES = "; give the task's sources";

  private final Language language;

  /** The threads that were started at an unknown function. */
  private final Set<Integer> unknownStarts = new HashSet<>();

  EdgeDemands(Language language) {
    this.language = language;
  }

  /** Checks the waypoints in their order. */
  void require(Waypoint waypoint, @Nullable Waypoint next) {
    Location at = waypoint.location();
    if (waypoint instanceof Waypoint.Target && next != null) {
      throw inexpressible(
          next instanceof Waypoint.Target
              ? "a data race's two targets"
              : "anything after the target",
          waypoint);
    }
    if (waypoint.action() == Action.AVOID
        && (next == null || (next instanceof Waypoint.Target && next.location().isAnywhere()))) {
      throw inexpressible("what is avoided after the last edge", waypoint);
    }
    if (waypoint.action() == Action.CYCLE) {
      throw inexpressible("the cycle", waypoint);
    }
    if (waypoint instanceof Waypoint.Assumption assumption && !assumption.after()) {
      throw inexpressible(
          "that "
              + Printable.excerpt(assumption.constraint().text(language))
              + " holds before the statement",
          waypoint);
    }
    if (waypoint instanceof Waypoint.Branching way
        && !Set.of("true", "false").contains(way.branch())) {
      throw inexpressible(
          "the case " + Printable.excerpt(way.branch()) + " of the switch", waypoint);
    }
    if (language == Language.JAVA
        && waypoint instanceof Waypoint.FunctionReturn call
        && !(call.constraint() instanceof Constraint.Result)) {
      throw inexpressible("for wit4java a result that is no single value", waypoint);
    }
    if (waypoint instanceof Waypoint.FunctionEnter enter && enter.action() == Action.FOLLOW) {
      requireKnownStart(enter);
    }
    if (at.isWholeLine()) {
      return;
    }
    // An assumption cannot choose an edge; it only restricts the runs that have taken it.
    if (waypoint.action() == Action.AVOID && waypoint instanceof Waypoint.FunctionReturn) {
      throw inexpressible("a result to avoid", waypoint);
    }
    if (at.context().sharesLine()) {
      throw inexpressible("which of its line's conditions, calls or statements is meant", waypoint);
    }
    if (at.context().relativeFile().isEmpty()
        && (language == Language.JAVA || !(waypoint instanceof Waypoint.Target))) {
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
