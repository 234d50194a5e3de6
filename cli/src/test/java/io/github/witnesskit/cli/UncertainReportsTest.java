package io.github.witnesskit.cli;

import static com.google.common.truth.Truth.assertThat;

import io.github.witnesskit.CallSite;
import io.github.witnesskit.Code;
import io.github.witnesskit.Diagnostic;
import io.github.witnesskit.Property;
import io.github.witnesskit.Report;
import io.github.witnesskit.Task;
import io.github.witnesskit.Value;
import io.github.witnesskit.Violation;
import io.github.witnesskit.Witnesses;
import io.github.witnesskit.testing.Scratch;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What a verifier's report leaves uncertain, no output states as a fact. */
class UncertainReportsTest {
  private static final String TWO_CALLS = "x = __VERIFIER_nondet_int() + __VERIFIER_nondet_char();";

  private static final String JAVA =
      """
      class Main {
        static void check(int x) {
          assert x != 1;
          main(null);
        }
        public static void main(String[] arguments) {
          check(1);
        }
      }
      """;

  @TempDir Path directory;

  @Test
  void aValueOfEitherOfTwoFunctionsHasNoGraph() throws IOException {
    Report report = write(TWO_CALLS, Value.of(1), CallSite.inFile("p.c", 3));

    assertThat(codes(report)).containsAtLeast(Code.NO_COLUMN, Code.INEXPRESSIBLE);
    assertThat(Scratch.list(output())).containsExactly("witness.yml");
  }

  @Test
  void aValueOfEitherOfTwoCallsOfOneFunctionHasAGraph() throws IOException {
    write(TWO_CALLS.replace("char", "int"), Value.of(1), CallSite.inFile("p.c", 3));

    assertThat(graph()).contains(">__VERIFIER_nondet_int<");
  }

  @Test
  void aNarrowValueMeansTheCallOfItsWidth() throws IOException {
    String calls =
        "x = __VERIFIER_nondet_bool() + __VERIFIER_nondet_uchar() + __VERIFIER_nondet_short()"
            + " + __VERIFIER_nondet_int();";
    CallSite line = CallSite.inFile("p.c", 3);

    write(calls, Value.of(true), line);
    assertThat(graph()).contains(">__VERIFIER_nondet_bool<");
    write(calls, Value.of((byte) 1), line);
    assertThat(graph()).contains(">__VERIFIER_nondet_uchar<");
    write(calls, Value.of((short) 1), line);
    assertThat(graph()).contains(">__VERIFIER_nondet_short<");
  }

  @Test
  void anUnreadMacroIsNotTheFunctionThatReturned() throws IOException {
    CallSite.InDebugInfo macro = CallSite.inDebugInfo("p.c", 3, 5);

    write("x = ANY();", Value.of(1), macro.calling("__VERIFIER_nondet_int"));
    assertThat(graph()).contains(">__VERIFIER_nondet_int<");

    write("x = ANY();", Value.of(1), macro);
    assertThat(Scratch.list(output())).containsExactly("witness.yml");
  }

  @Test
  void framesThatAreOutermostFirstGiveNoTarget() throws IOException {
    assertThat(codes(failAtLines(7, 3))).contains(Code.NO_TARGET);

    assertThat(codes(failAtLines(3, 7))).doesNotContain(Code.NO_TARGET);
    assertThat(codes(failAtLines(7))).doesNotContain(Code.NO_TARGET);
    assertThat(codes(failAtLines(7, 4, 7))).doesNotContain(Code.NO_TARGET);
  }

  @Test
  void aRunThatOnlyPassesAGraphsLastEdgeIsNotShownToFailThere() throws IOException {
    String passing = JAVA.replace("main(null);", "").replace("x != 1", "x == 1");
    Path source = Scratch.write(directory, "Main.java", passing);
    failAt(source, 3, 7);
    Path page = directory.resolve("run.html");

    Run run =
        Run.of(
            "validate",
            "--witness",
            output().resolve("witness.graphml"),
            "--input",
            source,
            "--html",
            page);

    assertThat(run.out()).startsWith("rejected");
    assertThat(Files.readString(page)).contains("the run gets here");
  }

  /** The statement is line 3 of a program with a header that is no input. */
  private Report write(String statement, Value value, CallSite site) throws IOException {
    String program =
        "#include \"any.h\"\nint main(void) { int x;\n" + statement + "\nreach_error(); }\n";
    Task task =
        Task.c()
            .input(Scratch.write(directory, "p.c", program))
            .property(Property.UNREACH_CALL)
            .dataModel(Task.DataModel.LP64)
            .build();
    return Witnesses.of(task)
        .onDiagnostic(each -> {})
        .returned(value, site)
        .violation(Violation.at(CallSite.inFile("p.c", 4)))
        .writeTo(output());
  }

  private Report failAtLines(Integer... lines) throws IOException {
    return failAt(Scratch.write(directory, "Main.java", JAVA), lines);
  }

  private Report failAt(Path source, Integer... lines) {
    List<CallSite> frames =
        Stream.of(lines)
            .<CallSite>map(line -> CallSite.inClass("Main", "Main.java", line))
            .toList();
    return Witnesses.of(Task.java().input(source).build())
        .onDiagnostic(each -> {})
        .violation(Violation.of("java.lang.AssertionError", frames))
        .writeTo(output());
  }

  private static List<Code> codes(Report report) {
    return report.diagnostics().stream().map(Diagnostic::kind).toList();
  }

  private String graph() throws IOException {
    return Files.readString(output().resolve("witness.graphml"));
  }

  private Path output() {
    return directory.resolve("output");
  }
}
