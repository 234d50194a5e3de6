package io.github.witnesskit.cli;

import static com.google.common.truth.Truth.assertThat;

import io.github.witnesskit.Value;
import io.github.witnesskit.Witness;
import io.github.witnesskit.testing.Programs;
import jakarta.json.Json;
import jakarta.json.JsonObject;
import java.io.IOException;
import java.io.StringReader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What {@code validate} saves and prints for one witness, and {@code shrink}. */
class HarnessCommandsTest {
  @TempDir Path directory;
  private Project project;

  @BeforeEach
  void writeTheWitness() {
    project = Project.in(directory);
    assertThat(project.events().status()).isEqualTo(0);
  }

  @Test
  void savesAHarnessATestAndAPage() throws IOException {
    Run run =
        validate(
            "--harness",
            project.path("Verifier.java"),
            "--junit",
            project.path("BugTest.java"),
            "--html",
            project.path("run.html"));

    assertThat(run.status()).isEqualTo(0);
    assertThat(Files.readString(project.path("Verifier.java"))).contains("\"\\u00e9@@@\",");
    assertThat(Files.readString(project.path("BugTest.java"))).contains("class BugTest {");
    assertThat(Files.readString(project.path("run.html"))).contains("5 of 5");
  }

  @Test
  void savesNothingIfOneFileIsRefused() {
    Path harness = project.path("Verifier.java");

    assertThat(validate("--harness", harness, "--junit", project.path("src/Main.java")).err())
        .contains("never overwritten");
    assertThat(validate("--harness", harness, "--junit", project.path("a-b.java")).status())
        .isEqualTo(2);
    assertThat(validate("--harness", harness, "--html", harness).status()).isEqualTo(2);
    assertThat(Files.exists(harness)).isFalse();
  }

  @Test
  void aHarnessReplacesNoFileThatAnInputIncludes() throws IOException {
    Programs.require("cc");
    Path header = project.write("include/limit.h", "#define LIMIT 3\n");
    Path source =
        project.write("p.c", "#include <limit.h>\nint main(void) { if (LIMIT)\nreach_error(); }\n");
    Path witness =
        project.write(
            "c.yml",
            """
        - entry_type: violation_sequence
          metadata:
            format_version: "2.1"
            task: {language: C, data_model: LP64, specification: "G ! call(reach_error())"}
          content:
          - segment:
            - waypoint: {type: target, action: follow, location: {file_name: p.c, line: 3}}
        """);

    Run run =
        Run.of(
            "validate",
            "--witness",
            witness,
            "--input",
            source,
            "-I",
            project.path("include"),
            "--harness",
            header);

    assertThat(run.err()).contains("never overwritten");
    assertThat(Files.readString(header)).isEqualTo("#define LIMIT 3\n");
  }

  @Test
  void printsTheFactsAsJson() {
    JsonObject verdict =
        Json.createReader(new StringReader(validate("--output", "json").out())).readObject();

    assertThat(verdict.getString("verdict")).isEqualTo("confirmed");
    assertThat(verdict.getString("violated")).isEqualTo("valid-assert");
    assertThat(verdict.getInt("segments_passed")).isEqualTo(5);
    assertThat(verdict.getJsonArray("values").getJsonObject(1).getString("value"))
        .isEqualTo("é@@@");
    assertThat(verdict.getJsonObject("ended_at").getInt("line")).isEqualTo(8);
    assertThat(verdict.getJsonArray("stack").getJsonObject(0).getString("method"))
        .isEqualTo("main");
  }

  @Test
  void shrinksWithProgressAndTakesTheWitnesssProperty() throws IOException {
    Run run =
        Run.onTerminal(
            Map.of(),
            "shrink",
            "--witness",
            project.path("out/witness.yml"),
            "--input",
            project.path("src"),
            "--out-dir",
            project.path("small"),
            "--budget",
            300);

    assertThat(run.status()).isEqualTo(0);
    assertThat(run.err()).contains("values left: 4");
    Witness small = Witness.read(project.path("small/witness.yml"));
    assertThat(small.values())
        .containsExactly(Value.of(0), Value.of("é@@@"), Value.of(0), Value.of(3))
        .inOrder();
    assertThat(small.metadata().producer().name()).isEqualTo("Tool");
  }

  @Test
  void shrinkingNeverReplacesItsInput() {
    assertThat(project.run("shrink", "--witness", project.path("out/witness.yml")).err())
        .contains("never overwritten");
  }

  private Run validate(Object... options) {
    return Run.of(
        Stream.concat(
                Stream.of(
                    "validate",
                    "--witness",
                    project.path("out/witness.yml"),
                    "--task",
                    project.path("task.yml")),
                Stream.of(options))
            .toArray());
  }
}
