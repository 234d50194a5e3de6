package io.github.witnesskit.yaml;

import static com.google.common.truth.Truth.assertThat;
import static com.google.common.truth.Truth.assertWithMessage;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static org.junit.jupiter.api.Assertions.assertThrows;

import io.github.witnesskit.Constraint;
import io.github.witnesskit.Diagnostic;
import io.github.witnesskit.InputException;
import io.github.witnesskit.Location;
import io.github.witnesskit.Reading;
import io.github.witnesskit.Value;
import io.github.witnesskit.Waypoint;
import io.github.witnesskit.Waypoint.Action;
import io.github.witnesskit.Witness;
import io.github.witnesskit.testing.Arbitrary;
import java.io.ByteArrayInputStream;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class YamlReadingTest {
  private static final String HASH = "ab".repeat(32);
  private static final String WITNESS =
      """
      - content:
        - segment:
          - waypoint: {type: branching, action: avoid, constraint: {value: "true"}, location: &at {file_name: a.c, line: 3}}
          - waypoint: {type: assumption, action: follow, constraint: {value: x == 1, format: c_expression}, location: *at}
        - segment:
          - waypoint:
              type: function_return
              action: follow
              constraint: {value: '\\result == -3', format: ext_c_expression}
              location: {file_name: a.c, line: 4, column: 9, function: main}
        - segment:
          - waypoint: {type: target, action: follow, location: {file_name: a.c, line: 5}}
        entry_type: violation_sequence
        metadata:
          format_version: "2.1"
          uuid: 00000000-0000-0000-0000-000000000001
          creation_time: 2027-01-02T10:00:00+03:00
          producer: {name: Tool, version: "1"}
          task:
            input_files: [a.c]
            input_file_hashes: {a.c: HASH}
            specification: G ! call(reach_error())
            data_model: LP64
            language: C
      """
          .replace("HASH", HASH);

  @Test
  void readsSortedKeysAliasesAndFlowStyle() throws InputException {
    Reading reading = read(WITNESS);
    List<Waypoint> waypoints = reading.witness().waypoints();
    assertThat(reading.findings()).isEmpty();
    assertThat(
            IntStream.range(0, reading.witness().waypoints().size())
                .mapToObj(i -> reading.placeOfWaypoint(i).line())
                .toList())
        .containsExactly(3, 4, 6, 12)
        .inOrder();
    assertThat(waypoints.get(0).action()).isEqualTo(Action.AVOID);
    assertThat(((Waypoint.Assumption) waypoints.get(1)).constraint())
        .isEqualTo(new Constraint.Variable("x", Value.of(1)));
    assertThat(((Waypoint.FunctionReturn) waypoints.get(2)).constraint())
        .isEqualTo(new Constraint.Result(Value.of(-3)));
    assertThat(reading.witness().target().map(Location::toString)).hasValue("a.c:5");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          "2.1"            | 2.1              | 15 | not-a-string
          "2.1"            | "2.9"            | 15 | bad-metadata
          "2.1"            | "2.0"            | 9  | constraint-format
          value: "true"    | value: true      | 3  | not-a-string
          column: 9        | column: 0        | 10 | bad-column
          10:00:00+03:00   | 10:00:00         | 17 | bad-metadata
          data_model: LP64 | #                | 19 | missing-metadata
          {a.c: ab         | {a.c: xx         | 21 | bad-metadata
          type: target,    | type: target, thread_id: 0, | 12 | needs-later-version
          type: target,    | type: Target,    | 12 | bad-structure
          """)
  void readsPastAFaultAndNamesItsLine(String right, String wrong, int line, String code)
      throws InputException {
    List<Diagnostic> findings = read(WITNESS.replace(right, wrong)).findings();
    assertThat(findings.stream().map(d -> d.place().line() + " " + d.code()))
        .containsExactly(line + " " + code);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          violation_sequence | invariant_set    | bad-structure
          violation_sequence | violation        | bad-structure
          action: avoid      | action: follow   | segment-order
          type: target       | type: goal       | bad-structure
          line: 5            | line: five       | bad-structure
          line: 5            | line: 5, line: 6 | bad-yaml
          [a.c]              | [a.c             | bad-yaml
          language: C        | language: Python | unknown-language
          """)
  void refusesWhatItCouldOnlyMisread(String right, String wrong, String code) {
    Diagnostic refusal =
        assertThrows(InputException.class, () -> read(WITNESS.replace(right, wrong))).diagnostic();
    assertThat(refusal.code()).isEqualTo(code);
    assertThat(refusal.place().line()).isGreaterThan(0);
  }

  @Test
  void boundsAliasesAndNesting() {
    String laughs =
        "- a0: &a0 [x, x]\n"
            + IntStream.range(1, 40)
                .mapToObj(i -> "  a%d: &a%d [*a%d, *a%d]\n".formatted(i, i, i - 1, i - 1))
                .collect(joining());
    assertThat(assertThrows(InputException.class, () -> read(laughs)).diagnostic().code())
        .isEqualTo("limit");
    assertThat(
            assertThrows(InputException.class, () -> read("- a: " + "[".repeat(100_000)))
                .diagnostic()
                .code())
        .isEqualTo("limit");
  }

  @Test
  void refusesToWriteAVersionThatCannotExpressTheWitness() throws InputException {
    Witness threads =
        read(WITNESS
                .replace("type: target,", "type: target, thread_id: 1,")
                .replace("type: function_return", "type: function_enter"))
            .witness();
    assertThat(threads.render(new YamlFormat())).contains("format_version: \"2.2\"");
    assertThat(
            assertThrows(
                IllegalArgumentException.class,
                () -> threads.render(new YamlFormat(YamlFormat.Version.V2_1))))
        .hasMessageThat()
        .contains("cannot express threads");
  }

  @Test
  void anyDamageGivesAWitnessOrAPosition() {
    Arbitrary arbitrary = new Arbitrary(8);
    for (int i = 0; i < 500; i++) {
      int at = arbitrary.below(WITNESS.length() - 5);
      String damaged =
          WITNESS.substring(0, at) + arbitrary.text() + WITNESS.substring(at + arbitrary.below(5));
      try {
        Reading reading = read(damaged);
        assertThat(reading.findings().stream().filter(found -> found.place().line() < 1)).isEmpty();
      } catch (InputException e) {
        assertWithMessage(damaged).that(e.diagnostic().place().line()).isGreaterThan(0);
      }
    }
  }

  static Reading read(String text) throws InputException {
    return new YamlFormat().read(new ByteArrayInputStream(text.getBytes(UTF_8)), "w.yml");
  }
}
