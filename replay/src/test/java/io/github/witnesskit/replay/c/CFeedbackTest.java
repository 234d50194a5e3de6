package io.github.witnesskit.replay.c;

import static com.google.common.truth.Truth.assertThat;

import io.github.witnesskit.Property;
import io.github.witnesskit.Task.DataModel;
import io.github.witnesskit.replay.run.Budget;
import io.github.witnesskit.replay.run.Executable;
import io.github.witnesskit.replay.run.Feedback;
import io.github.witnesskit.replay.run.Input;
import io.github.witnesskit.replay.run.Instrumentation;
import io.github.witnesskit.replay.run.Script;
import io.github.witnesskit.replay.run.Tape;
import io.github.witnesskit.replay.run.Trace;
import io.github.witnesskit.replay.run.Trace.Ending;
import io.github.witnesskit.resolve.c.CTaskIndex;
import io.github.witnesskit.testing.Programs;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What a search's build reports of a run. */
class CFeedbackTest {
  private static final Duration LONG = Duration.ofSeconds(60);
  private static final int STEPS = 5000;

  private static final String PROGRAM =
      """
      int strcmp(const char *, const char *);
      int main(void) {
        int choice = INPUT, x = INPUT;
        char text[4] = {'k', x};
        switch (choice) {
        case 1: return 3 * x + 7 == 1000;
        case 2: return 100 / (x + 1);
        case 3: return strcmp(text, "key");
        case 4: return x * 0.5 > 8.0;
        case 5: return x * 1000LL < 1LL << 40;
        case 6: while (1) {}
        case 7: for (;;);
        case 8: again: goto again;
        case 9: for (;;) if (x == 12345) break;
        }
      }""";

  @TempDir Path directory;

  @ParameterizedTest
  @CsvSource({"gcc, LP64", "gcc, ILP32", "clang, LP64", "clang, ILP32"})
  void reportsComparisonsAndEndsEndlessLoops(String compiler, DataModel model) throws IOException {
    try (Executable.Runs runs = start(PROGRAM, compiler, model, Property.UNREACH_CALL)) {
      assertThat(operands(run(runs, 0, 5))).containsAtLeast(pair(0, 1), pair(0, 9));
      assertThat(operands(run(runs, 1, 5))).contains(pair(22, 1000));
      assertThat(operands(run(runs, 2, 41))).contains(pair(42, 0));
      assertThat(operands(run(runs, 3, 'i'))).contains(pair('i', 'e'));
      if (compiler.equals("gcc")) {
        assertThat(operands(run(runs, 4, 5)))
            .contains(pair(Double.doubleToLongBits(2.5), Double.doubleToLongBits(8)));
      }
      assertThat(operands(run(runs, 5, -5))).contains(pair(-5000, 1L << 40));
      assertThat(blocks(run(runs, 1, 5))).isEqualTo(blocks(run(runs, 1, 6)));
      assertThat(blocks(run(runs, 1, 5))).isNotEqualTo(blocks(run(runs, 3, 5)));
      for (int loop = 6; loop <= 9; loop++) {
        Trace endless = run(runs, loop, 5);
        assertThat(endless.ending()).isEqualTo(Ending.TIMED_OUT);
        assertThat(endless.feedback().steps()).isEqualTo(STEPS);
      }
      assertThat(operands(run(runs, 9, 5)).stream().filter(pair(5, 12345)::equals).count())
          .isEqualTo(Feedback.VISITS);
    }
  }

  @Test
  void keepsTheLatestComparisonsInOrder() throws IOException {
    String program = "int main(void) { for (int i = 0; i < 1500; i++) if (INPUT == -1) FAIL; }";
    try (Executable.Runs runs = start(program, "cc", DataModel.LP64, Property.UNREACH_CALL)) {
      Feedback feedback = runs.run(Tape.ZEROS, LONG, 1 << 20).feedback();
      assertThat(feedback.comparisonCount()).isEqualTo(Feedback.MOST_COMPARISONS);
      List<Integer> inputs =
          IntStream.range(0, Feedback.MOST_COMPARISONS).mapToObj(feedback::inputsBefore).toList();
      assertThat(inputs).isInOrder();
      assertThat(inputs).contains(1500);
    }
  }

  @Test
  void comparesAResultWithTheLimitOfItsType() throws IOException {
    String program = "int main(void) { int x = INPUT, *p = &x + 0; return *p * INPUT; }";
    try (Executable.Runs runs = start(program, "cc", DataModel.LP64, Property.NO_OVERFLOW)) {
      assertThat(operands(run(runs, 6, 7))).contains(pair(42, Integer.MAX_VALUE));
      assertThat(operands(run(runs, 6, -7))).contains(pair(-42, Integer.MIN_VALUE));
    }
  }

  @Test
  void comparesAnIndexWithTheLength() throws IOException {
    String program = "struct { int n; } all[77]; int main(void) { return all[INPUT].n; }";
    try (Executable.Runs runs = start(program, "cc", DataModel.LP64, Property.VALID_MEMSAFETY)) {
      assertThat(operands(run(runs, 6, 0))).contains(pair(6, 77));
    }
  }

  private Executable.Runs start(String text, String compiler, DataModel model, Property property)
      throws IOException {
    Programs.require(compiler);
    CTaskIndex index = new CSubject(directory, text).index();
    Instrumentation request =
        new Instrumentation(Optional.of(property), Optional.of(model), List.of(), Optional.empty());
    return new CProgram(index, List.of(), compiler)
        .build(request.forSearch())
        .start(Script.FREE, Budget.DEFAULT);
  }

  private static Trace run(Executable.Runs runs, int first, int second) throws IOException {
    return runs.run(new Tape(List.of(Input.of(first), Input.of(second)), Input.ZERO), LONG, STEPS);
  }

  /** The operands of a comparison come in either order. */
  private static List<Long> pair(long one, long other) {
    return List.of(Math.min(one, other), Math.max(one, other));
  }

  private static List<List<Long>> operands(Trace trace) {
    Feedback feedback = trace.feedback();
    return IntStream.range(0, feedback.comparisonCount())
        .mapToObj(i -> pair(feedback.left(i), feedback.right(i)))
        .toList();
  }

  private static List<Integer> blocks(Trace trace) {
    Feedback feedback = trace.feedback();
    return IntStream.range(0, feedback.blockCount()).mapToObj(feedback::block).toList();
  }
}
