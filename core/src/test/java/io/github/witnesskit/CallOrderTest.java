package io.github.witnesskit;

import static com.google.common.truth.Truth.assertThat;
import static io.github.witnesskit.JavaTask.inMain;
import static org.junit.jupiter.api.Assertions.assertThrows;

import io.github.witnesskit.Task.Language;
import io.github.witnesskit.Waypoint.Action;
import java.nio.file.Path;
import java.util.Collections;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** In these programs, {@code @} is a call of {@code nondetInt}. */
class CallOrderTest {
  private static final Value INT = Value.of(1);
  private static final String LINE = "src/Main.java:2";
  private JavaTask task;

  @BeforeEach
  void createTask(@TempDir Path directory) {
    task = new JavaTask(directory);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "int x = @ - @ * 2 + -@;",
        "int x = @, y = x + 1, z = @;",
        "int x; x = @; long y = Verifier.nondetLong(); if (@ > x) f();",
        "f(g(), @, (byte) @, 1 + @);",
        "int[] a = {@, @};",
        "Object o = new Point(@, @);",
        "String s = \"a\" + @ + \"b\" + @;",
        "while (a || @ < @) f();"
      })
  void callsThatAreAlwaysMadeTogetherTakeTurns(String statements) throws Exception {
    Witnesses witnesses = program(statements);
    assertThat(report(witnesses, task.marks().size())).isEqualTo(task.marks());
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "int x = a ? @ : @;",
        "boolean b = @ > 0 && @ > 0;",
        "int x = f(@) + @;",
        "int x = 1 / @ + @;",
        "int x = @ + args[0].length() + @;",
        "Integer box = null; int x = @ + box + @;",
        "class Other { static int n; } int x = @ + Other.n + @;",
        "Object o = null; String s = \"a\" + @ + o + @;",
        "f(@, new Point(@));",
        "int x = @; if (x > 0) return; x = @;",
        "int x = @; while (@ > 0) {}",
        "for (int i = @; ; i += @) {}",
        "int x = @; assert @ > 0;",
        "f(@, () -> @);",
        "switch (k) { case 0: x = @; case 1: x = @; }"
      })
  void otherCallsGetNoColumn(String statements) throws Exception {
    assertThat(report(program(statements), 2)).containsExactly(LINE, LINE);
    assertThat(task.codes()).contains("no-column");
  }

  @Test
  void anUnfinishedRoundCastsDoubtOnAll() throws Exception {
    assertThat(report(program("int x = @ + @;"), 3)).isEqualTo(Collections.nCopies(3, LINE));
  }

  @Test
  void aRoundThatAnotherLineInterruptsIsNone() throws Exception {
    Witnesses witnesses =
        program("int x = @ + @;\nx = @;").returned(INT, inMain(2, -1)).returned(INT, inMain(3, -1));
    assertThat(report(witnesses, 1)).containsExactly(LINE, task.marks().get(2), LINE).inOrder();
  }

  @Test
  void eachThreadHasItsOwnTurn() throws Exception {
    Witnesses witnesses = program("int x = @ + @;");
    for (int thread : List.of(0, 1, 1, 0)) {
      witnesses.inThread(thread).returned(INT, inMain(2, -1));
    }
    assertThat(report(witnesses, 0).stream().map(task.marks()::indexOf))
        .containsExactly(0, 0, 1, 1)
        .inOrder();
  }

  @Test
  void anIndexMustAgreeWithTheTurn() throws Exception {
    assertThat(report(program("int x = @ + @;").returned(INT, inMain(2, 0)), 1))
        .isEqualTo(task.marks());
    assertThat(report(task.witnesses().returned(INT, inMain(2, 1)), 1))
        .containsExactly(task.marks().get(1), LINE)
        .inOrder();
  }

  @Test
  void edgesAtWholeLinesConvertInWholeRounds() throws Exception {
    assertThat(JavaTask.places(Written.by(program("int x = @ + @;").from(edges(2)))))
        .isEqualTo(task.marks());
    assertThrows(InputException.class, () -> task.witnesses().from(edges(3)).build());
  }

  private Witnesses program(String statements) {
    return task.main(statements.replace("@", "Verifier.nondetInt(/*>*/)")).witnesses();
  }

  private static List<String> report(Witnesses witnesses, int values) throws InputException {
    for (int i = 0; i < values; i++) {
      witnesses.returned(INT, inMain(2, -1));
    }
    return JavaTask.places(Written.by(witnesses));
  }

  private static Witness edges(int count) {
    Waypoint edge =
        new Waypoint.FunctionReturn(
            Location.wholeLine("Main.java", 2),
            new Constraint.Result(INT, false),
            Action.FOLLOW,
            0);
    return new Witness(Metadata.builder(Language.JAVA).build(), Collections.nCopies(count, edge));
  }
}
