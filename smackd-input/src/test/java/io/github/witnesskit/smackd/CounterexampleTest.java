package io.github.witnesskit.smackd;

import static com.google.common.truth.Truth.assertThat;
import static io.github.witnesskit.CallSite.inDebugInfo;
import static org.junit.jupiter.api.Assertions.assertThrows;

import io.github.witnesskit.Constraint;
import io.github.witnesskit.InputException;
import io.github.witnesskit.Location;
import io.github.witnesskit.Property;
import io.github.witnesskit.Task;
import io.github.witnesskit.Waypoint;
import io.github.witnesskit.Witnesses;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class CounterexampleTest {
  private static final String PROGRAM =
      """
      void reach_error() { assert(0); }
      void *run(void *p) {
        g = __VERIFIER_nondet_int();
        assert(g);
      }
      int main() {
        pthread_create(&t, 0, run, 0);
        char c = __VERIFIER_nondet_char();
        p = __VERIFIER_nondet_pointer();
        assume(__VERIFIER_nondet_char() < __VERIFIER_nondet_int());
        if (c) run(0); else reach_error();
        if (g) return 1;
      }
      """;

  @TempDir Path directory;
  private String program = PROGRAM;
  private String file = "a.c";
  private Property property = Property.UNREACH_CALL;
  private final List<String> codes = new ArrayList<>();

  private Task task() throws IOException {
    Files.createDirectories(directory.resolve(file).getParent());
    Files.writeString(directory.resolve(file), program);
    return Task.c()
        .baseDirectory(directory)
        .input(Path.of(file))
        .property(property)
        .dataModel(Task.DataModel.LP64)
        .build();
  }

  /** The waypoints, each as "thread line:column what". */
  private String witness(String trace) throws IOException {
    Task task = task();
    List<Waypoint> waypoints =
        Witnesses.of(task)
            .from(Traces.failed(trace).counterexample(task))
            .onDiagnostic(diagnostic -> codes.add(diagnostic.code()))
            .build()
            .waypoints();
    return String.join(", ", waypoints.stream().map(CounterexampleTest::describe).toList());
  }

  private static String describe(Waypoint waypoint) {
    String what = "target";
    if (waypoint instanceof Waypoint.FunctionReturn call) {
      what = ((Constraint.Result) call.constraint()).value().literal();
    } else if (waypoint instanceof Waypoint.FunctionEnter enter) {
      what = "starts " + enter.fork().orElseThrow().function().orElse("?");
    }
    Location at = waypoint.location();
    return waypoint.thread() + " " + at.line() + ":" + at.column().orElse(0) + " " + what;
  }

  @Test
  void takesTheProgramsInputsUpToTheFailure() throws Exception {
    String trace =
        """
        1 LIB:52:3
        1 LIB:1:1 ND_int = 39
        1 a.c:8:12 RETURN from __VERIFIER_nondet_char, ND_char = 253UL, c = 253UL
        1 a.c:9:7 ND_pointer = 6
        1 LIB:52:3
        1 a.c:3:7 smack:ext:__SMACK_nondet_int = 1, ND_int = 0
        1 a.c:4:3 CALL __VERIFIER_assert
        1 a.c:0:0
        1 LIB:52:3
        1 a.c:11:10 RETURN from run
        """;
    assertThat(witness(trace)).isEqualTo("0 8:35 -3, 0 3:29 0, 0 4:3 target");
    assertThat(codes).containsExactly("pointer-skipped");
  }

  @Test
  void aFailureStepCountsMoreThanFailsAt() throws Exception {
    String trace =
        """
        1 a.c:11:10 Done
        1 a.c:4:3 CALL __VERIFIER_assert
        1 LIB:52:3 ASSERTION FAILS assert $ne(x
        1 LIB:52:3 0) == 1
        1 a.c:11:10 Done
        """;
    assertThat(witness(trace)).isEqualTo("0 4:3 target");
  }

  @Test
  void withNothingToCutAtTheLastStepIsThePlace() throws Exception {
    assertThat(witness("null\n1 a.c:8:12\n1 a.c:4:3\n1 LIB:9:9")).isEqualTo("0 4:3 target");
    assertThat(codes).containsExactly("no-values", "unmarked-failure");
  }

  @Test
  void withoutStepsOnlyTheLineIsKnown() throws Exception {
    assertThat(witness("1 a.c:11:1 error PF5001")).isEqualTo("0 11:23 target");
    assertThat(witness("1 LIB:52:1 error PF5001")).isEmpty();
  }

  @Test
  void theTargetIsTheCallOfReachError() throws Exception {
    assertThat(witness("1 LIB:52:3\n1 a.c:11:23 CALL reach_error\n1 a.c:1:22\n1 LIB:52:3"))
        .isEqualTo("0 11:23 target");
  }

  @Test
  void aLeakIsAtTheReturnThatWasTaken() throws Exception {
    property = Property.of("CHECK( init(main()), LTL(G valid-memtrack) )");
    assertThat(witness("1 LIB:1879:3\n1 a.c:12:10\n1 a.c:13:1\n1 LIB:1879:3"))
        .isEqualTo("0 12:10 target");
  }

  @Test
  void anOverflowHasNoTarget() throws Exception {
    assertThat(
            witness(
                "1 LIB:9:3\n1 a.c:4:3\n1 LIB:8:1 __SMACK_check_overflow:arg:flag = 1\n1 LIB:9:3"))
        .isEmpty();
    assertThat(witness("1 a.c:4:3 integer overflow\n1 a.c:4:3")).isEmpty();
    property = Property.of("CHECK( init(main()), LTL(G ! overflow) )");
    assertThat(witness("null\n1 a.c:4:3")).isEmpty();
  }

  @Test
  void numbersThreadsByTheirForks() throws Exception {
    String trace =
        """
        3 LIB:52:3
        1 a.c:7:3 CALL pthread_create
        1 LIB:279:3 FORK __call_wrapper
        1 a.c:7:3 CALL pthread_create
        1 LIB:279:3 FORK __call_wrapper
        3 LIB:257:3 CALL pthread_self, CALL devirtbounce
        3 a.c:3:7 CALL run, ND_int = 0
        3 a.c:4:3 CALL __VERIFIER_assert
        1 a.c:8:12 ND_char = 1
        3 LIB:52:3
        """;
    assertThat(witness(trace))
        .isEqualTo("0 7:31 starts ?, 0 7:31 starts run, 2 3:29 0, 0 8:35 1, 2 4:3 target");
  }

  @Test
  void theFunctionTellsTheCallsInAMacroApart() throws Exception {
    assertThat(witness("1 a.c:4:3\n1 a.c:10:3 ND_char = 1, ND_int = 2\n1 a.c:4:3"))
        .isEqualTo("0 10:33 1, 0 10:59 2, 0 4:3 target");
  }

  /** The main thread starts 1 and 2, and then 1 starts 3. */
  @Test
  void countsNestedForksDepthFirst() throws Exception {
    String forks =
        """
        4 LIB:52:3
        1 a.c:7:3 FORK run, FORK run
        2 a.c:7:3 FORK run
        """;
    assertThat(witness(forks + "3 a.c:3:7 ND_int = 3\n4 a.c:3:7 ND_int = 2\n4 LIB:52:3"))
        .endsWith("1 7:31 starts run, 3 3:29 3, 2 3:29 2, 2 3:3 target");
  }

  @Test
  void countsInTheOrderOfTheForksIfDepthFirstIsImpossible() throws Exception {
    String trace =
        """
        4 LIB:52:3
        1 a.c:7:3 FORK run, FORK run
        3 a.c:3:7 ND_int = 2
        2 a.c:7:3 FORK run
        4 a.c:3:7 ND_int = 3
        4 LIB:52:3
        """;
    assertThat(witness(trace)).endsWith("2 3:29 2, 1 7:31 starts run, 3 3:29 3, 3 3:3 target");
  }

  @Test
  void anUnmarkedFailureIsInTheThreadOfItsStep() throws Exception {
    assertThat(witness("1 LIB:9:1 Done\n1 a.c:7:3 FORK run\n2 a.c:4:3\n1 LIB:9:1 Done"))
        .endsWith("1 4:3 target");
  }

  /** A use of a macro on line 2, with as many values as each digit says. Z is a call, too. */
  @ParameterizedTest
  @CsvSource(
      delimiter = ';',
      value = {
        "assume(N < \\nN); 22; 2:30 3:23 2:30 3:23",
        "assume(N || \\nN); 121; 2:30 2:30 3:23 2:30",
        "assert(a && N && N && N); 23; 2:35 2:62 2:35 2:62 2:89",
        "assume(Z() < N); 2; 2:10 2:36",
        "TWICE(N - N); 4; 2:29 2:55 2:29 2:55",
        "TWICE(N && N); 2; 2:0 2:0",
        "SWAPPED(N, N); 2; 2:0 2:0",
        "assume(a ? N : N); 1; 2:0",
        "assume((a && N) || N); 1; 2:0",
        "assume(a[N] = N); 2; 2:0 2:0",
        "assume(f(N) < N); 2; 2:0 2:0"
      })
  void theOrderTellsTheCallsInAMacroApartWhereItIsCertain(String use, String counts, String places)
      throws Exception {
    program =
        ("int main() { x();\n" + use.replace("\\n", "\n") + "; }")
            .replace("N", "__VERIFIER_nondet_int()");
    program = "#define Z __VERIFIER_nondet_int\n#line 1\n" + program;
    StringBuilder trace = new StringBuilder("1 a.c:1:14\n");
    for (int count : counts.chars().toArray()) {
      trace.append("1 a.c:2:1 ND_int = 1\n1 LIB:1:1\n".repeat(count - '0')).append("1 a.c:1:14\n");
    }
    List<String> found = new ArrayList<>();
    for (Matcher at = Pattern.compile("(\\d+)(:\\d+) 1,").matcher(witness(trace.toString()));
        at.find(); ) {
      found.add(Integer.parseInt(at.group(1)) - 2 + at.group(2));
    }
    assertThat(String.join(" ", found)).isEqualTo(places);
  }

  @Test
  void aProgramMayLieInADirectoryLikeTheLibrarys() throws Exception {
    file = "include/smack/a.c";
    assertThat(witness("1 LIB:1:1\n1 include/smack/a.c:3:7 ND_int = 0\n1 LIB:1:1"))
        .isEqualTo("0 3:29 0, 0 3:3 target");
  }

  @Test
  void aLostValueEndsTheValues() throws Exception {
    for (String lost :
        List.of("1 a.c:3:7 ND_int = ?", "1 b.h:3:7 ND_int = 1", "2 a.c:3:7 ND_int = 1")) {
      codes.clear();
      String value = "\n1 a.c:8:12 ND_char = 1\n";
      assertThat(witness("1 a.c:4:3" + value + lost + value + "1 a.c:4:3"))
          .isEqualTo("0 8:35 1, 0 4:3 target");
      assertThat(codes).containsExactly("lost-value");
    }
  }

  @Test
  void warnsOfAValueThatIsTooWide() throws Exception {
    assertThat(witness("1 a.c:4:3\n1 a.c:8:12 ND_char = 257\n1 a.c:4:3")).startsWith("0 8:35 1,");
    assertThat(codes).containsExactly("value-wrapped");
  }

  @Test
  void findsAFileWhoseNameSmackHasCut() throws Exception {
    file = "x+y.c";
    assertThat(witness("1 y.c:4:3\n1 y.c:3:7 ND_int = 0\n1 y.c:4:3"))
        .isEqualTo("0 3:29 0, 0 4:3 target");
    assertThat(SmackSources.of(task()).locate(inDebugInfo("y.c", 4, 3)).map(Location::toString))
        .hasValue("x+y.c:4:3");
  }

  @Test
  void aProgramMayBeNamedLikeTheLibrary() throws Exception {
    file = "smack.c";
    assertThat(witness("1 LIB:3:7\n1 smack.c:4:3\n1 LIB:3:7 ND_int = 0")).isEqualTo("0 4:3 target");
  }

  @Test
  void refusesARunWithoutAFailureOrOfAnotherProgram() throws Exception {
    Task task = task();
    for (SmackTrace trace :
        List.of(
            Traces.read("{\"passed?\": true}"),
            Traces.read("None"),
            Traces.failed("1 LIB:1:1\n1 b.c:1:1"))) {
      codes.add(
          assertThrows(InputException.class, () -> trace.counterexample(task)).diagnostic().code());
    }
    assertThat(codes).containsExactly("passed", "unknown-result", "wrong-program").inOrder();
  }

  @Test
  void theFailuresPlaceNeedsNoDataModel() throws Exception {
    Files.writeString(directory.resolve(file), program);
    SmackSources sources = SmackSources.of(Task.c().input(directory).build());
    SmackTrace trace = Traces.failed("1 LIB:9:1\n1 a.c:4:3\n1 LIB:9:1 ASSERTION FAILS");
    assertThat(trace.failurePlace(sources, note -> codes.add(note.code())))
        .hasValue(inDebugInfo("a.c", 4, 3));
    assertThat(codes).isEmpty();
  }

  @Test
  void aValueHasTheDeclaredTypeOfItsFunction() throws Exception {
    program = "short __VERIFIER_nondet_int();\nint main() {\n__VERIFIER_nondet_int();\nf();\n}";
    assertThat(witness("1 a.c:4:1\n1 a.c:3:1 ND_int = 65535\n1 a.c:4:1 ASSERTION FAILS"))
        .contains("-1");
  }
}
