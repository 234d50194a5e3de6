package io.github.witnesskit.viewer;

import static com.google.common.truth.Truth.assertThat;
import static org.junit.jupiter.api.Assertions.assertThrows;

import io.github.witnesskit.Code;
import io.github.witnesskit.Constraint;
import io.github.witnesskit.Counterexample;
import io.github.witnesskit.Diagnostic;
import io.github.witnesskit.Location;
import io.github.witnesskit.Task;
import io.github.witnesskit.Value;
import io.github.witnesskit.Violation;
import io.github.witnesskit.Waypoint;
import io.github.witnesskit.Waypoint.Action;
import io.github.witnesskit.Witness;
import io.github.witnesskit.io.Diagnostics;
import io.github.witnesskit.resolve.Resolver;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Each kind of waypoint, event and claim in the listing. */
class WholeFormatTest {
  private Task task;
  private Viewer viewer;

  @BeforeEach
  void writeTask(@TempDir Path directory) throws IOException {
    task = WholeFormat.task(directory);
    viewer = Viewer.of(task);
  }

  /** What the listing says of each step, after the marks or the equals sign. */
  private static List<String> labels(View view) {
    return view.listing()
        .lines()
        .dropWhile(line -> !line.isEmpty())
        .filter(line -> line.matches(" +[|=] .*"))
        .map(line -> line.replaceFirst(" +[|=][ ~^]+", ""))
        .toList();
  }

  @Test
  void eachKindOfEventAndWaypointReadsPlainly() throws IOException {
    View events = viewer.view(WholeFormat.RACE, "run");

    assertThat(labels(events))
        .containsExactly(
            "__VERIFIER_nondet_int() returns with \\result > 2",
            "assume n < 9",
            "avoid: the condition is false",
            "the condition is true",
            "the switch takes case 3",
            "avoid: the switch takes the default",
            "enter next()",
            "pthread_create() starts thread 1",
            "the run gets here",
            "races with step 11",
            "races with step 10")
        .inOrder();
    assertThat(events.listing())
        .startsWith(
            """
            violation: two threads race
               --> a.c:12:3 in main (main thread)
              12 |   g = 2;
                 |   ^~~~~~
               --> a.c:3:25 in worker (thread 1)
            """);
    assertThat(events.diagnostics()).isEmpty();
    List<Waypoint> waypoints =
        Resolver.of(task).waypoints(WholeFormat.RACE, List.of(), new Diagnostics());
    Witness witness = WholeFormat.witness(waypoints.toArray(Waypoint[]::new));
    assertThat(viewer.view(witness, "run").listing()).isEqualTo(events.listing());
  }

  @Test
  void aCallThatStartsAThreadShowsAsAFork() throws IOException {

    List<Waypoint> asInYaml =
        Resolver.of(task).waypoints(WholeFormat.RACE, List.of(), new Diagnostics()).stream()
            .map(
                w ->
                    w instanceof Waypoint.FunctionEnter
                        ? new Waypoint.FunctionEnter(
                            w.location(), Optional.empty(), w.action(), w.thread())
                        : w)
            .toList();
    assertThat(labels(viewer.view(WholeFormat.witness(asInYaml.toArray(Waypoint[]::new)), "run")))
        .containsAtLeast("enter next()", "pthread_create() starts thread 1");
  }

  @Test
  void withoutSourcesTheSameEventsShow() throws IOException {
    assertThat(labels(Viewer.withoutSources().view(WholeFormat.RACE, "run")))
        .containsExactlyElementsIn(
            labels(viewer.view(WholeFormat.RACE, "run")).stream()
                .map(label -> label.replaceFirst("\\w+\\(\\)", "the call"))
                .toList())
        .inOrder();
  }

  @Test
  void aCycleSaysWhichStepsRepeat() throws IOException {
    View view = viewer.view(WholeFormat.CYCLE, "run");

    assertThat(view.listing()).startsWith("violation: the program does not terminate\n");
    assertThat(view.listing()).contains("= cycle: steps 2 to 3 repeat for ever\n");
    assertThat(labels(view))
        .containsExactly(
            "returns 3", "in the cycle: the condition is true", "in the cycle: assume n == 3");
    assertThat(view.diagnostics()).isEmpty();
  }

  @Test
  void claimsStandBesideTheirLinesInTheOrderOfTheSource() throws IOException {
    String listing = viewer.view(WholeFormat.PROOF, "proof").listing();

    assertThat(listing)
        .startsWith(
            """
            correctness witness: 6 claims
                 = ghost: int rounds = 0
                 = predicate: small(int v) = v < 9, in a.c, a.c:8

            claim 1: a.c:2:1 in next
               2 | int next(int v) { return v + 1; }
                 | ^~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~ requires: v < 100
            """);
    assertThat(labels(viewer.view(WholeFormat.PROOF, "proof")))
        .containsExactly(
            "requires: v < 100",
            "ensures: \\result > v",
            "loop invariant (inductive): n <= 9 && g == 0",
            "predicate: small(int v) = v < 9",
            "ghost update: rounds = rounds + 1",
            "invariant: small(n)")
        .inOrder();
  }

  @Test
  void whatHasNoPlaceStillShows() throws IOException {
    Constraint five = new Constraint.Result(Value.of(5));
    View view =
        viewer.view(
            WholeFormat.witness(
                new Waypoint.FunctionReturn(Location.ANYWHERE, five, Action.FOLLOW, 0),
                new Waypoint.Visit(Location.ANYWHERE, Action.FOLLOW, 0),
                new Waypoint.Target(Location.ANYWHERE, 0)),
            "w");

    assertThat(view.listing()).contains("step 2: no place given\n");
    assertThat(labels(view)).containsExactly("the call returns 5", "the property is violated");
    assertThat(view.diagnostics().stream().map(Diagnostic::kind)).containsExactly(Code.NO_TARGET);
  }

  @Test
  void aTargetThatIsAWholeLineMayFailLater() throws IOException {
    Waypoint target = new Waypoint.Target(Location.wholeLine("a.c", 12), 0);

    assertThat(labels(viewer.view(WholeFormat.witness(target), "w")))
        .containsExactly("the property is violated, here or later");
  }

  @Test
  void aRunAlongAWitnessEndsWithTheSegmentThatItDidNotPass() throws IOException {
    View view = WholeFormat.replay(viewer, 1);

    assertThat(view.listing())
        .startsWith(
            """
            replay: the run took the other branch
              --> a.c:7:3 in main
              7 |   while (n > 2) {
                |   ^~~~~~~~~~~~~~~ the witness expects: the condition is true
                = segments passed: 1 of 3
            """);
    assertThat(labels(view))
        .containsExactly(
            "returns 1",
            "the witness forbids: assume g == 1",
            "the witness expects: the condition is true")
        .inOrder();
    assertThat(view.diagnostics()).isEmpty();
    assertThat(labels(WholeFormat.replay(viewer, 2)))
        .contains("the witness expects: the property is violated");
    assertThat(WholeFormat.replay(viewer, 7).listing()).contains("segments passed: 3 of 3");
    assertThrows(IllegalArgumentException.class, () -> WholeFormat.replay(viewer, -1));
  }

  @Test
  void aViolationThatItsInputCannotNameIsStillOne() throws IOException {
    View view = viewer.view(new Counterexample(List.of(), Violation.unstated()), "run");

    assertThat(view.listing()).startsWith("violation: the property is violated\n");
    assertThat(view.diagnostics().toString()).contains("the place of the violation is not stated");
  }
}
