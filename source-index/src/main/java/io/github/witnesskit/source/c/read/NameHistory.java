package io.github.witnesskit.source.c.read;

import java.util.HashMap;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** What each name stands for from one offset of a file to the next. */
final class NameHistory<T> {
  private final Map<String, NavigableMap<Integer, Optional<T>>> changes = new HashMap<>();

  /** From an offset on, the name stands for a value, or for nothing. */
  void put(String name, int offset, @Nullable T value) {
    NavigableMap<Integer, Optional<T>> own = changes.get(name);
    if (own == null) {
      own = new TreeMap<>();
      changes.put(name, own);
    }
    own.put(offset, Optional.ofNullable(value));
  }

  /** Whether the name stands for something at any offset. */
  boolean has(String name) {
    return changes.containsKey(name);
  }

  @Nullable T get(String name, int offset) {
    NavigableMap<Integer, Optional<T>> own = changes.get(name);
    if (own == null) {
      return null;
    }
    Map.Entry<Integer, Optional<T>> latest = own.floorEntry(offset);
    return latest == null ? null : latest.getValue().orElse(null);
  }
}
