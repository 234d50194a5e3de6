package io.github.witnesskit;

import static java.util.Objects.requireNonNull;

import java.util.List;
import java.util.Optional;

/**
 * What a correctness witness says at one place. Expressions are in the task's language.
 *
 * <pre>{@code
 * for (Claim claim : witness.proof().orElseThrow().claims()) {
 *   if (claim instanceof Claim.Invariant invariant) {
 *     System.out.println(invariant.type() + ": " + invariant.expression());
 *   } else if (claim instanceof Claim.Contract contract) {
 *     System.out.println("a contract at " + contract.location());
 *   } else if (claim instanceof Claim.GhostUpdate update) {
 *     for (Claim.GhostUpdate.NewValue value : update.updates()) {
 *       System.out.println(value.variable() + " = " + value.expression());
 *     }
 *   }
 * }
 * }</pre>
 */
public sealed interface Claim {
  Location location();

  /** The same claim at another location. */
  Claim at(Location other);

  /**
   * An expression that holds each time that a place is reached.
   *
   * @param labels of which the format knows only {@code inductive}
   */
  record Invariant(Type type, Location location, String expression, List<String> labels)
      implements Claim {
    /** Where and when an invariant holds. */
    public enum Type {
      /** At a {@code for}, {@code while} or {@code do}, just before each test of its condition. */
      LOOP,
      /** Just before a statement. */
      LOCATION,
      /** Between each visit of a loop's condition and each earlier one. */
      LOOP_TRANSITION,
      /** Between each visit of a statement and each earlier one. */
      LOCATION_TRANSITION;

      public boolean isAtLoop() {
        return this == LOOP || this == LOOP_TRANSITION;
      }

      public boolean isTransition() {
        return this == LOOP_TRANSITION || this == LOCATION_TRANSITION;
      }
    }

    public Invariant {
      requireNonNull(type);
      requireNonNull(location);
      requireNonNull(expression);
      labels = List.copyOf(labels);
    }

    @Override
    public Invariant at(Location other) {
      return new Invariant(type, other, expression, labels);
    }
  }

  /**
   * What holds before a function's body and after it; at least one of the two. The location is the
   * first character of the definition.
   */
  record Contract(
      Location location, Optional<String> requires, Optional<String> ensures, List<String> labels)
      implements Claim {
    public Contract {
      requireNonNull(location);
      if (requires.isEmpty() && ensures.isEmpty()) {
        throw new IllegalArgumentException("a contract requires or ensures something");
      }
      requireNonNull(ensures);
      labels = List.copyOf(labels);
    }

    @Override
    public Contract at(Location other) {
      return new Contract(other, requires, ensures, labels);
    }
  }

  /** Ghost variables get new values, in order and atomically, as control leaves a statement. */
  record GhostUpdate(Location location, List<NewValue> updates) implements Claim {
    /** One ghost variable, and the expression that it gets. */
    public record NewValue(String variable, String expression) {
      public NewValue {
        Checks.identifier(variable);
        requireNonNull(expression);
      }
    }

    public GhostUpdate {
      requireNonNull(location);
      updates = List.copyOf(updates);
    }

    @Override
    public GhostUpdate at(Location other) {
      return new GhostUpdate(other, updates);
    }
  }
}
