package io.github.witnesskit.cli;

import static com.google.common.truth.Truth.assertThat;

import jakarta.json.Json;
import jakarta.json.JsonObject;
import java.io.IOException;
import java.io.OutputStream;
import java.io.StringReader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.zip.GZIPOutputStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class LintCommandTest {
  private Project project;

  @BeforeEach
  void writeWitnesses(@TempDir Path directory) {
    project = Project.in(directory);
    project.events();
  }

  @Test
  void findsNothingInOurWitnessesZippedOrNot() throws IOException {
    try (OutputStream zipped = new GZIPOutputStream(Files.newOutputStream(project.path("w.gz")))) {
      Files.copy(project.path("out/witness.graphml"), zipped);
    }
    assertThat(
            Run.of(
                "lint",
                project.path("out/witness.yml"),
                project.path("w.gz"),
                "--task",
                project.path("task.yml")))
        .isEqualTo(new Run(0, "0 errors, 0 warnings\n", ""));
  }

  @Test
  void aFindingHasItsLineAndCode() throws IOException {
    Run run = lint(project.edit("out/witness.yml", "column: 32", "column: 31"));

    assertThat(run.status()).isEqualTo(1);
    assertThat(run.out()).containsMatch("witness\\.yml:\\d+: error: .* column 32 \\[wrong-place]");
  }

  @Test
  void aDirectoryEndsWithACountForEachCode() {
    project.write("out/deeper/w.yaml", "- entry_type: [");
    project.write("out/deeper/task.yml", "input_files: a.c");

    Run run = lint(project.path("out"));

    assertThat(run.status()).isEqualTo(1);
    assertThat(run.out().replace("\r", ""))
        .endsWith("1 error, 0 warnings in 3 files\n      1 bad-yaml\n");
  }

  @Test
  void catchesAChangedSourceAndAMissingTarget() throws IOException {
    String yaml = Files.readString(project.path("out/witness.yml"));
    assertThat(
            lint(project.write("cut.yml", yaml.substring(0, yaml.lastIndexOf("  - segment"))))
                .out())
        .contains("[no-target]");
    project.write("src/Main.java", Project.SOURCE + "// changed\n");
    assertThat(lint(project.path("out/witness.yml")).out()).contains("[hash-mismatch]");
    assertThat(lint(project.path("out/witness.graphml")).out()).contains("[hash-mismatch]");
  }

  @Test
  void printsJsonForHarnesses() {
    Path odd = project.write("a \"quoted\" name", "hello");
    JsonObject report =
        Json.createReader(new StringReader(Run.of("lint", odd, "--output", "json").out()))
            .readObject();
    JsonObject finding = report.getJsonArray("findings").getJsonObject(0);
    assertThat(report.getInt("errors")).isEqualTo(1);
    assertThat(report.getJsonObject("counts").getInt("not-a-witness")).isEqualTo(1);
    assertThat(finding.getString("file")).isEqualTo(odd.toString());
    assertThat(finding.getString("code")).isEqualTo("not-a-witness");
    assertThat(finding.getInt("line")).isEqualTo(1);
  }

  private Run lint(Path witness) {
    return Run.of("lint", witness, "--task", project.path("task.yml"));
  }
}
