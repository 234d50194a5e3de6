package io.github.witnesskit.cli;

import static com.google.common.truth.Truth.assertThat;
import static io.github.witnesskit.cli.Project.EVENTS;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ShowCommandTest {
  private static final String VALUE =
      """
        5 |     int n = Verifier.nondetInt();
          |             ~~~~~~~~~~~~~~~~~~~^ returns 0
      """;

  @TempDir Path directory;
  private Path source;
  private Path events;

  @BeforeEach
  void writeTask() throws IOException {
    source = Files.writeString(directory.resolve("Main.java"), Project.SOURCE);
    events = Files.writeString(directory.resolve("run"), EVENTS);
  }

  @Test
  void aWitnessShowsAsAListingOrAsAPage() throws IOException {
    Run.of("events", "--events", events, "--input", source, "--out", directory);
    Path witness = directory.resolve("witness.yml");
    Path page = directory.resolve("new/page.html");

    assertThat(Run.of("show", witness, "--input", source).out()).contains(VALUE);
    assertThat(Run.of("show", witness, "--input", source, "--html", page).out().strip())
        .isEqualTo(page.toString());
    assertThat(Files.readString(page)).contains("assert !name.equals(");
  }

  @Test
  void sarifHasPathsFromTheBaseDirectoryAndMayComeWithAPage() throws IOException {
    Path log = directory.resolve("out.sarif");
    Path page = directory.resolve("page.html");

    Run run =
        Run.of(
            "show",
            events,
            "--input",
            source,
            "--base-dir",
            directory,
            "--sarif",
            log,
            "--html",
            page);

    assertThat(run.out().lines().toList()).containsExactly(page.toString(), log.toString());
    assertThat(Files.readString(log)).contains("\"uri\":\"Main.java\"");
    assertThat(Run.of("show", events, "--sarif", log, "--html", log).status()).isEqualTo(2);
    assertThat(Run.of("show", events, "--sarif", events).err()).contains("this is an input");
  }

  @Test
  void aCorrectnessWitnessShowsEachClaimBesideItsLine() throws IOException {
    String witness =
        """
        - entry_type: invariant_set
          metadata: {format_version: "2.4", task: {language: Java, input_files: [Main.java]}}
          content:
          - invariant: {type: loop_invariant, value: "n >= 0", format: java_expression, location: {file_name: Main.java, line: 7}}
        """;

    Run run = Run.withInput(witness, "show", "-", "--input", source);

    assertThat(run.out()).startsWith("correctness witness: 1 claim\n");
    assertThat(run.out()).containsMatch("7 \\| +for .*\\n.*~ loop invariant: n >= 0");
    assertThat(run.status()).isEqualTo(0);
  }

  @Test
  void theTaskTellsThatEventsAreOfAProgramInC() throws IOException {
    Path c = Files.writeString(directory.resolve("a.c"), "int main(int n) {\n  if (n) f();\n}\n");
    String run =
        """
        {"kind": "header", "version": 2}
        {"kind": "branching", "constraint": true, "location": {"file_name": "a.c", "line": 2}}
        {"kind": "target", "location": {"file_name": "a.c", "line": 2, "column": 10}}
        """;

    assertThat(Run.withInput(run, "show", "-", "--input", c).out())
        .contains("  2 |   if (n) f();\n    |   ^~~~~~~~~~~ the condition is true\n");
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
    Run run = Run.withInput(EVENTS.replace("\"0\"", "\"zero\""), "show", "-");

    assertThat(run.out()).startsWith("violation: java.lang.AssertionError");
    assertThat(run.err()).contains("<stdin>:2: error");
    assertThat(run.status()).isEqualTo(1);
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
