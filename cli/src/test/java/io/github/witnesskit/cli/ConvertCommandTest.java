package io.github.witnesskit.cli;

import static com.google.common.truth.Truth.assertThat;

import io.github.witnesskit.testing.Scratch;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ConvertCommandTest {
  private static final String FIRST_VALUE = "(?s)type: \"function_return\".*?column: 32\n";

  private Project project;

  @BeforeEach
  void writeWitnesses(@TempDir Path directory) throws IOException {
    project = Project.in(directory);
    project.events();
    Files.move(project.path("out"), project.path("in"));
  }

  @Test
  void versionsConvertThereAndBackWithoutSources() throws IOException {
    withoutSources("in/witness.yml", "old", "--to yaml --yaml-version 2.3");
    withoutSources("old/witness.yml", "out", "--to yaml");
    assertThat(read("old/witness.yml"))
        .isEqualTo(
            read("in/witness.yml").replace("\"2.4\"", "\"2.3\"").replace("ext_java", "java"));
    assertThat(read("out/witness.yml")).isEqualTo(read("in/witness.yml"));
  }

  @Test
  void yamlBecomesTheSameGraphml() throws IOException {
    assertThat(project.run("convert", project.path("in/witness.yml"), "--to", "graphml").err())
        .isEmpty();
    assertThat(read("out/witness.graphml")).isEqualTo(read("in/witness.graphml"));
  }

  @Test
  void anEdgeThatCanMeanTwoCallsIsRefusedAndAGoodFileStays() throws IOException {
    project.write("out/witness.yml", "good");
    Run run = project.run("convert", project.path("in/witness.graphml"), "--to", "yaml");

    assertThat(run.status()).isEqualTo(1);
    assertThat(run.err()).containsMatch("Main.java:7: error: .*more than one call.*--replay");
    assertThat(
            project
                .run(
                    "convert",
                    project.path("in/witness.yml"),
                    "--to",
                    "yaml",
                    "--yaml-version",
                    "2.0")
                .status())
        .isEqualTo(1);
    assertThat(read("out/witness.yml")).isEqualTo("good");
  }

  @Test
  void anAssumptionRightAfterTheAssignmentBecomesTheResult() throws IOException {
    assertThat(project.run("convert", withAssumption("n == 0", 6), "--to", "yaml").status())
        .isEqualTo(0);
    assertThat(project.waypoints()).isEqualTo(Project.WAYPOINTS);
  }

  @Test
  void refusesAndNamesWhatTheOtherFormatCannotExpress() throws IOException {
    assertThat(project.run("convert", withAssumption("n == 0", 8), "--to", "graphml").err())
        .contains("cannot express that \"n == 0\" holds before");
    project.edit("in/witness.graphml", "\\result = 0;", "other = 0;");
    Run run = project.run("convert", project.path("in/witness.graphml"), "--to", "yaml");
    assertThat(run.status()).isEqualTo(1);
    assertThat(run.err()).contains("cannot express the assumption \"other == 0\"");
    assertThat(Scratch.list(project.path("out"))).isEmpty();
  }

  @ParameterizedTest
  @CsvSource({"yml, graphml", "graphml, yaml"})
  void javasGraphmlNeedsTheSources(String from, String to) {
    Run run = withoutSources("in/witness." + from, "out", "--to " + to);
    assertThat(run.status()).isEqualTo(1);
    assertThat(run.err()).contains("give the task's sources");
  }

  @Test
  void neverOverwritesItsInput() throws IOException {
    String before = read("in/witness.yml");
    Run run = withoutSources("in/witness.yml", "src/../in", "--to yaml --yaml-version 2.3");
    assertThat(run.status()).isEqualTo(1);
    assertThat(read("in/witness.yml")).isEqualTo(before);
  }

  private Run withoutSources(String witness, String out, String options) {
    return Run.of(
        "convert", project.path(witness), "--out-dir", project.path(out), options.split(" "));
  }

  private Path withAssumption(String constraint, int line) throws IOException {
    String assumption =
        "type: assumption\n        action: follow\n        constraint: {value: %s, format: java_expression}\n        location: {file_name: '%s', line: %d}\n";
    return project.write(
        "assumed.yml",
        read("in/witness.yml")
            .replaceFirst(
                FIRST_VALUE,
                assumption.formatted(constraint, project.path("src/Main.java"), line)));
  }

  private String read(String name) throws IOException {
    return Files.readString(project.path(name));
  }
}
