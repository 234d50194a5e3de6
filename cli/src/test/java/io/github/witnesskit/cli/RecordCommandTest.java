package io.github.witnesskit.cli;

import static com.google.common.truth.Truth.assertThat;

import io.github.witnesskit.Property;
import io.github.witnesskit.testing.Programs;
import io.github.witnesskit.testing.Scratch;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class RecordCommandTest {
  @Test
  void takesACProgramWithItsPropertyAndDataModel(@TempDir Path directory) throws IOException {
    Programs.require("cc");
    Path source =
        Scratch.write(
            directory,
            "a.c",
            "int main(void) { if (__VERIFIER_nondet_int() == 7) reach_error(); }");
    Path property = Scratch.write(directory, "a.prp", Property.UNREACH_CALL.specification());

    Run incomplete =
        Run.withInput(
            "[7]",
            "record",
            "--values",
            "-",
            "--input",
            source,
            "--property",
            property,
            "--out-dir",
            directory);
    Run complete =
        Run.withInput(
            "[7]",
            "record",
            "--values",
            "-",
            "--input",
            source,
            "--property",
            property,
            "--out-dir",
            directory,
            "--data-model",
            "LP64");

    assertThat(incomplete.err()).contains("--data-model is missing");
    assertThat(complete.status()).isEqualTo(0);
    assertThat(Files.readString(directory.resolve("witness.yml"))).contains("result == 7");
  }
}
