package io.github.witnesskit.cli;

import static com.google.common.truth.Truth.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** {@code --replay} on the commands that write a witness. */
class SettlingTest {
  private Project project;

  @BeforeEach
  void leaveOutTheIndicesAndTheViolation(@TempDir Path directory) {
    project = Project.in(directory);
    project.write(
        "events.jsonl", Project.EVENTS.replaceAll(", \"call_index\": \\d|.*\"violation\".*", ""));
  }

  @Test
  void withoutItTheMissingTargetIsAnErrorThatNamesIt() {
    Run run = project.events();

    assertThat(run.status()).isEqualTo(1);
    assertThat(run.err()).containsMatch("error: .*no target.*--replay");
  }

  @Test
  void settlesEachColumnAndTheTarget() throws IOException {
    assertThat(project.events("--replay", "--strict").status()).isEqualTo(0);
    assertThat(project.waypoints()).isEqualTo(Project.WAYPOINTS);
    assertThat(project.witness().metadata().producer().name()).isEqualTo("Tool");
  }

  @Test
  void markersTakeItToo() throws IOException {
    assertThat(
            project
                .run("legacy", "--markers-file", project.path("markers.log"), "--replay")
                .status())
        .isEqualTo(0);
    assertThat(project.waypoints()).isEqualTo(Project.WAYPOINTS);
  }

  @Test
  void aRunWithoutAViolationWritesNothing() throws IOException {
    project.edit("events.jsonl", "@@@", "");
    Run run = project.events("--replay");

    assertThat(run.status()).isEqualTo(1);
    assertThat(run.err()).contains("there is no witness");
    assertThat(Files.exists(project.path("out"))).isFalse();
  }

  @Test
  void itsLimitsNeedIt() {
    assertThat(project.events("--search", "1").status()).isEqualTo(2);
  }
}
