package io.github.witnesskit.yaml;

import static com.google.common.truth.Truth.assertThat;
import static java.util.Objects.requireNonNullElse;

import io.github.witnesskit.InputException;
import io.github.witnesskit.Task.Language;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Each row is a witness for {@link LintedTask}, and each finding with the key that it names. */
class ProofLintTest {
  private static final String GHOSTS =
      """
          ghost_variables:
          - name: seen
            type: int
            scope: global
            initial: {value: total, format: c_expression}
          ghost_updates:
          - location: {file_name: a.c, line: 9}
            updates:
            - {variable: seen, value: seen + h, format: c_expression}
      """;
  private static final String PREDICATES =
      """
        - predicate_definition:
            name: small
            parameters: [{name: k, type: int}]
            definition: k < total
            format: c_expression
            locations: [{file_name: a.c}]
      """;

  @TempDir Path directory;

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          C    | 2.0 | loop_invariant 11:3:main i <= a                 |
          C    | 2.0 | location_invariant 14 h == a / 2                |
          C    | 2.1 | loop_transition_invariant 11 i > \\at(i, AnyPrev) |
          C    | 2.1 | ensures 4:12:half \\result <= \\old(n)          |
          JAVA | 2.4 | loop_invariant 9:5 a >= b                       |
          JAVA | 2.4 | requires 3:3 n > 0                              |
          C    | 2.0 | loop_invariant 14:3 a > 0                       | wrong-place, line
          C    | 2.0 | loop_invariant 11:3:half a > 0                  | wrong-function, function
          C    | 2.0 | location_invariant 9:3 h > 0                    | unknown-name, value
          C    | 2.0 | requires 4:12 n > 0                             | needs-later-version, contract
          C    | 2.0 | loop_transition_invariant 11 i > 0              | needs-later-version, invariant
          C    | 2.1 | loop_invariant 11 \\canAccess(&a, 1)            | needs-later-version, value
          C    | 2.1 | loop_invariant 11 i > \\at(i, AnyPrev)          | bad-constraint, value
          C    | 2.1 | requires 4:12 \\result > 0                      | bad-constraint, requires
          C    | 2.1 | ensures 4:12 a > 0                              | unknown-name, ensures
          C    | 2.1 | ensures 5:1 \\result > 0                        | wrong-type, ensures
          JAVA | 2.4 | ensures 4:3 \\result > 0                        | wrong-type, ensures
          C    | 2.1 | requires 4:16 n > 0                             | wrong-place, column
          JAVA | 2.4 | loop_invariant 9:5 a-- > 0                      | bad-constraint, value
          JAVA | 2.4 | loop_transition_invariant 9:5 a > 0             | warning bad-structure, invariant
          """)
  void aClaim(Language language, String version, String claim, @Nullable String findings)
      throws InputException {
    LintedTask task =
        new LintedTask(directory, language)
            .in(version, language == Language.C ? "G ! overflow" : "G assert");

    assertThat(task.summary(task.claim(claim))).isEqualTo(requireNonNullElse(findings, ""));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          "2.4"            | "2.4"           |
          "2.4"            | "2.3"           | needs-later-version, entry_type; needs-later-version, value
          ext_c_expression | c_expression    | constraint-format, format
          seen             | u               | name-taken, name
          seen             | last            | name-taken, name
          value: total     | value: last     |
          value: total     | value: h        | unknown-name, initial
          variable: seen   | variable: other | unknown-name, {variable
          seen + h         | seen + i        | unknown-name, {variable
          k < total        | j < total       | unknown-name, definition
          small(seen)      | large(seen)     | bad-constraint, value
          line: 9}         | line: 3}        | wrong-place, location
          scope: global    | scope: local    | bad-structure, scope
          """)
  void ghostsAndPredicates(String right, String wrong, @Nullable String findings)
      throws InputException {
    LintedTask task = new LintedTask(directory, Language.C).in("2.4", "G ! overflow");
    String witness =
        task.entry("predicate_definition_set", 2, PREDICATES)
            + task.claim("loop_invariant 11 small(seen)").replace("c_exp", "ext_c_exp")
            + task.entry("ghost_instrumentation", 3, GHOSTS);

    assertThat(task.summary(witness.replace(right, wrong)))
        .isEqualTo(requireNonNullElse(findings, ""));
  }
}
