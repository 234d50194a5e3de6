package io.github.witnesskit.edge;

import java.util.HashSet;
import java.util.Set;

/**
 * Tells whether an edge describes the same execution of its line as the edge before it, or the next
 * one. Such an execution is a visit.
 *
 * <p>One visit has one edge for each {@link Subject}, and a call returns before a variable gets its
 * result. So for {@code x = nondet();} in a loop, these edges are two visits, and two calls:
 *
 * <pre>{@code
 * \result == 5    x == 5    |    \result == 7    x == 7
 * }</pre>
 */
public final class CurrentVisit {
  /** What the edges of this visit were about. Empty between two visits. */
  private final Set<Subject> subjects = new HashSet<>();

  private boolean inputWasStored;

  /** The run has gone to another place, or another thread has a turn. */
  public void end() {
    subjects.clear();
    inputWasStored = false;
  }

  /** Adds the next edge at the same place. Returns false if that starts a new visit. */
  public boolean addToSameVisit(Subject subject) {
    boolean isSameVisit = hasRoomFor(subject);
    if (!isSameVisit) {
      end();
    }
    subjects.add(subject);
    inputWasStored |= subject.topic() == Subject.Topic.INPUT;
    return isSameVisit;
  }

  private boolean hasRoomFor(Subject subject) {
    if (subjects.isEmpty()) {
      return false;
    }
    return switch (subject.topic()) {
      case ANY_PART -> true;
      case RESULT -> !inputWasStored && !subjects.contains(subject);
      default -> !subjects.contains(subject);
    };
  }
}
