package io.github.witnesskit.replay.c;

import static com.google.common.truth.Truth.assertThat;
import static org.junit.jupiter.api.Assertions.assertThrows;

import io.github.witnesskit.Property;
import io.github.witnesskit.Task.DataModel;
import io.github.witnesskit.Value;
import io.github.witnesskit.replay.run.Budget;
import io.github.witnesskit.replay.run.Executable;
import io.github.witnesskit.replay.run.Input;
import io.github.witnesskit.replay.run.Instrumentation;
import io.github.witnesskit.replay.run.Script;
import io.github.witnesskit.replay.run.Tape;
import io.github.witnesskit.replay.run.Trace;
import io.github.witnesskit.replay.run.Trace.Ending;
import io.github.witnesskit.resolve.c.CTaskIndex;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** One process serves many runs, whatever each of them does. */
class CServerTest {
  private static final Duration LONG = Duration.ofSeconds(60);

  @TempDir Path directory;

  @Test
  void survivesEachKindOfRun() throws IOException {
    try (Executable.Runs runs = build().start(Script.FREE, new Budget(LONG, 64))) {
      assertThat(runs.run(tape(1), LONG).ending()).isEqualTo(Ending.UNDEFINED);
      assertThat(runs.run(tape(2), Duration.ofMillis(50)).ending()).isEqualTo(Ending.TIMED_OUT);
      assertThat(runs.run(tape(3), LONG).ending()).isEqualTo(Ending.FINISHED);
      assertThat(runs.run(tape(4), LONG).detail()).contains("memory limit");
      assertThat(runs.run(tape(5), LONG).detail()).contains("too many values");
      Trace failing = runs.run(tape(6), LONG);
      assertThat(failing.ending()).isEqualTo(Ending.VIOLATED);
      assertThat(failing.inputs().get(0).value()).hasValue(Value.of(6));
      assertThat(runs.run(tape(6), LONG)).isEqualTo(failing);
    }
    assertThat(running()).isEmpty();
  }

  @Test
  void aDaemonEndsWithItsRun() throws IOException {
    try (Executable.Runs runs = build().start(Script.FREE, Budget.DEFAULT)) {
      assertThat(runs.run(tape(8), LONG).ending()).isEqualTo(Ending.FINISHED);
      assertThat(running()).hasSize(1);
    }
  }

  @Test
  void aCleanRunKeepsTheEndOfItsOutput() throws IOException {
    String output = build().run(Script.FREE, tape(7), Budget.DEFAULT).output();
    assertThat(output).endsWith("9998\n9999\n");
    assertThat(output.length()).isAtMost(4096);
  }

  @Test
  void anInterruptEndsARun() throws IOException {
    Executable executable = build();
    Thread.currentThread().interrupt();
    assertThrows(
        InterruptedIOException.class, () -> executable.run(Script.FREE, tape(2), Budget.DEFAULT));
    assertThat(Thread.interrupted()).isTrue();
    assertThat(running()).isEmpty();
  }

  private static List<String> running() {
    return ProcessHandle.current()
        .descendants()
        .map(each -> each.info().command().orElse(""))
        .filter(name -> name.endsWith("/program"))
        .toList();
  }

  private Executable build() throws IOException {
    String text =
        """
        #include <signal.h>
        #include <stdio.h>
        #include <stdlib.h>
        #include <string.h>
        #include <unistd.h>
        int runs;
        int main(void) {
          sigset_t ready; sigemptyset(&ready); sigaddset(&ready, SIGUSR1); sigprocmask(SIG_BLOCK, &ready, 0);
          switch (INPUT + runs++) {
          case 1: return *(volatile int *) 0;
          case 2: for (;;) puts("more");
          case 3: if (!fork()) for (;;) pause(); break;
          case 4: for (;;) memset(malloc(1 << 20), 1, 1 << 20);
          case 5: for (;;) INPUT;
          case 6: FAIL;
          case 7: for (int i = 0; i < 10000; i++) printf("%d\\n", i); break;
          case 8: if (!fork()) { setsid(); kill(getppid(), SIGUSR1); for (;;) pause(); }
            int number; sigwait(&ready, &number);
          }
        }""";
    return new CProgram(index(text), List.of()).build(request());
  }

  private CTaskIndex index(String text) throws IOException {
    return new CSubject(directory, text).index();
  }

  private static Instrumentation request() {
    return new Instrumentation(
        Optional.of(Property.UNREACH_CALL),
        Optional.of(DataModel.LP64),
        List.of(),
        Optional.empty());
  }

  private static Tape tape(int first) {
    return new Tape(List.of(Input.of(first)), Input.ZERO);
  }
}
