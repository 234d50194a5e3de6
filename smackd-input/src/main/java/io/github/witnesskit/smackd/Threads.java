package io.github.witnesskit.smackd;

import io.github.witnesskit.Waypoint;
import java.util.HashMap;
import java.util.Map;
import java.util.NavigableSet;
import java.util.TreeSet;

/**
 * Turns Corral's thread numbers into those of {@link Waypoint#thread}. A fork does not name its
 * child, but Corral counts threads up from the main one as they are started.
 */
final class Threads {
  /** A thread that no fork so far accounts for. */
  static final int UNSTARTED = -1;

  private final int main;
  private final Map<Integer, Integer> numbers = new HashMap<>();

  /** The threads that were started and have not run yet. */
  private final NavigableSet<Integer> waiting = new TreeSet<>();

  private int forks;

  /** Takes the thread of the first step. */
  Threads(int main) {
    this.main = main == StepTable.NO_THREAD ? 1 : main;
  }

  /** Starts a thread, and returns its number. */
  int fork() {
    waiting.add(++forks);
    return forks;
  }

  /** The number of the thread that runs a step. Steps must be asked for in their order. */
  int numberOf(int id) {
    if (id == main || id == StepTable.NO_THREAD) {
      return 0;
    }
    Integer number = numbers.get(id);
    if (number == null && !waiting.isEmpty()) {
      number = waiting.contains(id - main) ? Integer.valueOf(id - main) : waiting.first();
      waiting.remove(number);
      numbers.put(id, number);
    }
    return number == null ? UNSTARTED : number;
  }
}
