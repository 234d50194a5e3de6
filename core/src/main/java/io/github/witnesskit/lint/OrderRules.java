package io.github.witnesskit.lint;

import static io.github.witnesskit.io.Printable.excerpt;

import io.github.witnesskit.Code;
import io.github.witnesskit.Diagnostic;
import io.github.witnesskit.Diagnostic.Place;
import io.github.witnesskit.Diagnostic.Severity;
import io.github.witnesskit.FieldPlaces;
import io.github.witnesskit.FieldPlaces.Field;
import io.github.witnesskit.Property;
import io.github.witnesskit.Waypoint;
import io.github.witnesskit.Waypoint.Action;
import io.github.witnesskit.Witness;
import io.github.witnesskit.io.Diagnostics;
import java.util.Optional;
import java.util.function.IntFunction;

/** The rules for the order of a witness's waypoints, and for the ways of its branchings. */
public final class OrderRules {
  private OrderRules() {}

  /** See {@link WitnessFormat#requireWellFormed}. */
  public static Optional<Diagnostic> firstError(Witness witness) {
    Diagnostics findings = new Diagnostics();
    IntFunction<FieldPlaces> places =
        i -> FieldPlaces.at(witness.waypoints().get(i).location().place());
    check(witness, places, findings);
    ThreadRules.check(witness, places, null, findings);
    for (Diagnostic finding : findings.list()) {
      if (finding.severity() == Severity.ERROR) {
        return Optional.of(finding);
      }
    }
    return Optional.empty();
  }

  static void check(Witness witness, IntFunction<FieldPlaces> places, Diagnostics findings) {
    boolean targeted = false;
    boolean cycling = false;
    for (int i = 0; i < witness.waypoints().size(); i++) {
      Waypoint waypoint = witness.waypoints().get(i);
      boolean isTarget = waypoint instanceof Waypoint.Target;
      if (targeted && !isTarget) {
        findings.error(
            Code.TARGET_NOT_LAST,
            places.apply(i).start(),
            "this waypoint follows the target; move the target to the last segment");
      }
      if (cycling && waypoint.action() == Action.FOLLOW && !waypoint.location().isAnywhere()) {
        findings.error(
            Code.FOLLOW_AFTER_CYCLE,
            places.apply(i).of(Field.ACTION),
            "a cycle never ends, so nothing can follow it; move this waypoint before it");
      }
      if (waypoint instanceof Waypoint.Branching way && !Waypoint.Branching.isWay(way.branch())) {
        findings.error(
            Code.BAD_CONSTRAINT,
            places.apply(i).of(Field.VALUE),
            "no branch is "
                + excerpt(way.branch())
                + "; write true or false, or for a switch an integer or default");
      }
      targeted |= isTarget;
      cycling |= waypoint.action() == Action.CYCLE;
    }
  }

  /** Takes the place of the last waypoint. */
  static void checkEnd(Witness witness, Place last, Diagnostics findings) {
    for (Waypoint waypoint : witness.waypoints()) {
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
}
