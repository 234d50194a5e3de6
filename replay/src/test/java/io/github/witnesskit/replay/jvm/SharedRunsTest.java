package io.github.witnesskit.replay.jvm;

import static com.google.common.truth.Truth.assertThat;
import static org.junit.jupiter.api.Assertions.assertThrows;

import io.github.witnesskit.Value;
import io.github.witnesskit.replay.run.Budget;
import io.github.witnesskit.replay.run.Executable;
import io.github.witnesskit.replay.run.Script;
import io.github.witnesskit.replay.run.Tape;
import io.github.witnesskit.replay.run.Trace;
import io.github.witnesskit.testing.Programs;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

class SharedRunsTest {
  private static final String PROGRAM =
      """
      static int runs; static void deep() { deep(); }
      public static void main(String[] a) throws Exception {
        assert runs++ == 0 && System.getProperty("left") == null;
        System.setProperty("left", "over");
        int x = Verifier.nondetInt();
        switch (x) {
          case 1: System.exit(4);
          case 2: Runtime.getRuntime().halt(5);
          case 3: for (;;) {}
          case 4: deep();
          case 5: x = new long[1 << 26].length;
          case 6: Thread t = new Thread(() -> { for (;;) Verifier.nondetInt(); }); t.setDaemon(true); t.start(); break;
          case 7: for (;;) try { Verifier.assume(false); } catch (Throwable e) {}
          case 8: new java.io.FileOutputStream(java.io.FileDescriptor.out).write(new byte[99999]); System.in.read();
        }
      }""";

  @TempDir Path directory;

  @Test
  void eachRunStartsAfreshWhateverTheOneBeforeDid() throws IOException {
    List<String> endings =
        List.of(
            "FINISHED the program ended without a violation",
            "FINISHED the program exited with status 4 and no violation",
            "FINISHED the program exited with status 5 and no violation",
            "TIMED_OUT the time limit of 100 ms was reached",
            "CUT the program ran into a java.lang.StackOverflowError",
            "CUT the memory limit of 64 MB was reached",
            "FINISHED the program ended without a violation",
            "FINISHED an assume failed at Main.java:14",
            "FINISHED the program ended without a violation");
    Executable executable = Specimen.members(directory, PROGRAM).build(List.of());
    Duration enough = Budget.DEFAULT.time();

    try (Executable.Runs runs = executable.start(Script.FREE, new Budget(enough, 64))) {
      for (int x = 0; x < endings.size(); x++) {
        Trace trace = runs.run(Specimen.tape(x), x == 3 ? Duration.ofMillis(100) : enough);
        assertThat(trace.ending() + " " + trace.detail()).isEqualTo(endings.get(x));
        if (trace.ending() != Trace.Ending.TIMED_OUT) {
          assertThat(trace.inputs().get(0).value()).hasValue(Value.of(x));
        }
        assertThat(runs.run(Tape.ZEROS, enough).inputs()).hasSize(1);
      }
    }
    assertNothingIsLeft();
  }

  @Test
  void anInterruptLeavesNothingBehind() throws IOException {
    Executable executable = Specimen.members(directory, PROGRAM).build(List.of());
    try (Executable.Runs runs = executable.start(Script.FREE, Budget.DEFAULT)) {
      Thread.currentThread().interrupt();
      assertThrows(
          InterruptedIOException.class, () -> runs.run(Specimen.tape(3), Budget.DEFAULT.time()));
    }
    assertThat(Thread.interrupted()).isTrue();
    assertNothingIsLeft();
  }

  @Test
  @EnabledOnOs(OS.LINUX)
  void theProcessesOfAllRunsEndWithThem() throws Exception {
    Programs.require("sleep");
    String body =
        "throw new IllegalStateException(\"\" + new ProcessBuilder(\"sleep\", \"100\").start().pid());";
    List<ProcessHandle> started = new ArrayList<>();
    try (Executable.Runs runs =
        Specimen.main(directory, body)
            .build(List.of())
            .start(Script.FREE, Budget.DEFAULT.allowingNetwork())) {
      for (int i = 0; i < 2; i++) {
        String failure =
            runs.run(Tape.ZEROS, Budget.DEFAULT.time()).failures().get(0).description();
        ProcessHandle.of(Long.parseLong(failure.substring(failure.indexOf(' ') + 1)))
            .ifPresent(started::add);
      }
    }
    for (ProcessHandle process : started) {
      // A killed process may stay a zombie, but then it has no command.
      for (int i = 0; i < 500 && process.info().command().isPresent(); i++) {
        Thread.sleep(20);
      }
      assertThat(process.info().command()).isEmpty();
    }
    assertNothingIsLeft();
  }

  private static void assertNothingIsLeft() {
    assertThat(ProcessHandle.current().descendants().toList()).isEmpty();
    assertThat(Thread.getAllStackTraces().keySet().stream().map(Thread::getName).toList())
        .doesNotContain("witnesskit output");
  }
}
