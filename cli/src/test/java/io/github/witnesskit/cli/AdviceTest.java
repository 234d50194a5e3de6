package io.github.witnesskit.cli;

import static com.google.common.truth.Truth.assertThat;
import static java.nio.charset.StandardCharsets.UTF_8;

import io.github.witnesskit.testing.Programs;
import io.github.witnesskit.testing.Scratch;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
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
    Process process =
        Programs.java(
                List.of(
                    "--limit-modules",
                    "java.base,java.compiler,java.logging",
                    "-cp",
                    System.getProperty("java.class.path")
                        + File.pathSeparator
                        + System.getProperty("jdk.module.path", ""),
                    Main.class.getName(),
                    "events",
                    "--events",
                    in("events.jsonl"),
                    "--input",
                    in("Main.java"),
                    "--property",
                    in("p.prp"),
                    "--out-dir",
                    in("out")))
            .redirectErrorStream(true)
            .start();

    assertThat(new String(process.getInputStream().readAllBytes(), UTF_8))
        .contains("witness.graphml: error: not written: this Java lacks a module");
    assertThat(process.waitFor()).isEqualTo(1);
    assertThat(Files.exists(directory.resolve("out/witness.yml"))).isTrue();
  }

  private String in(String name) {
    return directory.resolve(name).toString();
  }
}
