package io.github.witnesskit.replay.jvm.child;

import java.io.DataInput;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A {@code replay.run.Script} as the child has it, with numbers in place of constructs. Its
 * segments, guards and given values mean what they do there.
 */
final class ChildScript {
  /** A stretch of a run. The last has no guard to follow. */
  record Segment(List<Guard> avoid, @Nullable Guard follow, List<Given> given) {}

  /** The value that the nondet call at a site returns. */
  record Given(long site, int thread, NondetValue value) {}

  /** How a guard stands to the visit at which the guard before it was passed. */
  enum Join {
    NEVER,
    MAY,
    MUST
  }

  /**
   * The probes that the Verifier visits before and after a nondet call; each may be {@link
   * Wire#NONE}.
   */
  record InputProbes(int before, int after) {}

  /** A waypoint. It watches some probes, and holds at one if its condition for that probe does. */
  static final class Guard {
    static final int UNWATCHED = -2;

    /** At a branch, the way that it must go: true, false, default, or the value of a switch. */
    final @Nullable String way;

    /** Whether the run may go on to a later visit where it does not hold. */
    final boolean waits;

    final Join join;

    /** The number of the thread that must pass it. Below 1, any thread may. */
    final int thread;

    /** If above 0, the number for the thread that its call starts. */
    final int starts;

    final int[] probes;

    /** One for each of the probes. */
    private final int[] conditions;

    Guard(DataInput in) throws IOException {
      probes = Wire.readInts(in);
      conditions = Wire.readInts(in);

      way = Wire.readText(in);

      waits = in.readBoolean();
      join = Join.valueOf(in.readUTF());
      thread = in.readInt();
      starts = in.readInt();
    }

    /** The condition that must hold at a probe, or {@link #UNWATCHED}. */
    int conditionAt(int probe) {
      for (int i = 0; i < probes.length; i++) {
        if (probes[i] == probe) {
          return conditions[i];
        }
      }
      return UNWATCHED;
    }

    boolean watches(ProbeVisit visit) {
      return means(thread, visit.threadNumber) && conditionAt(visit.probe) != UNWATCHED;
    }
  }

  final List<Segment> segments = new ArrayList<>();

  /** The conditions that must always hold, by their probe. */
  final Map<Integer, int[]> claims = new HashMap<>();

  /** By the site of their nondet call. */
  final Map<Long, InputProbes> inputProbes = new HashMap<>();

  /** The assertions that end the run if they fail in the last segment. */
  final BitSet targets = new BitSet();

  /** How many values a run may read past the end of its tape. */
  final int openInputs;

  /** By probe, the last segment in which it is watched, or {@link Wire#NONE}. */
  final int[] lastSegments;

  ChildScript(DataInput in) throws IOException {
    lastSegments = new int[in.readInt()];
    Arrays.fill(lastSegments, Wire.NONE);
    for (int left = in.readInt(); left > 0; left--) {
      segments.add(readSegment(in));
    }
    for (int left = in.readInt(); left > 0; left--) {
      int probe = in.readInt();
      claims.put(probe, Wire.readInts(in));
      lastSegments[probe] = segments.size() - 1;
    }
    for (int left = in.readInt(); left > 0; left--) {
      inputProbes.put(in.readLong(), new InputProbes(in.readInt(), in.readInt()));
    }
    for (int target : Wire.readInts(in)) {
      targets.set(target);
    }
    openInputs = in.readInt();
  }

  /** Whether the thread of a guard or of a given value means the thread with a number. */
  static boolean means(int named, int thread) {
    return named <= 0 || named == thread;
  }

  /** Reads a guard of the segment that comes next. */
  private Guard readGuard(DataInput in) throws IOException {
    Guard guard = new Guard(in);
    for (int probe : guard.probes) {
      lastSegments[probe] = segments.size();
    }
    return guard;
  }

  private Segment readSegment(DataInput in) throws IOException {
    List<Guard> avoid = new ArrayList<>(0);
    for (int left = in.readInt(); left > 0; left--) {
      avoid.add(readGuard(in));
    }
    Guard follow = in.readBoolean() ? readGuard(in) : null;
    List<Given> given = new ArrayList<>(1);
    for (int left = in.readInt(); left > 0; left--) {
      given.add(new Given(in.readLong(), in.readInt(), NondetValue.read(in)));
    }
    return new Segment(avoid, follow, given);
  }
}
