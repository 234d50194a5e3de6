package io.github.witnesskit.viewer.steps;

import io.github.witnesskit.Property;
import java.util.Optional;

/** Puts into words what it means that a property is violated. */
public final class Violations {
  static final String ASSERTION = "an assertion fails";
  static final String UNKNOWN = "the property is violated";
  static final String ENDLESS = "the program does not terminate";
  static final String RACE = "two threads race";

  /** Follows a violation that is told at a place which may only lead to it. */
  public static final String OR_LATER = ", here or later";

  private Violations() {}

  public static String of(Optional<Property> property) {
    return property
        .flatMap(known -> known.kinds().stream().findFirst().map(kind -> of(kind, known)))
        .orElse(UNKNOWN);
  }

  private static String of(Property.Kind kind, Property property) {
    return switch (kind) {
      case UNREACH_CALL -> String.join("() or ", property.errorFunctions()) + "() is called";
      case NO_OVERFLOW -> "an integer overflows";
      case VALID_FREE, VALID_DEREF, VALID_MEMTRACK, VALID_MEMCLEANUP -> "memory is misused";
      case TERMINATION -> ENDLESS;
      case NO_DATA_RACE -> RACE;
      case VALID_ASSERT -> ASSERTION;
      case NO_RUNTIME_EXCEPTION -> "an exception goes uncaught";
    };
  }
}
