package io.github.witnesskit.replay.jvm.child;

import io.github.witnesskit.replay.jvm.child.Route.Gate;
import io.github.witnesskit.replay.jvm.child.Route.Gift;
import io.github.witnesskit.replay.jvm.child.Route.Leg;
import io.github.witnesskit.replay.jvm.child.Wire.Cause;
import org.jspecify.annotations.Nullable;

/** Steps through the segments by the rules of {@code Script}. Each guard watches all threads. */
final class Follower {
  /**
   * What the rules make of a visit.
   *
   * @param ending present if the run ends, at that condition
   * @param passes how many segments end here
   */
  record Ruling(@Nullable Cause ending, int condition, boolean survives, int passes) {}

  private static final int[] NO_CLAIMS = {};

  private final Route route;

  private int passed;
  private int survived;

  Follower(Route route) {
    this.route = route;
  }

  int passed() {
    return passed;
  }

  int survived() {
    return survived;
  }

  boolean isInLastSegment() {
    return passed == route.legs.size() - 1;
  }

  @Nullable NondetValue given(long site) {
    for (Gift gift : route.legs.get(passed).given()) {
      if (gift.site() == site) {
        return gift.value();
      }
    }
    return null;
  }

  /** Notes the conditions that {@link #rule} may come to ask for. */
  void prepare(ProbeVisit visit) {
    for (int claim : route.claims.getOrDefault(visit.probe, NO_CLAIMS)) {
      want(claim, visit);
    }
    for (Gate gate : route.legs.get(passed).avoid()) {
      want(gate.conditionAt(visit.probe), visit);
    }
    for (int i = passed; watching(i, visit) != null; i++) {
      want(conditionOf(i, visit), visit);
    }
  }

  /** This changes nothing, so it can be asked before all conditions are known. */
  Ruling rule(ProbeVisit visit) {
    visit.incomplete = false;
    for (int claim : route.claims.getOrDefault(visit.probe, NO_CLAIMS)) {
      if (!visit.holds(claim)) {
        return new Ruling(Cause.CLAIM_BROKEN, claim, false, 0);
      }
    }
    boolean survives = false;
    for (Gate gate : route.legs.get(passed).avoid()) {
      int condition = gate.conditionAt(visit.probe);
      if (condition != Gate.UNWATCHED && visit.passes(gate, condition)) {
        return new Ruling(Cause.LEFT, condition, false, 0);
      }
      survives |= condition != Gate.UNWATCHED;
    }
    int leg = passed;
    Gate gate = watching(leg, visit);
    while (gate != null && visit.passes(gate, conditionOf(leg, visit))) {
      gate = watching(++leg, visit);
    }
    return leg == passed && gate != null && !gate.waits
        ? new Ruling(Cause.LEFT, conditionOf(leg, visit), survives, 0)
        : new Ruling(null, Wire.ANY, survives, leg - passed);
  }

  void survive() {
    survived += survived < Integer.MAX_VALUE ? 1 : 0;
  }

  /** Begins the next segment. */
  void pass() {
    passed++;
  }

  /** A segment's guard to follow, if it may speak of this visit. */
  private @Nullable Gate watching(int index, ProbeVisit visit) {
    Leg leg = route.legs.get(index);
    Gate gate = leg.follow();
    boolean counts = gate != null && (index == passed || gate.joins);
    return counts && conditionOf(index, visit) != Gate.UNWATCHED ? gate : null;
  }

  private int conditionOf(int leg, ProbeVisit visit) {
    Gate gate = route.legs.get(leg).follow();
    return gate == null ? Gate.UNWATCHED : gate.conditionAt(visit.probe);
  }

  private static void want(int condition, ProbeVisit visit) {
    if (condition >= 0) {
      visit.wanted.set(condition);
    }
  }
}
