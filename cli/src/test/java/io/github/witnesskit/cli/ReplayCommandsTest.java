package io.github.witnesskit.cli;

import static com.google.common.truth.Truth.assertThat;

import io.github.witnesskit.Witness;
import java.io.IOException;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** {@code record}, {@code validate} and {@code convert --replay} on one witness. */
class ReplayCommandsTest extends OnARecordedTask {
  @Test
  void eachVerdictHasItsStatus() {
    assertThat(validate("witness.yml").out()).startsWith("confirmed: ");
    assertThat(validate("witness.graphml").status()).isEqualTo(0);
    assertThat(validate("a wrong.yml").status()).isEqualTo(1);
    assertThat(validate("vague.yml").status()).isEqualTo(3);
  }

  @Test
  void recordSaysWhyThereIsNoWitness(@TempDir Path out) {
    Run run = Run.withInput("[6]", "record", "--values", "-", "--task", task, "--out", out);
    assertThat(run.status()).isEqualTo(1);
    assertThat(run.err()).contains("there is no witness, as the program ended without a violation");
    assertThat(out.toFile().list()).isEmpty();
  }

  @Test
  void anUpgradeFindsTheColumnAndKeepsTheProperty(@TempDir Path out) throws IOException {
    Path graph = home.resolve("witness.graphml");
    Path main = home.resolve("Main.java");
    assertThat(
            Run.of("convert", graph, "--to=yaml", "--replay", "--input", main, "--out", out).err())
        .isEmpty();
    assertThat(Witness.read(out.resolve("witness.yml")).target().orElseThrow().column())
        .hasValue(15);
  }

  @Test
  void refusesOptionsThatMakeNoSense() {
    assertThat(Run.of("validate", "--witness", good).status()).isEqualTo(2);
    assertThat(Run.of("validate", "--witness", good, "--batch", good).status()).isEqualTo(2);
    assertThat(Run.of("validate", "--witness", good, "--task", task, "--timeout=0").err())
        .contains("must be a positive number");
    assertThat(Run.of("validate", "--witness", good, "--task", task, "--memory=1.5").err())
        .contains("'1.5' is not an int");
    assertThat(Run.of("validate", "--batch", good, "--base-dir", home).status()).isEqualTo(2);
    assertThat(Run.of("convert", good, "--to=yaml", "--memory=9").status()).isEqualTo(2);
  }

  private static Run validate(String witness) {
    return Run.of("validate", "--witness", home.resolve(witness), "--task", task);
  }
}
