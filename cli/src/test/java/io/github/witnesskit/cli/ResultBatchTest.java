package io.github.witnesskit.cli;

import static com.google.common.truth.Truth.assertThat;

import io.github.witnesskit.Property;
import io.github.witnesskit.yaml.TaskDefinition;
import jakarta.json.Json;
import jakarta.json.JsonObject;
import java.io.IOException;
import java.io.OutputStream;
import java.io.StringReader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.zip.GZIPOutputStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** {@code validate --batch DIR --tasks DIR}. */
class ResultBatchTest {
  @TempDir Path directory;
  private Project project;

  @BeforeEach
  void writeTheTasks() {
    project = Project.in(directory);
    assertThat(project.events().status()).isEqualTo(0);
    project.write("other.prp", Property.NO_RUNTIME_EXCEPTION.specification());
    define("tasks/a/bug.yml", false);
    define("tasks/b/safe.yml", true);
  }

  @Test
  void countsByPropertyAndExpectedVerdict() throws IOException {
    leave("any/bug.yml/output/witness.yml.gz");
    leave("any/safe/witness.yml");
    leave("any/unknown.yml/witness.yml");
    project.write("results/any/bug.yml/statistics.yml", "runs: 3");
    project.write("results/Run_other/bug.yml/log.txt", "");

    Run run = batch();

    assertThat(run.status()).isEqualTo(1);
    assertThat(run.out()).contains("[the expected_verdict is true]");
    assertThat(run.out().replace(System.lineSeparator(), "\n"))
        .endsWith(
            """
        property      expected  confirmed  rejected  undecided  failed  missing  unexpected
        -             -                 0         0          0       1        0           0
        other         true              0         0          0       0        1           0
        valid-assert  false             1         0          0       0        0           0
        valid-assert  true              1         0          0       0        0           1

        2 confirmed, 0 rejected, 0 undecided, 1 failed, 1 missing
        """);
  }

  @Test
  void printsARowForEachInJson() throws IOException {
    leave("bug.yml/valid-assert/witness.yml");
    Files.createDirectories(project.path("results/safe.yml"));

    Run run = batch("--output", "json");

    JsonObject all = Json.createReader(new StringReader(run.out())).readObject();
    List<JsonObject> rows = all.getJsonArray("witnesses").getValuesAs(JsonObject.class);
    assertThat(run.status()).isEqualTo(0);
    assertThat(rows.stream().map(row -> row.getString("verdict")))
        .containsExactly("confirmed", "missing")
        .inOrder();
    assertThat(rows.get(0).getBoolean("expected_verdict")).isFalse();
    assertThat(all.getJsonObject("counts").getInt("confirmed")).isEqualTo(1);
    assertThat(all.getJsonArray("summary")).hasSize(2);
  }

  @Test
  void guessesNeitherATaskNorAProperty() throws IOException {
    define("tasks/c/safe.yml", true);
    leave("safe.yml/witness.yml");
    leave("other/bug.yml/witness.yml");

    String out = batch().out();

    assertThat(out).contains("several task definitions have this folder's name");
    assertThat(out).contains("this folder is for other, but its witness is for another property");
  }

  @Test
  void needsBothDirectories() throws IOException {
    Files.createDirectory(project.path("results"));

    assertThat(batch().err()).contains("there is no witness");
    assertThat(Run.of("validate", "--batch", project.path("results")).status()).isEqualTo(2);
    assertThat(Run.of("validate", "--tasks", project.path("tasks")).status()).isEqualTo(2);
  }

  @Test
  void aDefinitionTellsTheExpectedVerdictOfAProperty() throws IOException {
    TaskDefinition definition = TaskDefinition.read(project.path("tasks/a/bug.yml"));

    assertThat(definition.expectedVerdict(Property.VALID_ASSERT)).hasValue(false);
    assertThat(definition.expectedVerdict(Property.NO_RUNTIME_EXCEPTION)).hasValue(true);
  }

  private void define(String name, boolean holds) {
    project.write(
        name,
        """
        input_files: ../../src
        properties:
        - {property_file: ../../other.prp, expected_verdict: true}
        - {property_file: ../../valid-assert.prp, expected_verdict: %s}
        options: {language: Java}
        """
            .formatted(holds));
  }

  private void leave(String name) throws IOException {
    try (OutputStream file = Files.newOutputStream(project.write("results/" + name, ""));
        OutputStream out = name.endsWith(".gz") ? new GZIPOutputStream(file) : file) {
      Files.copy(project.path("out/witness.yml"), out);
    }
  }

  private Run batch(Object... options) {
    return Run.of(
        "validate", "--batch", project.path("results"), "--tasks", project.path("tasks"), options);
  }
}
