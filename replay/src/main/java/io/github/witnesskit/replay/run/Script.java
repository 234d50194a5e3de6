package io.github.witnesskit.replay.run;

import io.github.witnesskit.source.Construct;
import io.github.witnesskit.source.SourceLine;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import org.jspecify.annotations.Nullable;

/**
 * What a run must pass, in terms of {@link Probe}s. Each language's runtime follows these rules,
 * and must pass the same table of tests for them. Each time that a thread gets to a probe:
 *
 * <ol>
 *   <li>If a claim about the probe is false, the run ends as {@link Trace.Ending#CLAIM_BROKEN}. A
 *       claim that throws or is undefined is noted, and the run goes on.
 *   <li>Only the current segment counts, and of its guards those that watch this probe and thread.
 *   <li>If a guard to avoid holds, the run ends as {@link Trace.Ending#LEFT}. If such a guard is
 *       watching and none holds, the run has survived once more.
 *   <li>If the guard to follow holds, the next segment begins. That one counts from the next visit
 *       of a probe on, unless its guard {@link Join joins}: then that guard alone is tried at once,
 *       and passed if it holds here.
 *   <li>If the guard to follow does not hold, the run ends as {@code LEFT}, unless the guard waits,
 *       or was tried at once and only {@link Join#MAY may} join.
 * </ol>
 *
 * <p>A nondet call returns the current segment's {@link Given} value for its place and thread, if
 * there is one, and else the next of the {@link Tape}.
 *
 * <p>Where the runtime can hold threads back: a thread whose next guard to follow, in a later
 * segment, watches the probe at which it stands, waits there until that segment is the current one.
 * At a nondet call it waits before it gets the value. It waits after it has passed its last guard,
 * too, while other threads have guards left that can be passed without it.
 *
 * @param segments at least one. The last has nothing to follow, and the violation must happen in it
 * @param claims what must always hold
 * @param targets where a violation in the last segment ends the run, even if the program would go
 *     on; if there are none, any does
 * @param cycle the segment that begins again in place of the last one. Only C has witnesses of
 *     non-termination, and so only its runtime heeds this
 */
public record Script(
    List<Segment> segments, List<Check> claims, List<Construct> targets, OptionalInt cycle) {
  /** For a run on plain values. */
  public static final Script FREE =
      new Script(
          List.of(new Segment(List.of(), Optional.empty(), List.of())), List.of(), List.of());

  /** The same, but never in its last segment, so that a violation which is handled ends nothing. */
  public static final Script UNATTENDED =
      new Script(
          List.of(
              new Segment(
                  List.of(),
                  Optional.of(
                      new Guard(
                          List.of(), Guard.ANY_THREAD, Optional.empty(), 0, true, Join.NEVER)),
                  List.of()),
              FREE.segments.get(0)),
          List.of(),
          List.of());

  /** A script without a cycle. */
  public Script(List<Segment> segments, List<Check> claims, List<Construct> targets) {
    this(segments, claims, targets, OptionalInt.empty());
  }

  /** A stretch of a run. */
  public record Segment(List<Guard> avoid, Optional<Guard> follow, List<Given> given) {}

  /**
   * A waypoint. It watches the probes of its checks, and holds at one if the check for it does.
   *
   * @param checks at most one for each probe
   * @param thread 0 for the main thread, k for the one that a guard has started as k, or {@link
   *     #ANY_THREAD}
   * @param way at a branch, the way that it must go: true or false; for a switch an integer that
   *     the controlling expression must equal, or default, which holds if no case matches
   * @param starts if above 0, the thread that this call creates gets that number
   * @param waits whether the run may go on to a later visit where it does not hold
   * @param join whether it speaks of the same visit as the guard before it
   */
  public record Guard(
      List<Check> checks, int thread, Optional<String> way, int starts, boolean waits, Join join) {
    public static final int ANY_THREAD = -1;
  }

  /** How a guard stands to the visit at which the guard before it was passed. */
  public enum Join {
    /** It speaks of a later visit. */
    NEVER,
    /** It speaks of that visit if it holds there, and else of a later one. */
    MAY,
    /** It speaks of that visit, if it watches the probe. */
    MUST
  }

  /**
   * One of a probe's conditions, by the indices of both.
   *
   * @param condition or {@link #ALWAYS}
   */
  public record Check(int probe, int condition) {
    public static final int ALWAYS = -1;

    /** Why a build cannot observe this check or its whole probe; null if it can. */
    public @Nullable String whyUnobservable(Map<Check, String> reasons) {
      return reasons.getOrDefault(this, reasons.get(new Check(probe, ALWAYS)));
    }
  }

  /**
   * The value that a nondet call returns. A runtime observes each nondet call, so this needs no
   * probe in the build.
   *
   * @param call empty for a call that the index does not show; see {@link Probe.Kind#UNSEEN_INPUT}
   */
  public record Given(SourceLine line, Optional<Construct.Call> call, int thread, Input value) {}
}
