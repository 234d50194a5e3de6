package io.github.witnesskit.replay.run;

import io.github.witnesskit.Code;
import io.github.witnesskit.Constraint;
import io.github.witnesskit.InputException;
import io.github.witnesskit.Location;
import io.github.witnesskit.Task;
import io.github.witnesskit.Task.Language;
import io.github.witnesskit.Value;
import io.github.witnesskit.Waypoint;
import io.github.witnesskit.Waypoint.Action;
import io.github.witnesskit.Witness;
import io.github.witnesskit.io.Diagnostics;
import io.github.witnesskit.io.Printable;
import io.github.witnesskit.replay.jvm.JavaWrappers;
import io.github.witnesskit.source.JavaSources;
import io.github.witnesskit.source.SourceFile;
import io.github.witnesskit.source.Sources;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;

/** Takes from an imprecise witness what a new recording needs. */
public final class Upgrade {
  private Upgrade() {}

  /** The values of the nondet calls, in order. Assumptions on other variables are ignored. */
  public static List<Value> valuesOf(Witness witness, Task task, Sources sources)
      throws InputException {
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
    JavaWrappers wrappers =
        task.language() == Language.JAVA ? new JavaWrappers(new JavaSources(sources)) : null;
    List<Value> values = new ArrayList<>();
    for (Waypoint written : kept) {
      Waypoint waypoint = written instanceof Waypoint.Assumption ? located.next() : written;
      if (waypoint instanceof Waypoint.FunctionReturn call) {
        if (!(call.constraint() instanceof Constraint.Result result)) {
          throw new InputException(
              Code.BAD_VALUE,
              call.location().place(),
              Printable.excerpt(call.constraint().text(task.language()))
                  + " names no single value to run the program on");
        }
        values.add(result.value());
      } else if (wrappers != null
          && waypoint instanceof Waypoint.Assumption assumption
          && assumption.after()
          && assumption.constraint() instanceof Constraint.Variable variable
          && wrappers.assigns(assumption.location(), variable.name())) {
        values.add(variable.value());
      }
    }
    return values;
  }

  /** Warns if the run violated the property, but never on the line of the witness's target. */
  public static void compareTargets(
      Witness witness, Trace trace, Sources sources, Diagnostics diagnostics) {
    Location target = witness.target().orElse(null);
    SourceFile file = target == null ? null : sources.fileOf(target).orElse(null);
    if (target == null || file == null) {
      return;
    }
    Spot line = new Spot(file, target.line(), 0);
    if (trace.failures().stream()
        .noneMatch(f -> f.isThrownOn(line) || (f.at() != null && line.accepts(f.at())))) {
      diagnostics.warning(
          Code.OTHER_TARGET,
          target.place(),
          "the witness ends here, but its values lead elsewhere");
    }
  }
}
