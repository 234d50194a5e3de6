package io.github.witnesskit.replay.jvm.copy;

import static com.google.common.truth.Truth.assertThat;
import static org.junit.jupiter.api.Assertions.assertThrows;

import io.github.witnesskit.InputException;
import io.github.witnesskit.Task;
import io.github.witnesskit.resolve.java.JavaTaskIndex;
import io.github.witnesskit.source.SourceFile;
import io.github.witnesskit.task.TaskSources;
import io.github.witnesskit.testing.Scratch;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class NeededFilesTest {
  @TempDir Path directory;

  @Test
  void aProgramNeedsTheFilesThatItNames() throws Exception {
    Scratch.write(directory, "Used.java", "class Used { Deep deep; }");
    Scratch.write(directory, "Deep.java", "class \\u0044eep {}");
    Scratch.write(directory, "Unused.java", "class Unused {}");
    Scratch.write(directory, "Main.java", "class Main { \\u0055sed used; }");
    JavaTaskIndex index = new JavaTaskIndex(TaskSources.of(Task.java().input(directory).build()));

    assertThat(
            NeededFiles.of(index, "Main", List.of()).files().stream()
                .map(SourceFile::relativeName)
                .toList())
        .containsExactly("Main.java", "Used.java", "Deep.java");
    assertThrows(InputException.class, () -> NeededFiles.of(index, "Missing", List.of()));
  }
}
