package io.github.witnesskit.replay.c;

import static com.google.common.truth.Truth.assertThat;

import io.github.witnesskit.replay.Verdict.Outcome;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The search finds several values that only together pass a segment. */
class CSearchTest {
  @TempDir Path directory;

  @ParameterizedTest
  @ValueSource(
      strings = {
        "@a; | v[3] == 98765 && v[0] == 4321 && v[7] == -555 && v[1] == 31 && v[5] == 7000",
        "@aif (v[4] != 1111) return 0; if (v[2] != 2222) return 0; if (v[6] != 3333) return 0; | 1",
        "@a__VERIFIER_assume(v[1] == 1000); __VERIFIER_assume(v[0] == v[1] + 777); | 1",
        "@aint a = INPUT, b = INPUT, c = INPUT; if (a != 1111 || b != 2222 || c != 3333) return 0; | 1"
      })
  void finds(String row) throws IOException {
    String[] parts = row.split(" \\| ", -1);
    CSubject s =
        new CSubject(
            directory,
            "int main(void) { int v[8]; for (int i = 0; i < 8; i++) v[i] = INPUT;\n"
                + parts[0]
                + " @tFAIL; }");
    var verdict =
        s.replay()
            .withSearch(Duration.ofSeconds(30))
            .validate(s.witness("a (" + parts[1] + ")", "t !"));
    assertThat(verdict.outcome()).isEqualTo(Outcome.CONFIRMED);
  }
}
