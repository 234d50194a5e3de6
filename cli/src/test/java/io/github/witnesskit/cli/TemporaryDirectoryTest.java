package io.github.witnesskit.cli;

import static com.google.common.truth.Truth.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import io.github.witnesskit.testing.Programs;
import io.github.witnesskit.testing.Scratch;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** A temporary directory that is unfit is named with the cause, and leads to no verdict. */
@EnabledOnOs(OS.LINUX)
class TemporaryDirectoryTest {
  private static final String OR_ANOTHER = ", or set TMPDIR to another directory";

  @TempDir Path directory;
  private OwnJvm jvm;

  @BeforeEach
  void writeTasks() throws IOException {
    SmallTasks.write(directory);
    Files.createDirectory(directory.resolve("tmp"));
    jvm = new OwnJvm(directory).variable("TMPDIR", "tmp");
  }

  @ParameterizedTest
  @CsvSource({
    "gone, does not exist; create it",
    "a.c, is a file; put a directory there",
  })
  void theVariableNamesIt(String name, String fault) throws Exception {
    Run run = jvm.variable("TMPDIR", name).run(SmallTasks.VALIDATE_JAVA);

    assertFault(run, name + " " + fault + OR_ANOTHER);
  }

  @Test
  void thePropertyWins() throws Exception {
    Run run = jvm.option("-Djava.io.tmpdir=gone").run(SmallTasks.VALIDATE_C);

    assertFault(run, "gone does not exist; create it, or set java.io.tmpdir to another directory");
  }

  @Test
  void theCompilerUsesItAndMayFindItFull() throws Exception {
    String script =
        """
        echo "$TMPDIR" > %s
        echo "ld: final link failed: No space left on device"; exit 1
        """;
    Path compiler = Scratch.write(directory, "cc.sh", script.formatted(directory.resolve("used")));

    Run run = jvm.variable("CC", "sh " + compiler).run(SmallTasks.VALIDATE_C);

    assertFault(run, "tmp is full; make room there" + OR_ANOTHER);
    assertThat(Scratch.list(directory.resolve("tmp"))).isEmpty();
    assertThat(Files.readString(directory.resolve("used")))
        .startsWith(directory.toRealPath().resolve("tmp").toString());
  }

  @ParameterizedTest
  @CsvSource({
    "size=32k, java, is full; make room there",
    "size=160k, c, is full; make room there",
    "ro, java, cannot be written: Read-only file system; make it writable",
    "noexec, c, 'allows no execution, which replay of C needs; mount it without noexec'"
  })
  void aFileSystemIsUnfit(String options, String task, String fault) throws Exception {
    Programs.require("cc");
    String mount = "mount -t tmpfs -o " + options + " tmpfs tmp";
    String unshare = Programs.require("unshare").toString();
    Process trial =
        new ProcessBuilder(unshare, "-rm", "sh", "-c", mount).directory(directory.toFile()).start();
    assumeTrue(trial.waitFor() == 0, "this machine lets no process mount a file system of its own");

    Run run =
        jvm.within(unshare, "-rm", "sh", "-c", mount + " && LC_ALL=C exec \"$@\"", "sh")
            .run(task.equals("c") ? SmallTasks.VALIDATE_C : SmallTasks.VALIDATE_JAVA);

    assertFault(run, "tmp " + fault + OR_ANOTHER);
  }

  private static void assertFault(Run run, String text) {
    assertThat(run.err()).endsWith("witnesskit: error: the temporary directory " + text + "\n");
    assertThat(run.out()).isEmpty();
    assertThat(run.status()).isEqualTo(1);
  }
}
