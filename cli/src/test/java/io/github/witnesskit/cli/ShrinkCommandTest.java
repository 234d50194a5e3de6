package io.github.witnesskit.cli;

import static com.google.common.truth.Truth.assertThat;

import io.github.witnesskit.Value;
import io.github.witnesskit.Witness;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ShrinkCommandTest {
  private Project project;

  @BeforeEach
  void writeTheWitness(@TempDir Path directory) {
    project = Project.in(directory);
    assertThat(project.events().status()).isEqualTo(0);
  }

  @Test
  void shrinksWithProgressAndTakesThePropertyFromTheWitness() throws IOException {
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
}
