package io.github.witnesskit.replay;

import static com.google.common.truth.Truth.assertThat;
import static io.github.witnesskit.Property.VALID_ASSERT;
import static org.junit.jupiter.api.Assertions.assertThrows;

import io.github.witnesskit.Waypoint;
import io.github.witnesskit.testing.Programs;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

class LimitsTest {
  @TempDir Path directory;

  @AfterEach
  void noProcessIsLeft() {
    assertThat(ProcessHandle.current().descendants().toList()).isEmpty();
  }

  @Test
  void exitAndHaltEndOnlyTheProgram() throws IOException {
    assertThat(verdictOf("System.exit(0);"))
        .isEqualTo("rejected: the program exited with status 0 and no violation");
    assertThat(verdictOf("Runtime.getRuntime().halt(3);"))
        .isEqualTo("rejected: the program exited with status 3 and no violation");
  }

  @Test
  void aProgramThatSwitchesAssertionsOffIsUndecided() throws IOException {
    assertThat(verdictOf("Main.class.getClassLoader().clearAssertionStatus(); assert false;"))
        .startsWith("undecided: the program switches assertions off");
  }

  @Test
  void aTableOfUnicodeIsOpen() throws IOException {
    assertThat(verdictOf("assert Character.isLetter((char) 0x560);")).startsWith("undecided");
  }

  @Test
  void anEndlessFloodOfOutputMeetsTheTimeLimit() throws IOException {
    Subject s = Subject.main(directory, VALID_ASSERT, "for (;;) System.out.println(\"flood\");");
    Replay replay = s.replay().withTimeLimit(Duration.ofMillis(500));
    assertThat(replay.validate(s.witness(s.target(3, 1))).toString())
        .isEqualTo("undecided: the time limit of 500 ms was reached");
  }

  @Test
  void limitsOpenNoPath() throws IOException {
    assertThat(
            verdictOf("try { long[] all = new long[1 << 24]; } catch (Error e) { assert false; }"))
        .isEqualTo("undecided: the memory limit of 32 MB was reached");
    assertThat(verdictOf("main(a);"))
        .isEqualTo("undecided: the program ran into a java.lang.StackOverflowError");
    assertThat(verdictOf("while (!Verifier.nondetBoolean());"))
        .matches("undecided: .* more than 100000 open inputs");
  }

  @Test
  void probesThatMakeAMethodTooLargeAreNamedTogether() throws IOException {
    Subject s =
        Subject.main(
            directory, VALID_ASSERT, "if (a.length > 0) return;\n".repeat(3000) + "assert false;");
    List<Waypoint> waypoints = new ArrayList<>();
    for (int line = 3; line < 3003; line++) {
      waypoints.add(new Waypoint.Branching(s.at(line, 1), "false", Waypoint.Action.FOLLOW, 0));
    }
    waypoints.add(s.target(3003, 1));

    assertThat(s.validate(waypoints.toArray(Waypoint[]::new)).toString())
        .matches(
            "undecided: .*probes for 3000 of its places, the method exceeds .* 64 KB of code.*");
  }

  @Test
  void aHeapThatNoJvmStartsWithIsNamed() throws IOException {
    Replay replay = Subject.main(directory, VALID_ASSERT, "").replay().withMemoryLimit(1);
    assertThat(replay.run(List.of()).ending()).contains("could not be started with 1 MB");
  }

  @Test
  void anInterruptEndsTheRun() throws IOException {
    Replay replay = Subject.main(directory, VALID_ASSERT, "for (;;);").replay();
    replay.withTimeLimit(Duration.ofMillis(1)).run(List.of());
    Thread.currentThread().interrupt();
    assertThrows(InterruptedIOException.class, () -> replay.run(List.of()));
    assertThat(Thread.interrupted()).isTrue();
  }

  @Test
  @EnabledOnOs(OS.LINUX)
  void theProgramsFilesAndProcessesGoWithIt() throws Exception {
    Programs.require("sleep");
    Path report = directory.resolve("report");
    verdictOf(
        "new java.io.File(\"litter/locked\").mkdirs(); new java.io.File(\"litter\").setWritable(false);"
            + "long id = new ProcessBuilder(\"sleep\", \"100\").start().pid();"
            + "java.nio.file.Files.writeString(java.nio.file.Path.of(\""
            + report
            + "\"), id + \" \" + new java.io.File(\"litter\").getAbsolutePath());"
            + "Runtime.getRuntime().halt(0);");
    List<String> left = List.of(Files.readString(report).split(" ", 2));
    assertThat(Files.exists(Path.of(left.get(1)))).isFalse();
    // A killed process may stay a zombie, but then it has no working directory.
    Path workingDirectory = Path.of("/proc", left.get(0), "cwd");
    for (int tries = 0; tries < 500 && Files.exists(workingDirectory); tries++) {
      Thread.sleep(20);
    }
    assertThat(Files.exists(workingDirectory)).isFalse();
  }

  private String verdictOf(String body) throws IOException {
    Subject s = Subject.main(directory, VALID_ASSERT, body);
    return s.replay()
        .withSearch(Duration.ZERO)
        .withMemoryLimit(32)
        .allowingNetwork() // Otherwise a program cannot start a process.
        .validate(s.witness(s.target(3, 0)))
        .toString();
  }
}
