package io.github.witnesskit;

import io.github.witnesskit.Diagnostic.Severity;
import io.github.witnesskit.Waypoint.Action;
import io.github.witnesskit.io.Diagnostics;
import io.github.witnesskit.lint.WitnessRules;
import io.github.witnesskit.resolve.Resolver;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Holds a witness against lint's rules before it is written, so that none is a false success. */
final class SelfCheck {
  private SelfCheck() {}

  /** Reports the faults of a witness that was made from a verifier's run. */
  static void ofRun(Witness witness, Resolver resolver, Diagnostics diagnostics) {
    if (witness.proof().isEmpty()) {
      for (Diagnostic fault : errors(unchecked(witness), resolver)) {
        if (!isExplained(fault, diagnostics)) {
          diagnostics.add(fault);
        }
      }
    }
  }

  /** Making the witness has said why it has no target, or one that suits another property. */
  private static boolean isExplained(Diagnostic fault, Diagnostics said) {
    return fault.kind() == Code.NO_TARGET
        || (fault.kind() == Code.WRONG_PLACE
            && said.list().stream().anyMatch(earlier -> earlier.kind() == Code.WRONG_PROPERTY));
  }

  /**
   * Refuses a witness that was read. One that only lacks its target is an error, and is written.
   *
   * @param resolver the one that has converted it, if there are sources
   */
  static void ofConversion(Witness witness, @Nullable Resolver resolver, Diagnostics diagnostics)
      throws InputException {
    for (Diagnostic fault : errors(witness, resolver)) {
      if (fault.kind() != Code.NO_TARGET) {
        throw new InputException(fault);
      }
      diagnostics.add(fault);
    }
  }

  /** Without the many waypoints of which resolving has checked all that lint would. */
  private static Witness unchecked(Witness witness) {
    List<Waypoint> rest = new ArrayList<>();
    for (Waypoint waypoint : witness.waypoints()) {
      boolean checked =
          waypoint instanceof Waypoint.Branching
              || waypoint instanceof Waypoint.Visit
              || (waypoint instanceof Waypoint.FunctionReturn call
                  && call.constraint() instanceof Constraint.Result)
              || waypoint instanceof Waypoint.Assumption;
      boolean first = rest.isEmpty() || rest.get(rest.size() - 1).action() == Action.FOLLOW;
      boolean afterEnd = !rest.isEmpty() && rest.get(rest.size() - 1) instanceof Waypoint.Target;
      if (!checked || !first || afterEnd || waypoint.action() == Action.CYCLE) {
        rest.add(waypoint);
      }
    }
    return new Witness(witness.metadata(), rest);
  }

  private static List<Diagnostic> errors(Witness witness, @Nullable Resolver resolver) {
    Diagnostics findings = new Diagnostics();
    WitnessRules.checkContent(Reading.of(witness), resolver, findings);
    List<Diagnostic> errors = findings.list();
    errors.removeIf(finding -> finding.severity() != Severity.ERROR);
    return errors;
  }
}
