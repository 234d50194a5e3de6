package io.github.witnesskit.cli.view;

import io.github.witnesskit.Property;
import io.github.witnesskit.Waypoint;
import io.github.witnesskit.Witness;
import java.util.List;
import java.util.Optional;

/** Puts into words what it means that a property is violated. */
final class Violations {
  static final String ASSERTION = "an assertion fails";
  static final String UNKNOWN = "the property is violated";

  private record Meaning(String formula, String words) {}

  private static final List<Meaning> MEANINGS =
      List.of(
          new Meaning("G assert", ASSERTION),
          new Meaning("G ! uncaught(", "an exception goes uncaught"),
          new Meaning("G ! call(reach_error())", "reach_error() is called"),
          new Meaning("G ! overflow", "an integer overflows"),
          new Meaning("G ! data-race", "two threads race"),
          new Meaning("G valid-", "memory is misused"));

  private Violations() {}

  static String of(Witness witness) {
    return witness.waypoints().stream().anyMatch(w -> w.action() == Waypoint.Action.CYCLE)
        ? "the program does not terminate"
        : of(witness.metadata().property());
  }

  static String of(Optional<Property> property) {
    return MEANINGS.stream()
        .filter(meaning -> property.isPresent() && property.get().checks(meaning.formula))
        .map(Meaning::words)
        .findFirst()
        .orElse(UNKNOWN);
  }
}
