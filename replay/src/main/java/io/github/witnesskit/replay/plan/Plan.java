package io.github.witnesskit.replay.plan;

import io.github.witnesskit.InputException;
import io.github.witnesskit.Property;
import io.github.witnesskit.Witness;
import io.github.witnesskit.resolve.Resolver;
import java.util.List;

/**
 * What a violation witness demands of a run, before a build tells what can be observed.
 *
 * <p>Take this program, and a witness with four waypoints:
 *
 * <pre>{@code
 * 1  int main() {
 * 2    int x = __VERIFIER_nondet_int();   follow  function_return  \result == 7
 * 3    if (x < 0) return 0;               avoid   branching        true
 * 4    x++;                               follow  assumption       x > 5
 * 5    reach_error();                     follow  target
 * 6  }
 * }</pre>
 *
 * <ol>
 *   <li>{@code Planner} makes a {@link Demand} of each waypoint but the target. A demand has
 *       <em>checks</em>: each is a probe, or a condition at a probe. {@link Probes} numbers them.
 *       <pre>{@code
 * probe 0  RETURN of the call in line 2      demand: follow probe 0, and give that call 7
 * probe 1  BRANCH of the if in line 3        demand: avoid probe 1 going the way true
 * probe 2  BEFORE line 4, condition x > 5    demand: follow that condition
 * }</pre>
 *       The target needs no probe, as a run reports each violation. It becomes a {@link Goal}.
 *   <li>The caller builds the program with the probes. The build names the checks that it cannot
 *       observe, such as a condition that does not compile.
 *   <li>{@link Course} makes the script for that build. Each demand to follow ends a segment:
 *       <pre>{@code
 * segment 0  follow probe 0; the call returns 7
 * segment 1  avoid probe 1 going true; follow probe 2 with x > 5
 * segment 2  nothing to follow; the violation must happen here, within the goal
 * }</pre>
 * </ol>
 *
 * <p>A waypoint of YAML names one place, and {@code PlaceDemands} plans it. An edge of GraphML
 * names a whole line, and {@code LineDemands} plans it, with a check for each operation that it can
 * mean. Where a demand may be stricter than its waypoint, it has a <em>doubt</em>: a run that
 * matches still confirms the witness, but one that misses does not reject it.
 *
 * @param demands one for each waypoint but the goals, so each has the index of its waypoint
 * @param goals empty if the violation may be anywhere, as in a graph; two for a data race
 * @param cycles whether it is a witness of non-termination
 * @param end the index of the last waypoint
 */
public record Plan(Probes probes, List<Demand> demands, List<Goal> goals, boolean cycles, int end) {
  /**
   * Plans a violation witness.
   *
   * @throws Settled if the verdict is clear without a run, as for a waypoint at no possible place
   */
  public static Plan of(Witness witness, Resolver resolver, Property property)
      throws Settled, InputException {
    return new Planner(witness, resolver, property).plan();
  }

  /** Whether two assumptions in a row are at one statement. See {@link Course.Rows}. */
  public boolean hasRows() {
    Demand previous = null;
    for (Demand demand : demands) {
      if (demand.isAvoided()) {
        continue;
      }
      if (previous != null && demand.isInRowWith(previous)) {
        return true;
      }
      previous = demand;
    }
    return false;
  }

  /** Whether a waypoint without a column may have been meant for another place of its line. */
  public boolean hasOtherColumns() {
    return demands.stream().anyMatch(demand -> demand.anywhereOnLine().isPresent());
  }
}
