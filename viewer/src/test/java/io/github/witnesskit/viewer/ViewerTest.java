package io.github.witnesskit.viewer;

import static com.google.common.truth.Truth.assertThat;
import static org.junit.jupiter.api.Assertions.assertThrows;

import io.github.witnesskit.Code;
import io.github.witnesskit.Diagnostic;
import io.github.witnesskit.EventFile;
import io.github.witnesskit.InputException;
import io.github.witnesskit.Task;
import io.github.witnesskit.Witnesses;
import io.github.witnesskit.testing.Scratch;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.zip.GZIPOutputStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ViewerTest {
  private static final String EVENTS =
      """
      {"kind": "nondet_return", "type": "int", "value": "7", "location": {"class_name": "Main", "line": 4}}
      {"kind": "violation", "throwable": "java.lang.AssertionError", "frames": [{"class_name": "Main", "line": 6}]}
      """;
  private static final String VALUE =
      """
        4 |     int n = Verifier.nondetInt();
          |             ~~~~~~~~~~~~~~~~~~~^ returns 7
      """;

  @TempDir Path directory;
  private Path source;
  private Path events;
  private Task task;

  @BeforeEach
  void writeTask() {
    source = Scratch.write(directory, "Main.java", Samples.JAVA);
    events = Scratch.write(directory, "run", EVENTS);
    task = Task.java().input(source).build();
  }

  private Path witness(String name) throws InputException {
    Witnesses.of(task).from(EventFile.read(events)).onDiagnostic(note -> {}).writeTo(directory);
    return directory.resolve(name);
  }

  @ParameterizedTest
  @ValueSource(strings = {"witness.yml", "witness.graphml"})
  void aWitnessIsKnownByItsContentEvenWhenZipped(String name) throws IOException {
    Path plain = Files.move(witness(name), directory.resolve("plain.json"));
    Path zipped = directory.resolve("zipped");
    try (OutputStream out = new GZIPOutputStream(Files.newOutputStream(zipped))) {
      Files.copy(plain, out);
    }

    View view = Viewer.of(task).read(plain);

    assertThat(view.listing()).startsWith("violation: an assertion fails\n");
    assertThat(view.listing()).contains(VALUE);
    assertThat(view.diagnostics()).isEmpty();
    assertThat(Viewer.of(task).read(zipped).listing()).isEqualTo(view.listing());
  }

  @Test
  void aWitnessForOtherSourcesStillShows() throws IOException {
    Path witness = witness("witness.yml");
    Files.writeString(source, "class Main {\n\n\n}\n");

    View view = Viewer.of(task).read(witness);

    assertThat(view.listing()).contains("  4 | }\n    | ^ the call returns 7\n");
    assertThat(view.listing()).endsWith("Main.java:6:5\n    = an assertion fails\n");
    assertThat(view.diagnostics().toString()).contains("another version of this file");
    assertThat(view.diagnostics().toString()).contains("the file has only 4 lines");
  }

  @Test
  void aValueThatDoesNotFitItsCallIsAWarning() throws IOException {
    Path witness = witness("witness.yml");
    Files.writeString(witness, Files.readString(witness).replace("== 7", "== true"));

    View view = Viewer.of(task).read(witness);

    assertThat(view.listing()).contains("^ returns true");
    assertThat(view.diagnostics().stream().map(Diagnostic::kind).toList())
        .containsExactly(Code.WRONG_TYPE);
  }

  @Test
  void everyKindOfWaypointShowsWithoutSources() throws IOException {
    String witness =
        """
        - entry_type: violation_sequence
          metadata: {format_version: "2.1", task: {language: C, input_files: [a.c]}}
          content:
          - segment:
            - waypoint: {type: branching, action: avoid, constraint: {value: "false"}, location: {file_name: a.c, line: 2}}
            - waypoint: {type: assumption, action: follow, constraint: {value: "x > 1"}, location: {file_name: a.c, line: 3}}
          - segment:
            - waypoint: {type: function_enter, action: follow, location: {file_name: a.c, line: 4}}
          - segment:
            - waypoint: {type: function_return, action: follow, constraint: {format: acsl_expression, value: '\\result < 0'}, location: {file_name: a.c, line: 4}}
          - segment:
            - waypoint: {type: branching, action: cycle, constraint: {value: "true"}, location: {file_name: a.c, line: 5}}
        """;

    String listing = Viewer.withoutSources().read(Scratch.write(directory, "w", witness)).listing();

    assertThat(listing).startsWith("violation: the program does not terminate\n");
    assertThat(
            listing.lines().filter(line -> line.startsWith("    = ")).map(String::strip).toList())
        .containsExactly(
            "= cycle: step 5 repeats for ever",
            "= avoid: such a step must not happen between the other steps around it",
            "= avoid: the condition is false",
            "= assume x > 1",
            "= enter the call",
            "= the call returns with \\result < 0",
            "= in the cycle: the condition is true")
        .inOrder();
  }

  @Test
  void aTraceIsKnownBelowACompilersWarnings() throws IOException {
    Path c = Scratch.write(directory, "a.c", "int main() {\n  assert(0);\n}\n");
    String trace = Samples.trace("1 a.c:2:3 CALL __VERIFIER_assert\n1 lib:52:3");
    Path file = Scratch.write(directory, "trace", "a.c:1: warning: {\n".repeat(999) + trace);

    View view = Viewer.of(Task.c().input(c).build()).read(file);

    assertThat(view.listing()).startsWith("violation: an assertion fails\n");
    assertThat(view.listing()).contains("  2 |   assert(0);\n    |   ^~~~~~~~~\n");
    assertThat(view.diagnostics()).isEmpty();
    assertThat(
            assertThrows(InputException.class, () -> Viewer.of(task).read(file))
                .diagnostic()
                .kind())
        .isEqualTo(Code.WRONG_LANGUAGE);
  }

  @Test
  void aPageHoldsOnlyInputsOfTheTask() throws IOException {
    Path outside = Scratch.write(directory, "Outside.java", "// private\n".repeat(9));
    Files.writeString(
        events,
        EVENTS.replaceFirst("\"class_name\": \"Main\"", "\"file_name\": \"" + outside + "\""));
    Path page = directory.resolve("new/page.html");

    Viewer.of(task).read(events).writePage(page);

    assertThat(Files.readString(page)).contains("assert n == 0;");
    assertThat(Files.readString(page)).doesNotContain("// private");
  }

  @Test
  void aPageNeverReplacesAnInput() throws IOException {
    View view = Viewer.of(task).read(events);

    assertThrows(InputException.class, () -> view.writePage(source));
    assertThrows(InputException.class, () -> view.writePage(events));
    assertThat(Files.readString(source)).isEqualTo(Samples.JAVA);
    assertThat(Files.readString(events)).isEqualTo(EVENTS);
  }
}
