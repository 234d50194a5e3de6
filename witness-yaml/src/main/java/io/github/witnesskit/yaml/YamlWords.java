package io.github.witnesskit.yaml;

import io.github.witnesskit.Claim;
import io.github.witnesskit.Waypoint.Action;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** How the format spells the types of entries, waypoints and invariants, and the actions. */
final class YamlWords {
  static final String VIOLATION = "violation_sequence";
  static final String INVARIANTS = "invariant_set";
  static final String GHOSTS = "ghost_instrumentation";
  static final String PREDICATES = "predicate_definition_set";
  static final String CONTRACT = "function_contract";

  private YamlWords() {}

  static String of(Claim.Invariant.Type type) {
    return switch (type) {
      case LOOP -> "loop_invariant";
      case LOCATION -> "location_invariant";
      case LOOP_TRANSITION -> "loop_transition_invariant";
      case LOCATION_TRANSITION -> "location_transition_invariant";
    };
  }

  static String of(Action action) {
    return switch (action) {
      case FOLLOW -> "follow";
      case AVOID -> "avoid";
      case CYCLE -> "cycle";
    };
  }

  /** Some constants by their spelling. */
  static <T> Map<String, T> index(T[] constants, Function<T, String> spelling) {
    return Stream.of(constants).collect(Collectors.toMap(spelling, constant -> constant));
  }
}
