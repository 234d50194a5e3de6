package io.github.witnesskit.smackd;

import static com.google.common.truth.Truth.assertThat;
import static io.github.witnesskit.CallSite.inDebugInfo;
import static org.junit.jupiter.api.Assertions.assertThrows;

import io.github.witnesskit.InputException;
import io.github.witnesskit.Location;
import io.github.witnesskit.Task;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class CounterexampleTest extends OnATracedTask {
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
  void theFunctionTellsTheCallsInAMacroApart() throws Exception {
    assertThat(witness("1 a.c:4:3\n1 a.c:10:3 ND_char = 1, ND_int = 2\n1 a.c:4:3"))
        .isEqualTo("0 10:33 1, 0 10:59 2, 0 4:3 target");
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
  void aValueHasTheDeclaredTypeOfItsFunction() throws Exception {
    program = "short __VERIFIER_nondet_int();\nint main() {\n__VERIFIER_nondet_int();\nf();\n}";
    assertThat(witness("1 a.c:4:1\n1 a.c:3:1 ND_int = 65535\n1 a.c:4:1 ASSERTION FAILS"))
        .contains("-1");
  }
}
