package io.github.witnesskit.cli;

import static com.google.common.truth.Truth.assertThat;

import io.github.witnesskit.Property;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class SmackCommandTest {
  private static final String TRACE =
      """
      SMACK program verifier version 2.7.1
      {"passed?": false, "failsAt": {"file": "a.c", "line": 3, "column": 14}, "traces": [
        {"file": "a.c", "line": "2", "column": 12, "description": "smack:ext:__VERIFIER_nondet_char = 253bv8"},
        {"file": "a.c", "line": 3, "column": 14, "description": "ASSERTION FAILS assert false;"}]}
      """;

  @TempDir Path directory;

  @BeforeEach
  void writeTask() throws IOException {
    Files.writeString(
        directory.resolve("a.c"),
        "int main() {\n  char c = __VERIFIER_nondet_char();\n  if (c < 0) reach_error();\n}\n");
    Files.writeString(directory.resolve("p.prp"), Property.UNREACH_CALL.specification());
  }

  private Run smack(String trace, String options) {
    String[] words = ("--trace - --input a.c " + options).split(" ");
    return Run.withInput(trace, "smack", "--base-dir", directory, "--out-dir", directory, words);
  }

  @Test
  void writesWitnessesThatLintAccepts() throws Exception {
    assertThat(smack(TRACE, "--property p.prp --data-model ILP32 --strict").status()).isEqualTo(0);
    Path yaml = directory.resolve("witness.yml");
    Path graph = directory.resolve("witness.graphml");
    assertThat(Files.readString(yaml)).contains("result == -3");
    assertThat(Files.readString(graph)).contains("SMACK 2.7.1");
    Run lint = Run.of("lint", yaml, graph, "--base-dir", directory, "--input", "a.c");
    assertThat(lint.out() + lint.err()).contains("0 errors, 0 warnings");
  }

  @Test
  void guessesNeitherPropertyNorDataModel() {
    assertThat(smack(TRACE, "--property p.prp").err()).contains("--data-model is missing");
    assertThat(smack(TRACE, "--data-model LP64").err()).contains("--property is missing");
  }

  @Test
  void aPassedRunHasNoWitness() {
    Run run = smack("{\"passed?\": true}", "--property p.prp --data-model LP64");
    assertThat(run.status()).isEqualTo(1);
    assertThat(run.err()).contains("<stdin>: error: SMACK found no violation");
    assertThat(Files.exists(directory.resolve("witness.yml"))).isFalse();
  }

  @Test
  void checksTheSchemaAndWritesTheDocumentedForm() {
    Run check = Run.withInput(TRACE, "smack", "--trace", "-", "--check-schema");
    assertThat(check.status()).isEqualTo(1);
    assertThat(check.out().strip())
        .isEqualTo("<stdin>:3:29: error: $.traces[0].line: expected number, found string");
    String documented = Run.withInput(TRACE, "smack", "--trace", "-", "--to-smackd").out();
    assertThat(documented).startsWith("smackd json\n{");
    assertThat(Run.withInput(documented, "smack", "--trace", "-", "--check-schema"))
        .isEqualTo(new Run(0, "", ""));
  }
}
