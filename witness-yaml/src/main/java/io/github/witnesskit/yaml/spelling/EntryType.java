package io.github.witnesskit.yaml.spelling;

/** The values of {@code entry_type}. */
public enum EntryType {
  VIOLATION("violation_sequence"),
  INVARIANTS("invariant_set"),
  GHOSTS("ghost_instrumentation"),
  PREDICATES("predicate_definition_set");

  public final String key;

  EntryType(String key) {
    this.key = key;
  }

  /** Whether it stands for its witness, where the others only add definitions to a proof. */
  public boolean isMain() {
    return this == VIOLATION || this == INVARIANTS;
  }
}
