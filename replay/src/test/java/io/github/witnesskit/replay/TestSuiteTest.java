package io.github.witnesskit.replay;

import static com.google.common.truth.Truth.assertThat;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.junit.jupiter.api.Assertions.assertThrows;

import io.github.witnesskit.Code;
import io.github.witnesskit.Diagnostic;
import io.github.witnesskit.InputException;
import io.github.witnesskit.Metadata;
import io.github.witnesskit.Producer;
import io.github.witnesskit.Property;
import io.github.witnesskit.Task;
import io.github.witnesskit.Value;
import io.github.witnesskit.replay.testcomp.SuiteWriter;
import io.github.witnesskit.testing.Arbitrary;
import io.github.witnesskit.testing.Scratch;
import java.io.BufferedOutputStream;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class TestSuiteTest {
  @TempDir Path directory;

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      textBlock =
          """
      -7                    | int -7
      +7                    | int 7
      010                   | int 8
      0XffU                 | unsigned int 255
      -1u                   | int -1
      -0x80000000           | int -2147483648
      4000000000            | long 4000000000
      18446744073709551615  | unsigned long 18446744073709551615
      100000000000000000000 | double 1.0E20
      1.5f                  | float 1.5
      2.5L                  | double 2.5
      -0x1.8p1              | double -3.0
      -0                    | double -0.0
      -INFINITY             | double -Infinity
      -nan                  | double NaN
      TRUE                  | int 1
      'A'                   | int 65
      ' '                   | int 32
      &apos;&lt;&apos;      | int 60
      '\\n'                 | int 10
      '\\xff'               | int -1
      '\\200'               | int -128
      1<!-- and -->2        | int 12
      """)
  void aValueIsACLiteral(String literal, String value) throws InputException {
    assertThat(read(testCase(literal)).toString()).isEqualTo("[" + value + "]");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "",
        "x",
        "1,5",
        "1 2",
        "--1",
        "08",
        "1e999",
        "'ab'",
        "<b>1</b>",
        "1</input><inpt>2</inpt><input>3",
        "1</input>2<input>3"
      })
  void anythingElseIsRefusedAtItsLine(String text) {
    InputException refusal = assertThrows(InputException.class, () -> read("\n" + testCase(text)));
    assertThat(refusal.diagnostic().kind()).isEqualTo(Code.BAD_VALUES);
    assertThat(refusal.diagnostic().place().line()).isEqualTo(2);
  }

  @Test
  void noDtdIsReadAndNoEntityExpanded() throws InputException {
    String dtd = "'" + Scratch.write(directory, "a.dtd", "<!ENTITY e '1'>").toUri() + "'";
    String one = "'" + Scratch.write(directory, "one.txt", "1").toUri() + "'";
    for (String doctype :
        List.of("SYSTEM " + dtd, "[<!ENTITY e '1'>]", "[<!ENTITY e SYSTEM " + one + ">]")) {
      String start = "<!DOCTYPE testcase " + doctype + ">";
      assertThat(read(start + testCase("2"))).containsExactly(Value.of(2));
      assertThrows(InputException.class, () -> read(start + testCase("&e;")));
    }
    String missing = "<!DOCTYPE testcase SYSTEM '" + directory.resolve("none.dtd").toUri() + "'>";
    assertThat(read(missing + testCase("2"))).containsExactly(Value.of(2));
  }

  @Test
  void arbitraryValuesAreReadBack() throws IOException {
    Arbitrary arbitrary = new Arbitrary(28);
    for (int round = 0; round < 40; round++) {
      List<Value> values = new ArrayList<>();
      for (int count = arbitrary.below(100); count > 0; count--) {
        values.add(arbitraryValue(arbitrary));
      }
      Metadata metadata =
          Metadata.builder(Task.Language.C)
              .property(Property.UNREACH_CALL)
              .dataModel(Task.DataModel.LP64)
              .producer(new Producer("p" + arbitrary.text(), "1"))
              .files(
                  List.of(
                      new Metadata.InputFile("f" + arbitrary.text(), Optional.of("0".repeat(64)))))
              .build();
      SuiteWriter.write(values, metadata, directory);
      List<Value> read = TestSuite.read(directory).values().get(0);
      assertThat(read).hasSize(values.size());
      for (int i = 0; i < values.size(); i++) {
        Value value = values.get(i);
        assertThat(read.get(i).as(value.type()).flatMap(Value::text)).isEqualTo(value.text());
      }
    }
  }

  @Test
  void aSuiteIsItsTestCasesInTheOrderOfTheirNames() throws IOException {
    Map<String, String> files =
        Map.of(
            "s/test-10.xml", testCase("10"),
            "s/test-2", "\ufeff" + testCase("2"),
            "s/test-3.xml", "<testcase><inp",
            "s/._test-2.xml", "\0\5",
            "s/README", "Made by a fuzzer.",
            "s/metadata.xml", "<test-metadata/>");
    files.forEach((name, text) -> Scratch.write(directory, "suite/" + name, text));
    for (Path path : List.of(directory.resolve("suite"), zip(files))) {
      TestSuite suite = TestSuite.read(path);
      assertThat(suite.values())
          .containsExactly(List.of(Value.of(2)), List.of(Value.of(10)))
          .inOrder();
      assertThat(suite.skipped).hasSize(1);
      assertThat(suite.skipped.get(0).place().file()).endsWith("test-3.xml");
    }
  }

  @Test
  void theRecordingNamesItsCase() throws IOException {
    Subject subject = Subject.in(Task.Language.C, directory, "MAIN { if (INPUT) FAIL; }");
    TestSuite suite = TestSuite.read(zip(Map.of("a", testCase("0"), "b", testCase("'x'"))));
    Recording recording = subject.replay().run(suite);
    assertThat(recording.values()).containsExactly(Value.of(120));
    Diagnostic note = recording.orElseThrow().diagnostics().get(0);
    assertThat(note.kind()).isEqualTo(Code.CHOSEN_TEST_CASE);
    assertThat(note.place().file()).endsWith("suite.zip/b");
  }

  @Test
  void aZipHasLimits() throws IOException {
    String padded = testCase("1") + " ".repeat(22 << 20);
    assertRefused(zip(Map.of("a", padded, "b", padded, "c", padded)), Code.LIMIT);
    Map<String, String> many = new HashMap<>();
    for (int i = 0; i <= 100_000; i++) {
      many.put(Integer.toString(i), "");
    }
    assertRefused(zip(many), Code.LIMIT);
  }

  @Test
  void anEmptyOrDamagedSuiteIsRefused() throws IOException {
    assertRefused(directory, Code.BAD_VALUES);
    assertRefused(zip(Map.of()), Code.BAD_VALUES);
    Path zip = zip(Map.of("a.xml", testCase("1")));
    assertRefused(Files.write(zip, Arrays.copyOf(Files.readAllBytes(zip), 60)), Code.BAD_VALUES);
  }

  private static Value arbitraryValue(Arbitrary arbitrary) {
    Object any = arbitrary.javaValue();
    if (any instanceof Float number) {
      return Value.of(number.floatValue());
    }
    if (any instanceof Double number) {
      return Value.of(number.doubleValue());
    }
    List<Value.Type> types =
        List.of(Value.Type.INT, Value.Type.UNSIGNED_INT, Value.Type.LONG, Value.Type.UNSIGNED_LONG);
    return Value.ofBits(
        arbitrary.oneOf(types), any instanceof Number number ? number.longValue() : 0);
  }

  private static void assertRefused(Path suite, Code code) {
    assertThat(assertThrows(InputException.class, () -> TestSuite.read(suite)).diagnostic().kind())
        .isEqualTo(code);
  }

  private Path zip(Map<String, String> files) throws IOException {
    Path zip = directory.resolve("suite.zip");
    try (ZipOutputStream out =
        new ZipOutputStream(new BufferedOutputStream(Files.newOutputStream(zip)))) {
      for (Map.Entry<String, String> file : files.entrySet()) {
        out.putNextEntry(new ZipEntry(file.getKey()));
        out.write(file.getValue().getBytes(UTF_8));
      }
    }
    return zip;
  }

  private static String testCase(String input) {
    return "<testcase><input>" + input + "</input></testcase>";
  }

  private static List<Value> read(String xml) throws InputException {
    return ValuesFile.read(new ByteArrayInputStream(xml.getBytes(UTF_8)), "test.xml");
  }
}
