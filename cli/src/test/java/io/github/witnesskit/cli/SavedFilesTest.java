package io.github.witnesskit.cli;

import static com.google.common.truth.Truth.assertThat;

import io.github.witnesskit.Property;
import java.io.IOException;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Each input as people really save it gives the same witness as a clean one. */
class SavedFilesTest {
  @TempDir Path directory;

  static Stream<String> files() {
    return Stream.of(
        "events.jsonl", "markers.log", "task.yml", "valid-assert.prp", "src/Main.java");
  }

  @ParameterizedTest
  @MethodSource("files")
  void lineEndsMarksAndBlankLinesChangeNothing(String name) throws IOException {
    Project project = Project.in(directory.resolve("my tasks"));
    String clean = Files.readString(project.path(name));
    String spaced = name.endsWith(".java") ? clean + "\n\n" : "\n" + clean.replace("\n", "\n \n");
    for (String saved :
        List.of(
            clean.replace("\n", "\r\n"),
            "\ufeff" + clean,
            spaced,
            clean.strip(),
            "\ufeff" + spaced.replace("\n", "\r\n"))) {
      project.write(name, saved);
      assertThat(run(project, name).err()).isEmpty();
      assertThat(project.waypoints()).isEqualTo(Project.WAYPOINTS);
      assertThat(project.witness().metadata().property()).hasValue(Property.VALID_ASSERT);
    }
  }

  @ParameterizedTest
  @MethodSource("files")
  void utf16IsNamedAsTheCause(String name) throws IOException {
    Project project = Project.in(directory);
    String clean = Files.readString(project.path(name));
    for (Charset charset : List.of(StandardCharsets.UTF_16, StandardCharsets.UTF_16LE)) {
      Files.writeString(project.path(name), clean, charset);
      assertThat(run(project, name).err()).contains("the file is UTF-16; save it as UTF-8");
    }
  }

  @Test
  void aLogLineIsNoPartOfAProperty() {
    Project project = Project.in(directory);
    project.write(
        "valid-assert.prp", "\n$ cat valid-assert.prp\n" + Property.VALID_ASSERT.specification());
    assertThat(project.events().err())
        .contains("valid-assert.prp:2: error: this line comes before");
  }

  private static Run run(Project project, String name) {
    return name.equals("markers.log")
        ? project.run("legacy", "--markers-file", project.path(name))
        : project.events();
  }
}
