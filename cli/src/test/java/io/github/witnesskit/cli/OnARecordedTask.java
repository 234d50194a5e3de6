package io.github.witnesskit.cli;

import static com.google.common.truth.Truth.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.io.TempDir;

/** The base of the tests that need a recorded witness, and a wrong and a vague copy of it. */
abstract class OnARecordedTask {
  @TempDir static Path home;
  static Path task;
  static Path good;

  @BeforeAll
  static void recordAWitness() throws IOException {
    write(
        "Main.java",
        """
        import org.sosy_lab.sv_benchmarks.Verifier;
        class Main { public static void main(String[] a) { int x = Verifier.nondetInt();
        assert x > 0; assert x > 5; } }
        """);
    write("valid-assert.prp", "CHECK( init(Main.main()), LTL(G assert) )");
    task = write("t.yml", "input_files: Main.java\nproperties:\n- property_file: valid-assert.prp");
    assertThat(Run.withInput("[3]", "record", "--values", "-", "--task", task, "--out", home).err())
        .isEmpty();
    good = home.resolve("witness.yml");
    write("a wrong.yml", Files.readString(good).replace("== 3", "== 6"));
    write("vague.yml", Files.readString(good).replace("== 3", "== Math.abs(3)"));
  }

  static Path write(String name, String text) throws IOException {
    return Files.writeString(home.resolve(name), text);
  }
}
