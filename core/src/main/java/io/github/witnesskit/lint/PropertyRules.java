package io.github.witnesskit.lint;

import io.github.witnesskit.Code;
import io.github.witnesskit.Diagnostic.Place;
import io.github.witnesskit.Property;
import io.github.witnesskit.Waypoint;
import io.github.witnesskit.Waypoint.Action;
import io.github.witnesskit.Witness;
import io.github.witnesskit.io.Diagnostics;
import java.util.List;
import java.util.Set;
import java.util.function.IntFunction;

/** The rules that hold a witness's cycles and targets against its own property. */
final class PropertyRules {
  private PropertyRules() {}

  /** Takes the place at which to report the waypoint of an index. */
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
    boolean race = property.has(Property.Kind.NO_DATA_RACE);
    if (targets > 0 && property.kinds().equals(Set.of(Property.Kind.TERMINATION))) {
      findings.error(
          Code.WRONG_PROPERTY,
          placeOf.apply(last),
          "a witness of non-termination has no target; end it in a cycle");
    } else if (targets > (race ? 2 : 1) || (targets == 1 && race && property.kinds().size() == 1)) {
      findings.error(
          Code.WRONG_PROPERTY,
          placeOf.apply(last),
          race
              ? "a data race has two targets, one for each access"
              : "only a data race has two targets; keep one");
    } else if (targets == 2 && waypoints.get(last - 1).thread() == waypoints.get(last).thread()) {
      findings.warning(
          Code.WRONG_PROPERTY,
          placeOf.apply(last),
          "a thread cannot race with itself; give each target its thread_id");
    }
  }
}
