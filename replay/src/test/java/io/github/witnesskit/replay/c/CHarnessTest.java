package io.github.witnesskit.replay.c;

import static com.google.common.truth.Truth.assertThat;

import io.github.witnesskit.Witness;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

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
    assertThat(statusWithHarness(s, witness)).isEqualTo(42);
  }

  @ParameterizedTest
  @CsvSource({"int, 1", "long long, 4294967296", "double, 0.5", "'', 1"})
  void itDefinesTheCompetitionsFunctionsAsTheyAreDeclared(String type, String holds)
      throws Exception {
    CSubject s =
        new CSubject(
            directory,
            """
            void __VERIFIER_assume(%s), __VERIFIER_assert(%1$s), __VERIFIER_error(void), exit(int);
            void __VERIFIER_atomic_begin(void), __VERIFIER_atomic_end(void);
            int status = 1; void reach_error(void) { exit(status); }
            int main(void) { __VERIFIER_atomic_begin(); __VERIFIER_atomic_end();
              __VERIFIER_assume(%s); __VERIFIER_assert(%2$s);
              status = INPUT@a; @b__VERIFIER_assert(0); __VERIFIER_error(); }"""
                .formatted(type, holds));
    assertThat(statusWithHarness(s, s.witness("a = 42", "b !"))).isEqualTo(42);
  }

  @Test
  void anAssertKeepsItsTypeWhereNoAssumeIsDeclared() throws Exception {
    CSubject s =
        new CSubject(
            directory,
            """
            void __VERIFIER_assert(long long), exit(int); int status = 1;
            void reach_error(void) { exit(status); }
            int main(void) { __VERIFIER_assert(1LL << 32); status = 42; @a__VERIFIER_assert(0); }""");
    assertThat(statusWithHarness(s, s.witness("a !"))).isEqualTo(42);
  }

  private int statusWithHarness(CSubject s, Witness witness) throws Exception {
    Files.writeString(directory.resolve("harness"), s.replay().harness(witness));
    assertThat(run("cc", "-x", "c", "p.c", "harness")).isEqualTo(0);
    return run(directory.resolve("a.out").toString());
  }

  private int run(String... command) throws Exception {
    return new ProcessBuilder(command).directory(directory.toFile()).start().waitFor();
  }
}
