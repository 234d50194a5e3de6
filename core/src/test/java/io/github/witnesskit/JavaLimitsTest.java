package io.github.witnesskit;

import static com.google.common.truth.Truth.assertThat;
import static io.github.witnesskit.JavaTask.inMain;

import io.github.witnesskit.io.Limits;
import java.nio.file.Path;
import java.util.concurrent.FutureTask;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** What a Java source or value costs that is broken, deep or huge. */
class JavaLimitsTest {
  private static final Value INT = Value.of(1);

  private JavaTask task;

  @BeforeEach
  void createTask(@TempDir Path directory) {
    task = new JavaTask(directory);
  }

  @Test
  void aFileThatDoesNotParseCostsItsColumns() throws Exception {
    assertThat(task.main("int x = Verifier.nondetInt() ###;").locate(INT, inMain(2, 0)))
        .isEqualTo("src/Main.java:2");
    assertThat(task.codes()).contains("unparsed-source");
  }

  @ParameterizedTest
  @ValueSource(strings = {"(", "-~", "a ? b : ", "x -> "})
  void deepNestingCostsColumnsAndNoStackOverflow(String level) throws Exception {
    assertThat(
            task.main("int x = " + level.repeat(50_000) + "Verifier.nondetInt();")
                .locate(INT, inMain(2, 0)))
        .isEqualTo("src/Main.java:2");
    assertThat(task.codes()).contains("limit");
  }

  @ParameterizedTest
  @ValueSource(strings = {"a + ", "f().", "a."})
  void aLongChainIsNoNesting(String link) throws Exception {
    task.main("int x = " + link.repeat(20_000) + "g(Verifier.nondetInt(/*>*/));");
    assertThat(task.locate(INT, inMain(2, 0))).isEqualTo(task.marks().get(0));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "run(() -> { | }); | 8 | true",
        "run(() -> { | }); | 40 | false",
        "new A() { void f() { | } }; | 40 | false",
        "r = f(() -> { | }); | 40 | true",
        "return new A() { A f() { | } }; | 40 | true",
        "if (a) { | } | 197 | true",
        "if (a) { | } | 198 | false"
      })
  void nestingIsParsedUpToItsLimit(String open, String close, int levels, boolean parsed)
      throws Exception {
    task.main(open.repeat(levels) + "Verifier.nondetInt(/*>*/);" + close.repeat(levels));
    assertThat(task.locate(INT, inMain(2, 0)))
        .isEqualTo(parsed ? task.marks().get(0) : "src/Main.java:2");
    assertThat(task.codes().contains("limit")).isEqualTo(!parsed);
  }

  @Test
  void theDeepestCallsDoNotDependOnTheCallersStack() throws Exception {
    task.main("int x = " + "f(".repeat(197) + "Verifier.nondetInt(/*>*/)" + ")".repeat(197) + ";");
    FutureTask<String> place = new FutureTask<>(() -> task.locate(INT, inMain(2, 0)));
    new Thread(null, place, "small", 256 << 10).start();
    assertThat(place.get()).isEqualTo(task.marks().get(0));
  }

  @Test
  void aStringPastTheLimitIsLost() throws Exception {
    Value huge = Value.of("x".repeat(Limits.VALUE_CHARS + 1));
    assertThat(
            Written.by(
                    task.main("Verifier.nondetString();").witnesses().returned(huge, inMain(2, 0)))
                .waypoints())
        .isEmpty();
    assertThat(task.codes()).contains("lost-value");
  }
}
