package io.github.witnesskit.smackd;

import io.github.witnesskit.Waypoint;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * Turns Corral's thread ids into the numbers of {@link Waypoint#thread}, which count the forks in
 * their order. A fork does not name its child. Corral counts the threads depth first: all that
 * descend from a thread come before its younger siblings, whenever they were started.
 */
final class Threads {
  /** A thread that no fork accounts for. */
  static final int UNSTARTED = Integer.MAX_VALUE;

  private final int main;

  /** By id, the numbers of the threads that each has started. */
  private final Map<Integer, List<Integer>> children = new HashMap<>();

  /** By id, how many forks came before each thread's first step. */
  private final Map<Integer, Integer> forksBefore = new HashMap<>();

  /** The number of the main thread, and those of the ids after it. */
  private final List<Integer> numbers = new ArrayList<>(List.of(0));

  /** Reads the forks of the execution from a step on, also those after its failure. */
  Threads(StepTable steps, int start) {
    boolean hasIds = !steps.isEmpty() && steps.thread(start) != StepTable.NO_THREAD;
    main = hasIds ? steps.thread(start) : 1;
    int forks = 0;
    for (int i = start; i < steps.size(); i++) {
      int id = orMain(steps.thread(i));
      if (id != main) {
        forksBefore.putIfAbsent(id, forks);
      }
      if (!steps.mentions(i, Descriptions.FORK)) {
        continue;
      }
      for (Item item : steps.items(i)) {
        if (item instanceof Item.Fork) {
          children.computeIfAbsent(id, key -> new ArrayList<>()).add(++forks);
        }
      }
    }
    countDepthFirst();
    if (!startsPrecedeSteps()) {
      // Not Corral's ids, then. The plain order of the forks is the other way to count.
      numbers.clear();
      for (int number = 0; number <= forks; number++) {
        numbers.add(number);
      }
    }
  }

  /** The number of the thread with an id, or {@link #UNSTARTED}. */
  int numberOf(int id) {
    int index = orMain(id) - main;
    if (index < 0 || index >= numbers.size()) {
      return UNSTARTED;
    }
    return numbers.get(index);
  }

  private void countDepthFirst() {
    Deque<Integer> uncounted = new ArrayDeque<>();
    for (int id = main; ; id++) {
      List<Integer> started = children.getOrDefault(id, List.of());
      for (int i = started.size() - 1; i >= 0; i--) {
        uncounted.push(started.get(i));
      }
      if (uncounted.isEmpty()) {
        return;
      }
      numbers.add(uncounted.pop());
    }
  }

  private boolean startsPrecedeSteps() {
    for (Map.Entry<Integer, Integer> thread : forksBefore.entrySet()) {
      if (numberOf(thread.getKey()) > thread.getValue()) {
        return false;
      }
    }
    return true;
  }

  private int orMain(int id) {
    return id == StepTable.NO_THREAD ? main : id;
  }
}
