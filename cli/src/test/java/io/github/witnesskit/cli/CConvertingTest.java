package io.github.witnesskit.cli;

import static com.google.common.truth.Truth.assertThat;

import io.github.witnesskit.Property;
import io.github.witnesskit.testing.Programs;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Writing and converting a C witness: what lint calls an error is one here too. */
class CConvertingTest {
  private Project project;

  @BeforeEach
  void createProject(@TempDir Path directory) {
    project = new Project(directory);
    project.write(
        "a.c",
        """
        char __VERIFIER_nondet_char(void); void nondet_fill(void); void reach_error(void);
        int main(void) {
          char c = __VERIFIER_nondet_char();
          nondet_fill();
          for (int i = 0; i < c; i++) reach_error();
        }
        """);
    project.write("p.prp", Property.UNREACH_CALL.specification());
    project.write(
        "events.jsonl",
        """
        {"kind": "header", "version": 2}
        {"kind": "nondet_return", "value": 7, "location": {"file_name": "a.c", "line": 3}}
        {"kind": "assumption", "constraint": "1", "location": {"file_name": "a.c", "line": 5, "column": 3}}
        {"kind": "target", "location": {"file_name": "a.c", "line": 5, "column": 31}}
        """);
  }

  @Test
  void aFunctionWithoutAResultReturnsNoValueWhateverItsName() throws IOException {
    project.edit("events.jsonl", "\"line\": 3", "\"line\": 4");
    Run run = events();
    assertThat(run.err()).contains("a.c:4: error: this call returns nothing");
    assertThat(run.status()).isEqualTo(1);
    assertThat(project.waypoints()).containsExactly("5:31");
  }

  @ParameterizedTest
  @CsvSource({"1, 4, returns nothing", "300, 3, cannot return"})
  void aConstraintNamesNoValueThatItsCallCannotReturn(int value, int line, String message)
      throws IOException {
    project.edit("events.jsonl", "\"line\": 3", "\"line\": " + line);
    project.edit(
        "events.jsonl",
        "\"nondet_return\", \"value\": 7",
        "\"function_return\", \"constraint\": \"\\\\result == " + value + "\"");
    Run run = events();
    assertThat(run.err()).contains(message);
    assertThat(run.status()).isEqualTo(1);
  }

  @ParameterizedTest
  @CsvSource({
    "'== 7', '== 300', which cannot be",
    "'line: 3(\\s+)column: 35', 'line: 4$1column: 15', returns nothing",
    "'column: 3\\b', 'column: 8', a declaration in no block"
  })
  void convertRefusesIt(String pattern, String replacement, String message) throws IOException {
    assertThat(events().status()).isEqualTo(0);
    String good = Files.readString(project.path("out/witness.yml"));
    Path bad = project.write("bad.yml", good.replaceFirst(pattern, replacement));
    Run run = run("convert", bad, "--to", "yaml");
    assertThat(run.err()).contains(message);
    assertThat(run.status()).isEqualTo(1);
  }

  @Test
  void convertWithReplayTakesTheDataModelFromTheWitness() throws IOException {
    Programs.require("cc");
    assertThat(events().status()).isEqualTo(0);
    Run run =
        Run.of(
            "convert",
            project.path("out/witness.yml"),
            "--to",
            "yaml",
            "--replay",
            "--input",
            project.path("a.c"),
            "--out-dir",
            project.path("exact"));
    assertThat(run.status()).isEqualTo(0);
    assertThat(Files.readString(project.path("exact/witness.yml"))).contains("LP64");
  }

  @Test
  void optionsOfReplayAreRefusedBeforeTheInputIsRead() {
    Run run = run("events", "--events", project.path("missing.jsonl"), "--timeout", "3");
    assertThat(run.status()).isEqualTo(2);
  }

  private Run events() {
    return run("events", "--events", project.path("events.jsonl"));
  }

  private Run run(Object... words) {
    return Run.of(
        words,
        "--input=a.c",
        "--property=p.prp",
        "--data-model=LP64",
        "--base-dir=" + project.directory(),
        "--out-dir=" + project.path("out"));
  }
}
