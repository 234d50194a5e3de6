package io.github.witnesskit;

import static com.google.common.truth.Truth.assertThat;
import static io.github.witnesskit.CTask.at;
import static io.github.witnesskit.CTask.describe;
import static io.github.witnesskit.CTask.on;
import static io.github.witnesskit.WaypointsTest.ERROR;

import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Forks, races and cycles from the fluent API, in the program of {@link WaypointsTest}. */
class ThreadsAndCyclesTest {
  @TempDir Path directory;
  private CTask c;

  @BeforeEach
  void writeTheProgram() {
    c = new CTask(directory, WaypointsTest.PROGRAM);
  }

  @Test
  void aRaceHasAForkAndTwoTargets() throws InputException {
    Witness witness =
        Written.by(
            c.of(Property.NO_DATA_RACE)
                .witnesses()
                .forked(on(13))
                .inThread(1)
                .visited(at(2, 28))
                .violation(Violation.race(on(14), 0, at(2, 30), 1)));

    assertThat(describe(witness))
        .containsExactly("13:31 fork 1", "2:28 visit @1", "14:3 target", "2:28 target @1")
        .inOrder();
    assertThat(c.diagnostics).isEmpty();
  }

  @Test
  void enteringAThreadCreatingCallIsAFork() throws InputException {
    Witness witness =
        Written.by(c.witnesses().entered(on(13)).inThread(1).violation(Violation.at(at(2, 28))));

    assertThat(describe(witness)).containsExactly("13:31 fork 1", "2:28 target @1").inOrder();
  }

  @Test
  void aThreadThatNothingStartedIsAnError() throws InputException {
    Written.by(c.witnesses().inThread(1).visited(on(4)).inThread(0).violation(ERROR));

    assertThat(c.codes()).containsExactly(Code.LOST_VALUE);
  }

  @Test
  void aCycleNeedsNoTargetAndIsKeptWholeOrNotAtAll() throws InputException {
    c.of(Property.TERMINATION);
    assertThat(
            describe(
                Written.by(
                    c.witnesses().returned(Value.of(1), on(4)).cycle().branched(true, on(12)))))
        .containsExactly("4:33 \\result == 1", "cycle 11:3 true")
        .inOrder();
    assertThat(c.diagnostics).isEmpty();

    assertThat(
            describe(
                Written.by(c.witnesses().cycle().branched(true, on(12)).assumed("x--", on(4)))))
        .isEmpty();
  }

  @Test
  void nothingFollowsACycle() throws InputException {
    Counterexample.Event test = new Counterexample.Branched("true", on(12), 0);
    Counterexample run =
        new Counterexample(List.of(new Counterexample.Repeated(test), test), ERROR);

    assertThat(describe(Written.by(c.witnesses().from(run)))).containsExactly("15:3 target");
    assertThat(describe(Written.by(c.witnesses().cycle().branched(true, on(12)).violation(ERROR))))
        .containsExactly("15:3 target");
    assertThat(c.codes()).containsExactly(Code.LOST_VALUE, Code.FOLLOW_AFTER_CYCLE);
  }

  @Test
  void theEndingMustSuitTheProperty() throws InputException {
    Written.by(c.witnesses().cycle().branched(true, on(12)));
    Written.by(c.of(Property.TERMINATION).witnesses().violation(ERROR));
    Written.by(c.of(Property.NO_DATA_RACE).witnesses().violation(ERROR));

    assertThat(c.codes())
        .containsExactly(Code.WRONG_PROPERTY, Code.WRONG_PROPERTY, Code.WRONG_PROPERTY);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "0, 0, work, 0 | work",
        "0, 0, &work, (0, 0) | work",
        "0, 0, pointer, 0 |",
        "0, 0, g ? work : pointer, 0 |",
        "0, work, BOTH |"
      })
  void aThreadBeginsAtTheFunctionThatItsCallNames(String arguments, String function)
      throws InputException {
    c =
        new CTask(
            directory,
            "#define BOTH pointer, 0\nvoid *work(void *), *(*pointer)(void *); int main(void) {\npthread_create("
                + arguments
                + ");\nreach_error(); }");
    Waypoint enter =
        new Waypoint.FunctionEnter(
            Location.of("a.c", 4), Optional.empty(), Waypoint.Action.FOLLOW, 0);
    Witness read =
        new Witness(
            Metadata.builder(Task.Language.C).build(),
            List.of(enter, new Waypoint.Target(Location.of("a.c", 5, 1), 0)));

    for (Witnesses witnesses : List.of(c.witnesses().forked(on(4)), c.witnesses().from(read))) {
      assertThat(((Waypoint.FunctionEnter) Written.by(witnesses).waypoints().get(0)).fork())
          .hasValue(new Waypoint.Fork(1, Optional.ofNullable(function)));
    }
  }
}
