package io.github.witnesskit.cli;

import static com.google.common.truth.Truth.assertThat;

import io.github.witnesskit.Property;
import io.github.witnesskit.Witness;
import io.github.witnesskit.testing.Arbitrary;
import io.github.witnesskit.testing.Programs;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ReplayCommandsTest {
  @TempDir static Path home;
  private static Path task;
  private static Path good;

  @BeforeAll
  static void recordAWitness() throws IOException {
    write(
        "Main.java",
        """
        import org.sosy_lab.sv_benchmarks.Verifier;
        class Main { public static void main(String[] a) { int x = Verifier.nondetInt();
        assert x > 0; assert x > 5; } }
        """);
    write("valid-assert.prp", "CHECK( init(Main.main()), LTL(G assert) )");
    task = write("t.yml", "input_files: Main.java\nproperties:\n- property_file: valid-assert.prp");
    assertThat(Run.withInput("[3]", "record", "--values", "-", "--task", task, "--out", home).err())
        .isEmpty();
    good = home.resolve("witness.yml");
    write("a wrong.yml", Files.readString(good).replace("== 3", "== 6"));
    write("vague.yml", Files.readString(good).replace("== 3", "== Math.abs(3)"));
  }

  @Test
  void eachVerdictHasItsStatus() {
    assertThat(validate("witness.yml").out()).startsWith("confirmed: ");
    assertThat(validate("witness.graphml").status()).isEqualTo(0);
    assertThat(validate("a wrong.yml").status()).isEqualTo(1);
    assertThat(validate("vague.yml").status()).isEqualTo(3);
  }

  @Test
  void recordSaysWhyThereIsNoWitness(@TempDir Path out) {
    Run run = Run.withInput("[6]", "record", "--values", "-", "--task", task, "--out", out);
    assertThat(run.status()).isEqualTo(1);
    assertThat(run.err()).contains("there is no witness, as the program ended without a violation");
    assertThat(out.toFile().list()).isEmpty();
  }

  @Test
  void anUpgradeFindsTheColumnAndKeepsTheProperty(@TempDir Path out) throws IOException {
    Path graph = home.resolve("witness.graphml");
    Path main = home.resolve("Main.java");
    assertThat(
            Run.of("convert", graph, "--to=yaml", "--replay", "--input", main, "--out", out).err())
        .isEmpty();
    assertThat(Witness.read(out.resolve("witness.yml")).target().orElseThrow().column())
        .hasValue(15);
  }

  @Test
  void aBatchReportsInOrderAndGoesOnAfterAFailure() throws IOException {
    Path batch =
        write(
            "batch",
            """
            \ufeff# all
            t.yml missing.yml

            t.yml\ta wrong.yml
            t.yml vague.yml valid-assert
              t.yml "witness.yml" # good
            """
                .replace("\n", "\r\n"));
    Run run = Run.of("validate", "--batch", batch);
    assertThat(run.out().replace(home + "/", ""))
        .matches(
            "missing.yml: failed: .*\\Ra wrong.yml: rejected: .*\\Rvague.yml: undecided: .*\\R"
                + "witness.yml: confirmed: .*\\R1 confirmed, 1 rejected, 1 undecided, 1 failed\\R");
    assertThat(run.err()).isEmpty();
    assertThat(run.status()).isEqualTo(1);
  }

  @Test
  void theWitnessPicksOneOfSeveralProperties() throws IOException {
    write("other.prp", Property.NO_RUNTIME_EXCEPTION.specification());
    String definition = Files.readString(task) + "\n- property_file: other.prp";
    Path both = write("both.yml", definition);
    write("neither.yml", definition.replace("valid-assert", "other"));
    assertThat(Run.of("validate", "--witness", good, "--task", both).status()).isEqualTo(0);
    Path batch =
        write("picks", "both.yml witness.yml\nboth.yml witness.yml other\nneither.yml witness.yml");
    assertThat(Run.of("validate", "--batch", batch).out())
        .contains("1 confirmed, 1 rejected, 0 undecided, 1 failed");
  }

  @Test
  void aBatchShowsProgressOnATerminal() throws IOException {
    Path batch = write("two", "t.yml witness.yml\nt.yml vague.yml");
    Run run = Run.onTerminal(Map.of(), "validate", "--batch", batch);
    assertThat(run.err()).contains("1/2: ");
    assertThat(run.status()).isEqualTo(3);
  }

  @Test
  void aBadBatchLineIsNamedBeforeAnythingRuns() throws IOException {
    Run run = Run.of("validate", "--batch", write("bad", "t.yml witness.yml\nt.yml\n"));
    assertThat(run.err()).contains("bad:2: error: a line must be");
    assertThat(run.out()).isEmpty();
  }

  @Test
  void quotesKeepAnyField() {
    Arbitrary arbitrary = new Arbitrary(5);
    for (int i = 0; i < 1000; i++) {
      String field = "x" + arbitrary.text().replace("\"", "");
      String gap = arbitrary.oneOf(List.of(" ", "\t", " \t "));
      String quoted = '"' + field + '"';
      assertThat(BatchFile.fields(quoted + gap + quoted)).containsExactly(field, field);
    }
  }

  @Test
  void refusesOptionsThatMakeNoSense() {
    assertThat(Run.of("validate", "--witness", good).status()).isEqualTo(2);
    assertThat(Run.of("validate", "--witness", good, "--batch", good).status()).isEqualTo(2);
    assertThat(Run.of("validate", "--witness", good, "--task", task, "--timeout=0").err())
        .contains("must be a positive number");
    assertThat(Run.of("validate", "--witness", good, "--task", task, "--memory=1.5").err())
        .contains("'1.5' is not an int");
    assertThat(Run.of("validate", "--batch", good, "--base-dir", home).status()).isEqualTo(2);
    assertThat(Run.of("convert", good, "--to=yaml", "--memory=9").status()).isEqualTo(2);
  }

  @Test
  void savesAHarnessButNeverOverAnInput() throws IOException {
    Programs.require("cc");
    Path source =
        write("p.c", "int main(void) { if (__VERIFIER_nondet_int() == -7)\nreach_error(); }\n");
    Path witness =
        write(
            "c.yml",
            """
            - entry_type: violation_sequence
              metadata:
                format_version: "2.1"
                task: {language: C, data_model: LP64, specification: "G ! call(reach_error())"}
              content:
              - segment:
                - waypoint: {type: function_return, action: follow, location: {file_name: p.c, line: 1},
                    constraint: {value: '\\result == -7', format: ext_c_expression}}
              - segment:
                - waypoint: {type: target, action: follow, location: {file_name: p.c, line: 2}}
            """);
    Path harness = home.resolve("harness.c");
    assertThat(
            Run.of("validate", "--witness", witness, "--input", source, "--harness", harness).out())
        .startsWith("confirmed: ");
    assertThat(Files.readString(harness)).contains("__VERIFIER_nondet_int");
    assertThat(
            Run.of("validate", "--witness", witness, "--input", source, "--harness", source).err())
        .contains("never overwritten");
    assertThat(
            Run.of(
                    "validate",
                    "--witness",
                    witness,
                    "--input",
                    source,
                    "--harness",
                    source.resolve("h.c"))
                .err())
        .contains("h.c: error: cannot be written");
  }

  @Test
  void aBatchTakesTheDataModel() throws IOException {
    Programs.require("cc");
    write("wide.c", "int main(void) { if (sizeof(long) == 8)\nreach_error(); }\n");
    write("wide.yml", "input_files: wide.c\noptions: {language: C, data_model: ILP32}");
    write(
        "wide-witness.yml",
        """
        - entry_type: violation_sequence
          metadata:
            format_version: "2.1"
            task: {language: C, specification: "G ! call(reach_error())"}
          content:
          - segment:
            - waypoint: {type: target, action: follow, location: {file_name: wide.c, line: 2}}
        """);
    Path batch = write("models", "wide.yml wide-witness.yml\nt.yml witness.yml");
    assertThat(Run.of("validate", "--batch", batch, "--data-model=LP64").out())
        .contains("2 confirmed");
    assertThat(Run.of("validate", "--batch", batch).out()).contains("1 confirmed");
  }

  private static Run validate(String witness) {
    return Run.of("validate", "--witness", home.resolve(witness), "--task", task);
  }

  private static Path write(String name, String text) throws IOException {
    return Files.writeString(home.resolve(name), text);
  }
}
