package example;

import static com.google.common.truth.Truth.assertThat;

import io.github.witnesskit.Counterexample;
import io.github.witnesskit.Task;
import io.github.witnesskit.Value;
import io.github.witnesskit.Witness;
import io.github.witnesskit.Witnesses;
import io.github.witnesskit.replay.Replay;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ReplayTest {
  private final Task task =
      Task.java()
          .input(Path.of("../demo/src"))
          .property(Path.of("../demo/valid-assert.prp"))
          .producer("MyFuzzer", "1.0")
          .build();

  @Test
  void aFuzzersValuesBecomeAConfirmedWitness(@TempDir Path output) throws IOException {
    Replay replay = Replay.of(task);
    List<Value> values = List.of(Value.of(2), Value.of(199), Value.of(250), Value.of("WELCOME"));

    Counterexample recorded = replay.run(values).orElseThrow();
    Witnesses.of(task).from(recorded).writeTo(output);

    Witness witness = Witness.read(output.resolve("witness.yml"));
    assertThat(witness.target().orElseThrow().toString()).isEqualTo("../demo/src/Main.java:18:5");
    replay.validate(witness).assertConfirmed();
  }
}
