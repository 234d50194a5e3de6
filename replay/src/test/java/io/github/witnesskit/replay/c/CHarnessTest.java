package io.github.witnesskit.replay.c;

import static com.google.common.truth.Truth.assertThat;

import io.github.witnesskit.Witness;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class CHarnessTest {
  @TempDir Path directory;

  @Test
  void extremeValuesReachTheOriginalProgram() throws Exception {
    CSubject s =
        new CSubject(
            directory,
            """
            unsigned long __VERIFIER_nondet_ulong(void); long __VERIFIER_nondet_long(void);
            float __VERIFIER_nondet_float(void); double __VERIFIER_nondet_double(void);
            void reach_error(void) {}
            int main(void) {
              if (__VERIFIER_nondet_ulong(@a) != -1UL) return 0;
              if (__VERIFIER_nondet_long(@b) != -9223372036854775807L) return 0;
              if (__VERIFIER_nondet_float(@c) != 0.1f) return 0;
              if (__VERIFIER_nondet_double(@d) > -1.7e308) return 0;
              @eFAIL; return 42; }""");
    Witness witness =
        s.witness(
            "a = 18446744073709551615UL",
            "b = -9223372036854775807L",
            "c = 0.1f",
            "d \\result < -1.7976931348623157E308",
            "e !");
    Files.writeString(directory.resolve("harness"), s.replay().harness(witness));
    assertThat(run("cc", "-x", "c", "p.c", "harness")).isEqualTo(0);
    assertThat(run(directory.resolve("a.out").toString())).isEqualTo(42);
  }

  private int run(String... command) throws Exception {
    return new ProcessBuilder(command).directory(directory.toFile()).start().waitFor();
  }
}
