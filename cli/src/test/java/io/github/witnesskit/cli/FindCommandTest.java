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

/** {@code witnesskit find} on a C program. */
class FindCommandTest {
  @TempDir Path directory;

  @Test
  void writesTheWitnessOfAViolation() throws IOException {
    Run run = find("if (__VERIFIER_nondet_int() == 7) reach_error();", "--search-runs=500");

    assertThat(run.status()).isEqualTo(0);
    assertThat(Files.readString(directory.resolve("witness.yml"))).contains("result == 7");
  }

  @Test
  void countsItsRunsAndTouchesNoFileIfItFindsNothing() throws IOException {
    Path old = Scratch.write(directory, "witness.yml", "old");

    Run run = find("__VERIFIER_nondet_int();", "--search-runs=20");

    assertThat(run.status()).isEqualTo(3);
    assertThat(run.err()).contains("21 runs found no violation");
    assertThat(Files.readString(old)).isEqualTo("old");
  }

  @Test
  void takesATimeOrRunsButNotBoth() {
    assertThat(find("", "--search=1", "--search-runs=1").status()).isEqualTo(2);
  }

  private Run find(String body, String... options) {
    Programs.require("cc");
    String source =
        "int __VERIFIER_nondet_int(void); void reach_error(void);\nint main(void) { " + body + " }";
    return Run.withInput(
        "",
        "find",
        "--data-model=LP64",
        "--input=" + Scratch.write(directory, "a.c", source),
        "--property=" + Scratch.write(directory, "a.prp", Property.UNREACH_CALL.specification()),
        "--out-dir=" + directory,
        options);
  }
}
