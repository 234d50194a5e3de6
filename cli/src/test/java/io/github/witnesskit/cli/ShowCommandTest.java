package io.github.witnesskit.cli;

import static com.google.common.truth.Truth.assertThat;

import io.github.witnesskit.cli.view.Samples;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.zip.GZIPOutputStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ShowCommandTest {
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

  @BeforeEach
  void writeTask() throws IOException {
    source = Files.writeString(directory.resolve("Main.java"), Samples.JAVA);
    events = Files.writeString(directory.resolve("run"), EVENTS);
  }

  private Path witness(String name) {
    assertThat(Run.of("events", "--events", events, "--input", source, "--out", directory).status())
        .isEqualTo(0);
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

    Run run = Run.of("show", plain, "--input", source);

    assertThat(run.out()).startsWith("violation: an assertion fails\n");
    assertThat(run.out()).contains(VALUE);
    assertThat(run.err()).isEmpty();
    assertThat(Run.of("show", zipped, "--input", source)).isEqualTo(run);
    assertThat(Run.withInput(Files.readString(plain), "show", "-", "--input", source))
        .isEqualTo(run);
  }

  @Test
  void eventsMayComeFromStandardInputBelowALogLine() {
    Run run = Run.withInput("\ufeffstarting\r\n" + EVENTS, "show", "-", "--input", source);

    assertThat(run.out()).contains(VALUE);
    assertThat(run.err()).contains("<stdin>:1: warning");
    assertThat(run.status()).isEqualTo(0);
  }

  @Test
  void aLostValueIsAnErrorButTheRestShows() {
    Run run = Run.withInput(EVENTS.replace("\"7\"", "\"seven\""), "show", "-");

    assertThat(run.out()).startsWith("violation: java.lang.AssertionError");
    assertThat(run.err()).contains("<stdin>:1: error");
    assertThat(run.status()).isEqualTo(1);
  }

  @Test
  void aWitnessForOtherSourcesStillShows() throws IOException {
    Path witness = witness("witness.yml");
    Files.writeString(source, "class Main {\n\n\n}\n");

    Run run = Run.of("show", witness, "--input", source);

    assertThat(run.out()).contains("  4 | }\n    | ^ the call returns 7\n");
    assertThat(run.out()).endsWith("Main.java:6:5\n    = an assertion fails\n");
    assertThat(run.err()).contains("another version of this file");
    assertThat(run.err()).contains("the file has only 4 lines");
    assertThat(run.status()).isEqualTo(0);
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

    Run run = Run.of("show", Files.writeString(directory.resolve("w"), witness));

    assertThat(run.out()).startsWith("violation: the program does not terminate\n");
    assertThat(
            run.out().lines().filter(line -> line.startsWith("    = ")).map(String::strip).toList())
        .containsExactly(
            "= avoid: branch false",
            "= assume x > 1",
            "= enter the call",
            "= the call returns with \\result < 0",
            "= in the cycle: branch true")
        .inOrder();
  }

  @Test
  void aTraceIsKnownBelowACompilersWarnings() throws IOException {
    Path c = Files.writeString(directory.resolve("a.c"), "int main() {\n  assert(0);\n}\n");
    String trace = Samples.trace("1 a.c:2:3 CALL __VERIFIER_assert\n1 lib:52:3");

    Run run = Run.withInput("a.c:1: warning: {\n".repeat(999) + trace, "show", "-", "--input", c);

    assertThat(run.out()).startsWith("violation: an assertion fails\n");
    assertThat(run.out()).contains("  2 |   assert(0);\n    |   ^~~~~~\n");
    assertThat(run.err()).isEmpty();
  }

  @Test
  void aTraceWithoutAViolationSaysSo() {
    Run passed = Run.withInput("{\"verifier\": \"corral\", \"passed?\": true}", "show", "-");
    Run timeout = Run.withInput("SMACK program verifier version 2.7.1\nNone\n", "show", "-");

    assertThat(passed.out()).startsWith("no violation: SMACK found no error\n");
    assertThat(passed.status()).isEqualTo(0);
    assertThat(timeout.err()).contains("result is unknown");
    assertThat(timeout.status()).isEqualTo(1);
  }

  @Test
  void colourIsOnlyForATerminalThatWantsIt() {
    assertThat(Run.onTerminal(Map.of(), "show", events).out()).contains("\033[1;31mviolation");
    assertThat(Run.onTerminal(Map.of("NO_COLOR", "1"), "show", events).out())
        .doesNotContain("\033");
    assertThat(Run.of("show", events).out()).doesNotContain("\033");
  }

  @Test
  void aPageHoldsOnlyInputsOfTheTask() throws IOException {
    Path outside = Files.writeString(directory.resolve("Outside.java"), "// private\n".repeat(9));
    Files.writeString(
        events,
        EVENTS.replaceFirst("\"class_name\": \"Main\"", "\"file_name\": \"" + outside + "\""));
    Path page = directory.resolve("new/page.html");

    Run run = Run.of("show", events, "--input", source, "--html", page);

    assertThat(run.out().strip()).isEqualTo(page.toString());
    assertThat(Files.readString(page)).contains("assert n == 0;");
    assertThat(Files.readString(page)).doesNotContain("// private");
  }

  @Test
  void aPageNeverReplacesAnInput() throws IOException {
    for (Path input : new Path[] {source, events}) {
      String before = Files.readString(input);

      Run run = Run.of("show", events, "--input", source, "--html", input);

      assertThat(run.err()).contains("this is an input");
      assertThat(run.status()).isEqualTo(1);
      assertThat(Files.readString(input)).isEqualTo(before);
    }
  }

  @Test
  void anotherFileIsRefusedByName() {
    Run run = Run.of("show", source);

    assertThat(run.err())
        .contains("Main.java: error: the file is no witness, SMACK trace or event");
    assertThat(run.status()).isEqualTo(1);
    assertThat(Run.withInput("\n", "show", "-").err()).contains("the file is empty");
  }
}
