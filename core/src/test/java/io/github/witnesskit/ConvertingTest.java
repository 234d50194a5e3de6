package io.github.witnesskit;

import static com.google.common.truth.Truth.assertThat;
import static org.junit.jupiter.api.Assertions.assertThrows;

import io.github.witnesskit.Task.Language;
import io.github.witnesskit.Waypoint.Action;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.IntFunction;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** A converted witness means the same runs as before, or there is none. */
class ConvertingTest {
  @TempDir Path directory;

  /**
   * The body of main starts on line 3, and ~ ends a line. An edge is its line and what it says; !
   * is the last one, and - leads to a sink.
   */
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          int x = N;~reach_error();                      | 3 x == 5, 4 !                        | 3:31 \\result == 5, 4:1 target
          int x = N;~reach_error();                      | 3 anonlocal::1i == 5                 | 3:31 \\result == 5, 4:1 target
          int x = N;~reach_error();                      | 3 \\result == 5, 3 x == 5, 3 visit    | 3:31 \\result == 5, 4:1 target
          int x = N;~reach_error();                      | 3 \\result == 5, 3 x == 6             | refused
          int x; for (;;)~x = N;~reach_error();          | 4 x == 5, 4 x == 5                   | 4:27 \\result == 5, 4:27 \\result == 5, 5:1 target
          char x = N;~reach_error();                     | 3 x == 300                           | 4:1 x == 300, 4:1 target
          struct {int x;} b; int x;~b.x = N;~reach_error(); | 4 x == 7                          | 5:1 x == 7, 5:1 target
          int x = N; x++;~reach_error();                 | 3 x == 6                             | refused
          int x = N; f(x);~reach_error();                | 3 x == 6                             | refused
          g = N + N;~reach_error();                      | 3 \\result == 5                       | refused
          if (g) g = 1;~reach_error();                   | 3 true                               | 3:1 true, 4:1 target
          if (g > 0~&& g < 5) reach_error();             | 3 true                               | refused
          switch (g) { case 1: reach_error(); }          | 3 false                              | refused
          while (g)~g--;~reach_error();                  | 3 false                              | refused
          while (g)~g--;~reach_error();                  | 3 -true, 3 false                     | 3:1 false, 5:1 target
          up: if (g)~goto up;~reach_error();             | 3 false                              | refused
          if (g)~reach_error();                          | 3 -true, 4 !                         | avoid 3:1 true, 4:1 target
          if (g == 3)~reach_error();                     | 3 !                                  | 3:1 visit, 4:1 target
          if (g == 3) reach_error();~reach_error();      | 3 !                                  | refused
          if (g == 3) reach_error();~if (g) reach_error(); | 4 !                                | 4:8 target
          if (g == 3)~reach_error();~reach_error();      | 4 !                                  | 4:1 target
          for (;;) {~if (g) reach_error();~if (N) reach_error(); } | 5 !                        | refused
          #define RETRY goto up~up: if (g)~reach_error();~g++;~RETRY; | 4 true                  | refused
          #define SIZE 10~if (g < SIZE)~reach_error();   | 4 true                               | 4:1 true, 5:1 target
          #define OUT goto end~OUT;~g = 1;~end: reach_error(); | 4 g > 0                        | refused
          if (g == 3)~reach_error();~reach_error();      | 3 !                                  | refused
          if (g) reach_error(); else reach_error();      | 3 !                                  | refused
          int x; for (;;) {~x = N;~g += x;~reach_error(); } | 5 visit, 4 x == 3                 | 5:1 visit, 4:27 \\result == 3, 6:1 target
          for (;;) {~g += 1;~reach_error(); }            | 4 visit, 4 visit                     | refused
          g = 1;~reach_error();                          | 1 visit, 2 visit, 3 visit            | 3:1 visit, 4:1 target
          if (g) {~g = 1;~} else {~g = 2; }~reach_error(); | 5 visit                           | refused
          for (g = 0;~g < 2;~g++)~f(g);~reach_error();   | 5 visit                              | refused
          #define TWICE(i) for (i = 0; i < 2; i++)~TWICE(g) {~if (g)~f(1); }~reach_error(); | 5 true | refused
          #define EVER for (;;)~EVER~if (g)~break;~reach_error(); | 5 true                      | refused
          int x; for (;;)~x = N;~reach_error();          | 4 x == 5, 4 \\result == 5           | 4:27 \\result == 5, 4:27 \\result == 5, 5:1 target
          int x = N;~reach_error();                      | 3 return_tmp0 == 5, 3 x == 5         | 3:31 \\result == 5, 4:1 target
          g = 1;~reach_error();                          | 9 visit                              | refused
          """)
  void wholeLinesBecomeExactPlaces(String body, String edges, String expected) {
    List<Waypoint> waypoints = waypoints(edges, line -> Location.wholeLine("a.c", line));
    if (!edges.endsWith("!")) {
      waypoints.add(new Waypoint.Target(Location.ANYWHERE, 0));
    }
    assertThat(converted(body, waypoints)).isEqualTo(expected);
  }

  /** As above, with the leftmost place of each line. */
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          int x = N;~g = x;                | 4 x == 3                    | 3:31 \\result == 3
          int x = N;~g = x;                | 3 \\result == 3, 4 x == 3    | 3:31 \\result == 3
          int x = N;~g = x;                | 3 \\result == 3, 4 x == 4    | 3:31 \\result == 3, 4:1 x == 4
          int x = N;~g = x;                | 4 x == 3, 4 g == 0          | 4:1 x == 3, 4:1 g == 0
          char x = N;~g = x;               | 4 x == 300                  | 4:1 x == 300
          int x = 0; if (g) x = N;~g = x;  | 4 x == 3                    | 4:1 x == 3
          int x = N;~back: g = x;          | 4 x == 3                    | 4:1 x == 3
          g = f(N);                        | 3 \\result == 3              | 3:29 \\result == 3
          g = f(1) + N;                    | 3 \\result == 3              | 3 \\result == 3
          if (g) reach_error();            | 3 !                         | 3 target
          g = 1;                           | 3 g++ > 0                   | refused
          g = 1;                           | 3 true                      | refused
          """)
  void exactPlacesKeepTheirMeaning(String body, String written, String expected) {
    List<Waypoint> waypoints = waypoints(written, line -> Location.of("a.c", line));
    assertThat(converted(body, waypoints)).isEqualTo(expected);
  }

  @Test
  void marksThePlacesThatALineCannotTell() throws InputException {
    CTask c =
        new CTask(
            directory,
            "int main(void) {\ng = g ? 0 : (g ? 1 : 2);\ng = f(1) + f(2);\nif (g) g = 0; }");
    Witness witness =
        Written.by(
            c.witnesses()
                .branched(true, CTask.at(3, 7))
                .entered(CTask.at(4, 12))
                .branched(true, CTask.on(5)));

    assertThat(
            Written.by(c.witnesses().from(witness)).waypoints().stream()
                .map(w -> w.location().context().sharesLine()))
        .containsExactly(true, true, false)
        .inOrder();
  }

  @Test
  void theTargetOfAnAssertionMovesToItsStart() throws InputException {
    JavaTask java =
        new JavaTask(directory).main("if (args != null) assert args.length\n!= 3; args = null;");
    Witness graph =
        new Witness(
            Metadata.builder(Language.JAVA).build(),
            List.of(new Waypoint.Target(Location.wholeLine("Main.java", 3), 0)));

    assertThat(CTask.describe(Written.by(java.witnesses().from(graph))))
        .containsExactly("2:19 target");
  }

  @Test
  void aConditionThatMayOverflowIsNotPassedOver() {
    CTask c =
        new CTask(directory, "int main(void) {\nif (g + 1 > 5) g = 2; }").of(Property.NO_OVERFLOW);
    Witness graph =
        new Witness(
            Metadata.builder(Language.C).build(),
            List.of(new Waypoint.Target(Location.wholeLine("a.c", 3), 0)));

    assertThat(assertThrows(InputException.class, () -> Written.by(c.witnesses().from(graph))))
        .hasMessageThat()
        .contains("more than one place");
  }

  @Test
  void whatLintWouldCallAnErrorIsRefused() {
    CTask c = new CTask(directory, "int main(void) {\ng = 2; }");
    Metadata metadata = Metadata.builder(Language.C).build();
    Witness unstarted =
        new Witness(metadata, List.of(new Waypoint.Target(Location.of("a.c", 3), 1)));
    Witness oneAccess =
        new Witness(metadata, List.of(new Waypoint.Target(Location.of("a.c", 3), 0)));

    assertThrows(InputException.class, () -> c.witnesses().from(unstarted).build());
    assertThrows(
        InputException.class,
        () -> Written.by(c.of(Property.NO_DATA_RACE).witnesses().from(oneAccess)));
  }

  private String converted(String body, List<Waypoint> waypoints) {
    CTask c = new CTask(directory, "int main(void) {\n" + body.replace('~', '\n') + "\n}\n");
    try {
      Witness read = new Witness(Metadata.builder(Language.C).build(), waypoints);
      return String.join(", ", CTask.describe(Written.by(c.witnesses().from(read))));
    } catch (InputException e) {
      return "refused";
    }
  }

  private static List<Waypoint> waypoints(String written, IntFunction<Location> onLine) {
    List<Waypoint> waypoints = new ArrayList<>();
    for (String item : written.split(", ", -1)) {
      String[] parts = item.split(" ", 2);
      waypoints.add(waypoint(onLine.apply(Integer.parseInt(parts[0])), parts[1]));
    }
    return waypoints;
  }

  private static Waypoint waypoint(Location at, String text) {
    Action action = text.startsWith("-") ? Action.AVOID : Action.FOLLOW;
    String what = text.replaceFirst("^-", "");
    Constraint constraint = Constraint.parse(what, Language.C);
    return switch (what) {
      case "!" -> new Waypoint.Target(at, 0);
      case "visit" -> new Waypoint.Visit(at, action, 0);
      case "true", "false" -> new Waypoint.Branching(at, what, action, 0);
      default ->
          what.contains("\\result")
              ? new Waypoint.FunctionReturn(at, constraint, action, 0)
              : new Waypoint.Assumption(at, constraint, at.isWholeLine(), action, 0);
    };
  }
}
