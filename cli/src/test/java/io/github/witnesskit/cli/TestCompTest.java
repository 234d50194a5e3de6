package io.github.witnesskit.cli;

import static com.google.common.truth.Truth.assertThat;
import static com.google.common.truth.Truth.assertWithMessage;

import io.github.witnesskit.Property;
import io.github.witnesskit.testing.Programs;
import io.github.witnesskit.testing.Scratch;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class TestCompTest {
  private static final String SOURCE =
      """
      extern unsigned __VERIFIER_nondet_uint(void);
      extern float __VERIFIER_nondet_float(void);
      extern void abort(void);
      void reach_error(void) { abort(); }
      int main(void) {
        unsigned x = __VERIFIER_nondet_uint();
        float y = __VERIFIER_nondet_float();
        if (x > 4000000000u && y < 0.5f)
          reach_error();
        return 0;
      }
      """;

  @TempDir Path directory;

  @BeforeEach
  void needsACompiler() {
    Programs.require("cc");
  }

  @Test
  void theFirstViolatingCaseBecomesAWitnessAndThatASuite() throws IOException {
    testCase("in/t1.xml", "1", "0");
    testCase("in/t2.xml", "4000000001");
    testCase("in/t3.xml", "-1", "0.1");
    testCase("in/t10.xml", "4000000002", "0");
    Run recorded = record(directory.resolve("in"));
    assertWithMessage(recorded.err()).that(recorded.status()).isEqualTo(0);
    assertThat(recorded.err()).contains("t3.xml: note: the witness is of this test case");
    assertThat(recorded.err())
        .contains("input 1 is -1, which the type of its call makes 4294967295");

    Path suite = directory.resolve("suite");
    assertThat(validate(SOURCE, suite).status()).isEqualTo(0);
    assertThat(Files.readString(suite.resolve("testcase-1.xml")))
        .isEqualTo(
            """
            <?xml version="1.0" encoding="UTF-8"?>
            <!DOCTYPE testcase PUBLIC "+//IDN sosy-lab.org//DTD test-format testcase 1.1//EN" "https://sosy-lab.org/test-format/testcase-1.1.dtd">
            <testcase coversError="true">
              <input>4294967295</input>
              <input>0.10000000149011612</input>
            </testcase>
            """);
    List<String> metadata = Files.readAllLines(suite.resolve("metadata.xml"));
    assertThat(metadata)
        .containsAtLeast(
            "<!DOCTYPE test-metadata PUBLIC \"+//IDN sosy-lab.org//DTD test-format test-metadata 1.1//EN\" \"https://sosy-lab.org/test-format/test-metadata-1.1.dtd\">",
            "  <specification>COVER( init(main()), FQL(COVER EDGES(@CALL(reach_error))) )</specification>",
            "  <entryfunction>main</entryfunction>",
            "  <architecture>64bit</architecture>")
        .inOrder();

    Path zip = directory.resolve("suite.zip");
    try (ZipOutputStream out = new ZipOutputStream(Files.newOutputStream(zip))) {
      out.putNextEntry(new ZipEntry("suite/case.xml"));
      Files.copy(suite.resolve("testcase-1.xml"), out);
    }
    Run again = record(zip);
    assertThat(again.status()).isEqualTo(0);
    assertThat(again.err()).doesNotContain("warning");

    Path none = directory.resolve("none");
    assertThat(validate(SOURCE.replace("y < 0.5f", "y > 0.5f"), none).status()).isNotEqualTo(0);
    assertThat(Files.exists(none)).isFalse();
  }

  @Test
  void aSuiteWithoutAViolationSaysSo() {
    testCase("in/a.xml", "1", "0");
    testCase("in/b.xml", "2", "0");
    testCase("in/c.xml", "three");
    Run run = record(directory.resolve("in"));
    assertThat(run.status()).isEqualTo(1);
    assertThat(run.err()).contains("none of the 2 test cases");
    assertThat(run.err()).contains("c.xml:1");
  }

  @Test
  void aTestCaseMayComeThroughStandardInput() throws IOException {
    String xml = Files.readString(testCase("t.xml", "0xffffffffu"));
    Run run = Run.withInput(xml, "record", "--values", "-", task(SOURCE), "--out-dir", directory);
    assertThat(run.status()).isEqualTo(0);
    assertThat(run.err()).contains("first call without a value");
  }

  private Path testCase(String name, String... inputs) {
    String body = "<input>" + String.join("</input><input>", inputs) + "</input>";
    return Scratch.write(directory, name, "<testcase>" + body + "</testcase>");
  }

  private Run record(Path values) {
    return Run.of("record", "--values", values, task(SOURCE), "--out-dir", directory);
  }

  private Run validate(String source, Path suite) {
    return Run.of(
        "validate",
        "--witness",
        directory.resolve("witness.yml"),
        task(source),
        "--test-suite",
        suite);
  }

  private Object[] task(String source) {
    Path program = Scratch.write(directory, "p.c", source);
    Path property = Scratch.write(directory, "p.prp", Property.UNREACH_CALL.specification());
    return new Object[] {"--input", program, "--property", property, "--data-model", "LP64"};
  }
}
