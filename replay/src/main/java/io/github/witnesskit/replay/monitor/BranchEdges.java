package io.github.witnesskit.replay.monitor;

import io.github.witnesskit.InputException;
import io.github.witnesskit.Waypoint;
import io.github.witnesskit.replay.run.Probe.Kind;
import io.github.witnesskit.resolve.Resolver;
import io.github.witnesskit.source.Construct;
import io.github.witnesskit.source.Outline;
import io.github.witnesskit.source.Scope.Meaning;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Plans a graph's edges that say which way a test goes. Some tools write one for each operand of
 * {@code &&}, and others one for the whole condition. Either way the last says how the whole goes.
 */
final class BranchEdges {
  private final Resolver resolver;
  private final Probes probes;

  /** The latest edge, if that may be about a part of its condition. */
  private @Nullable Demand partial;

  BranchEdges(Resolver resolver, Probes probes) {
    this.resolver = resolver;
    this.probes = probes;
  }

  /** Whether an edge's line has one test and no other. */
  boolean isSimple(Waypoint.Branching edge) throws InputException {
    List<Construct.Branch> branches = branchesOf(edge);
    return branches.size() == 1 && branches.get(0).isOneTest() && !branches.get(0).isSwitch();
  }

  /** Adds no check if replay cannot tell which test is meant. */
  void plan(Demand demand, Waypoint.Branching edge, Outline outline) throws InputException {
    demand.way = Optional.of(edge.branch());
    demand.waits = true;
    List<Construct.Branch> branches = branchesOf(edge);
    boolean simple = isSimple(edge);
    if (simple
        || (!demand.isAvoided()
            && branches.stream().allMatch(branch -> isUnbroken(branch, outline)))) {
      branches.forEach(branch -> demand.checks.add(probes.at(Kind.BRANCH, branch)));
    }
    if (!simple && !demand.checks.isEmpty()) {
      demand.doubt = "the edge at " + edge.location() + " does not say which test it means";
      demand.joins = true;
      if (partial != null && partial.checks.equals(demand.checks)) {
        partial.implied = true;
      }
      partial = demand;
    }
  }

  /** Takes note of another edge, which may be beyond the condition of the latest. */
  void pass(Waypoint.Branching onItsLine) throws InputException {
    if (partial != null && !branchesOf(onItsLine).equals(branchesOf(partial.waypoint))) {
      partial = null;
    }
  }

  /** Whether a C line has no branch or case, and no call that may be a macro with one. */
  boolean hasNoTest(Waypoint.Branching edge, Outline outline, List<Construct.Statement> onLine)
      throws InputException {
    return branchesOf(edge).isEmpty()
        && onLine.stream().noneMatch(each -> each.form() == Construct.Statement.Form.OTHER)
        && outline.calls().touching(edge.location().line()).stream()
            .allMatch(call -> call.scope().meaningOf(call.callee().orElse("")) == Meaning.FUNCTION);
  }

  /** Whether no edge of another function can come between those of a condition. */
  private static boolean isUnbroken(Construct.Branch branch, Outline outline) {
    return !branch.isSwitch()
        && branch.condition().stream()
            .flatMap(condition -> outline.calls().startingIn(condition).stream())
            .allMatch(call -> call.nondetType().isPresent());
  }

  private List<Construct.Branch> branchesOf(Waypoint edge) throws InputException {
    return resolver.constructsOf(edge).stream().map(Construct.Branch.class::cast).toList();
  }
}
