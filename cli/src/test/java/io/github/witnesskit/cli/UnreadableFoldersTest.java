package io.github.witnesskit.cli;

import static com.google.common.truth.Truth.assertThat;

import io.github.witnesskit.testing.Programs;
import io.github.witnesskit.testing.Scratch;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

/** A folder that cannot be read is named, and hides nothing else. */
@EnabledOnOs(OS.LINUX)
class UnreadableFoldersTest {
  @TempDir Path directory;
  private final List<Path> locked = new ArrayList<>();

  @BeforeEach
  void writeTasks() {
    SmallTasks.write(directory);
  }

  @AfterEach
  void unlock() throws IOException {
    for (Path path : locked) {
      Files.setPosixFilePermissions(path, PosixFilePermissions.fromString("rwx------"));
    }
  }

  @Test
  void lintGoesOn() throws Exception {
    Scratch.write(directory, "results/listed/deep/witness.yml", "");
    Files.createDirectory(directory.resolve("results/lost+found"));
    Files.createSymbolicLink(directory.resolve("results/up"), Path.of("."));
    Files.createSymbolicLink(directory.resolve("results/loop.yml"), Path.of("loop.yml"));
    lock("results/lost+found", "---------");
    lock("results/listed", "r--------");
    lock("results/c.yml/witness.graphml", "---------");

    Run run = withoutPrivileges().run("lint results");

    assertThat(run.out()).contains("results/lost+found: error: cannot be read: permission denied");
    assertThat(run.out()).contains("results/listed: error: cannot be read: permission denied");
    assertThat(run.out()).contains("results/c.yml/witness.graphml: error: cannot be read");
    assertThat(run.out()).contains("results/loop.yml: error: cannot be read");
    assertThat(run.out()).contains("4 errors, 0 warnings in 5 files");
    assertThat(run.status()).isEqualTo(1);
  }

  @Test
  void aBatchGoesOn() throws Exception {
    Files.delete(directory.resolve("results/java.yml/witness.graphml"));
    Files.createDirectory(directory.resolve("lost+found"));
    lock("lost+found", "---------");
    lock("results/c.yml", "---------");

    Run run = withoutPrivileges().run("validate --batch ./results --tasks .");

    assertThat(run.out()).contains("./lost+found: failed: ");
    assertThat(run.out()).containsMatch("c.yml: failed: .*cannot be read: permission denied");
    assertThat(run.out()).endsWith("1 confirmed, 0 rejected, 0 undecided, 2 failed\n");
    assertThat(run.status()).isEqualTo(1);
  }

  @Test
  void aSuiteGoesOn() throws Exception {
    Programs.require("cc");
    Scratch.write(directory, "suite/a/1.xml", "");
    Scratch.write(directory, "suite/b.xml", "");
    Scratch.write(directory, "suite/c.xml", "<testcase><input>7</input></testcase>");
    lock("suite/a", "---------");
    lock("suite/b.xml", "---------");

    Run run = withoutPrivileges().run("record --task c.yml --values suite --out-dir out");

    assertThat(run.err()).contains("suite/a: warning: cannot be read: permission denied; skipped");
    assertThat(run.err()).contains("suite/b.xml: warning: cannot be read");
    assertThat(run.status()).isEqualTo(0);
  }

  @Test
  void aProgramWithHiddenSourcesGetsNoVerdict() throws Exception {
    Scratch.write(directory, "more/listed/Other.java", "class Other {}");
    lock("more/listed", "r--------");

    Run run =
        withoutPrivileges()
            .run("validate --input Main.java --input more --witness results/java.yml/witness.yml");

    assertThat(run.err()).isEqualTo("more/listed: error: cannot be read: permission denied\n");
    assertThat(run.out()).isEmpty();
  }

  private void lock(String name, String permissions) throws IOException {
    Path path = directory.resolve(name);
    Files.setPosixFilePermissions(path, PosixFilePermissions.fromString(permissions));
    locked.add(path);
  }

  /** Root reads any file, unless it gives up the two capabilities for that. */
  private OwnJvm withoutPrivileges() throws Exception {
    OwnJvm jvm = new OwnJvm(directory);
    Path lockedFully = Scratch.write(directory, "locked", "");
    lock("locked", "---------");
    if (!Files.isReadable(lockedFully)) {
      return jvm;
    }
    String setpriv = Programs.require("setpriv").toString();
    String dropped = "-dac_override,-dac_read_search";
    return jvm.within(setpriv, "--bounding-set=" + dropped, "--inh-caps=" + dropped);
  }
}
