package io.github.witnesskit.cli;

import static com.google.common.truth.Truth.assertThat;
import static java.nio.charset.StandardCharsets.UTF_8;

import io.github.witnesskit.Location;
import io.github.witnesskit.Producer;
import io.github.witnesskit.Waypoint;
import io.github.witnesskit.Witness;
import io.github.witnesskit.testing.Scratch;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Base64;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class LegacyCommandTest {
  private Project project;

  @BeforeEach
  void createProject(@TempDir Path directory) {
    project = Project.in(directory);
  }

  @Test
  void readsMarkersInEachWrapping() throws IOException {
    String wrapped = Base64.getMimeEncoder().encodeToString(Project.MARKERS.getBytes(UTF_8));
    for (Object[] source :
        List.of(
            new Object[] {"legacy", "--markers-file", project.path("markers.log")},
            new Object[] {
              "legacy", "--markers-file", project.write("encoded", "SWAT 1.0 started\n" + wrapped)
            },
            new Object[] {"legacy", Project.base64(Project.MARKERS)},
            new Object[] {wrapped})) {
      assertThat(project.run(source).err()).isEmpty();
      assertThat(project.waypoints()).isEqualTo(Project.WAYPOINTS);
      assertThat(project.witness().metadata().producer())
          .isEqualTo(new Producer("SWAT", "unknown"));
      Files.delete(project.path("out/witness.yml"));
    }
  }

  @Test
  void theDirectoryIsInputAndOutput() throws IOException {
    assertThat(Run.of(Project.base64(Project.MARKERS), project.path("src")).status()).isEqualTo(0);
    assertThat(Project.describe(Witness.read(project.path("src/witness.yml"))))
        .isEqualTo(Project.WAYPOINTS);
  }

  @ParameterizedTest
  @ValueSource(strings = {"", "Cg=="})
  void noMarkersGiveTheDefaultWitness(String base64) throws IOException {
    assertThat(project.run(base64).status()).isEqualTo(0);
    assertThat(project.waypoints()).isEmpty();
    assertThat(Witness.read(project.path("out/witness.graphml")).waypoints())
        .containsExactly(new Waypoint.Target(Location.ANYWHERE, 0));
  }

  @Test
  void aLogWithoutMarkersIsNoWitness() throws IOException {
    Run run = project.run("legacy", "--markers-file", project.path("task.yml"));
    assertThat(run.status()).isEqualTo(1);
    assertThat(run.err()).contains("no line has a [WITNESS]");
    assertThat(Scratch.list(project.path("out"))).isEmpty();
  }
}
