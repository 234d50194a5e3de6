package io.github.witnesskit;

import static com.google.common.truth.Truth.assertThat;
import static org.junit.jupiter.api.Assertions.assertThrows;

import io.github.witnesskit.Metadata.InputFile;
import io.github.witnesskit.task.TaskSources;
import io.github.witnesskit.testing.Scratch;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class TaskFilesTest {
  @TempDir Path directory;
  private final List<Diagnostic> diagnostics = new ArrayList<>();

  @BeforeEach
  void createSources() {
    Stream.of("common/b/B.java", "common/A.java", "common/notes.txt", "task/Main.java")
        .forEach(name -> Scratch.write(directory, name, ""));
  }

  @Test
  void namesAreSpelledAsGivenAndListedOnce() throws Exception {
    assertThat(names("../common/", "./Main.java", ".", "../common/A.java"))
        .containsExactly("../common/A.java", "../common/b/B.java", "./Main.java")
        .inOrder();
  }

  @Test
  void hashesAreOfTheBytes() throws Exception {
    assertThat(Written.by(witnesses("Main.java")).metadata().files().get(0).hash())
        .hasValue("e3b0c44298fc1c149afbf4c8996fb92427ae41e4649b934ca495991b7852b855");
  }

  @Test
  void aSymlinkLoopEnds() throws Exception {
    Files.createSymbolicLink(directory.resolve("common/b/up"), Path.of(".."));
    Files.createSymbolicLink(directory.resolve("common/Self.java"), Path.of("Self.java"));
    assertThat(names("../common")).containsExactly("../common/A.java", "../common/b/B.java");
  }

  @Test
  void aMissingInputIsAnError() throws Exception {
    assertThat(names("Main.java", "gone")).containsExactly("Main.java");
    assertThat(diagnostics.stream().map(Diagnostic::toString))
        .contains("gone: error: cannot be read: no such file or directory");
    assertThrows(InputException.class, () -> names("gone"));
  }

  @Test
  void aSourceThatVanishesBeforeItIsReadIsAnError() throws Exception {

    TaskSources listed = TaskSources.of(Task.java().input(directory.resolve("common")).build());
    Files.delete(directory.resolve("common/A.java"));
    assertThat(
            assertThrows(InputException.class, () -> TaskSources.hashOf(listed.files().get(0)))
                .diagnostic()
                .code())
        .isEqualTo("unreadable");
  }

  @Test
  void aSourceThatVanishesAfterItIsReadKeepsItsHash() throws Exception {
    Witnesses witnesses = witnesses("../common").prepare();
    Files.delete(directory.resolve("common/A.java"));
    assertThat(Written.by(witnesses).metadata().files()).hasSize(2);
  }

  private Witnesses witnesses(String... inputs) {
    Task.Builder task = Task.java().baseDirectory(directory.resolve("task"));
    Stream.of(inputs).map(Path::of).forEach(task::input);
    return Witnesses.of(task.build()).onDiagnostic(diagnostics::add);
  }

  private List<String> names(String... inputs) throws InputException {
    return Written.by(witnesses(inputs)).metadata().files().stream().map(InputFile::name).toList();
  }
}
