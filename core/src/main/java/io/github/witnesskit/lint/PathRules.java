package io.github.witnesskit.lint;

import io.github.witnesskit.Code;
import io.github.witnesskit.Constraint;
import io.github.witnesskit.Diagnostic.Place;
import io.github.witnesskit.InputException;
import io.github.witnesskit.Reading;
import io.github.witnesskit.Task.Language;
import io.github.witnesskit.Waypoint;
import io.github.witnesskit.Waypoint.Action;
import io.github.witnesskit.Witness;
import io.github.witnesskit.expression.PureExpression;
import io.github.witnesskit.io.Diagnostics;

/** The rules for a witness's waypoints that hold in every format and need no source. */
public final class PathRules {
  private PathRules() {}

  public static void check(Reading reading, Diagnostics findings) {
    Witness witness = reading.witness();

    Place last = Place.of(reading.file(), 1);
    boolean targeted = false;
    boolean cycling = false;
    int entered = 0;
    for (int i = 0; i < witness.waypoints().size(); i++) {
      Waypoint waypoint = witness.waypoints().get(i);
      last = reading.placeOfWaypoint(i);
      boolean isTarget = waypoint instanceof Waypoint.Target;
      if (targeted && !isTarget) {
        findings.error(
            Code.TARGET_NOT_LAST,
            last,
            "this waypoint follows the target; move the target to the last segment");
      }
      if (cycling && waypoint.action() == Action.FOLLOW) {
        findings.error(
            Code.FOLLOW_AFTER_CYCLE,
            last,
            "a cycle never ends, so nothing can follow it; move this waypoint before it");
      }

      if (waypoint.thread() > entered && witness.metadata().language() == Language.C) {
        findings.error(
            Code.UNKNOWN_THREAD,
            last,
            "no earlier waypoint starts thread "
                + waypoint.thread()
                + "; add one at the call that creates it");
      }
      if (waypoint instanceof Waypoint.FunctionReturn call
          && !call.constraint().text(witness.metadata().language()).contains("\\result")) {
        findings.error(
            Code.BAD_CONSTRAINT,
            last,
            "the constraint of a function_return must be about \\result");
      }
      Constraint constraint =
          waypoint instanceof Waypoint.FunctionReturn call
              ? call.constraint()
              : waypoint instanceof Waypoint.Assumption assumption ? assumption.constraint() : null;
      if (!waypoint.location().isWholeLine()
          && constraint instanceof Constraint.Expression expression) {
        try {
          PureExpression.parse(expression.source(), witness.metadata().language());
        } catch (InputException e) {
          findings.error(e.diagnostic().kind(), last, e.diagnostic().message());
        }
      }
      targeted |= isTarget;
      cycling |= waypoint.action() == Action.CYCLE;
      entered +=
          waypoint instanceof Waypoint.FunctionEnter && waypoint.action() != Action.AVOID ? 1 : 0;
    }
    if (!targeted && !cycling && witness.proof().isEmpty()) {

      findings.error(
          Code.NO_TARGET, last, "the witness has no target; add one as the last segment");
    }
  }
}
