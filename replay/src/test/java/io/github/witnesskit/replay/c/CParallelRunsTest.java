package io.github.witnesskit.replay.c;

import static com.google.common.truth.Truth.assertThat;

import io.github.witnesskit.Value;
import io.github.witnesskit.replay.Recording;
import io.github.witnesskit.replay.Replay;
import java.nio.file.Path;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class CParallelRunsTest {
  /** Linux runs no file that is open for writing, and a new process holds its parent's files. */
  @Test
  void aProgramStartsWhileOtherThreadsStartProcesses(@TempDir Path directory) throws Exception {
    Replay replay = new CSubject(directory, "int main(void) { if (INPUT) FAIL; }").replay();
    Callable<Recording> run = () -> replay.run(List.of(Value.of(1)));
    ExecutorService threads = Executors.newFixedThreadPool(8);
    Callable<Void> others =
        () -> {
          while (true) {
            new ProcessBuilder("true").start().waitFor();
          }
        };
    try {
      List<Future<Void>> unused = Stream.generate(() -> threads.submit(others)).limit(6).toList();
      for (Future<Recording> done : threads.invokeAll(Collections.nCopies(200, run))) {
        assertThat(done.get().counterexample()).isPresent();
      }
    } finally {
      threads.shutdownNow();
    }
  }
}
