package io.github.witnesskit.replay.search;

import static com.google.common.truth.Truth.assertThat;
import static com.google.common.truth.Truth.assertWithMessage;

import io.github.witnesskit.Value;
import io.github.witnesskit.replay.run.Budget;
import io.github.witnesskit.replay.run.Input;
import io.github.witnesskit.replay.run.Tape;
import io.github.witnesskit.replay.run.Trace;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

/** The search, on programs in memory and with a number of runs. */
class SearchTest {
  static Stream<Arguments> programs() {
    return Stream.of(
        program("constant", 20, run -> run.equal(0, run.anyInt(), 31337)),
        program("overflowing product", 100, run -> run.equal(0, run.anyInt() * 1_000_003 + 7, 42)),
        program(
            "long product",
            100,
            run -> run.equalLongs(0, run.anyLong() * 6 + 2, 0x7123_4567_89ab_cdeeL)),
        program("xor", 100, run -> run.equal(0, run.anyInt() ^ 0x5a5a1234, 0x0badcafe)),
        program("shift and mask", 500, run -> run.equal(0, run.anyInt() >> 12 & 0xfff, 0xabc)),
        program("remainder", 200, run -> run.equal(0, run.anyInt() % 10_007, 7_777)),
        program(
            "linear in a range",
            300,
            run -> {
              int x = run.anyInt();
              return run.within(0, x, 0, 9_000_000) && run.equal(2, 3 * x + 7, 3_703_708);
            }),
        program(
            "square",
            500,
            run -> {
              int x = run.anyInt();
              return run.within(0, x, 0, 40_000) && run.equal(2, x * x, 31_337 * 31_337);
            }),
        program(
            "two unknowns",
            1_500,
            run -> {
              int x = run.anyInt();
              int y = run.anyInt();
              return run.within(0, x, 0, 99_999)
                  && run.within(2, y, 0, 99_999)
                  && run.equal(4, x - y, 4_111)
                  && run.equal(5, y / 2, 20_500);
            }),
        program(
            "sum and difference",
            1_500,
            run -> {
              int x = run.anyInt();
              int y = run.anyInt();
              return run.equal(0, x + y, 70_001) && run.equal(1, 2 * x - 3 * y, 15_007);
            }),
        program(
            "narrow range of doubles",
            300,
            run -> {
              double x = run.anyDouble();
              return run.lessReals(0, 1234.5, 3 * x + 1) && run.lessReals(1, 3 * x + 1, 1234.5001);
            }),
        program(
            "double without feedback",
            3_000,
            run -> {
              double x = run.anyDouble();
              return run.branch(0, x > 2.5) && run.branch(1, x < 2.9);
            }),
        program("text", 1_000, run -> run.equalTexts(0, run.anyString(), "open, sesame!")),
        program(
            "characters",
            1_000,
            run -> {
              String s = run.anyString();
              return run.equal(0, s.length(), 5)
                  && run.equal(1, s.charAt(0), 'w')
                  && run.equal(2, s.charAt(1), 'i')
                  && run.equal(3, s.charAt(4), s.charAt(3) + 2);
            }),
        program(
            "eight rounds",
            1_000,
            run -> {
              int state = 0;
              for (int i = 0; i < 8; i++) {
                state += run.equal(0, run.anyInt(), 1000 + 37 * i) ? 1 : 0;
              }
              return run.equal(1, state, 8);
            }),
        program(
            "one cell of many",
            2_000,
            run -> {
              int[] cells =
                  Stream.generate(run::anyInt).limit(100).mapToInt(cell -> cell).toArray();
              return run.equal(0, cells[37], 4_321) && run.equal(1, cells[5], -99_999);
            }),
        program(
            "many waypoints",
            3_000,
            run -> {
              for (int i = 0; i < 200; i++) {
                if (!run.equal(0, 2 * run.anyInt(), 1000 + 14 * i)) {
                  return false;
                }
                run.pass();
              }
              return true;
            }),
        program(
            "long loop",
            500,
            run -> {
              int rounds = run.equal(0, run.anyInt(), 77) ? 1_000_000 : 0;
              int done = 0;
              while (run.less(1, done, rounds)) {
                done++;
              }
              return done > 0;
            }),
        program("state machine", 20_000, SearchTest::stateMachine),
        program("assumptions that loop", 5_000, SearchTest::assumptions));
  }

  /** Eight right events in a row, of six. A wrong one sets it back. */
  private static boolean stateMachine(Model.Run run) {
    int state = 0;
    while (state < 8) {
      int event = run.anyInt();
      if (!run.within(0, event, 0, 7)) {
        return false;
      }
      state = run.branch(10 + state, event == state * 5 % 6 + 1) ? state + 1 : state / 2;
    }
    return true;
  }

  /** Six nodes that must be on, and have different numbers. */
  private static boolean assumptions(Model.Run run) {
    List<Integer> numbers = new ArrayList<>();
    for (int node = 0; node < 6; node++) {
      assume(run, run.branch(100 + node, run.anyBoolean()));
      assume(run, run.equal(200 + node, run.anyInt(), 0));
      int number = run.anyInt();
      for (int other = 0; other < node; other++) {
        assume(run, !run.equal(10 * node + other, number, numbers.get(other)));
      }
      numbers.add(number);
    }
    return true;
  }

  private static void assume(Model.Run run, boolean holds) {
    if (!holds) {
      while (true) {
        run.step();
      }
    }
  }

  private static Arguments program(String name, int runs, Predicate<Model.Run> body) {
    return Arguments.of(name, runs, body);
  }

  @ParameterizedTest(name = "{0}")
  @MethodSource("programs")
  void finds(String name, int runs, Predicate<Model.Run> body) throws IOException {
    assertWithMessage(name).that(isViolated(new Model(body), runs)).isTrue();
  }

  @Test
  void makesTheSameRunsEachTime() throws IOException {
    Model one = new Model(run -> run.equal(0, 2 * run.anyInt() + 4 * run.anyInt(), 7));
    Model other = new Model(run -> run.equal(0, 2 * run.anyInt() + 4 * run.anyInt(), 7));

    assertThat(isViolated(one, 500)).isFalse();
    assertThat(isViolated(other, 500)).isFalse();

    assertThat(one.tapes).hasSize(1 + 500);
    assertThat(other.tapes).isEqualTo(one.tapes);
  }

  @Test
  void stopsWhenAllValuesAreTried() throws IOException {
    Model model =
        new Model(run -> run.branch(0, run.anyBoolean()) && run.anyBoolean() && run.equal(1, 1, 2));

    assertThat(isViolated(model, 100_000)).isFalse();
    assertThat(model.tapes.size()).isLessThan(30);
  }

  @Test
  void endlessLoopsGetFewSteps() throws IOException {
    Model model =
        new Model(
            run -> {
              assume(run, run.equal(0, 2 * run.anyInt(), 1));
              return true;
            });

    assertThat(isViolated(model, 1_000)).isFalse();
    assertThat(model.steps / 1_000).isLessThan(25_000);
  }

  @Test
  void neverTriesNull() throws IOException {
    Model model = new Model(run -> run.anyString().length() > 100_000);
    Trace first = model.run(Tape.ZEROS, Duration.ZERO);

    new Search(first, Effort.ofRuns(500), passed -> Stream.of(Value.of((String) null)))
        .find(model, Budget.DEFAULT, (tape, trace) -> false, runs -> {});

    assertThat(
            model.tapes.stream().flatMap(tape -> tape.inputs().stream()).map(Input::text).toList())
        .doesNotContain(null);
  }

  @Test
  void aQuotientSolvesAnOverflowingProduct() {
    Random random = new Random(1);
    for (int i = 0; i < 1_000; i++) {
      int factor = (random.nextInt() | 1) << random.nextInt(8);
      int product = factor * random.nextInt();
      assertThat((int) (Numbers.quotient(product, factor, 32).orElseThrow() * factor))
          .isEqualTo(product);
    }
  }

  private static boolean isViolated(Model model, int runs) throws IOException {
    Trace first = model.run(Tape.ZEROS, Duration.ZERO);
    List<Tape> found = new ArrayList<>();
    new Search(first, Effort.ofRuns(runs), passed -> Stream.empty())
        .find(
            model,
            Budget.DEFAULT,
            (tape, trace) -> trace.ending() == Trace.Ending.VIOLATED && found.add(tape),
            count -> {});
    return !found.isEmpty();
  }
}
