package io.github.witnesskit;

import static com.google.common.truth.Truth.assertThat;

import io.github.witnesskit.Waypoint.Action;
import io.github.witnesskit.format.Context;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.FutureTask;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class LintTest {
  @TempDir Path directory;

  @Test
  void findsNothingInWhatWeWrite() throws InputException {
    JavaTask task = new JavaTask(directory).main("int x = Verifier.nondetInt();\nassert x != 3;");
    Witness witness =
        Written.by(
            task.witnesses()
                .returned(Value.of(3), JavaTask.inMain(2, 0))
                .violation(
                    Violation.of("java.lang.AssertionError", List.of(JavaTask.inMain(3, -1)))));

    assertThat(check(task, witness)).isEmpty();
  }

  @Test
  void anEdgesScopeMayHaveThousandsOfOverloads() throws Exception {
    StringBuilder source = new StringBuilder("class Main {\nint f(int first) { return first; }\n");
    for (int i = 0; i < 3000; i++) {
      source.append("void f(T" + i + " p" + i + ") {}\n");
    }
    JavaTask task = new JavaTask(directory);
    task.file("Main.java", source + "}");
    Location edge = Location.wholeLine("src/Main.java", 2).with(Context.NONE.inFunction("f"));
    Constraint constraint = new Constraint.Expression("first > 0 && p2999 != null");
    Witness witness =
        new Witness(
            Written.by(task.witnesses()).metadata(),
            List.of(new Waypoint.Assumption(edge, constraint, true, Action.FOLLOW, 0)));

    FutureTask<List<Code>> codes = new FutureTask<>(() -> check(task, witness));
    new Thread(null, codes, "small", 256 << 10).start();
    assertThat(codes.get()).containsExactly(Code.NO_TARGET);
  }

  @Test
  void readsJavaAsJava() throws InputException {
    JavaTask task =
        new JavaTask(directory)
            .main(
                "java.util.List<?> all = null;\nString s = \"\"\"\n/*\"\"\";\nif (all == null) s = s + 1;");

    assertThat(check(task, branchAt(task, 5, 1))).containsExactly(Code.NO_TARGET);
    assertThat(check(task, branchAt(task, 2, 16)))
        .containsExactly(Code.WRONG_PLACE, Code.NO_TARGET);
  }

  @Test
  void aPartOfAFormulaIsAnotherProperty() throws InputException {
    JavaTask task = new JavaTask(directory).main("if (args == null) args = null;");
    Witness witness = branchAt(task, 2, 1);

    assertThat(
            check(
                task,
                witness.with(witness.metadata().toBuilder().property(Property.of("G")).build())))
        .contains(Code.WRONG_PROPERTY);
  }

  private static Witness branchAt(JavaTask task, int line, int column) throws InputException {
    Location at = Location.of("src/Main.java", line, column);
    return new Witness(
        Written.by(task.witnesses()).metadata(),
        List.of(new Waypoint.Branching(at, "true", Action.FOLLOW, 0)));
  }

  private static List<Code> check(JavaTask task, Witness witness) throws InputException {
    return Lint.of(task.task().property(Property.VALID_ASSERT).build()).check(witness).stream()
        .map(Diagnostic::kind)
        .toList();
  }
}
