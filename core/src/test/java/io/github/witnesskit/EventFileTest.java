package io.github.witnesskit;

import static com.google.common.truth.Truth.assertThat;
import static com.google.common.truth.Truth.assertWithMessage;
import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.junit.jupiter.api.Assertions.assertThrows;

import io.github.witnesskit.io.Limits;
import io.github.witnesskit.testing.Arbitrary;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class EventFileTest {
  private static final String AT =
      "'location': {'class_name': 'p/Main', 'source_file': 'Main.java', 'line': '3', 'call_index': 0}}";
  private static final String ONE = "{'kind': 'nondet_return', 'type': 'int', 'value': '1', " + AT;
  private static final String VIOLATION =
      "{'kind': 'violation', 'throwable': 'E', 'frames': [{'class_name': 'Main', 'source_file': null, 'line': 7}]}";

  @Test
  void anyCounterexampleIsReadBack() throws IOException {
    Arbitrary arbitrary = new Arbitrary(4);
    List<CallSite> sites =
        List.of(
            CallSite.inClass("a.B$1", "B.java", 1, 2).inMethod("f()V").inBytecodeOrder(),
            CallSite.inClass("C", null, 4),
            CallSite.inFile("dir/é \"x\".java", 5, 6));
    List<Counterexample.Event> events = new ArrayList<>();
    List<Value> values = new ArrayList<>(Values.sample(4, 3000));
    values.addAll(List.of(Value.of((String) null), Value.ofBits(Value.Type.FLOAT, 0xffc00001L)));
    values.forEach(
        value ->
            events.add(
                new Counterexample.Returned(value, arbitrary.oneOf(sites), arbitrary.below(2))));
    events.add(new Counterexample.ReturnedText("7", sites.get(1), 0));
    Counterexample written =
        new Counterexample(
            events,
            new Violation(List.of("E", "F"), sites, 1),
            Optional.of(new Producer(arbitrary.text(), "1")),
            List.of());

    ByteArrayOutputStream out = new ByteArrayOutputStream();
    EventFile.write(written, out);
    assertThat(EventFile.read(new ByteArrayInputStream(out.toByteArray()), "events"))
        .isEqualTo(written);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          'function': 'nondetLong', 'value': 9007199254740993        | 9007199254740993L
          'type': 'Ljava/lang/String;', 'value': null                | null
          'type': 'java.lang.String', 'value': ''                    | ""
          'Type': 'BOOLEAN', 'value': true, 'extra': [{'value': 0}]  | true
          'type': 'float', 'value': '', 'bits': '0x3dcccccd'         | 0.1f
          'type': 'double', 'value': null, 'bits': -9223372036854775808 | -0.0
          'type': 'double', 'value': -0.0                            | -0.0
          'type': 'double', 'value': NaN                             | Double.NaN
          'type': 'float', 'value': -Infinity                        | Float.NEGATIVE_INFINITY
          """)
  void readsEachSpellingOfAValue(String fields, String literal) throws IOException {
    Counterexample read = read("{'kind': 'nondet_return', " + fields + ", " + AT);
    assertThat(((Counterexample.Returned) read.events().get(0)).value().literal())
        .isEqualTo(literal);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "starting up",
        "{main} done",
        "[1, 2]",
        "{'kind': 'progress'}",
        "{'level': 'info', broken",
        "{'kind': 'violation', 'fra"
      })
  void skipsALineThatIsNoEvent(String line) throws IOException {
    Counterexample read = read(ONE, line, ONE);
    assertThat(read.events()).hasSize(2);
    assertThat(read.diagnostics().get(0).toString()).startsWith("events:2: warning: ");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "{'kind': 'nondet_return', 'type': 'byte', 'value': '300', " + AT,
        "{'kind': 'nondet_return', 'type': 'Object', 'value': '1', " + AT,
        "{'kind': 'nondet_return', 'type': 'int', 'value': null, " + AT,
        "{'kind': 'nondet_return', 'type': 'int', 'value': '1'}",
        "[INFO] " + ONE,
        "lue': '1', " + AT,
        ONE + ONE,
        VIOLATION + ONE
      })
  void anUnusableValueEndsTheValues(String line) throws IOException {
    assertEndsTheValues(line);
  }

  @Test
  void aValueThatIsCutOffAnywhereEndsTheValues() throws IOException {
    String sorted =
        "{'bits': null, 'extra': 1, 'function': 'nondetInt', 'kind': 'nondet_return', 'value': '1', "
            + AT;
    for (int length = 1; length < ONE.length(); length++) {
      assertEndsTheValues(ONE.substring(0, length));
      assertEndsTheValues(sorted.substring(0, length));
    }
  }

  @Test
  void aValueThatIsNotUtf8IsNeverAltered() throws IOException {
    String text = ONE + "\n{'kind': 'nondet_return', 'type': 'String', 'value': 'é', " + AT;
    Counterexample read =
        EventFile.read(
            new ByteArrayInputStream(text.replace('\'', '"').getBytes(ISO_8859_1)), "events");
    assertThat(read.events()).hasSize(1);
    assertThat(read.diagnostics().get(0).message()).contains("not UTF-8");
  }

  @Test
  void whatHoldsNoValueOrFrameCostsNothing() throws IOException {
    Counterexample read =
        read(
            "{'kind': 'nondet_return', 'function': 'nondetObject', 'type': 'Object', " + AT,
            ONE.replace("'type'", "'thread': 'main', 'type'"),
            VIOLATION.replace("]", ", {'line': -1}]"));
    assertThat(read.diagnostics()).isEmpty();
    assertThat(read.events()).hasSize(1);
    assertThat(read.violation().frames()).hasSize(1);
  }

  @Test
  void manyBadLinesGiveABoundedReport() throws IOException {
    Counterexample read = read(ONE, "junk\n".repeat(5000));
    assertThat(read.diagnostics()).hasSize(101);
    assertThat(read.diagnostics().get(100).message()).startsWith("4900 more");
  }

  @Test
  void refusesWhatItCannotUse() {
    assertThat(assertThrows(InputException.class, () -> read("")))
        .hasMessageThat()
        .contains("empty");
    assertThat(assertThrows(InputException.class, () -> read("junk")))
        .hasMessageThat()
        .startsWith("events:1: error: the file holds no usable event");
    assertThat(assertThrows(InputException.class, () -> read("{'kind': 'header', 'version': 4}")))
        .hasMessageThat()
        .contains("version");
    assertThat(
            assertThrows(InputException.class, () -> read(ONE, "x".repeat(Limits.LINE_BYTES + 1))))
        .hasMessageThat()
        .startsWith("events:2: error: the line exceeds");
    assertThat(assertThrows(InputException.class, () -> read("{'a': " + "[".repeat(100_000))))
        .hasMessageThat()
        .contains("nesting");
  }

  private static void assertEndsTheValues(String line) throws IOException {
    Counterexample read = read(ONE, line, ONE, VIOLATION);
    assertWithMessage(line).that(read.events()).hasSize(1);
    assertThat(read.violation().frames()).hasSize(1);
    assertThat(read.diagnostics().get(0).toString()).startsWith("events:2: error: ");
  }

  /** Single quotes stand for double ones. */
  static Counterexample read(String... lines) throws IOException {
    return EventFile.read(
        new ByteArrayInputStream(String.join("\n", lines).replace('\'', '"').getBytes(UTF_8)),
        "events");
  }
}
