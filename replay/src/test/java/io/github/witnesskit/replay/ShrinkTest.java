package io.github.witnesskit.replay;

import static com.google.common.truth.Truth.assertThat;

import io.github.witnesskit.Code;
import io.github.witnesskit.Task;
import io.github.witnesskit.Value;
import io.github.witnesskit.Witness;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Each program is the same in both languages, with INPUT for an input and FAIL for the bug. */
class ShrinkTest {
  private static final String STEP =
      "int v = INPUT; if (s == 0 && v == 1111 || s == 1 && v == 2222 || s == 2 && v > 3000) s++;";
  private static final Duration AMPLE = Duration.ofMinutes(5);

  @TempDir Path directory;

  @ParameterizedTest
  @EnumSource
  void dropsValuesTogetherWithTheirCount(Task.Language language) throws IOException {
    Subject subject =
        subject(
            language,
            "int s = 0, n = INPUT; int k = INPUT;\nfor (int i = 0; i < n; i++) {\n"
                + STEP
                + "\n}\nif (s == 3)\nFAIL;");

    assertThat(shrunk(subject, Stream.concat(Stream.of(200, 77), noise())))
        .containsExactly(3, 0, 1111, 2222, 3001)
        .inOrder();
  }

  @ParameterizedTest
  @EnumSource
  void dropsValuesTogetherWithTheirFlags(Task.Language language) throws IOException {
    Subject subject =
        subject(language, "int s = 0;\nwhile (INPUT != 0) {\n" + STEP + "\n}\nif (s == 3)\nFAIL;");

    assertThat(shrunk(subject, Stream.concat(noise().flatMap(v -> Stream.of(9, v)), Stream.of(0))))
        .containsExactly(1, 1111, 1, 2222, 1, 3001, 0)
        .inOrder();
  }

  @ParameterizedTest
  @EnumSource
  void leavesTheThreeThatMatter(Task.Language language) throws IOException {
    Subject subject =
        subject(
            language,
            "int s = 0;\nfor (int i = 0; i < 200; i++) {\n" + STEP + "\nif (s == 3)\nFAIL;\n}");

    assertThat(shrunk(subject, noise())).containsExactly(1111, 2222, 3001).inOrder();
  }

  @Test
  void dropsFromTwoArraysOfOneLengthAndLowersEqualValuesTogether() throws IOException {
    Subject subject =
        subject(
            Task.Language.JAVA,
            """
        int n = INPUT; Verifier.assume(n < 99); int[] x = new int[n]; boolean same = false;
        for (int i = 0; i < n; i++) x[i] = INPUT;
        for (int i = 0; i < n; i++) same |= INPUT == x[i] && x[i] < -9;
        if (same)
        FAIL;
        """);

    assertThat(shrunk(subject, Stream.of(5, 1, 2, -700, 4, 5, 6, 7, -700, 8, 9)))
        .containsExactly(1, -10, -10)
        .inOrder();
  }

  @Test
  void simplifiesEachTypeAndKeepsTheTarget() throws IOException {
    Subject subject =
        subject(
            Task.Language.JAVA,
            """
        String s = Verifier.nondetString(); double d = Verifier.nondetDouble();
        float f = Verifier.nondetFloat(); long n = Verifier.nondetLong();
        assert n != 0;
        assert !(s.contains("bug") && d > 0.2 && d < 0.4 && f > 5);
        """);
    Witness witness =
        subject.witnessOf(
            subject
                .replay()
                .run(
                    List.of(
                        Value.of("a debugger"),
                        Value.of(0.31415),
                        Value.of(1e30f),
                        Value.of(Long.MIN_VALUE))));

    assertThat(subject.replay().shrink(witness, AMPLE, left -> {}).values())
        .containsExactly(Value.of("bug"), Value.of(0.3), Value.of(6f), Value.of(1L))
        .inOrder();
  }

  @Test
  void takesNoRunWithUndefinedBehaviourOrWithoutAnEnd() throws IOException {
    Subject subject =
        subject(
            Task.Language.C,
            "int x = INPUT; int y = INPUT;\nint z = 2147483647 - x + 2; while (y == 0) {}\nFAIL;");

    assertThat(shrunk(subject, Stream.of(50, 50))).containsExactly(2, 1).inOrder();
  }

  @Test
  void saysWhenItsTimeWasUpOrNoRunMatches() throws IOException {
    Subject subject = subject(Task.Language.JAVA, "if (INPUT > 5)\nFAIL;");

    Recording cut =
        subject.replay().shrink(witness(subject, Stream.of(99)), Duration.ZERO, left -> {});
    Recording none = subject.replay().shrink(subject.witness(subject.target(3, 2)));

    assertThat(cut.values()).containsExactly(Value.of(99));
    assertThat(cut.orElseThrow().diagnostics().get(0).kind()).isEqualTo(Code.SHRINKING_CUT);
    assertThat(none.counterexample()).isEmpty();
    assertThat(none.ending()).startsWith("the witness is rejected: ");
  }

  @ParameterizedTest
  @EnumSource
  void anyTimeMayBeEndless(Task.Language language) throws IOException {
    Subject subject = subject(language, "if (INPUT > 5)\nFAIL;");
    Duration forever = ChronoUnit.FOREVER.getDuration();
    Replay replay = subject.replay().withTimeLimit(forever).withSearch(forever);

    assertThat(replay.shrink(subject.witness(subject.target(4, 1)), forever, left -> {}).values())
        .containsExactly(Value.of(6));
  }

  /** 200 values, of which three take the steps. */
  private static Stream<Integer> noise() {
    Random random = new Random(1);
    Map<Integer, Integer> steps = Map.of(17, 1111, 101, 2222, 190, 987_654);
    return IntStream.range(0, 200).mapToObj(i -> steps.getOrDefault(i, 1 + random.nextInt(999)));
  }

  private Subject subject(Task.Language language, String body) throws IOException {
    return Subject.in(language, directory, "MAIN {\n" + body + "\n}\n");
  }

  private static Witness witness(Subject subject, Stream<Integer> values) throws IOException {
    return subject.witnessOf(
        subject.replay().run(values.map(value -> Value.of((int) value)).toList()));
  }

  /** The values of the shrunk witness, which must be confirmed at the same target. */
  private static List<Integer> shrunk(Subject subject, Stream<Integer> values) throws IOException {
    Witness large = witness(subject, values);
    Witness small = subject.witnessOf(subject.replay().shrink(large, AMPLE, left -> {}));
    subject.replay().withSearch(Duration.ZERO).validate(small).assertConfirmed();
    assertThat(small.target()).isEqualTo(large.target());
    return small.values().stream().map(value -> (int) value.bits()).toList();
  }
}
