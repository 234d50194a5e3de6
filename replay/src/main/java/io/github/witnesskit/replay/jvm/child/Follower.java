package io.github.witnesskit.replay.jvm.child;

import static java.util.Objects.requireNonNull;

import io.github.witnesskit.replay.jvm.child.ChildScript.Given;
import io.github.witnesskit.replay.jvm.child.ChildScript.Guard;
import io.github.witnesskit.replay.jvm.child.Wire.Cause;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Steps through the segments by the five rules of {@code replay.run.Script}. No thread is held
 * back.
 */
final class Follower {
  /**
   * What the rules make of a visit.
   *
   * @param ending present if the run ends, at that condition
   * @param survives whether a guard to avoid was watching, and none held
   * @param passes how many segments end here
   * @param avoided the index of the guard to avoid that ends the run, or {@link Wire#NONE}
   */
  record Ruling(@Nullable Cause ending, int condition, boolean survives, int passes, int avoided) {}

  private static final int[] NO_CLAIMS = {};

  /** By probe, whether no claim, and no guard from the current segment on, watches it. */
  final boolean[] spent;

  private final ChildScript script;

  private int passed;
  private int survived;

  Follower(ChildScript script) {
    this.script = script;
    spent = new boolean[script.lastSegments.length];
    for (int probe = 0; probe < spent.length; probe++) {
      spent[probe] = script.lastSegments[probe] == Wire.NONE;
    }
  }

  int passed() {
    return passed;
  }

  int survived() {
    return survived;
  }

  boolean isInLastSegment() {
    return passed == script.segments.size() - 1;
  }

  /** The value that the current segment gives to a nondet call, if any. */
  @Nullable NondetValue given(long site, int thread) {
    for (Given given : script.segments.get(passed).given()) {
      if (given.site() == site && ChildScript.means(given.thread(), thread)) {
        return given.value();
      }
    }
    return null;
  }

  /** Notes the conditions that {@link #rule} may come to ask for. */
  void prepare(ProbeVisit visit) {
    for (int claim : script.claims.getOrDefault(visit.probe, NO_CLAIMS)) {
      want(claim, visit);
    }
    for (Guard guard : script.segments.get(passed).avoid()) {
      if (guard.watches(visit)) {
        want(guard.conditionAt(visit.probe), visit);
      }
    }
    int segment = passed;
    for (Guard guard = toFollow(segment, visit); guard != null; guard = toFollow(segment, visit)) {
      want(guard.conditionAt(visit.probe), visit);
      segment++;
    }
  }

  /**
   * Applies the rules. That moves nothing on, so it can be asked before all conditions are known.
   */
  Ruling rule(ProbeVisit visit) {
    visit.incomplete = false;

    // Rule 1: a false claim ends the run.
    for (int claim : script.claims.getOrDefault(visit.probe, NO_CLAIMS)) {
      if (!visit.holds(claim)) {
        return new Ruling(Cause.CLAIM_BROKEN, claim, false, 0, Wire.NONE);
      }
    }

    // Rules 2 and 3: of the current segment's guards to avoid, none that watches may hold.
    boolean survives = false;
    List<Guard> avoid = script.segments.get(passed).avoid();
    for (int i = 0; i < avoid.size(); i++) {
      Guard guard = avoid.get(i);
      if (guard.watches(visit)) {
        if (visit.passes(guard)) {
          return new Ruling(Cause.LEFT, guard.conditionAt(visit.probe), false, 0, i);
        }
        survives = true;
      }
    }

    // Rule 4: a guard to follow that holds ends its segment, and so does each that joins it.
    int passes = 0;
    Guard guard = toFollow(passed, visit);
    while (guard != null && visit.passes(guard)) {
      passes++;
      guard = toFollow(passed + passes, visit);
    }

    // Rule 5: a guard to follow that does not hold ends the run, unless it may hold later.
    if (guard != null) {
      boolean mayHoldLater = guard.waits || (passes > 0 && guard.join == ChildScript.Join.MAY);
      if (!mayHoldLater) {
        return new Ruling(Cause.LEFT, guard.conditionAt(visit.probe), survives, passes, Wire.NONE);
      }
    }
    return new Ruling(null, Wire.ANY, survives, passes, Wire.NONE);
  }

  void survive() {
    if (survived < Integer.MAX_VALUE) {
      survived++;
    }
  }

  /** Begins the next segment, and returns the guard that was passed. */
  Guard pass() {
    ChildScript.Segment segment = script.segments.get(passed);
    Guard followed = requireNonNull(segment.follow());
    for (int i = 0; i < segment.avoid().size(); i++) {
      retire(segment.avoid().get(i));
    }
    retire(followed);
    passed++;
    return followed;
  }

  /** Marks those probes of a guard as spent for which the current segment is the last. */
  private void retire(Guard guard) {
    for (int probe : guard.probes) {
      if (script.lastSegments[probe] == passed) {
        spent[probe] = true;
      }
    }
  }

  /** A segment's guard to follow, if it may speak of this visit by rules 2 and 4. */
  private @Nullable Guard toFollow(int segment, ProbeVisit visit) {
    Guard guard = script.segments.get(segment).follow();
    if (guard == null || !guard.watches(visit)) {
      return null;
    }
    boolean counts = segment == passed || guard.join != ChildScript.Join.NEVER;
    return counts ? guard : null;
  }

  private static void want(int condition, ProbeVisit visit) {
    if (condition >= 0) {
      visit.wanted.set(condition);
    }
  }
}
