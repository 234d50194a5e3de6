package io.github.witnesskit;

import static com.google.common.truth.Truth.assertThat;

import io.github.witnesskit.Waypoint.Action;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A macro that leads to more names than are followed may make any call. */
class MacroLimitTest {
  private static final String LIMIT = "the macro's expansion exceeds the limit of 1000 names";

  @TempDir Path directory;

  @Test
  void belowTheLimitTheCallHasItsColumn() throws InputException {
    CTask task = behind(499);

    assertThat(CTask.describe(written(task, 499)).get(0)).isEqualTo("502:14 \\result == 7");
    assertThat(task.codes()).isEmpty();
  }

  @Test
  void writingKeepsTheLineAndNamesTheLimit() throws InputException {
    CTask task = behind(500);

    assertThat(CTask.describe(written(task, 500)).get(0)).isEqualTo("503 \\result == 7");
    assertThat(task.diagnostics.get(0).message()).startsWith(LIMIT);
  }

  @Test
  void lintDoesNotCallItsColumnWrong() throws InputException {
    CTask task = behind(500);
    Witness witness = written(task, 500);
    Waypoint exact =
        new Waypoint.FunctionReturn(
            Location.of("a.c", 503, 14), new Constraint.Result(Value.of(7)), Action.FOLLOW, 0);

    List<Diagnostic> findings =
        Lint.of(task.task())
            .check(new Witness(witness.metadata(), List.of(exact, witness.waypoints().get(1))));

    assertThat(findings.stream().map(Diagnostic::kind).toList()).containsExactly(Code.LIMIT);
    assertThat(findings.get(0).severity()).isEqualTo(Diagnostic.Severity.WARNING);
    assertThat(findings.get(0).message()).startsWith(LIMIT);
  }

  @Test
  void aForkIsNotSaidToBeMissing() throws InputException {
    CTask task = behind(500);
    Written.by(task.witnesses().forked(CTask.on(503)).violation(Violation.at(CTask.on(504))));

    assertThat(task.diagnostics.get(0).message()).startsWith(LIMIT);
  }

  /** The use is on the third line after the number of macros, and the error on the next. */
  private CTask behind(int macros) {
    StringBuilder source = new StringBuilder("#define M1() N\n");
    for (int i = 2; i <= macros; i++) {
      source.append("#define M" + i + "() M" + (i - 1) + "()\n");
    }
    source.append("int main() {\nint x = M" + macros + "();\nreach_error();\n}");
    return new CTask(directory, source.toString());
  }

  private static Witness written(CTask task, int macros) throws InputException {
    return Written.by(
        task.witnesses()
            .returned(Value.of(7), CTask.on(macros + 3))
            .violation(Violation.at(CTask.on(macros + 4))));
  }
}
