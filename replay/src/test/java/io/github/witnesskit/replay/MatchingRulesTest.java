package io.github.witnesskit.replay;

import static com.google.common.truth.Truth.assertWithMessage;

import io.github.witnesskit.Location;
import io.github.witnesskit.Metadata;
import io.github.witnesskit.Property;
import io.github.witnesskit.Task;
import io.github.witnesskit.Task.DataModel;
import io.github.witnesskit.Task.Language;
import io.github.witnesskit.Waypoint;
import io.github.witnesskit.Waypoint.Action;
import io.github.witnesskit.Witness;
import io.github.witnesskit.testing.Programs;
import io.github.witnesskit.testing.Scratch;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.EnumMap;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

/** The format's rules of matching, as one table that the runtime of each language must pass. */
class MatchingRulesTest {
  /**
   * Both C and Java, once the capitals are replaced. Line 1 holds what each language needs first.
   */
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

  @TempDir static Path directory;
  private static final Map<Language, Replay> replays = new EnumMap<>(Language.class);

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
    String file = language == Language.C ? "a.c" : "Main.java";
    Witness witness =
        new Witness(
            Metadata.builder(language).build(),
            Stream.of(waypoints.split(", ", -1))
                .map(text -> waypoint(text, file, language))
                .toList());
    Replay replay = replays.computeIfAbsent(language, key -> replay(language, file));
    // A search that finds nothing takes all of its time.
    Verdict verdict =
        replay
            .withSearch(Duration.ofMillis(expected == Verdict.Outcome.CONFIRMED ? 60_000 : 100))
            .validate(witness);

    assertWithMessage("%s: %s", rule, verdict).that(verdict.outcome()).isEqualTo(expected);
  }

  /** A line, with - before it to avoid, and then what is demanded there. */
  private static Waypoint waypoint(String text, String file, Language language) {
    String[] parts = text.split(" ", 2);
    Action action = text.startsWith("-") ? Action.AVOID : Action.FOLLOW;
    Location at = Location.of(file, Math.abs(Integer.parseInt(parts[0])));
    return WaypointNotation.parse(parts[1], language, at, action, 0);
  }

  private static Replay replay(Language language, String file) {
    if (language == Language.C) {
      Programs.require("cc");
      String c =
          PROGRAM
              .replace("MAIN", "int main(void)")
              .replace("INPUT", "__VERIFIER_nondet_int()")
              .replace("FAIL", "reach_error()");
      Path source =
          Scratch.write(
              directory, file, "int __VERIFIER_nondet_int(void); void reach_error(void);\n" + c);
      return Replay.of(
          Task.c().input(source).property(Property.UNREACH_CALL).dataModel(DataModel.LP64).build());
    }
    String java =
        PROGRAM
            .replace("MAIN", "public static void main(String[] args)")
            .replace("INPUT", "Verifier.nondetInt()")
            .replace("FAIL", "assert false");
    Path source =
        Scratch.write(
            directory,
            file,
            "import org.sosy_lab.sv_benchmarks.Verifier; class Main {\n" + java + "}");
    return Replay.of(Task.java().input(source).property(Property.VALID_ASSERT).build());
  }
}
