package io.github.witnesskit.lint;

import io.github.witnesskit.Code;
import io.github.witnesskit.Diagnostic.Place;
import io.github.witnesskit.Property;
import io.github.witnesskit.Waypoint;
import io.github.witnesskit.Waypoint.Action;
import io.github.witnesskit.Witness;
import io.github.witnesskit.io.Diagnostics;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.IntFunction;

/** The rules for how a witness ends: in the targets or the cycle that its property asks for. */
final class PropertyRules {
  private PropertyRules() {}

  /** A witness has a target or a cycle. Takes the place of the last waypoint. */
  static void checkEnd(Witness witness, Place last, Diagnostics findings) {
    List<Waypoint> waypoints = witness.waypoints();
    for (int i = waypoints.size() - 1; i >= 0; i--) {
      Waypoint waypoint = waypoints.get(i);
      if (waypoint instanceof Waypoint.Target || waypoint.action() == Action.CYCLE) {
        return;
      }
    }
    boolean termination =
        witness.metadata().property().filter(p -> p.has(Property.Kind.TERMINATION)).isPresent();
    findings.error(
        Code.NO_TARGET,
        last,
        termination
            ? "the witness has no cycle; end it in segments whose action is cycle"
            : "the witness has no target; add one as the last segment");
  }

  /** Its end suits its property. Takes the place at which to report the waypoint of an index. */
  static void check(Witness witness, IntFunction<Place> placeOf, Diagnostics findings) {
    Property property = witness.metadata().property().orElse(null);
    if (property == null || property.kinds().isEmpty()) {
      return;
    }
    List<Waypoint> waypoints = witness.waypoints();
    int targets = 0;
    int last = 0;
    for (int i = 0; i < waypoints.size(); i++) {
      Waypoint waypoint = waypoints.get(i);
      if (waypoint.action() == Action.CYCLE && !property.has(Property.Kind.TERMINATION)) {
        findings.error(
            Code.WRONG_PROPERTY,
            placeOf.apply(i),
            "only termination has cycles; end the witness in a target");
        return;
      }
      if (waypoint instanceof Waypoint.Target && !waypoint.location().isWholeLine()) {
        targets++;
        last = i;
      }
    }
    if (targets == 0) {
      return;
    }
    Optional<String> wrongNumber = faultInNumber(targets, property);
    if (wrongNumber.isPresent()) {
      findings.error(Code.WRONG_PROPERTY, placeOf.apply(last), wrongNumber.get());
    } else if (targets == 2 && waypoints.get(last - 1).thread() == waypoints.get(last).thread()) {
      findings.warning(
          Code.WRONG_PROPERTY,
          placeOf.apply(last),
          "a thread cannot race with itself; give each target its thread_id");
    }
  }

  /** Takes one target or more. */
  private static Optional<String> faultInNumber(int targets, Property property) {
    if (property.kinds().equals(Set.of(Property.Kind.TERMINATION))) {
      return Optional.of("a witness of non-termination has no target; end it in a cycle");
    }
    if (property.has(Property.Kind.NO_DATA_RACE)) {
      boolean violatesAnotherKind = targets == 1 && property.kinds().size() > 1;
      if (targets != 2 && !violatesAnotherKind) {
        return Optional.of("a data race has two targets, one for each access");
      }
    } else if (targets > 1) {
      return Optional.of("only a data race has two targets; keep one");
    }
    return Optional.empty();
  }
}
