package io.github.witnesskit.cli;

import static com.google.common.truth.Truth.assertThat;

import io.github.witnesskit.testing.Programs;
import io.github.witnesskit.testing.Scratch;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What the command says where a library or a module is missing. */
class AdviceTest {
  @TempDir Path directory;

  @BeforeEach
  void writeATask() throws IOException {
    Scratch.write(
        directory,
        "Main.java",
        "class Main { public static void main(String[] a) {\nassert Lib.holds();\n} }");
    Scratch.write(directory, "p.prp", "CHECK( init(Main.main()), LTL(G assert) )");
    Scratch.write(directory, "values.json", "[]");
  }

  @Test
  void aLibraryBelongsOnTheClassPath() throws IOException {
    Scratch.write(directory, "Lib.java", "class Lib { static boolean holds() { return false; } }");
    Programs.javac("-d", in("lib"), in("Lib.java"));
    Object[] record = {
      "record",
      "--base-dir",
      directory,
      "--input",
      "Main.java",
      "--property",
      "p.prp",
      "--values",
      in("values.json"),
      "--out-dir",
      directory
    };

    assertThat(Run.of(record, "--input", "lib/Lib.class").err()).contains("to --class-path");
    assertThat(Run.of(record, "--class-path", "lib").status()).isEqualTo(0);
  }

  @Test
  void graphmlWithoutItsModuleIsReportedAndYamlIsWritten() throws Exception {
    Scratch.write(
        directory,
        "events.jsonl",
        "{\"kind\": \"violation\", \"location\": {\"file_name\": \"Main.java\", \"line\": 2}}\n");
    Run run =
        new OwnJvm(directory)
            .option("--limit-modules=java.base,java.compiler,java.logging")
            .run("events --events events.jsonl --input Main.java --property p.prp --out-dir out");

    assertThat(run.err()).contains("witness.graphml: error: not written: this Java lacks a module");
    assertThat(run.status()).isEqualTo(1);
    assertThat(Files.exists(directory.resolve("out/witness.yml"))).isTrue();
  }

  private String in(String name) {
    return directory.resolve(name).toString();
  }
}
