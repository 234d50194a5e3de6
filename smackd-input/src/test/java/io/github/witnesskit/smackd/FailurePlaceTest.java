package io.github.witnesskit.smackd;

import static com.google.common.truth.Truth.assertThat;
import static io.github.witnesskit.CallSite.inDebugInfo;

import io.github.witnesskit.Property;
import io.github.witnesskit.Task;
import java.nio.file.Files;
import org.junit.jupiter.api.Test;

class FailurePlaceTest extends OnATracedTask {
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
        .isEqualTo("0 12:17 target");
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
  void theFailuresPlaceNeedsNoDataModel() throws Exception {
    Files.writeString(directory.resolve(file), program);
    SmackSources sources = SmackSources.of(Task.c().input(directory).build());
    SmackTrace trace = Traces.failed("1 LIB:9:1\n1 a.c:4:3\n1 LIB:9:1 ASSERTION FAILS");
    assertThat(trace.failurePlace(sources, note -> codes.add(note.code())))
        .hasValue(inDebugInfo("a.c", 4, 3));
    assertThat(codes).isEmpty();
  }
}
