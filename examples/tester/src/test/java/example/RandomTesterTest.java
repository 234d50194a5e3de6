package example;

import static com.google.common.truth.Truth.assertThat;

import io.github.witnesskit.Lint;
import io.github.witnesskit.Property;
import io.github.witnesskit.Task;
import io.github.witnesskit.Witness;
import io.github.witnesskit.replay.Replay;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class RandomTesterTest {
  @Test
  void findsTheDemosBugAndWritesAConfirmedWitness(@TempDir Path output) throws Exception {
    RandomTester.main(new String[] {"../demo/src", output.toString()});

    Task task = Task.java().input(Path.of("../demo/src")).property(Property.VALID_ASSERT).build();
    Witness witness = Witness.read(output.resolve("witness.yml"));
    assertThat(witness.target().orElseThrow().toString()).isEqualTo("../demo/src/Main.java:18:5");
    assertThat(witness.waypoints().stream().filter(step -> step.location().column().isEmpty()))
        .isEmpty();
    assertThat(Lint.of(task).check(output.resolve("witness.yml"))).isEmpty();
    Replay.of(task).validate(witness).assertConfirmed();
  }
}
