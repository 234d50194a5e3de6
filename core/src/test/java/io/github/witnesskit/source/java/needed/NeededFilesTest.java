package io.github.witnesskit.source.java.needed;

import static com.google.common.truth.Truth.assertThat;
import static org.junit.jupiter.api.Assertions.assertThrows;

import io.github.witnesskit.InputException;
import io.github.witnesskit.source.SourceFile;
import io.github.witnesskit.source.java.IndexedJava;
import io.github.witnesskit.source.java.syntax.JavaFiles;
import io.github.witnesskit.testing.Scratch;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class NeededFilesTest {
  @TempDir Path directory;

  @Test
  void aProgramNeedsTheFilesThatItNames() throws Exception {
    Scratch.write(directory, "Used.java", "class Used { Deep deep; }");
    Scratch.write(directory, "Deep.java", "class \\u0044eep {}");
    Scratch.write(directory, "Unused.java", "class Unused {}");
    JavaFiles files = IndexedJava.of(directory, "class Main { \\u0055sed used; }").facts().files();

    assertThat(
            NeededFiles.of(files, "Main").files().stream().map(SourceFile::relativeName).toList())
        .containsExactly("Main.java", "Used.java", "Deep.java");
    assertThrows(InputException.class, () -> NeededFiles.of(files, "Missing"));
  }
}
