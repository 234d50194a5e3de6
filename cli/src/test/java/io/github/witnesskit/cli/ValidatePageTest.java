package io.github.witnesskit.cli;

import static com.google.common.truth.Truth.assertThat;

import io.github.witnesskit.testing.Programs;
import io.github.witnesskit.testing.Scratch;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The facts of a verdict reach the page of {@code validate --html}. */
class ValidatePageTest {
  private static final String PROGRAM =
      """
      int main(void) {
        int packed = 0;
        while (packed != 6) packed += 2;
      }
      """;

  private static final String PROOF =
      """
      - entry_type: invariant_set
        metadata:
          format_version: "2.0"
          uuid: 0e84a9de-b9f6-44dd-ab8d-ebdeca941483
          creation_time: "2025-01-01T00:00:00Z"
          producer: {name: Prover, version: "1"}
          task:
            input_files: [a.c]
            input_file_hashes: {}
            specification: CHECK( init(main()), LTL(G ! call(reach_error())) )
            data_model: LP64
            language: C
        content:
          - invariant:
              type: loop_invariant
              location: {file_name: a.c, line: 3, column: 3}
              value: packed < 4
              format: c_expression
      """;

  @TempDir Path directory;

  @Test
  void aFalseClaimIsThereWithItsValue() throws IOException {
    Programs.require("cc");
    Path source = Scratch.write(directory, "a.c", PROGRAM);
    Path witness = Scratch.write(directory, "w.yml", PROOF);
    Path page = directory.resolve("run.html");

    Run run = Run.of("validate", "--witness", witness, "--input", source, "--html", page);

    assertThat(run.out()).startsWith("rejected");
    String html = Files.readString(page);
    assertThat(html).contains("\"lead\":\"the run broke the claim at\"");
    assertThat(html).contains("\"packed = 4\"");
  }
}
