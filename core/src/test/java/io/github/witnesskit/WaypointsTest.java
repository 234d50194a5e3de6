package io.github.witnesskit;

import static com.google.common.truth.Truth.assertThat;
import static io.github.witnesskit.CTask.at;
import static io.github.witnesskit.CTask.describe;
import static io.github.witnesskit.CTask.on;
import static org.junit.jupiter.api.Assertions.assertThrows;

import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Each kind of waypoint, from the fluent API. */
class WaypointsTest {
  static final String PROGRAM =
      """
      void *work(void *unused) { g = 1; return 0; }
      int main(void) {
        int x = N;
        if (x > 0 &&
            x < 9)
          x = f(x) ? 1 : 2;
        switch (x) {
          case 1: g++;
        }
        do { x--; }
        while (x > 0);
        pthread_create(0, 0, work, 0);
        g = f(f(1));
        reach_error();
      }
      """;
  static final Violation ERROR = Violation.at(on(15));

  @TempDir Path directory;
  private CTask c;

  @BeforeEach
  void writeTheProgram() {
    c = new CTask(directory, PROGRAM);
  }

  @Test
  void movesEachSiteToTheCharacterThatTheFormatWants() throws InputException {
    Witness witness =
        Written.by(
            c.witnesses()
                .returnedWith("\\result > 0", at(4, 14))
                .assumed("x > 0", at(5, 9))
                .branched(true, on(6))
                .entered(at(7, 9))
                .returned(Value.of(4), at(7, 12))
                .branched(true, at(7, 16))
                .avoid()
                .switchedToDefault(on(8))
                .switched(1, on(9))
                .branched(false, on(12))
                .violation(ERROR));

    assertThat(describe(witness))
        .containsExactly(
            "4:33 \\result > 0",
            "5:3 x > 0",
            "5:3 true",
            "7:12 enter",
            "7:12 \\result == 4",
            "7:14 true",
            "avoid 8:3 default",
            "8:3 1",
            "11:3 false",
            "15:3 target")
        .inOrder();
    assertThat(c.diagnostics).isEmpty();
  }

  @Test
  void aSiteAtABlockIsThatBlock() throws InputException {
    c =
        new CTask(
            directory, "int main(void) {\nif (g++) {\n{ g++; }\n} else {\nreach_error(); } }");
    Witness witness =
        c.witnesses()
            .assumed("g == 0", at(2, 16))
            .assumed("g == 1", at(3, 10))
            .assumed("g == 1", at(4, 1))
            .assumed("g == 1", on(5))
            .violation(Violation.at(on(6)))
            .build();
    assertThat(describe(witness))
        .containsExactly("2:16 g == 0", "3:10 g == 1", "4:1 g == 1", "5:8 g == 1", "6:1 target")
        .inOrder();
  }

  @Test
  void theStartOfTwoConditionsFitsBoth() throws InputException {
    c =
        new CTask(
            directory,
            "int main(void) {\nif (g ? 0 : 1)\ndo {\n} while (g ? 0 : 1);\nreach_error(); }");
    Witness witness =
        c.witnesses()
            .branched(true, at(3, 5))
            .branched(true, on(4))
            .branched(true, at(5, 10))
            .branched(false, at(5, 3))
            .violation(Violation.at(on(6)))
            .build();
    assertThat(describe(witness))
        .containsExactly("3 true", "4:1 true", "5 true", "4:1 false", "6:1 target")
        .inOrder();
  }

  @Test
  void takesACompilersPositions() throws InputException {
    Witness witness =
        Written.by(
            c.witnesses()
                .branched(true, CallSite.inDebugInfo("a.c", 6, 9))
                .branched(false, CallSite.inDebugInfo("a.c", 11, 13))
                .returned(Value.of(2), CallSite.inDebugInfo("a.c", 14, 9))
                .violation(ERROR));

    assertThat(describe(witness))
        .containsExactly("5:3 true", "11:3 false", "14:12 \\result == 2", "15:3 target")
        .inOrder();
  }

  @Test
  void aBranchInAMacroIsNotTheBranchAroundIt() throws InputException {
    c = new CTask(directory, "#include <m.h>\nint main(void) { if (g) {\nCHECK(g); } }");
    Written.by(c.witnesses().branched(true, CallSite.inDebugInfo("a.c", 4, 1)));

    assertThat(c.codes()).contains(Code.LOST_VALUE);
  }

  @Test
  void severalPlacesOnALineCostTheColumn() throws InputException {
    assertThat(describe(Written.by(c.witnesses().entered(on(14)).violation(ERROR))))
        .contains("14 enter");
    assertThat(c.codes()).containsExactly(Code.NO_COLUMN);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "x = 1",
        "x++ > 0",
        "f(x) > 0",
        "x is five",
        "y > 0",
        "y == 1",
        "\\result == 1",
        "1); exit(0"
      })
  void aBadExpressionEndsTheWaypoints(String expression) throws InputException {
    Witness witness =
        Written.by(
            c.witnesses()
                .returned(Value.of(1), on(4))
                .avoid()
                .branched(false, on(5))
                .assumed(expression, on(7))
                .switched(1, on(8))
                .violation(ERROR));

    assertThat(describe(witness)).containsExactly("4:33 \\result == 1", "15:3 target").inOrder();
    assertThat(c.codes()).containsExactly(Code.LOST_VALUE);
  }

  @Test
  void aWayThatTheBranchCannotGoEndsTheWaypoints() throws InputException {
    assertThat(describe(Written.by(c.witnesses().branched(true, on(8)).violation(ERROR))))
        .containsExactly("15:3 target");
    assertThat(describe(Written.by(c.witnesses().switched(1, on(5)).violation(ERROR))))
        .containsExactly("15:3 target");
  }

  @Test
  void javaHasTheSameWaypoints() throws InputException {
    JavaTask java =
        new JavaTask(directory)
            .main("int x = Verifier.nondetInt();\nif (Math.abs(x) > 2)\n  x = 1;\nassert x != 1;");
    Witness witness =
        Written.by(
            java.witnesses()
                .returnedWith("\\result < 0", JavaTask.inMain(2, 0))
                .returnedWith("\\result == 3", JavaTask.inMain(3, -1))
                .branched(true, JavaTask.inMain(3, -1))
                .assumed("x == -3 && args.length == 0", JavaTask.inMain(4, -1))
                .violation(
                    Violation.of("java.lang.AssertionError", List.of(JavaTask.inMain(5, -1)))));

    assertThat(describe(witness))
        .containsExactly(
            "2:28 \\result < 0",
            "3:15 \\result == 3",
            "3:1 true",
            "4:3 x == -3 && args.length == 0",
            "5:1 target")
        .inOrder();
    assertThat(java.diagnostics).isEmpty();
  }

  @Test
  void aSiteBetweenArgumentsMeansTheirCallAndALineAllItsCalls() throws InputException {
    c = new CTask(directory, "int main(void) {\n  g = f(f(1) + 2 +\n3);\nreach_error(); }");

    assertThat(describe(Written.by(c.witnesses().entered(at(3, 13)).entered(on(3)))))
        .containsExactly("4:2 enter", "3 enter")
        .inOrder();
  }

  @Test
  void theEndOfALoopIsNoMomentBeforeIt() throws InputException {
    Written.by(c.witnesses().assumed("x > 0", on(12)).violation(ERROR));

    assertThat(c.codes()).containsExactly(Code.LOST_VALUE);
  }

  @Test
  void aNumberWithoutATypeMayBeAnyCallsThatCanReturnIt() throws InputException {
    c =
        new CTask(
            directory,
            "long __VERIFIER_nondet_long(void); int main(void) {\ng = __VERIFIER_nondet_long() + N; }");
    Counterexample run =
        new Counterexample(
            List.of(new Counterexample.ReturnedText("5", on(3), 0)), Violation.unknown());

    assertThat(describe(Written.by(c.witnesses().from(run)))).containsExactly("3 \\result == 5");
  }

  @Test
  void avoidNeedsSomethingToAvoid() {
    assertThrows(IllegalStateException.class, () -> c.witnesses().avoid().build());
  }

  @Test
  void aLineOfSeveralFunctionsNamesNone() throws Exception {
    CTask task =
        new CTask(
            directory,
            "int a() { return N; } int b() { return N; }\nint main() { reach_error(); }");
    Witness witness =
        task.witnesses()
            .returned(Value.of(1), CTask.on(2))
            .violation(Violation.at(CTask.on(3)))
            .build();
    assertThat(witness.waypoints().get(0).location().context().function()).isEmpty();
  }
}
