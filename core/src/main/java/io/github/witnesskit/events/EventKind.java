package io.github.witnesskit.events;

import java.util.HashMap;
import java.util.Locale;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The values of a line's field {@code kind}, each with the version that has it first. */
enum EventKind {
  HEADER(1),
  NONDET_RETURN(1),
  VIOLATION(1),
  FUNCTION_RETURN(2),
  FUNCTION_ENTER(2),
  FORK(2),
  ASSUMPTION(2),
  BRANCHING(2),
  TARGET(2);

  private static final Map<String, EventKind> BY_WORD = new HashMap<>();

  static {
    for (EventKind kind : values()) {
      BY_WORD.put(kind.word, kind);
    }
  }

  final int version;
  final String word = name().toLowerCase(Locale.ROOT);

  EventKind(int version) {
    this.version = version;
  }

  static @Nullable EventKind named(String word) {
    return BY_WORD.get(word);
  }

  /** Whether a line of this kind is a waypoint, whose loss changes what later ones mean. */
  boolean isWaypoint() {
    return this != HEADER && this != VIOLATION;
  }
}
