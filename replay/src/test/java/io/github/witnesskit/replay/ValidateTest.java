package io.github.witnesskit.replay;

import static com.google.common.truth.Truth.assertThat;
import static io.github.witnesskit.Property.VALID_ASSERT;
import static org.junit.jupiter.api.Assertions.assertThrows;

import io.github.witnesskit.Constraint;
import io.github.witnesskit.Property;
import io.github.witnesskit.Task.Language;
import io.github.witnesskit.Value;
import io.github.witnesskit.Waypoint;
import io.github.witnesskit.Waypoint.Action;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ValidateTest {
  private static Subject s;
  private static Waypoint x;
  private static Waypoint y;
  private static Waypoint target;

  @BeforeAll
  static void write(@TempDir Path directory) throws IOException {
    s =
        Subject.main(
            directory,
            VALID_ASSERT,
            """
            int x = Verifier.nondetInt();
            int y = Math.abs(x) - Verifier.nondetInt(
              );
            Verifier.assume(x != 9);
            assert x != 1; assert x != 2
              || y != 2;""");
    x = s.returns(3, 28, 2);
    y = s.returns(5, 3, 0);
    target = s.target(7, 16);
  }

  @Test
  void confirms() throws IOException {
    assertThat(s.validate(x, y, target).toString())
        .isEqualTo("confirmed: java.lang.AssertionError at Main.java:7:16 after 2 waypoints");
  }

  @Test
  void noColumnMeansTheLeftmostPlace() throws IOException {
    s.validate(s.returns(3, 0, 1), s.returns(5, 0, 0), s.target(7, 0)).assertConfirmed();
    assertThat(s.validate(x, y, s.target(7, 0)).toString()).matches("undecided: .* column 16");
  }

  @Test
  void aGraphNamesTheLineWhereACallBeginsAndNeedsNoTarget() throws IOException {
    Waypoint first = s.returns(3, 0, 2);
    assertThat(s.replay().validate(s.graph(first, s.returns(4, 0, 0))).isConfirmed()).isTrue();
    assertThat(s.replay().validate(s.graph(first, s.returns(4, 0, 1))).isConfirmed()).isFalse();
    assertThat(s.validate(first, s.returns(4, 0, 0), target).isConfirmed()).isFalse();
    assertThat(s.validate(x, y).toString()).isEqualTo("undecided: the witness has no target");
  }

  @Test
  void rejectsAnotherEnding() throws IOException {
    Verdict verdict = s.validate(s.returns(3, 28, 3), y, target);
    assertThat(verdict.toString()).isEqualTo("rejected: the program ended without a violation");
    assertThat(assertThrows(AssertionError.class, verdict::assertConfirmed))
        .hasMessageThat()
        .contains(verdict.toString());
    assertThat(s.validate(s.returns(3, 28, 9), y, target).toString())
        .isEqualTo("rejected: an assume failed at Main.java:6");
  }

  @Test
  void rejectsAnotherTarget() throws IOException {
    assertThat(s.validate(x, y, s.target(7, 1)).toString())
        .isEqualTo(
            "rejected: the run led to java.lang.AssertionError at Main.java:7:16, but the target is Main.java:7:1");
    for (Waypoint nowhere : List.of(s.target(7, 17), s.target(8, 0))) {
      assertThat(s.validate(x, y, nowhere).outcome()).isEqualTo(Verdict.Outcome.REJECTED);
    }
  }

  @Test
  void rejectsAValueThatIsNeverRead() throws IOException {
    assertThat(s.validate(x, y, y, target).toString())
        .matches("rejected: .*before the waypoint at Main.java:5:3");
  }

  @Test
  void rejectsAPlaceOrTypeThatCannotBe() throws IOException {
    assertThat(s.validate(s.returns(3, 27, 2), y, target).toString())
        .isEqualTo("rejected: Main.java:3:27 is not the ) of a call");
    assertThat(s.validate(s.returns(99, 0, 2), y, target).toString())
        .isEqualTo("rejected: Main.java has no line 99");
    assertThat(s.validate(s.returns(3, 28, Value.of(1L << 40)), y, target).toString())
        .matches("rejected: .* returns int, which cannot be .*");
  }

  @Test
  void anOpenInputGetsADefaultAndIsThenSearched() throws IOException {
    assertThat(s.validate(x, target).toString()).matches("confirmed: .* and 1 open input");
    s.replay().withSearch(Duration.ofMinutes(1)).validate(s.witness(y, target)).assertConfirmed();
    assertThat(s.replay().withSearch(Duration.ZERO).validate(s.witness(y, target)).toString())
        .matches("undecided: .* the witness leaves the call at Main.java:3.* open");
  }

  @Test
  void anAssumptionOnAnAssignedVariableIsItsCallsResult() throws IOException {
    Waypoint assumed = assumption(4, 1, "x == 2");
    assertThat(s.validate(assumed, y, target).isConfirmed()).isTrue();
  }

  @Test
  void confirmsNothingThatItCannotCheck() throws IOException {
    for (String unchecked : List.of("x == \"2\"", "(x = 2) > 0", "Math.abs(x) == 2")) {
      assertThat(s.validate(x, y, assumption(7, 1, unchecked), target).outcome())
          .isEqualTo(Verdict.Outcome.UNDECIDED);
    }
  }

  @Test
  void onlyThePropertysThrowableCounts(@TempDir Path directory) throws IOException {
    Subject other = Subject.main(directory, Property.NO_RUNTIME_EXCEPTION, "assert false;");
    assertThat(other.validate(other.target(3, 1)).toString())
        .matches("rejected: java.lang.AssertionError .* which the property allows");
    other = Subject.main(directory, VALID_ASSERT, "throw new IllegalStateException();");
    assertThat(other.validate(other.target(3, 1)).outcome()).isEqualTo(Verdict.Outcome.REJECTED);
    other = Subject.main(directory, Property.of("CHECK(LTL(G !deadlock))"), "assert false;");
    assertThat(other.validate(other.target(3, 1)).toString())
        .startsWith("undecided: replay checks");
  }

  @Test
  void namesTheLineThatDoesNotCompile(@TempDir Path directory) throws IOException {
    Subject broken = Subject.main(directory, VALID_ASSERT, "Verifier\n.nondetInt();\nassert z;");
    assertThat(broken.validate(broken.target(5, 1)).toString())
        .startsWith("undecided: Main.java:5: does not compile: cannot find symbol");
  }

  @Test
  void aConstraintCanLeaveTheRunOpen(@TempDir Path directory) throws IOException {
    Subject boxes =
        Subject.main(directory, VALID_ASSERT, "Integer b = 1000, c = 1000;\nassert false;");
    Waypoint failure = boxes.target(4, 1);
    assertThat(boxes.validate(assumption(4, 1, "b == c"), failure).toString())
        .matches("undecided: .*the identity of .*");
    assertThat(boxes.validate(assumption(4, 1, "b == 5"), failure).toString())
        .startsWith("rejected");
  }

  private static Waypoint assumption(int line, int column, String text) {
    return new Waypoint.Assumption(
        s.at(line, column), Constraint.parse(text, Language.JAVA), false, Action.FOLLOW, 0);
  }
}
