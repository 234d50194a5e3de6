package io.github.witnesskit.yaml;

import static com.google.common.truth.Truth.assertThat;
import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import io.github.witnesskit.Diagnostic;
import io.github.witnesskit.InputException;
import io.github.witnesskit.Lint;
import io.github.witnesskit.Reading;
import io.github.witnesskit.Report;
import io.github.witnesskit.Task.Language;
import io.github.witnesskit.Witnesses;
import io.github.witnesskit.testing.Scratch;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Each row is a witness for {@link LintedTask}, and each finding with the key that it names. */
class ViolationLintTest {
  @TempDir Path directory;

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          return 7:33:main \\result > 3; return 9:17 \\result == 2; target 14:15 |
          return 8:39 \\result == -1; assumption 12:5 i < a + total; target 14 |
          branching/avoid 13:3 default ~ branching 11:3 false; target 16:3 |
          target 17:3                                 |
          enter 10:28; assumption 14:3@1 1; target 14:15 |
          return 7:32 \\result == 1; target 14:15     | wrong-place, column
          return 7:99 \\result == 1; target 14:15     | no-such-place, column
          return 70:1 \\result == 1; target 14:15     | no-such-place, line
          return 7:33:half \\result == 1; target 14:15 | wrong-function, function
          return 7:33 \\result == 0.5; target 14:15   | wrong-type, value
          return 7:33 a == 1; target 14:15            | bad-constraint, value
          return 7:33 \\result = 1; target 14:15      | bad-constraint, value
          assumption 9:3 h == 1; target 14:15         | unknown-name, value
          assumption 14:3 i == 1; target 14:15        | unknown-name, value
          assumption 14:3 half(a) == 1; target 14:15  | bad-constraint, value
          assumption 14:3 a++; target 14:15           | bad-constraint, value
          assumption 14:3 \\result == 1; target 14:15 | bad-constraint, value
          assumption 14:7 a == 1; target 14:15        | wrong-place, column
          assumption 23:3 NEXT == 1; target 14:15     | bad-constraint, value
          assumption 23:3 WIDTH == 4; target 14:15    |
          assumption 23:3 number == 4; target 14:15   | unknown-name, value
          assumption 11:8 a == 1; target 14:15        | wrong-place, column
          return 15:10 \\result == 1; target 14:15    | wrong-type, value
          enter 23:20; target 14:15@1                 | unknown-thread, thread_id
          branching 14:3 maybe; target 14:15          | bad-constraint, value
          branching 14:3 1; target 14:15              | bad-constraint, value
          branching 13:3 true; target 14:15           | bad-constraint, value
          branching 12 true; target 14:15             | wrong-place, line
          target 14:3                                 | wrong-place, column
          target 9:3                                  | wrong-place, line
          target 15:3                                 | warning wrong-place, line
          enter 9:17; target 14:15@1                  | unknown-thread, thread_id
          enter 16:9; target 14:15@1                  | warning unknown-thread, thread_id
          target 14:15; target 14:15                  | target-not-last, waypoint; wrong-property, action
          branching/cycle 11:3 true                   | wrong-property, action
          branching 11:3 true                         | no-target, waypoint
          """)
  void inC(String segments, @Nullable String findings) throws InputException {
    LintedTask task = new LintedTask(directory, Language.C);

    assertThat(task.summary(task.violation(segments))).isEqualTo(requireNonNullElse(findings, ""));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          return 5:32:main \\result == 3; return 6:38 \\result.equals("a"); target 11:5 |
          return 8:27 \\result > a; assumption 9:5 s.equals("b") && b < 1; target 3:17:Main |
          enter 10:24; target 11:5@1                       |
          return 8 \\result == 1; target 11:5              | warning no-column, line
          return 7 \\result == 1; target 11:5              | warning no-column, line
          return 9 \\result == 1; target 11:5              | warning no-column, line
          return 2 \\result == 1; target 11:5              | wrong-place, line
          return 5:32 \\result == true; target 11:5        | wrong-type, value
          return 5:32 \\result == 5000000000L; target 11:5 | wrong-type, value
          return 5:32 \\result == 1e999; target 11:5       | bad-constraint, value
          return 5:32 \\result == 99999999999999999999L; target 11:5 | bad-constraint, value
          return 6:38 \\result == "a"; target 11:5         | wrong-type, value
          return 8:27 \\result == 5000000000; target 11:5  | bad-constraint, value
          assumption 9:5 s.isEmpty(); target 11:5          | bad-constraint, value
          assumption 6:5 b == 1; target 11:5               | unknown-name, value
          assumption 13:5 o.equals(s + a) && m.own == 1; target 11:5 |
          assumption 13:5 m.equals(s); target 11:5         | bad-constraint, value
          assumption 13:5 s.equals("" + (m)); target 11:5  | bad-constraint, value
          assumption 13:5 own == 1; target 11:5            | unknown-name, value
          assumption 13:5 main == 1; target 11:5           | unknown-name, value
          return 13:30 \\result == 1; target 11:5          | wrong-type, value
          target 11:5:run                                  | wrong-function, function
          target 9:19                                      | wrong-place, line
          """)
  void inJava(String segments, @Nullable String findings) throws InputException {
    LintedTask task = new LintedTask(directory, Language.JAVA);

    assertThat(task.summary(task.violation(segments))).isEqualTo(requireNonNullElse(findings, ""));
  }

  @Test
  void aLineEndIsNoUnicodeEscape() throws InputException {
    LintedTask task = new LintedTask(directory, Language.JAVA);
    String witness = task.violation("return 6:38 \\result.equals(\"#u000a\"); target 11:5");

    assertThat(task.summary(witness.replace('#', '\\'))).isEqualTo("bad-constraint, value");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          2.1 | F end            | branching/cycle 11:3 true |
          2.0 | F end            | branching/cycle 11:3 true | needs-later-version, action
          2.1 | F end            | target 12:5               | wrong-property, action
          2.1 | F end            | branching/cycle 11:3 true; branching 11:3 true | follow-after-cycle, action
          2.2 | G ! data-race    | enter 10:28; target 12:5 ~ target 12:5@1 |
          2.2 | G ! data-race    | target 12:5 ~ target 12:5 | warning wrong-property, action
          2.2 | G ! data-race    | target 12:5               | wrong-property, action
          2.1 | G ! data-race    | target 12:5 ~ target 12:5 | needs-later-version, waypoint; warning wrong-property, action
          2.1 | G valid-memtrack | target 18:3               | warning needs-later-version, entry_type
          2.0 | G ! overflow     | return 7:33 \\result < 4; target 12:5 |
          2.0 | G ! overflow     | return 7:33 \\result < total; target 12:5 | needs-later-version, value
          """)
  void againstItsVersionAndProperty(
      String version, String formula, String segments, @Nullable String findings)
      throws InputException {
    LintedTask task = new LintedTask(directory, Language.C).in(version, formula);

    assertThat(task.summary(task.violation(segments))).isEqualTo(requireNonNullElse(findings, ""));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          ext_c_expression   | acsl_expression    |
          ext_c_expression   | c_expression       | constraint-format, format
          "2.2"              | 2.2                | not-a-string, format_version
          LP64               | ILP32              | wrong-data-model, data_model
          reach_error        | fatal              | wrong-property, specification
          name: Tool         | name: T, colour: 1 | warning unknown-key, producer
          file_name: a.c     | file_name:         | warning bad-structure, file_name; no-file-name, file_name
          file_name: a.c     | file_name: ./a.c   | warning unlisted-file, file_name
          file_name: a.c     | file_name: b.c     | unlisted-file, file_name; unknown-file, file_name
          [a.c]              | [a.c, b.c]         | missing-metadata, input_files; warning unchecked-file, input_files
          """)
  void aFaultyField(String right, String wrong, @Nullable String findings) throws InputException {
    LintedTask task = new LintedTask(directory, Language.C);
    String witness =
        task.violation("return 7:33 \\result == 4; target 14:15")
            .replaceFirst(Pattern.quote(right), wrong);

    assertThat(task.summary(witness)).isEqualTo(requireNonNullElse(findings, ""));
  }

  @ParameterizedTest
  @CsvSource({"enter 9:15, at column 17", "target 12:5, 'on line 14, column 15'"})
  void namesTheNearestRightPlace(String waypoint, String nearest) throws InputException {
    LintedTask task = new LintedTask(directory, Language.C);

    assertThat(task.lint(task.violation(waypoint)).toString())
        .contains("the nearest is " + nearest);
  }

  @Test
  void withoutSourcesACastOfAnUnknownTypeIsNoCall() throws InputException {
    LintedTask task = new LintedTask(directory, Language.C).in("2.1", "G ! call(reach_error())");
    Reading reading = YamlReadingTest.read(task.violation("assumption 1 (word)(a) > 0; target 2"));

    assertThat(Lint.withoutSources().check(reading)).isEmpty();
  }

  @Test
  void aDirectoryStandsForItsWitnesses() {
    String witness =
        new LintedTask(directory, Language.C)
            .in("2.1", "G ! call(reach_error())")
            .violation("target 14:15");
    Path good = Scratch.write(directory, "runs/1/w.yml", witness);
    Path empty = Scratch.write(directory, "runs/2/w.yaml", "");
    Scratch.write(directory, "runs/2/task.yml", "input_files: a.c");
    Path other = requireNonNull(Scratch.write(directory, "other/notes.txt", "").getParent());

    Map<Path, List<Diagnostic>> results =
        Lint.withoutSources().checkAll(List.of(directory.resolve("runs"), other));

    assertThat(results.keySet()).containsExactly(good, empty, other).inOrder();
    assertThat(results.values().stream().map(List::size)).containsExactly(0, 1, 1).inOrder();
  }

  @Test
  void whatLintWouldRefuseIsNotWritten() throws InputException {
    LintedTask task = new LintedTask(directory, Language.C);
    for (String witness :
        List.of(
            task.violation("branching 14:3 maybe; target 14:15"),
            task.violation("target 14:15; branching 11:3 true"),
            task.violation("target 14:15@1"),
            task.violation("target 14:15").replaceAll("\\p{XDigit}{64}", "UNUSED"))) {
      Report report =
          Witnesses.write(
              YamlReadingTest.read(witness).witness(), directory, List.of(new YamlFormat()));

      assertThat(report.hasErrors()).isTrue();
      assertThat(report.files()).isEmpty();
    }
  }
}
