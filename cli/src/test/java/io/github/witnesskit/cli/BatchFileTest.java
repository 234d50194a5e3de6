package io.github.witnesskit.cli;

import static com.google.common.truth.Truth.assertThat;

import io.github.witnesskit.Property;
import io.github.witnesskit.testing.Programs;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.Test;

/** {@code validate --batch FILE}. */
class BatchFileTest extends OnARecordedTask {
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
}
