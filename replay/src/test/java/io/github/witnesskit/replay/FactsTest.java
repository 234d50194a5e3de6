package io.github.witnesskit.replay;

import static com.google.common.truth.Truth.assertThat;

import io.github.witnesskit.Claim;
import io.github.witnesskit.Invariants;
import io.github.witnesskit.Metadata;
import io.github.witnesskit.Producer;
import io.github.witnesskit.Proof;
import io.github.witnesskit.Property;
import io.github.witnesskit.Task;
import io.github.witnesskit.Task.Language;
import io.github.witnesskit.Value;
import io.github.witnesskit.Witness;
import io.github.witnesskit.replay.facts.Departure;
import io.github.witnesskit.replay.facts.Departure.Kind;
import io.github.witnesskit.replay.facts.PassedWaypoint;
import io.github.witnesskit.replay.facts.UncheckedClaim;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** What a verdict tells of the waypoint or claim that failed, in both languages. */
class FactsTest {
  /** It starts on line 2. */
  private static final String PROGRAM =
      """
      static int twice(int v) { return 2 * v; }
      MAIN {
        int x = INPUT;
        if (x > 5)
          x = twice(x);
        switch (x) { case 14: x = 1; }
        for (int i = 0; i < 3; i++)
          x += 2;
        if (x == 7)
          FAIL;
      }
      """;

  @TempDir Path directory;

  @ParameterizedTest
  @EnumSource(Language.class)
  void anAvoidedBranchHasItsWay(Language language) throws IOException {
    Verdict verdict = validate(language, "4 = 7", "-5 false", "-5 true", "10 true", "11 !");
    assertThat(verdict.departure()).hasValue(departure(Kind.NOT_AVOIDED, 2, "true"));
  }

  @ParameterizedTest
  @EnumSource(Language.class)
  void aSwitchHasItsWay(Language language) throws IOException {
    Verdict verdict = validate(language, "4 = 8", "7 14", "11 !");
    assertThat(verdict.departure()).hasValue(departure(Kind.DID_NOT_HOLD, 1, "default"));
  }

  @ParameterizedTest
  @EnumSource(Language.class)
  void aResultHasItsValueAndTheWaypointsBeforeIt(Language language) throws IOException {
    Verdict verdict = validate(language, "-10 true", "4 = 7", "5 true", "6 \\result < x", "11 !");
    Departure departure = verdict.departure().orElseThrow();
    assertThat(departure.index()).isEqualTo(3);
    assertThat(departure.values()).containsExactly("\\result", Value.of(14), "x", Value.of(7));
    assertThat(verdict.passed())
        .containsExactly(new PassedWaypoint(1, 0, 1), new PassedWaypoint(2, 1, 1))
        .inOrder();
  }

  @ParameterizedTest
  @EnumSource(Language.class)
  void aWrongPlaceIsNotAMissedTarget(Language language) throws IOException {
    assertThat(validate(language, "4 = 7", "9 true", "11 !").departure())
        .hasValue(new Departure(Kind.DOES_NOT_FIT, 1));
    assertThat(validate(language, "4 = 2", "11 !").departure())
        .hasValue(new Departure(Kind.NOT_REACHED, 1));
  }

  @ParameterizedTest
  @EnumSource(Language.class)
  void aFalseClaimIsFoundPastThoseWithoutAValue(Language language) throws IOException {
    Subject s = Subject.in(language, directory, PROGRAM);
    Verdict verdict =
        prove(
            s,
            loop(s, 8, "1 / i < 5"),
            loop(s, 8, "y > 0"),
            loop(s, 8, "i++ > 0"),
            loop(s, 8, "i < 2 || x < 4"));
    assertThat(verdict.reason())
        .containsMatch("x < 4. is false at .*: i = 2, x = 4; replay cannot check .1 / i");
    assertThat(verdict.departure().orElseThrow().index()).isEqualTo(3);
    assertThat(verdict.uncheckedClaims().stream().map(UncheckedClaim::kind).toList())
        .containsExactly(
            UncheckedClaim.Kind.THREW,
            UncheckedClaim.Kind.NOT_CHECKED,
            UncheckedClaim.Kind.NOT_CHECKED)
        .inOrder();
  }

  @Test
  void aReasonQuotesEachString() throws IOException {
    Subject subject =
        Subject.main(
            directory, Property.VALID_ASSERT, "String s = Verifier.nondetString();\nassert false;");
    Witness proof =
        Invariants.of(
                Task.java()
                    .input(directory)
                    .property(Property.VALID_ASSERT)
                    .producer(new Producer("Tool", "1"))
                    .build())
            .build();

    assertThat(subject.replay().validate(proof).reason()).contains("with the inputs \"\"");
  }

  @Test
  void anInputWithoutAValueIsNotAmongTheValuesBeforeAWaypoint() throws IOException {
    Subject s =
        Subject.c(
            directory,
            Property.UNREACH_CALL,
            "a.c",
            """
        int __VERIFIER_nondet_int(void); void reach_error(void);
        void __VERIFIER_nondet_memory(void *, unsigned long);
        int main(void) { char b; __VERIFIER_nondet_memory(&b, 1);
          int x = __VERIFIER_nondet_int();
          reach_error();
        }
        """);
    Verdict verdict = s.replay().validate(s.witnessOnLines("4 = 7", "5 !"));
    assertThat(verdict.values()).containsExactly(Value.of(7));
    assertThat(verdict.passed()).containsExactly(new PassedWaypoint(0, 0, 1));
  }

  @Test
  void noClaimHidesAViolation() throws IOException {
    Subject s =
        Subject.members(
            directory,
            Property.VALID_ASSERT,
            """
        static int f(int[] a) { return 1; }
        static class Late { static int n = f(null); }
        public static void main(String[] args) { f(null); f(new int[] {1000});
          for (int i = 0; i < 1; i++) {}
          assert false;
        }""");
    Claim contract =
        new Claim.Contract(
            s.at(2, 0),
            Optional.empty(),
            Optional.of("\\at(a[0], Pre) == \\at(a[0], Pre)"),
            List.of());
    Verdict verdict = prove(s, contract, loop(s, 5, "Late.n == 1"));
    assertThat(verdict.reason()).contains("leads to java.lang.AssertionError");
    assertThat(verdict.uncheckedClaims().stream().map(UncheckedClaim::cause).toList())
        .containsExactly(
            "it threw java.lang.NullPointerException",
            "a condition would initialise a class before the program does")
        .inOrder();
  }

  private static Departure departure(Kind kind, int index, String way) {
    return new Departure(kind, index, Optional.empty(), Optional.of(way), Map.of());
  }

  private static Claim loop(Subject s, int line, String expression) {
    return new Claim.Invariant(Claim.Invariant.Type.LOOP, s.at(line, 0), expression, List.of());
  }

  private static Verdict prove(Subject s, Claim... claims) throws IOException {
    Proof proof = new Proof(List.of(claims), List.of(), List.of());
    return s.replay().validate(new Witness(Metadata.builder(s.task().language()).build(), proof));
  }

  private Verdict validate(Language language, String... waypoints) throws IOException {
    Subject s = Subject.in(language, directory, PROGRAM);
    return s.replay().validate(s.witnessOnLines(waypoints));
  }
}
