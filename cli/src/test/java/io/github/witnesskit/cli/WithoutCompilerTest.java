package io.github.witnesskit.cli;

import static com.google.common.truth.Truth.assertThat;

import io.github.witnesskit.testing.Programs;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Only the replay of a Java program needs the JDK's compiler. */
class WithoutCompilerTest {
  private static final String WITHOUT_ITS_API = "java.logging,java.xml";

  @TempDir Path directory;

  @BeforeEach
  void writeTasks() {
    SmallTasks.write(directory);
  }

  @ParameterizedTest
  @ValueSource(strings = {WITHOUT_ITS_API, WITHOUT_ITS_API + ",java.compiler"})
  void javaReplaySaysWhatItLacks(String modules) throws Exception {
    Run run = limitedTo(modules).run(SmallTasks.VALIDATE_JAVA + " --junit BugTest.java");

    assertThat(run.out())
        .startsWith("undecided: replay of a Java program needs the module jdk.compiler");
    assertThat(run.err()).matches("witnesskit: error: replay of a Java program needs .*\\R");
    assertThat(run.status()).isEqualTo(1);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "events --events java.jsonl --task java.yml --out-dir out",
        "lint --task java.yml results/java.yml",
        SmallTasks.VALIDATE_C
      })
  void allElseWorks(String command) throws Exception {
    Programs.require("cc");

    Run run = limitedTo(WITHOUT_ITS_API).run(command);

    assertThat(run.err()).isEmpty();
    assertThat(run.status()).isEqualTo(0);
  }

  @Test
  void anotherMissingModuleIsNamedToo() throws Exception {
    Run run = limitedTo("java.base").run("lint results/java.yml/witness.graphml");

    assertThat(run.err())
        .matches("witnesskit: error: .* the modules java.logging, java.management and java.xml\\R");
    assertThat(run.status()).isEqualTo(1);
  }

  private OwnJvm limitedTo(String modules) {
    return new OwnJvm(directory).option("--limit-modules=" + modules);
  }
}
