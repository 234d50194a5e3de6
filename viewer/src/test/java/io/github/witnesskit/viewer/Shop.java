package io.github.witnesskit.viewer;

import io.github.witnesskit.CallSite;
import io.github.witnesskit.Claim;
import io.github.witnesskit.Constraint;
import io.github.witnesskit.Counterexample;
import io.github.witnesskit.Location;
import io.github.witnesskit.Metadata;
import io.github.witnesskit.Proof;
import io.github.witnesskit.Task.Language;
import io.github.witnesskit.Value;
import io.github.witnesskit.Violation;
import io.github.witnesskit.Waypoint;
import io.github.witnesskit.Waypoint.Action;
import io.github.witnesskit.Witness;
import io.github.witnesskit.viewer.replayed.RunProgress;
import io.github.witnesskit.viewer.replayed.RunProgress.Failed;
import io.github.witnesskit.viewer.replayed.RunProgress.Fault;
import io.github.witnesskit.viewer.replayed.RunProgress.Passed;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;

/** One C program, and the parts of witnesses that a run of it leaves. */
final class Shop {
  static final String SOURCE =
      """
      int main(void) {
        int order = __VERIFIER_nondet_int();
        if (order < 0 || order > 100) return 0;
        int packed = 0;
        while (packed != order) {
          packed = (packed + 2) % 128;
        }
        if (packed > 100) reach_error();
      }
      """;

  static final Waypoint TARGET = new Waypoint.Target(Location.of("shop.c", 8, 21), 0);

  private Shop() {}

  static Location line(int line) {
    return Location.of("shop.c", line);
  }

  static Waypoint order(int value) {
    return new Waypoint.FunctionReturn(
        line(2), new Constraint.Result(Value.of(value)), Action.FOLLOW, 0);
  }

  static Waypoint branch(int line, boolean way) {
    return new Waypoint.Branching(line(line), Boolean.toString(way), Action.FOLLOW, 0);
  }

  static Witness proof(Claim... claims) {
    return new Witness(
        Metadata.builder(Language.C).build(), new Proof(List.of(claims), List.of(), List.of()));
  }

  static Claim loopInvariant(String expression) {
    return new Claim.Invariant(Claim.Invariant.Type.LOOP, line(5), expression, List.of());
  }

  static Failed failed(Fault fault, int index) {
    return new Failed(fault, index, Optional.empty(), Optional.empty(), Map.of());
  }

  static Failed went(Fault fault, int index, boolean way) {
    return new Failed(fault, index, Optional.empty(), Optional.of(Boolean.toString(way)), Map.of());
  }

  static Counterexample run(int order, Violation violation) {
    return new Counterexample(
        List.of(new Counterexample.Returned(Value.of(order), CallSite.inFile("shop.c", 2), 0)),
        violation);
  }

  static Viewer viewer(Path directory) throws IOException {
    return Samples.viewer(Samples.task(directory, "shop.c", SOURCE));
  }

  /** A run that reads its input, passes the first so many waypoints, and fails. */
  static View along(Path directory, Counterexample run, Witness witness, int passed, Failed failed)
      throws IOException {
    List<Passed> waypoints = IntStream.range(0, passed).mapToObj(i -> new Passed(i, i, 1)).toList();
    RunProgress progress = new RunProgress(passed, waypoints, Optional.of(failed));
    return viewer(directory).viewAlong(run, witness, progress, "rejected", "w.yml");
  }
}
