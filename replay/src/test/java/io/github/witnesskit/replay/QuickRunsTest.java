package io.github.witnesskit.replay;

import static com.google.common.truth.Truth.assertThat;
import static org.junit.jupiter.api.Assertions.assertThrows;

import io.github.witnesskit.Property;
import io.github.witnesskit.Value;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Runs that share a process. */
class QuickRunsTest {
  @TempDir Path directory;

  @Test
  void eachStartsAfreshAndRecordsWhatACleanRunDoes() throws IOException {
    Subject subject =
        Subject.members(
            directory,
            Property.VALID_ASSERT,
            "static int runs; public static void main(String[] a) {\n"
                + "assert Verifier.nondetInt() + runs++ < 9; }");
    QuickRuns runs = subject.replay().quickRuns();
    try (runs) {
      assertThat(runs.run(List.of(Value.of(8))).counterexample()).isEmpty();
      assertThat(runs.run(List.of(Value.of(8))).counterexample()).isEmpty();
      assertThat(runs.run(List.of(Value.of(9))).counterexample())
          .isEqualTo(subject.replay().run(List.of(Value.of(9))).counterexample());
    }
    assertThrows(IllegalStateException.class, () -> runs.run(List.of()));
  }

  @Test
  void javaRunsShareOneJvm(@TempDir Path own) throws IOException {
    Subject subject = Subject.main(own, Property.VALID_ASSERT, "assert Verifier.nondetInt() != 1;");
    try (QuickRuns runs = subject.replay().quickRuns()) {
      runs.run(List.of(Value.of(0)));
      List<ProcessHandle> first = ProcessHandle.current().children().toList();
      runs.run(List.of(Value.of(1)));
      assertThat(first).isNotEmpty();
      assertThat(ProcessHandle.current().children().toList()).isEqualTo(first);
    }
  }
}
