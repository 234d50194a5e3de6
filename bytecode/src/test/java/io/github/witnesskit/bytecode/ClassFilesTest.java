package io.github.witnesskit.bytecode;

import static com.google.common.truth.Truth.assertThat;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.junit.jupiter.api.Assertions.assertThrows;

import io.github.witnesskit.CallSite;
import io.github.witnesskit.Code;
import io.github.witnesskit.Counterexample;
import io.github.witnesskit.EventFile;
import io.github.witnesskit.InputException;
import io.github.witnesskit.testing.Arbitrary;
import io.github.witnesskit.testing.Scratch;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ClassFilesTest {
  /** The calls are at the offsets 0 and 3, and the subtraction is at 6. */
  private static final String MEMBERS =
      "static void run() { x = Verifier.nondetInt() - Verifier.nondetInt(); } void id() {}";

  private static final CallSite.InClass LINE =
      CallSite.inClass("Main", "Main.java", 2).inMethod("run()V");
  private static final CallSite.InClass SECOND =
      CallSite.inClass("Main", "Main.java", 2, 1).inMethod("run()V").inBytecodeOrder(2);

  @TempDir Path directory;
  private Path classes;
  private ClassFiles files;

  @BeforeEach
  void compile() {
    classes = new MarkedProgram(directory, MEMBERS).classes;
    files = ClassFiles.of(List.of(classes));
  }

  @Test
  void aCallHasAnIndexAndAnyOtherInstructionItsLine() throws IOException {
    assertThat(files.site("Main", "run()V", 3)).isEqualTo(SECOND);
    assertThat(files.site("Main", "run", 6)).isEqualTo(LINE);
  }

  @Test
  void theFirstEntryWithTheClassCounts() throws IOException {
    Path jar = directory.resolve("task.jar");
    try (ZipOutputStream zip = new ZipOutputStream(Files.newOutputStream(jar))) {
      zip.putNextEntry(new ZipEntry("Main.class"));
      Files.copy(classes.resolve("Main.class"), zip);
    }
    Scratch.write(classes, "Main.class", "broken");
    assertThat(
            ClassFiles.of(List.of(directory.resolve("missing"), directory, jar, classes))
                .site("Main", "run", 3))
        .isEqualTo(SECOND);
  }

  @ParameterizedTest
  @CsvSource({
    "Other, run, 0, not on the class path",
    "Main, walk, 0, has no method",
    "Main, id, 0, add the descriptor",
    "Main, run, 1, no instruction at offset 1",
    "Main, run, -1, no instruction at offset -1",
    "Copy, run, 0, holds another class",
    "Text, run, 0, is no class file"
  })
  void saysWhatItCannotFind(String className, String method, int offset, String message)
      throws IOException {
    Files.copy(classes.resolve("Main.class"), classes.resolve("Copy.class"));
    Scratch.write(classes, "Text.class", "class Text {}");
    assertThat(assertThrows(InputException.class, () -> files.site(className, method, offset)))
        .hasMessageThat()
        .contains(message);
  }

  @Test
  void aClassWithoutLinesHasNoSites() {
    ClassFiles bare =
        ClassFiles.of(List.of(new MarkedProgram(directory, MEMBERS, "-g:none").classes));
    assertThat(assertThrows(InputException.class, () -> bare.site("Main", "run", 0)))
        .hasMessageThat()
        .contains("-g:none");
  }

  @Test
  void aDamagedClassIsReadOrRefused() throws IOException {
    byte[] whole = Files.readAllBytes(classes.resolve("Main.class"));
    Arbitrary arbitrary = new Arbitrary(15);
    for (int i = 0; i < 1000; i++) {
      byte[] damaged = whole.clone();
      damaged[arbitrary.below(whole.length)] = (byte) arbitrary.below(256);
      Files.write(classes.resolve("Main.class"), damaged);
      try {
        assertThat(ClassFiles.of(List.of(classes)).site("Main", "run", 3).line()).isGreaterThan(0);
      } catch (InputException e) {
        assertThat(e.diagnostic().kind()).isEqualTo(Code.BAD_CLASS_FILE);
      }
    }
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          int  | 'offset': 3            | 2 | 1  |
          int  | 'offset': 3, 'line': 2 | 2 | 1  |
          ``   | 'offset': 3            | 2 | 1  |
          int  | 'offset': 3, 'line': 9 | 9 | -1 | BAD_CLASS_FILE
          int  | 'offset': 6, 'line': 2 | 2 | -1 | BAD_CLASS_FILE
          int  | 'offset': 4, 'line': 2 | 2 | -1 | BAD_CLASS_FILE
          long | 'offset': 3, 'line': 2 | 2 | -1 | BAD_CLASS_FILE
          int  | 'offset': 6            |   |    | LOST_VALUE
          long | 'offset': 3            |   |    | LOST_VALUE
          """)
  void anEventsOffsetCountsOnlyAtItsCall(
      String type, String fields, Integer line, Integer index, Code problem) throws IOException {
    String text =
        """
        {'kind': 'nondet_return', 'type': '%s', 'value': 1, 'location': {'class_name': 'Main', 'method': 'run()V', %s}}
        {'kind': 'violation', 'frames': [{'class_name': 'java.lang.Math', 'offset': 1}, {'class_name': 'Main', 'method': 'run', 'offset': 6}]}
        """
            .formatted(type, fields)
            .replace('\'', '"');
    Counterexample read =
        EventFile.read(new ByteArrayInputStream(text.getBytes(UTF_8)), "events", files);

    assertThat(
            read.events().stream()
                .map(event -> (CallSite.InClass) event.site())
                .map(site -> List.of(site.line(), site.index().orElse(-1))))
        .containsExactlyElementsIn(line == null ? List.of() : List.of(List.of(line, index)));
    assertThat(read.diagnostics().stream().map(found -> found.kind()))
        .containsExactlyElementsIn(problem == null ? List.of() : List.of(problem));
    assertThat(read.violation().frames().get(1)).isEqualTo(LINE);
  }
}
