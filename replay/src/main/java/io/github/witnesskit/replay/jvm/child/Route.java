package io.github.witnesskit.replay.jvm.child;

import java.io.DataInput;
import java.io.IOException;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A script as the child has it: with numbers in place of constructs. */
final class Route {
  /** A segment. */
  record Leg(List<Gate> avoid, @Nullable Gate follow, List<Gift> given) {}

  /** The value that the nondet call at a site returns. */
  record Gift(long site, NondetValue value) {}

  /** A guard. */
  static final class Gate {
    static final int UNWATCHED = -2;

    /** Pairs of a probe and its condition. */
    private final int[] checks;

    final @Nullable String way;

    final boolean waits;
    final boolean joins;

    Gate(DataInput in) throws IOException {
      checks = Wire.readInts(in);

      way = Wire.readText(in);

      waits = in.readBoolean();
      joins = in.readBoolean();
    }

    /** The condition that must hold at a probe, or {@link #UNWATCHED}. */
    int conditionAt(int probe) {
      for (int i = 0; i < checks.length; i += 2) {
        if (checks[i] == probe) {
          return checks[i + 1];
        }
      }
      return UNWATCHED;
    }
  }

  final List<Leg> legs = new ArrayList<>();

  /** The conditions that must always hold, by their probe. */
  final Map<Integer, int[]> claims = new HashMap<>();

  /** The probes before and after a nondet call that need no code, by its site. */
  final Map<Long, int[]> inputProbes = new HashMap<>();

  /** The assertions that end the run if they fail in the last segment. */
  final BitSet targets = new BitSet();

  final int openInputs;

  Route(DataInput in) throws IOException {

    for (int left = in.readInt(); left > 0; left--) {
      legs.add(readLeg(in));
    }

    for (int left = in.readInt(); left > 0; left--) {
      claims.put(in.readInt(), Wire.readInts(in));
    }
    for (int left = in.readInt(); left > 0; left--) {
      inputProbes.put(in.readLong(), Wire.readInts(in));
    }
    for (int target : Wire.readInts(in)) {
      targets.set(target);
    }
    openInputs = in.readInt();
  }

  private static Leg readLeg(DataInput in) throws IOException {
    List<Gate> avoid = new ArrayList<>(0);
    for (int left = in.readInt(); left > 0; left--) {
      avoid.add(new Gate(in));
    }
    Gate follow = in.readBoolean() ? new Gate(in) : null;
    List<Gift> given = new ArrayList<>(1);
    for (int left = in.readInt(); left > 0; left--) {
      given.add(new Gift(in.readLong(), NondetValue.read(in)));
    }
    return new Leg(avoid, follow, given);
  }
}
