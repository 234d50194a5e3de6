package io.github.witnesskit.source.c.read;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** What each name stands for from one offset of a file to the next. */
final class NameHistory<T> {
  private record Change<T>(int offset, @Nullable T value) {}

  private final Map<String, List<Change<T>>> changes = new HashMap<>();

  /** From an offset on, the name stands for a value, or for nothing. Offsets never go back. */
  void put(String name, int offset, @Nullable T value) {
    List<Change<T>> own = changes.get(name);
    if (own == null) {
      own = new ArrayList<>(1);
      changes.put(name, own);
    }
    own.add(new Change<>(offset, value));
  }

  /** Whether the name stands for something at any offset. */
  boolean has(String name) {
    return changes.containsKey(name);
  }

  @Nullable T get(String name, int offset) {
    List<Change<T>> own = changes.get(name);
    if (own == null) {
      return null;
    }
    int made = countUpTo(own, offset);
    return made == 0 ? null : own.get(made - 1).value;
  }

  private int countUpTo(List<Change<T>> sorted, int offset) {
    int low = 0;
    for (int high = sorted.size(); low < high; ) {
      int middle = (low + high) >>> 1;
      if (sorted.get(middle).offset <= offset) {
        low = middle + 1;
      } else {
        high = middle;
      }
    }
    return low;
  }
}
