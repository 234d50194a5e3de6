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
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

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

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          yml     | column: 32        | column: 31         | wrong-place
          yml     | column: 32        | column: 33         | wrong-place
          yml     | column: 43        | column: 44         | wrong-place
          yml     | column: 5         | column: 6          | wrong-place
          yml     | column: 32        | column: 99         | no-such-place
          yml     | line: 8           | line: 80           | no-such-place
          yml     | result == 0       | result == 0.5      | wrong-type
          yml     | result == 0       | result == true     | wrong-type
          yml     | result == 0       | result == 5000000000L | wrong-type
          yml     | \\\\result == 0   | n == 0             | bad-constraint
          yml     | result == 0       | result == \\"a\\"  | wrong-type
          yml     | result == 0       | result == 1e999    | wrong-type
          yml     | result == 0       | result = 0         | bad-constraint
          yml     | result == 0       | result == (0       | bad-constraint
          yml     | G assert          | G ! overflow       | wrong-property
          graphml | result = 0;       | result = 0.0;      | wit4java-misreads
          graphml | originFileName    | originfile         | wit4java-misreads
          yml     | "2.4"             | 2.4                | not-a-string
          yml     | file_name: "      | file_name: "/other | unlisted-file
          graphml | >5<               | >4<                | wrong-place
          graphml | result = 0;       | result = true;     | wrong-type
          graphml | result = 0;       | result = 0L;       | wit4java-misreads
          """)
  void catchesASeededFault(String format, String right, String wrong, String code)
      throws IOException {
    Run run = lint(project.edit("out/witness." + format, right, wrong));
    assertThat(run.status()).isEqualTo(1);
    assertThat(run.out())
        .containsMatch("witness\\." + format + ":\\d+: error: .* \\[" + code + "]");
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
    assertThat(finding.getString("file")).isEqualTo(odd.toString());
    assertThat(finding.getString("code")).isEqualTo("not-a-witness");
    assertThat(finding.getInt("line")).isEqualTo(1);
  }

  private Run lint(Path witness) {
    return Run.of("lint", witness, "--task", project.path("task.yml"));
  }
}
