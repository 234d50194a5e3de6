package io.github.witnesskit;

import static com.google.common.truth.Truth.assertThat;
import static com.google.common.truth.Truth.assertWithMessage;
import static io.github.witnesskit.EventFileTest.read;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.junit.jupiter.api.Assertions.assertThrows;

import io.github.witnesskit.Counterexample.Event;
import io.github.witnesskit.testing.Arbitrary;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** What version 2 adds to event files. */
class EventKindsTest {
  private static final String HEADER = "{'kind': 'header', 'version': 2}";
  private static final String AT = "'location': {'file_name': 'a.c', 'line': 3}}";
  private static final String BRANCH = "{'kind': 'branching', 'constraint': true, " + AT;
  private static final String TARGET = "{'kind': 'target', " + AT;
  private static final CallSite SITE = CallSite.inFile("a.c", 3);

  private final Arbitrary arbitrary = new Arbitrary(13);
  private final List<Value> values = Values.sample(13, 500);

  @Test
  void anyCounterexampleIsReadBack() throws IOException {
    for (int i = 0; i < 1000; i++) {
      Counterexample written =
          new Counterexample(
              Stream.generate(this::event).limit(arbitrary.below(6)).toList(),
              violation(),
              Optional.of(producer()),
              List.of());
      assertThat(EventFile.read(new ByteArrayInputStream(text(written).getBytes(UTF_8)), "events"))
          .isEqualTo(written);
    }
  }

  @Test
  void version1IsWrittenWhereItSuffices() throws IOException {
    Event value = new Counterexample.Returned(Value.of(7), CallSite.inClass("M", "M.java", 2), 1);
    assertThat(text(new Counterexample(List.of(value), Violation.at(SITE))))
        .isEqualTo(
            """
            {"kind": "header", "schema": "witnesscreator-events", "version": 1}
            {"kind": "nondet_return", "function": "nondetInt", "type": "int", "value": "7", "location": {"class_name": "M", "source_file": "M.java", "line": 2}, "witness_thread": 1}
            {"kind": "violation", "throwable": "", "frames": [{"file_name": "a.c", "line": 3}]}
            """);
    assertThat(
            text(
                new Counterexample(List.of(new Counterexample.Avoided(value)), Violation.at(SITE))))
        .contains("\"version\": 2");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          'type': 'unsigned int', 'value': 4294967295                     | UNSIGNED_INT  | 4294967295
          'type': 'long unsigned int', 'value': 18446744073709551615      | UNSIGNED_LONG | 18446744073709551615
          'function': '__VERIFIER_nondet_uchar', 'value': '255'           | INT           | 255
          'type': 'long long', 'value': -1                                | LONG          | -1
          'type': '_Bool', 'value': 1                                     | BOOLEAN       | true
          'type': 'long double', 'value': 0.5                             | DOUBLE        | 0.5
          'type': 'void *', 'value': 0                                    | UNSIGNED_LONG | 0
          """)
  void readsTheTypesOfC(String fields, Value.Type type, String text) throws IOException {
    assertThat(read(HEADER, "{'kind': 'nondet_return', " + fields + ", " + AT).events())
        .containsExactly(
            new Counterexample.Returned(Value.parse(type, text).orElseThrow(), SITE, 0));
  }

  @ParameterizedTest
  @ValueSource(strings = {"'type': 'char', ", "'function': 'getchar', ", ""})
  void theSourceTypesWhatTheEventDoesNot(String field) throws IOException {
    assertThat(read(HEADER, "{'kind': 'nondet_return', " + field + "'value': -5, " + AT).events())
        .containsExactly(new Counterexample.ReturnedText("-5", SITE, 0));
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "{'kind': 'branching', 'constraint': 'yes', " + AT,
        "{'kind': 'branching', 'constraint': true, 'action': 'avod', " + AT,
        "{'kind': 'branching', 'constraint': true, 'thread_id': -1, " + AT,
        "{'kind': 'branch', 'constraint': true, " + AT,
        "{'kind': 'branching', 'constraint': true, 'acton': 'avoid', " + AT,
        "{'kind': 'branching', 'constraint': true, 'action': ['avoid'], " + AT,
        "{'kind': 'branching', 'constraint': true, 'column': 7, " + AT,
        "{'kind': 'fork', 'location': {'file_name': 'a.c', 'line': 3, 'colum': 7}}",
        "{'kind': 'fork', 'location': {'file_name': 'a.c', 'line': 3, 'action': 'avoid'}}",
        "{'kind': 'target', 'thread': 1, " + AT,
        "{'kind': 'asumption', 'constraint': 'x'}",
        "{'knd': 'fork', " + AT,
        "{'kind': 'assumption', 'constraint': {'value': 'x'}, " + AT,
        "{'kind': 'function_return', " + AT,
        "{'kind': 'function_enter'}",
        "{'kind': 'fork', 'location': {'file_name': 'a.c', 'line': 3, 'debug_info': 'clang'}}",
        "{'kind': 'target', 'action': 'avoid', " + AT,
        "{'kind': 'nondet_return', 'type': 'unsigned char', 'value': 256, " + AT,
        "{'kind': 'nondet_return', 'type': 'char', 'value': -129, " + AT,
        "{'kind': 'nondet_return', 'type': 'long double', 'value': 0.1, " + AT,
        "{'kind': 'nondet_return', 'type': 'int *', 'value': 4096, " + AT,
        "[INFO] " + BRANCH,
        "aint': true, " + AT
      })
  void anUnusableLineEndsTheEvents(String line) throws IOException {
    assertEndsTheEvents(line);
  }

  @Test
  void aLineThatIsCutOffAnywhereEndsTheEvents() throws IOException {
    String sorted = "{'action': 'avoid', 'constraint': 'x', 'kind': 'assumption', " + AT;
    for (int length = 1; length < BRANCH.length(); length++) {
      assertEndsTheEvents(BRANCH.substring(0, length));
      assertEndsTheEvents(sorted.substring(0, length));
    }
  }

  @Test
  void aVerifiersOwnFieldsAreIgnored() throws IOException {
    Counterexample read =
        read(HEADER, BRANCH.replace("'location'", "'x_state': {'id': 1}, 'location'"));
    assertThat(read).isEqualTo(read(HEADER, BRANCH));
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "{'kind': 'header', 'version': 2",
        "{'kind': 'header', 'verison': 2}",
        "{'kind': 'haeder', 'version': 2}",
        "[INFO] " + HEADER
      })
  void aBrokenHeaderIsNotTakenForVersion1(String header) {
    assertThat(
            assertThrows(InputException.class, () -> read(header, BRANCH, TARGET))
                .diagnostic()
                .toString())
        .startsWith("events:1: error: this header is broken");
  }

  @Test
  void aFileOfVersion1MayHaveLinesOfItsOwnWithTheSameWords() throws IOException {
    String violation = "{'kind': 'violation', 'throwable': 'E', 'frames': []}";
    assertThat(
            codes(
                read(
                    "{'kind': 'header', 'version': 1}",
                    "{'kind': 'solver', 'version': 2}",
                    BRANCH,
                    violation)))
        .containsExactly(Code.SKIPPED_LINE, Code.SKIPPED_LINE);
    assertThat(codes(read("{'kind': 'header'}", "{'kind': 'fork', 'state': 7}", violation)))
        .containsExactly(Code.SKIPPED_LINE);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "'thred_id': 1, 'frames': []",
        "'frames': [{'file_name': 'a.c', 'line': 3, 'colum': 2}]"
      })
  void aViolationWithAMistypedFieldIsNotUsed(String fields) throws IOException {
    Counterexample read = read(HEADER, "{'kind': 'violation', 'throwable': 'E', " + fields + "}");
    assertThat(read.violation()).isEqualTo(Violation.unknown());
    assertThat(read.diagnostics().get(0).message()).contains("is unknown");
  }

  @Test
  void noiseIsSkipped() throws IOException {
    Counterexample read = read(HEADER, "solving", "{'kind': 'progress', 'done': 3}", BRANCH);
    assertThat(read.events()).hasSize(1);
    assertThat(codes(read)).containsExactly(Code.SKIPPED_LINE, Code.SKIPPED_LINE);
  }

  @Test
  void twoTargetsAreARaceAndThreeAnError() throws IOException {
    String other = TARGET.replace("'location'", "'thread_id': 2, 'location'");
    assertThat(read(HEADER, TARGET, other).violation()).isEqualTo(Violation.race(SITE, 0, SITE, 2));
    assertThat(codes(read(HEADER, TARGET, other, other))).containsExactly(Code.LOST_VALUE);
  }

  @Test
  void version1KnowsNoneOfThis() throws IOException {
    String value = "{'kind': 'nondet_return', 'type': 'int', 'value': 1, 'thread_id': 77, " + AT;
    Counterexample read = read(BRANCH, value);
    assertThat(read.events()).containsExactly(new Counterexample.Returned(Value.of(1), SITE, 0));
    assertThat(read.diagnostics().get(0).toString()).containsMatch("warning: .* version 2");
    assertThat(codes(read(value, value.replace("'type'", "'action': 'avoid', 'type'"))))
        .containsExactly(Code.LOST_VALUE);
    assertThat(assertThrows(InputException.class, () -> read(BRANCH, HEADER)))
        .hasMessageThat()
        .contains("must precede");
  }

  @Test
  void aViolationInANegativeThreadIsAnErrorAndKeepsItsPlace() throws IOException {
    Counterexample read =
        read(
            "{'kind': 'violation', 'witness_thread': -1, 'frames': [{'file_name': 'a.c', 'line': 3}]}");
    assertThat(read.diagnostics().get(0).toString()).startsWith("events:1: error: witness_thread");
    assertThat(read.violation()).isEqualTo(Violation.at(SITE));
  }

  private Event event() {
    CallSite site = site();
    int thread = arbitrary.below(3);
    Value.Type unsigned =
        arbitrary.oneOf(List.of(Value.Type.UNSIGNED_INT, Value.Type.UNSIGNED_LONG));
    Event event =
        arbitrary.oneOf(
            List.of(
                new Counterexample.Returned(arbitrary.oneOf(values), site, thread),
                new Counterexample.Returned(
                    Value.ofBits(unsigned, arbitrary.oneOf(values).bits()), SITE, thread),
                new Counterexample.ReturnedText(arbitrary.text(), site, thread),
                new Counterexample.ReturnedWith(arbitrary.text(), site, thread),
                new Counterexample.Assumed(arbitrary.text(), site, thread),
                new Counterexample.Branched(
                    arbitrary.oneOf(List.of("true", "false", "default", "-3")), site, thread),
                new Counterexample.Entered(site, thread),
                new Counterexample.Forked(site, thread, Optional.empty()),
                new Counterexample.Forked(site, thread, Optional.of(arbitrary.text()))));
    return arbitrary.oneOf(
        List.of(
            event, event, new Counterexample.Avoided(event), new Counterexample.Repeated(event)));
  }

  private CallSite site() {
    String file = "f" + arbitrary.text();
    int line = arbitrary.below(100);
    return arbitrary.oneOf(
        List.of(
            CallSite.inFile(file, line, arbitrary.below(3)),
            CallSite.inDebugInfo(file, line, arbitrary.below(3)),
            CallSite.inClass("a.B", "B.java", line, arbitrary.below(3) - 1)));
  }

  private Violation violation() {
    return arbitrary.oneOf(
        List.of(
            Violation.unknown(),
            Violation.at(site()).inThread(arbitrary.below(3)),
            Violation.at(site()).asInvalidAccess(),
            Violation.at(site()).violating(Property.Kind.VALID_FREE),
            Violation.of("E", List.of(site(), site())),
            Violation.race(site(), arbitrary.below(3), site(), arbitrary.below(3))));
  }

  private Producer producer() {
    Producer plain = new Producer(arbitrary.text(), arbitrary.text());
    return arbitrary.oneOf(
        List.of(
            plain,
            plain.withConfiguration(arbitrary.text()),
            plain.withCommandLine(arbitrary.text()).withDescription(arbitrary.text())));
  }

  private static void assertEndsTheEvents(String line) throws IOException {
    Counterexample read = read(HEADER, BRANCH, line, BRANCH, TARGET);
    assertWithMessage(line).that(read.events()).hasSize(1);
    assertThat(read.violation()).isEqualTo(Violation.at(SITE));
    assertThat(read.diagnostics().get(0).toString()).startsWith("events:3: error: ");
  }

  private static List<Code> codes(Counterexample read) {
    return read.diagnostics().stream().map(Diagnostic::kind).toList();
  }

  private static String text(Counterexample counterexample) throws IOException {
    ByteArrayOutputStream out = new ByteArrayOutputStream();
    EventFile.write(counterexample, out);
    return out.toString(UTF_8);
  }
}
