package io.github.witnesskit.events;

import io.github.witnesskit.Claim;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** The values of {@code kind} in the event file of a proof, each with its fields. */
enum ProofKind {
  LOOP_INVARIANT,
  LOCATION_INVARIANT,
  LOOP_TRANSITION_INVARIANT,
  LOCATION_TRANSITION_INVARIANT,
  FUNCTION_CONTRACT,
  GHOST_VARIABLE,
  GHOST_UPDATE,
  PREDICATE_DEFINITION;

  final String word = name().toLowerCase(Locale.ROOT);

  static @Nullable ProofKind named(String word) {
    for (ProofKind kind : values()) {
      if (kind.word.equals(word)) {
        return kind;
      }
    }
    return null;
  }

  static ProofKind of(Claim.Invariant.Type type) {
    return switch (type) {
      case LOOP -> LOOP_INVARIANT;
      case LOCATION -> LOCATION_INVARIANT;
      case LOOP_TRANSITION -> LOOP_TRANSITION_INVARIANT;
      case LOCATION_TRANSITION -> LOCATION_TRANSITION_INVARIANT;
    };
  }

  List<String> fields() {
    return switch (this) {
      case FUNCTION_CONTRACT -> List.of("kind", "requires", "ensures", "location", "labels");
      case GHOST_VARIABLE -> List.of("kind", "name", "type", "initial");
      case GHOST_UPDATE -> List.of("kind", "variable", "value", "location");
      case PREDICATE_DEFINITION -> List.of("kind", "name", "parameters", "definition");
      default -> List.of("kind", "constraint", "location", "labels");
    };
  }

  boolean isOfGhost() {
    return this == GHOST_VARIABLE || this == GHOST_UPDATE;
  }
}
