package io.github.witnesskit.cli;

import static com.google.common.truth.Truth.assertThat;

import io.github.witnesskit.testing.Programs;
import io.github.witnesskit.testing.Scratch;
import jakarta.json.Json;
import jakarta.json.JsonObject;
import java.io.IOException;
import java.io.StringReader;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** After Ctrl-C or SIGTERM, a command gives no result that it has not found, and no false cause. */
@EnabledOnOs(OS.LINUX)
class InterruptedCommandsTest {
  private static final int ENDED_BY_SIGTERM = 143;

  @TempDir Path directory;
  private OwnJvm jvm;

  /** Each program says that it runs, and then never ends. */
  @BeforeEach
  void writeTasks() throws IOException {
    SmallTasks.write(directory);
    Path sign = directory.resolve("runs");
    Files.writeString(
        directory.resolve("Main.java"),
        Files.readString(directory.resolve("Main.java"))
            .replace("args) {", "args) throws Exception {")
            .replace(
                "nondetInt();",
                "nondetInt(); new java.io.File(\"" + sign + "\").mkdir(); Thread.sleep(999999);"));
    Files.writeString(
        directory.resolve("a.c"),
        Files.readString(directory.resolve("a.c"))
            .replace("_int();", "_int(); mkdir(\"" + sign + "\", 0700); for (;;);"));
    // One thread takes the jobs in their order.
    jvm =
        new OwnJvm(directory)
            .option("-XX:ActiveProcessorCount=1")
            .variable("TMPDIR", Files.createDirectory(directory.resolve("tmp")).toString());
    String endless = "java.yml results/java.yml/witness.yml\n";
    Scratch.write(directory, "batch", "java.yml none.yml\n" + endless.repeat(3));
  }

  @Test
  void aBatchCountsWhatItHasNotRun() throws Exception {
    Run run = interrupted("validate --batch batch");

    assertThat(run.out().lines().toList())
        .containsExactly(
            "none.yml: failed: none.yml: cannot be read: no such file or directory",
            "interrupted: 3 of 4 not run; 0 confirmed, 0 rejected, 0 undecided, 1 failed")
        .inOrder();
  }

  @Test
  void theJsonOfABatchIsWhole() throws Exception {
    Run run = interrupted("validate --batch batch --output json");

    JsonObject report = Json.createReader(new StringReader(run.out())).readObject();
    assertThat(report.getJsonArray("witnesses")).hasSize(1);
    assertThat(report.getBoolean("interrupted")).isTrue();
    assertThat(report.getInt("not_run")).isEqualTo(3);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        SmallTasks.VALIDATE_JAVA,
        SmallTasks.VALIDATE_C,
        "find --task c.yml --out-dir out"
      })
  void aSingleRunHasNoResult(String command) throws Exception {
    Programs.require("cc");

    assertThat(interrupted(command).out()).isEmpty();
  }

  /** A terminal signals all processes of a command, and here the JVM is the last to get it. */
  private Run interrupted(String command) throws Exception {
    Process process = jvm.start(command);
    try {
      while (!Files.exists(directory.resolve("runs")) && process.isAlive()) {
        Thread.sleep(10);
      }
      process.children().forEach(ProcessHandle::destroy);
      process.toHandle().destroy();
      Run run = jvm.finish(process);

      assertThat(run.err()).isEqualTo("witnesskit: error: interrupted\n");
      assertThat(run.status()).isEqualTo(ENDED_BY_SIGTERM);
      assertThat(Scratch.list(directory.resolve("tmp"))).isEmpty();
      return run;
    } finally {
      process.destroyForcibly();
    }
  }
}
