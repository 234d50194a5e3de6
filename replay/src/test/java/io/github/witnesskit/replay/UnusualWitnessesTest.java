package io.github.witnesskit.replay;

import static com.google.common.truth.Truth.assertThat;
import static org.junit.jupiter.api.Assertions.assertThrows;

import io.github.witnesskit.Code;
import io.github.witnesskit.Diagnostic;
import io.github.witnesskit.InputException;
import io.github.witnesskit.Lint;
import io.github.witnesskit.Location;
import io.github.witnesskit.Property;
import io.github.witnesskit.Task.Language;
import io.github.witnesskit.Value;
import io.github.witnesskit.Waypoint;
import io.github.witnesskit.Waypoint.Action;
import io.github.witnesskit.Witness;
import io.github.witnesskit.replay.Verdict.Outcome;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Witnesses that name a Java thread, a null string, or a line behind a line marker. */
class UnusualWitnessesTest {
  @TempDir Path directory;

  @Test
  void aJavaThreadAboveZeroIsOnlyThatThread() throws IOException {
    Subject s =
        Subject.main(
            directory,
            Property.VALID_ASSERT,
            """
        Thread one = new Thread(() -> {}), two = new Thread(() -> {
          assert Verifier.nondetInt() != 7; });
        one.start();
        two.start();""");
    assertThat(inThread(s, 2).outcome()).isEqualTo(Outcome.CONFIRMED);
    assertThat(inThread(s, 1).outcome()).isEqualTo(Outcome.UNDECIDED);
    assertThat(inThread(s, 3).reason()).contains("cannot tell which thread");
  }

  @Test
  void aNullStringIsUndecidedAndLintWarns() throws IOException {
    Subject s =
        Subject.main(
            directory,
            Property.VALID_ASSERT,
            "String s = Verifier.nondetString();\nassert s != null;");
    for (String demand : List.of("3 = null", "4 s == null")) {
      Witness witness = s.witnessOnLines(demand, "4 !");
      assertThat(s.replay().validate(witness).toString()).matches("undecided: .*never gives null");
      assertThat(Lint.of(s.task()).check(witness).toString()).contains("never gives null");
      assertThat(s.replay().harness(witness)).contains("nondetString");
    }
    assertThat(
            assertThrows(
                InputException.class, () -> s.replay().run(List.of(Value.of((String) null)))))
        .hasMessageThat()
        .contains("never gives null");
  }

  @Test
  void aGraphMayFollowLineMarkersAndEndAtTheClosingBrace() throws IOException {
    Subject s =
        Subject.c(
            directory,
            Property.VALID_MEMCLEANUP,
            "a.i",
            """
        void *malloc(unsigned long); int __VERIFIER_nondet_int(void); void exit(int);
        #line 40 "src/b.c"
        int main(void) {
          char *p = malloc(1);
          if (__VERIFIER_nondet_int() != 3) exit(0);
          return 0;
        }
        """);
    Witness graph = s.witness(new Waypoint.Target(Location.wholeLine("src/b.c", 44), 0));
    Verdict verdict = s.replay().withSearchRuns(1000).validate(graph);
    verdict.assertConfirmed();
    assertThat(verdict.values()).containsExactly(Value.of(3));
    assertThat(Lint.of(s.task()).check(graph).stream().map(Diagnostic::kind).toList())
        .doesNotContain(Code.UNKNOWN_FILE);
  }

  private static Verdict inThread(Subject s, int thread) throws IOException {
    return s.replay()
        .withSearch(Duration.ZERO)
        .validate(
            s.witness(
                WaypointNotation.parse("enter", Language.JAVA, s.at(5, 0), Action.FOLLOW, 0),
                WaypointNotation.parse("enter", Language.JAVA, s.at(6, 0), Action.FOLLOW, 0),
                WaypointNotation.parse("= 7", Language.JAVA, s.at(4, 0), Action.FOLLOW, 0),
                new Waypoint.Target(s.at(4, 0), thread)));
  }
}
