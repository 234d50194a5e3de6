package io.github.witnesskit.replay.c;

import static com.google.common.truth.Truth.assertThat;

import io.github.witnesskit.Task.DataModel;
import io.github.witnesskit.Value;
import io.github.witnesskit.replay.Recording;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** A function that neither the task nor the C library defines may return any number. */
class CUndefinedFunctionsTest {
  @TempDir Path directory;

  @ParameterizedTest
  @EnumSource(DataModel.class)
  void theWitnessStatesResultsOfEachType(DataModel model) throws IOException {
    CSubject s =
        new CSubject(
                directory,
                """
        typedef unsigned char byte;
        byte small(int); long long large(void); double real(void); int unused(void);
        int main(void) {
          int n = 0;
          unused(@u);
          if (small(n++@a) == 200 && large(@b) == -5000000000 && real(@c) == 2.5 && implicit(@d) == 7 && n == 1) @tFAIL;
        }""")
            .with(model);
    s.confirms("u = 3", "a = 200", "b = -5000000000", "c = 2.5", "d = 7", "t !");
  }

  @Test
  void aMissIsNeverARejection() throws IOException {
    new CSubject(directory, "int probe(void); int main(void) { if (probe(@a) == 10) @tFAIL; }")
        .leavesUndecided("probe", "a = 11", "t !");
  }

  @Test
  void theSearchChoosesAResultAndTheRecordingStatesIt() throws IOException {
    CSubject s =
        new CSubject(
            directory,
            "int probe(void); int main(void) { if (probe() == 10 && INPUT == 4) FAIL; }");
    Recording found = s.replay().withSearchRuns(1000).find();
    assertThat(found.orElseThrow().events()).hasSize(2);
    assertThat(found.orElseThrow().diagnostics()).isEmpty();
    assertThat(found.values()).containsExactly(Value.of(4));
  }

  @Test
  void plainValuesGoOnlyToNondetCalls() throws IOException {
    CSubject s =
        new CSubject(
            directory, "int probe(void); int main(void) { if (!probe() && INPUT == 4) FAIL; }");
    Recording run = s.replay().run(List.of(Value.of(4)));
    assertThat(run.orElseThrow().events()).hasSize(2);
    assertThat(run.orElseThrow().diagnostics()).isEmpty();
  }

  @Test
  void manyCallsDoNotCutARun() throws IOException {
    new CSubject(
            directory,
            "int probe(void); int main(void) { for (int i = 0; i < 200000; i += 1 + probe()) {} @tFAIL; }")
        .confirms("t !");
  }
}
