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
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** {@code witnesskit record} on a C program. */
class RecordCommandTest {
  @TempDir Path directory;

  @Test
  void needsThePropertyAndTheDataModel() throws IOException {
    String source = "int main(void) { if (__VERIFIER_nondet_int() == 7) reach_error(); }";
    assertThat(record(source).err()).contains("--data-model is missing");
    assertThat(record(source, "--data-model=LP64").status()).isEqualTo(0);
    assertThat(Files.readString(directory.resolve("witness.yml"))).contains("result == 7");
  }

  @ParameterizedTest
  @CsvSource({"READ, CHECK, 1", "READ; CHECK, '', 1", "'', READ; CHECK, 0"})
  void whatHappensInASecondThreadIsAnError(String inThread, String inMain, int status) {
    String source =
        """
        #include <pthread.h>
        int g;
        void *f(void *unused) { %s; return 0; }
        int main(void) { pthread_t t; pthread_create(&t, 0, f, 0); pthread_join(t, 0); %s; }
        """
            .formatted(inThread, inMain)
            .replace("READ", "g = __VERIFIER_nondet_int()")
            .replace("CHECK", "if (g == 7) reach_error()");
    Run run = record(source, "--data-model=LP64");
    assertThat(run.status()).isEqualTo(status);
    assertThat(run.err().contains("second thread")).isEqualTo(status == 1);
  }

  private Run record(String source, String... options) {
    Programs.require("cc");
    String declared = "int __VERIFIER_nondet_int(void); void reach_error(void);\n" + source;
    return Run.withInput(
        "[7]",
        "record",
        "--values=-",
        "--input=" + Scratch.write(directory, "a.c", declared),
        "--property=" + Scratch.write(directory, "a.prp", Property.UNREACH_CALL.specification()),
        "--out-dir=" + directory,
        options);
  }
}
