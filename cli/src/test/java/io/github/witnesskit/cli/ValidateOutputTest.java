package io.github.witnesskit.cli;

import static com.google.common.truth.Truth.assertThat;

import io.github.witnesskit.testing.Programs;
import jakarta.json.Json;
import jakarta.json.JsonObject;
import java.io.IOException;
import java.io.StringReader;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What {@code validate} saves and prints for one witness. */
class ValidateOutputTest {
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
  void savesAHarnessInCButNeverOverAnInput() throws IOException {
    Path source =
        project.write(
            "p.c", "int main(void) { if (__VERIFIER_nondet_int() == -7)\nreach_error(); }\n");
    Path harness = project.path("harness.c");

    assertThat(validateC("--harness", harness).out()).startsWith("confirmed: ");
    assertThat(Files.readString(harness)).contains("__VERIFIER_nondet_int");
    assertThat(validateC("--harness", source).err()).contains("never overwritten");
    assertThat(validateC("--harness", source.resolve("h.c")).err())
        .contains("h.c: error: cannot be written");
  }

  @Test
  void aHarnessReplacesNoFileThatAnInputIncludes() throws IOException {
    Path header = project.write("include/limit.h", "#define LIMIT 3\n");
    project.write(
        "p.c",
        "int main(void) { if (__VERIFIER_nondet_int())\nreach_error(); }\n#include <limit.h>\n");

    Run run = validateC("-I", project.path("include"), "--harness", header);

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

  private Run validate(Object... options) {
    return Run.of(
        "validate",
        "--witness",
        project.path("out/witness.yml"),
        "--task",
        project.path("task.yml"),
        options);
  }

  /** Validates that p.c fails on line 2 if the call on line 1 returns -7. */
  private Run validateC(Object... options) {
    Programs.require("cc");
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
                - waypoint: {type: function_return, action: follow, location: {file_name: p.c, line: 1},
                             constraint: {value: '\\result == -7', format: ext_c_expression}}
              - segment:
                - waypoint: {type: target, action: follow, location: {file_name: p.c, line: 2}}
            """);
    return Run.of("validate", "--witness", witness, "--input", project.path("p.c"), options);
  }
}
