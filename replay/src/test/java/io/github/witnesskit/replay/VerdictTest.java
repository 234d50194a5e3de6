package io.github.witnesskit.replay;

import static com.google.common.truth.Truth.assertThat;
import static org.junit.jupiter.api.Assertions.assertThrows;

import io.github.witnesskit.Constraint;
import io.github.witnesskit.Diagnostic.Place;
import io.github.witnesskit.Property;
import io.github.witnesskit.Task;
import io.github.witnesskit.Value;
import io.github.witnesskit.Waypoint;
import io.github.witnesskit.Waypoint.Action;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class VerdictTest {
  @TempDir Path directory;
  private Subject subject;

  @BeforeEach
  void writeTheProgram() throws IOException {
    subject =
        Subject.members(
            directory,
            Property.VALID_ASSERT,
            """
        public static void main(String[] a) {
        int n = Verifier.nondetInt();
        System.out.println("got " + n); check(n);
        assert n != 1;
        }
        static void check(int n) {
        assert n < 9 : "too large";
        }""");
  }

  @Test
  void hasTheFactsOfItsRun() throws IOException {
    Verdict verdict = subject.validate(subject.returns(3, 28, 12), subject.target(8, 1));

    verdict.assertConfirmed();
    assertThat(verdict.segmentsPassed()).isEqualTo(2);
    assertThat(verdict.values()).containsExactly(Value.of(12));
    assertThat(verdict.endedAt()).hasValue(new Place("Main.java", 8, 1));
    assertThat(verdict.violated()).hasValue(Property.Kind.VALID_ASSERT);
    assertThat(verdict.output().strip()).isEqualTo("got 12");
    assertThat(verdict.run().orElseThrow().events()).hasSize(1);
  }

  @Test
  void aRejectionHasItsCause() throws IOException {
    assertThat(subject.validate(subject.returns(3, 28, 12), subject.target(8, 1)).cause())
        .isEmpty();
    assertThat(subject.validate(subject.returns(3, 28, 2), subject.target(8, 1)).cause())
        .hasValue(Verdict.Cause.RUN_MISSED);
    assertThat(subject.validate(subject.returns(3, 28, 12), subject.target(5, 1)).cause())
        .hasValue(Verdict.Cause.OTHER_VIOLATION);
    assertThat(subject.validate(subject.returns(3, 2, 12), subject.target(8, 1)).cause())
        .hasValue(Verdict.Cause.PLACE_DOES_NOT_FIT);
    assertThat(subject.validate(subject.returns(3, 28, 12), subject.target(800, 1)).cause())
        .hasValue(Verdict.Cause.PLACE_DOES_NOT_FIT);
  }

  @Test
  void aFailedAssertionListsThem() throws IOException {
    Verdict verdict = subject.validate(subject.returns(3, 28, 12), subject.target(5, 1));

    assertThat(assertThrows(AssertionError.class, verdict::assertConfirmed))
        .hasMessageThat()
        .isEqualTo(
            """
            expected       : a confirmed witness
            but was        : %s
            segments passed: 1 of 2
            next waypoint  : Main.java:5:1
            values         : [int 12]
            ended at       : Main.java:8:1
            source line    : assert n < 9 : "too large";
            violation      : java.lang.AssertionError: too large
            stack          : at Main.check(Main.java:8)
                             at Main.main(Main.java:4)
            end of output  : got 12"""
                .formatted(verdict));
  }

  @Test
  void saysWhereTheRunLeftTheWitness() throws IOException {
    Waypoint assumption =
        new Waypoint.Assumption(
            subject.at(5, 1),
            Constraint.parse("n > 3", Task.Language.JAVA),
            false,
            Action.FOLLOW,
            0);

    Verdict verdict = subject.validate(subject.returns(3, 28, 1), assumption, subject.target(5, 1));

    assertThat(List.of(verdict.segmentsPassed(), verdict.segments()))
        .containsExactly(1, 3)
        .inOrder();
    assertThat(verdict.endedAt().orElseThrow().line()).isEqualTo(5);
    assertThat(verdict.violation()).isEmpty();
  }

  @Test
  void hasNoFactsWithoutARun() throws IOException {
    Verdict verdict = subject.validate(subject.target(99, 1));

    assertThat(verdict.run()).isEmpty();
    assertThat(assertThrows(AssertionError.class, verdict::assertConfirmed))
        .hasMessageThat()
        .isEqualTo("expected: a confirmed witness\nbut was : " + verdict);
  }
}
