package io.github.witnesskit.viewer;

import static com.google.common.truth.Truth.assertThat;
import static io.github.witnesskit.viewer.Samples.C;
import static io.github.witnesskit.viewer.Samples.C_RUN;

import io.github.witnesskit.viewer.steps.ViewStep;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class TraceStepsTest {
  @TempDir Path directory;

  private View view(String source, String steps) throws IOException {
    return Samples.c(steps, Samples.task(directory, "a.c", source));
  }

  private static List<String> outline(View view) {
    return view.timeline.steps().stream()
        .filter(step -> !step.internal())
        .map(
            s ->
                String.join(
                        " ", s.spot().place + "", s.frame().function() + ":", s.phrase(), s.value())
                    .strip())
        .toList();
  }

  @Test
  void theProgramsStepsShowUpToTheFailure() throws IOException {
    assertThat(outline(view(C, C_RUN)))
        .containsExactly(
            "a.c:10:11 main: __VERIFIER_nondet_int() returns -2",
            "a.c:11:7 main: call twice()",
            "a.c:3:16 twice: n = -2",
            "a.c:3:18 twice: total2 = -4",
            "a.c:4:10 twice:",
            "a.c:11:7 main: return from twice()",
            "a.c:11:7 main: n = -4",
            "a.c:12:3 main: pthread_create() starts thread 1",
            "a.c:7:19 worker: enter worker()",
            "a.c:7:19 worker: __VERIFIER_nondet_char() returns -4",
            "a.c:7:17 worker: total = -4",
            "a.c:13:3 main: call __VERIFIER_assert()",
            "a.c:13:3 main: an assertion fails")
        .inOrder();
  }

  @Test
  void withoutTheSourcesOrWithOthersTheSameStepsShow() throws IOException {
    View without = Samples.c(C_RUN, Optional.empty());
    View other = Samples.c(C_RUN, Samples.task(directory, "b.c", C));

    assertThat(outline(without)).hasSize(13);
    assertThat(outline(without)).contains("a.c:13:3 main: an assertion fails");
    assertThat(outline(other)).isEqualTo(outline(without));
    assertThat(other.diagnostics().toString()).contains("none of the task's files");
  }

  @Test
  void internalStepsAreListedOnRequestAndLeaveTheNumbersAlone() throws IOException {
    View view = view(C, C_RUN);

    assertThat(view.listing()).doesNotContain("smack.c");
    assertThat(view.listing(View.ListingOption.ALL))
        .contains("step 0.1: share/smack/lib/smack.c:1885:3");
    assertThat(view.listing(View.ListingOption.ALL))
        .contains("step 13: a.c:13:3 in main (main thread)");
  }

  /** Corral counts depth first, so its thread 3 is the one that the third fork starts. */
  @Test
  void aStepIsInTheThreadThatItsForkNames() throws IOException {
    String run =
        """
        1 a.c:12:3 FORK f, FORK g
        2 a.c:7:3 FORK h
        3 a.c:3:3 x = 3
        4 a.c:4:3 x = 2
        1 lib:52:3
        """;

    assertThat(
            view(C, run).timeline.steps().stream()
                .filter(s -> s.kind() == ViewStep.StepKind.ASSIGN)
                .map(s -> s.frame().thread())
                .toList())
        .containsExactly(3, 2)
        .inOrder();
  }

  @Test
  void positionsFollowLineDirectives() throws IOException {
    View view = view("#line 70 \"gen.y\"\nf();\n", "1 gen.y:70:1 CALL f\n1 lib:52:3");

    assertThat(outline(view)).contains("a.c:2:1 : call f()");
  }

  @Test
  void aLocalHidesAGlobalWhileItIsInScope() throws IOException {
    String source =
        """
        int total = 1;
        int main(void) {
          total = total + 1;
          {
            int total = f() + 5;
            total++;
          }
          total++;
        }
        """;
    String run =
        """
        1 lib:1885:3 total = 1
        1 a.c:3:9 total = 2
        1 a.c:5:9 total = 5
        1 a.c:6:10 total = 6
        1 a.c:8:8 total = 3
        1 lib:52:3
        """;

    assertThat(
            view(source, run).timeline.steps().stream()
                .filter(s -> s.variable() != null)
                .map(s -> s.variable().global())
                .toList())
        .containsExactly(true, true, false, false, true)
        .inOrder();
  }

  @Test
  void aParameterHidesAGlobalAndTheLibrarysVariablesAreNotTheCallers() throws IOException {
    String run =
        """
        1 lib:1885:3 total = 1
        1 a.c:11:7 CALL twice
        1 a.c:3:16 twice:arg:total = 2, total = 3
        1 a.c:11:7 RETURN from twice, total = 4
        1 lib:52:3 __SMACK_check:arg:flag = 1
        """;

    assertThat(
            view(C, run).timeline.steps().stream()
                .filter(s -> s.variable() != null)
                .map(s -> s.variable().global())
                .toList())
        .containsExactly(true, false, false, true)
        .inOrder();
  }

  @Test
  void missingCallsAndReturnsDoNotUpsetTheStack() throws IOException {
    String run =
        """
        1 a.c:10:3 smack:entry:main = 1, CALL f
        1 a.c:3:3 RETURN from never, CALL g
        1 a.c:10:3 RETURN from f, n = 1
        1 lib:52:3
        """;

    assertThat(outline(view(C, run)))
        .containsAtLeast("a.c:3:3 f: call g()", "a.c:10:3 main: n = 1");
  }

  @Test
  void aValueThatDependsOnAnUnknownDataModelStaysAsSpelled() throws IOException {
    View view = view(C, "1 a.c:10:11 smack:ext:__VERIFIER_nondet_long = 4294967291UL\n1 lib:52:3");

    assertThat(view.timeline.steps().get(0).value()).isEqualTo("4294967291UL");
  }

  @Test
  void aBadDereferenceFailsAtTheTargetThatAWitnessWouldHave() throws IOException {
    String source = "int main(void) {\n  int *p = 0;\n  p[4] = 1;\n}\n";
    View view = view(source, "1 a.c:3:8 CALL __SMACK_check_memory_safety\n1 lib:52:3");

    assertThat(view.listing()).contains("  3 |   p[4] = 1;\n    |   ^~~~~~~~~\n");
  }

  @Test
  void anOverflowIsNotBlamedOnTheLastLineBeforeIt() throws IOException {
    View view = view(C, "1 a.c:10:11 n = 1\n1 lib:52:3 __SMACK_check_overflow:arg:flag = 1");

    assertThat(view.timeline.failures().get(0).spot().place.file()).endsWith("smack.c");
    assertThat(view.diagnostics().toString()).contains("which operation overflows");
  }
}
