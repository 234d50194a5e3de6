package io.github.witnesskit.viewer;

import io.github.witnesskit.CallSite;
import io.github.witnesskit.Claim;
import io.github.witnesskit.Counterexample;
import io.github.witnesskit.Counterexample.Assumed;
import io.github.witnesskit.Counterexample.Avoided;
import io.github.witnesskit.Counterexample.Branched;
import io.github.witnesskit.Counterexample.Repeated;
import io.github.witnesskit.Counterexample.Returned;
import io.github.witnesskit.Diagnostic.Place;
import io.github.witnesskit.Location;
import io.github.witnesskit.Metadata;
import io.github.witnesskit.Proof;
import io.github.witnesskit.Task;
import io.github.witnesskit.Task.Language;
import io.github.witnesskit.Value;
import io.github.witnesskit.Violation;
import io.github.witnesskit.Waypoint;
import io.github.witnesskit.Waypoint.Action;
import io.github.witnesskit.Witness;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;

/** One C program, with each kind of event and claim about it. */
final class WholeFormat {
  static final String SOURCE =
      """
      int g;
      int next(int v) { return v + 1; }
      void *worker(void *p) { g = 1; }
      int main(void) {
        int n = __VERIFIER_nondet_int();
        pthread_t t;
        while (n > 2) {
          switch (n) { case 3: break; }
          n = next(n);
        }
        pthread_create(&t, 0, worker, 0);
        g = 2;
      }
      """;

  private static final CallSite IN_WORKER = CallSite.inFile("a.c", 3, 25);

  static final Counterexample RACE =
      new Counterexample(
          List.of(
              new Counterexample.ReturnedWith("\\result > 2", at(5), 0),
              new Assumed("n < 9", at(6), 0),
              new Avoided(new Branched("false", at(7), 0)),
              new Branched("true", at(7), 0),
              new Branched("3", at(8), 0),
              new Avoided(new Branched("default", at(8), 0)),
              new Counterexample.Entered(at(9), 0),
              new Counterexample.Forked(at(11), 0, Optional.empty()),
              new Assumed("1", IN_WORKER, 1)),
          Violation.race(at(12), 0, IN_WORKER, 1));

  static final Counterexample CYCLE =
      new Counterexample(
          List.of(
              new Returned(Value.of(3), at(5), 0),
              new Repeated(new Branched("true", at(7), 0)),
              new Repeated(new Assumed("n == 3", at(9), 0))),
          Violation.unknown());

  static final Witness PROOF =
      new Witness(
          Metadata.builder(Language.C).build(),
          new Proof(
              List.of(
                  new Claim.Invariant(
                      Claim.Invariant.Type.LOOP,
                      line(7),
                      "n <= 9\n  && g == 0",
                      List.of("inductive")),
                  new Claim.Invariant(
                      Claim.Invariant.Type.LOCATION, line(12), "small(n)", List.of()),
                  new Claim.Contract(
                      line(2), Optional.of("v < 100"), Optional.of("\\result > v"), List.of()),
                  new Claim.GhostUpdate(
                      line(9), List.of(new Claim.GhostUpdate.NewValue("rounds", "rounds + 1")))),
              List.of(new Proof.Ghost("rounds", "int", "0")),
              List.of(
                  new Proof.PredicateDefinition(
                      "small",
                      List.of(new Proof.Parameter("v", "int")),
                      "v < 9",
                      List.of(Place.of("a.c"), Place.of("a.c", 8))))));

  private WholeFormat() {}

  static Task task(Path directory) throws IOException {
    return Samples.task(directory, "a.c", SOURCE).orElseThrow();
  }

  static CallSite at(int line) {
    return CallSite.inFile("a.c", line);
  }

  private static Location line(int line) {
    return Location.of("a.c", line);
  }

  static Witness witness(Waypoint... waypoints) {
    return new Witness(Metadata.builder(Language.C).build(), List.of(waypoints));
  }

  /** A run that does not enter the loop, along a witness of three segments that does. */
  static View replay(Viewer viewer, int passed) throws IOException {
    Witness witness =
        witness(
            new Waypoint.Visit(line(6), Action.FOLLOW, 0),
            Waypoint.assuming("g == 1", Language.C, line(7), Action.AVOID, 0),
            new Waypoint.Branching(line(7), "true", Action.FOLLOW, 0),
            new Waypoint.Target(line(12), 0));
    Counterexample run =
        new Counterexample(List.of(new Returned(Value.of(1), at(5), 0)), Violation.unknown());
    return viewer.viewAlong(run, witness, passed, "the run took the other branch", "w.yml");
  }
}
