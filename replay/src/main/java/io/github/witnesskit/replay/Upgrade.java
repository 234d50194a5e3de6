package io.github.witnesskit.replay;

import io.github.witnesskit.Constraint;
import io.github.witnesskit.InputException;
import io.github.witnesskit.Location;
import io.github.witnesskit.Task;
import io.github.witnesskit.Value;
import io.github.witnesskit.Waypoint;
import io.github.witnesskit.Waypoint.Action;
import io.github.witnesskit.Witness;
import io.github.witnesskit.io.Diagnostics;
import io.github.witnesskit.io.Printable;
import io.github.witnesskit.source.Sources;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Optional;

/** Takes from an imprecise witness what a new recording needs. */
final class Upgrade {
  private Upgrade() {}

  /** The values of the nondet calls, in order. Assumptions on other variables are ignored. */
  static List<Value> valuesOf(Witness witness, Task task, Sources sources) throws InputException {
    List<Waypoint> assumptions = new ArrayList<>();
    List<Waypoint> kept = new ArrayList<>();
    for (Waypoint waypoint : witness.waypoints()) {
      if (waypoint.action() != Action.FOLLOW) {
        continue;
      }
      if (waypoint instanceof Waypoint.FunctionReturn) {
        kept.add(waypoint);
      } else if (waypoint instanceof Waypoint.Assumption assumption
          && assumption.constraint() instanceof Constraint.Variable
          && sources.fileOf(waypoint.location()).isPresent()) {
        kept.add(waypoint);
        assumptions.add(waypoint);
      }
    }
    Iterator<Waypoint> located = Plan.locate(assumptions, witness, task).iterator();
    List<Value> values = new ArrayList<>();
    for (Waypoint written : kept) {
      Waypoint waypoint = written instanceof Waypoint.Assumption ? located.next() : written;
      if (waypoint instanceof Waypoint.FunctionReturn call) {
        if (!(call.constraint() instanceof Constraint.Result result)) {
          throw new InputException(
              "bad-value",
              call.location().place(),
              Printable.excerpt(call.constraint().text(task.language()))
                  + " names no single value to run the program on");
        }
        values.add(result.value());
      }
    }
    return values;
  }

  /** Warns if the run violated the property, but never on the line of the witness's target. */
  static void compareTargets(
      Witness witness, Trace trace, Sources sources, Diagnostics diagnostics) {
    Location target = witness.target().orElse(null);
    Optional<Spot> line =
        witness.target().flatMap(at -> sources.fileOf(at).map(f -> new Spot(f, at.line(), 0)));
    if (target != null
        && line.isPresent()
        && trace.failures().stream().noneMatch(f -> f.at() != null && line.get().accepts(f.at()))) {
      diagnostics.warning(
          "other-target", target.place(), "the witness ends here, but its values lead elsewhere");
    }
  }
}
