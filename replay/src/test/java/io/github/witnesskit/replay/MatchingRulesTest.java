package io.github.witnesskit.replay;

import static com.google.common.truth.Truth.assertWithMessage;

import io.github.witnesskit.Task.Language;
import io.github.witnesskit.Witness;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.EnumMap;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

/** The format's rules of matching, as one table that the runtime of each language must pass. */
class MatchingRulesTest {
  /** It starts on line 2. */
  private static final String PROGRAM =
      """
      static int twice(int v) { return 2 * v; }
      MAIN {
        int sum = 0;
        for (int i = 0; i < 2; i++) {
          int x = INPUT;
          if (x > 5)
            sum += twice(x % 100);
        }
        switch (sum) {
          case 14: sum = 1; break;
          case 12: sum = 2; break;
        }
        int y = sum == 1 ? 7 : 8;
        if (y == 7)
          FAIL;
        if (y == 8) if (sum == 2) FAIL;
      }
      """;

  private static final String RULES =
      """
      values and the target             | 6 = 7, 6 = 0, 16 !                      | CONFIRMED
      other values, and nothing open    | 6 = 8, 6 = 0, 16 !                      | REJECTED
      another target                    | 6 = 6, 6 = 0, 16 !                      | REJECTED
      not in a nested statement         | 6 = 7, 6 = 0, 15 !                      | REJECTED
      follow holds at the first visit   | 6 = 7, 7 true, 6 = 0, 7 false, 16 !     | CONFIRMED
      and does not wait for a later one | 6 = 0, 7 true, 6 = 7, 16 !              | REJECTED
      a visit ends only one segment     | 6 = 7, 6 = 0, 15 true, 15 true, 16 !    | REJECTED
      anything may happen in between    | 6 = 7, 6 = 0, 15 true, 16 !             | CONFIRMED
      only the current segment counts   | 6 = 7, -7 true, 6 = 0, 16 !             | REJECTED
      an avoid ends with its segment    | -7 true, 6 = 7, 6 = 0, 16 !             | CONFIRMED
      an avoid comes first              | 6 = 7, -7 true, 7 true, 6 = 0, 16 !     | REJECTED
      an avoid in the last segment      | 6 = 7, 6 = 0, -15 true, 16 !            | REJECTED
      a loop branches at each test      | 5 true, 6 = 7, 5 true, 6 = 0, 5 false, 16 ! | CONFIRMED
      and at its first                  | 5 false, 16 !                           | REJECTED
      a case                            | 6 = 7, 6 = 0, 10 14, 16 !               | CONFIRMED
      another case                      | 6 = 7, 6 = 0, 10 12, 16 !               | REJECTED
      the default is no case            | 6 = 7, 6 = 0, 10 default, 16 !          | REJECTED
      a conditional                     | 6 = 7, 6 = 0, 14 true, 16 !             | CONFIRMED
      an assumption, before             | 6 = 7, 8 sum == 0 && x > 6, 6 = 0, 16 ! | CONFIRMED
      not after                         | 6 = 7, 8 sum == 14, 6 = 0, 16 !         | REJECTED
      a row, as one visit               | 6 = 7, 8 x == 7, 8 sum == 0, 6 = 0, 16 ! | CONFIRMED
      whose last gives the value        | 7 i == 0, 7 x == 7, 6 = 0, 16 !         | CONFIRMED
      a row, as successive visits       | 6 i == 0, 6 i == 1, 6 = 7, 16 !         | CONFIRMED
      though it also holds at one       | 6 i == 0, 6 i >= 0, 6 = 7, 16 !         | CONFIRMED
      a row that fits neither way       | 6 = 7, 6 = 0, 14 sum == 1, 14 sum == 2, 16 ! | REJECTED
      a row is not read half and half   | 6 i == 0, 6 i < 1, 6 i == 1, 6 = 7, 16 ! | UNDECIDED
      a reading that is left open       | 6 i == 0, 6 i == 1, 6 = 8, 8 x == 9, 16 ! | UNDECIDED
      a result and its variable         | 6 = 7, 7 x == 7, 6 = 0, 16 !            | CONFIRMED
      entering a call, and its result   | 6 = 7, 8 enter, 8 = 14, 6 = 0, 16 !     | CONFIRMED
      another result                    | 6 = 7, 8 = 15, 6 = 0, 16 !              | REJECTED
      each waypoint before the target   | 6 = 7, 6 = 0, 6 = 0, 16 !               | REJECTED
      a place that cannot be            | 4 true, 16 !                            | REJECTED
      no column is the leftmost         | 6 = 6, 6 = 0, 17 !                      | UNDECIDED
      a side effect is never run        | 6 = 0, 6 = 0, 14 (sum = 1) > 0, 16 !    | UNDECIDED
      the search follows branches       | 7 true, 7 false, 10 14, 16 !            | CONFIRMED
      and ranges                        | 6 \\result > 100, 6 \\result < 0, 16 !    | CONFIRMED
      an avoid that never holds         | -6 \\result != 7, 6 = 7, 6 = 0, 16 !     | CONFIRMED
      """;

  private static final int SEARCH_RUNS = 1000;

  @TempDir static Path directory;
  private static final Map<Language, Subject> subjects = new EnumMap<>(Language.class);

  static Stream<Arguments> rules() {
    return RULES
        .lines()
        .map(row -> row.split(" *\\| *", -1))
        .flatMap(
            row ->
                Stream.of(Language.values())
                    .map(
                        language ->
                            Arguments.of(
                                language, row[0], row[1], Verdict.Outcome.valueOf(row[2]))));
  }

  @ParameterizedTest(name = "{0}: {1}")
  @MethodSource("rules")
  void holds(Language language, String rule, String waypoints, Verdict.Outcome expected)
      throws IOException {
    if (!subjects.containsKey(language)) {
      Path own = Files.createDirectories(directory.resolve(language.name()));
      subjects.put(language, Subject.in(language, own, PROGRAM));
    }
    Subject subject = subjects.get(language);
    Witness witness = subject.witnessOnLines(waypoints.split(", ", -1));

    Verdict verdict = subject.replay().withSearchRuns(SEARCH_RUNS).validate(witness);

    assertWithMessage("%s: %s", rule, verdict).that(verdict.outcome()).isEqualTo(expected);
  }
}
