package io.github.witnesskit.yaml;

import static com.google.common.truth.Truth.assertThat;

import io.github.witnesskit.CallSite;
import io.github.witnesskit.Code;
import io.github.witnesskit.Diagnostic;
import io.github.witnesskit.Diagnostic.Severity;
import io.github.witnesskit.InputException;
import io.github.witnesskit.Lint;
import io.github.witnesskit.Property;
import io.github.witnesskit.Task;
import io.github.witnesskit.Violation;
import io.github.witnesskit.Witnesses;
import io.github.witnesskit.testing.Scratch;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What verifiers write, what WitnessLint fails, and what validators cannot use. */
class OtherToolsTest {
  @TempDir Path directory;
  private LintedTask task;
  private String witness;

  @BeforeEach
  void writeTheProgram() {
    task = new LintedTask(directory, Task.Language.C).in("2.1", "G ! call(reach_error())");
    witness = task.violation("branching 14:3 true; target 14:15");
  }

  @Test
  void aContractMayStandUnderInvariant() throws InputException {
    String contract = task.claim("requires 5:1 ok > 0").replace("- contract:", "- invariant:");

    assertThat(task.summary(contract.replace("c_expression", "acsl_expression"))).isEmpty();
  }

  @Test
  void mappingsAreMergedAndOwnKeysWin() throws InputException {
    String merged =
        witness
            .replaceFirst("location:", "location: &first")
            .replaceFirst("file_name: a.c\\s+line: 14(\\s+column: 15)", "<<: [*first]$1")
            .replace("- entry_type: violation_sequence", "- <<: {entry_type: violation_sequence}")
            .replace("content:", "content: &all");

    assertThat(merged).contains("*first");
    assertThat(task.lint(merged)).isEmpty();
  }

  @Test
  void aNullIsAnErrorWhereTheSchemaIsKnown() throws InputException {
    String withNull = witness.replace("column: 15", "column: null");

    assertThat(task.summary(withNull)).isEqualTo("bad-structure, column");
    assertThat(task.summary(withNull.replace("\"2.1\"", "\"2.2\"")))
        .isEqualTo("warning bad-structure, column");
  }

  @Test
  void scalarsHaveTheTypesOfYaml11() throws InputException {
    for (String other : List.of("on", "No", "1_000", "1:30", "021", "0b1", ".inf", "1.5e+3")) {
      assertThat(task.summary(witness.replace("Tool", other))).isEqualTo("not-a-string, producer");
    }
    for (String text : List.of("y", "oN", "1e5", "089", "1.2.3", "2027-01-02T10:00:00Z")) {
      assertThat(task.summary(witness.replace("Tool", text))).isEmpty();
    }
  }

  @Test
  void anotherNameThanYmlIsAWarning() {
    List<Diagnostic> findings =
        Lint.withoutSources().check(Scratch.write(directory, "w.yaml", witness));

    assertThat(findings.stream().map(Diagnostic::severity)).containsExactly(Severity.WARNING);
  }

  @Test
  void eachLimitIsNotedOnce() throws InputException {
    List<Diagnostic> notes =
        task.lint(task.violation("enter 9:17; enter 9:17; branching 13:3 1; target 14:15"));

    assertThat(notes.stream().map(Diagnostic::kind))
        .containsExactly(Code.VALIDATOR_LIMIT, Code.VALIDATOR_LIMIT);
    assertThat(notes.get(0).message()).contains("function_enter");
    assertThat(notes.get(1).message()).contains("switch");
  }

  @Test
  void writingNotesAConditionalAndARowAndWarnsOfTheDemoVersion() {
    String source =
        "void reach_error(void); int x; int main(void) {\nx = x ? 1 : 2;\nreach_error(); }";
    Task program =
        Task.c()
            .input(Scratch.write(directory, "b.c", source))
            .property(Property.UNREACH_CALL)
            .dataModel(Task.DataModel.LP64)
            .build();
    CallSite line = CallSite.inFile("b.c", 2);

    List<Diagnostic> said =
        Witnesses.of(program)
            .onDiagnostic(any -> {})
            .assumed("x < 1", line)
            .assumed("x > -1", line)
            .branched(false, line)
            .violation(Violation.at(CallSite.inFile("b.c", 3, 1)))
            .writeTo(directory, List.of(new YamlFormat(YamlFormat.Version.V2_4)))
            .diagnostics();

    assertThat(said.stream().map(Diagnostic::severity))
        .containsExactly(Severity.WARNING, Severity.NOTE, Severity.NOTE, Severity.NOTE);
    assertThat(said.toString()).containsMatch("demo mode.*at a \\?.*in a row");
  }
}
