package io.github.witnesskit.replay.run;

import io.github.witnesskit.Code;
import io.github.witnesskit.Constraint;
import io.github.witnesskit.InputException;
import io.github.witnesskit.Location;
import io.github.witnesskit.Value;
import io.github.witnesskit.Waypoint;
import io.github.witnesskit.Waypoint.Action;
import io.github.witnesskit.Witness;
import io.github.witnesskit.io.Diagnostics;
import io.github.witnesskit.io.Printable;
import io.github.witnesskit.resolve.Resolver;
import io.github.witnesskit.source.JavaIndex;
import io.github.witnesskit.source.SourceFile;
import io.github.witnesskit.source.Sources;
import java.util.ArrayList;
import java.util.List;

/** Takes from an imprecise witness what a new recording needs. */
public final class Upgrade {
  private Upgrade() {}

  /** The values of the nondet calls, in order. Assumptions on other variables are ignored. */
  public static List<Value> valuesOf(Witness witness, Resolver resolver) throws InputException {
    List<Value> values = new ArrayList<>();
    for (Waypoint written : witness.waypoints()) {
      Waypoint waypoint = Plan.asResult(written, resolver);
      if (waypoint.action() != Action.FOLLOW) {
        continue;
      }
      if (waypoint instanceof Waypoint.FunctionReturn call) {
        if (!(call.constraint() instanceof Constraint.Result result)) {
          throw new InputException(
              Code.BAD_VALUE,
              call.location().place(),
              Printable.excerpt(call.constraint().text(witness.metadata().language()))
                  + " names no single value to run the program on");
        }
        values.add(result.value());
      } else if (waypoint instanceof Waypoint.Assumption assumption
          && assumption.after()
          && assumption.constraint() instanceof Constraint.Variable variable
          && getsInput(variable.name(), assumption.location(), resolver)) {
        values.add(variable.value());
      }
    }
    return values;
  }

  /**
   * Whether a line gives a variable an input through a method, for which JBMC has no other value.
   */
  private static boolean getsInput(String variable, Location line, Resolver resolver)
      throws InputException {
    SourceFile file = resolver.fileOf(line).orElse(null);
    return file != null
        && resolver.index() instanceof JavaIndex java
        && java.outline(file).calls().startingOn(line.line()).stream()
            .anyMatch(
                call ->
                    call.assignment().filter(own -> own.variable().equals(variable)).isPresent()
                        && java.returnsInput(call));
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
