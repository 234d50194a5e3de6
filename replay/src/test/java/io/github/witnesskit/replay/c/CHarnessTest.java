package io.github.witnesskit.replay.c;

import static com.google.common.truth.Truth.assertThat;

import io.github.witnesskit.Property;
import io.github.witnesskit.Task.DataModel;
import io.github.witnesskit.Witness;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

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

  @Test
  void whatTheProgramLacksGetsAStub() throws Exception {
    assertFails(
        new CSubject(
            directory,
            """
            void log_it(int), __VERIFIER_nondet_memory(void *, unsigned long); extern int level;
            inline int next(int n) { return n + 1; }
            void reach_error(void) {}
            int main(void) { char block[3]; log_it(level); __VERIFIER_nondet_memory(block, 3);
              if (next(INPUT@a) == 8) @bFAIL; }"""),
        "a = 7",
        "b !");
  }

  @Test
  void itHasTheBytesAndOutsideResultsThatTheSearchFound() throws Exception {
    CSubject s =
        new CSubject(
            directory,
            """
            void __VERIFIER_nondet_memory(void *, unsigned long); int sensor(void); double heat(void);
            int main(void) { char block[1]; __VERIFIER_nondet_memory(block, 1);
              int level = sensor(@a); double degrees = heat(@b);
              if (level == 77 && degrees == 0.5 && block[0] == 1) @cFAIL; }""");
    Witness witness = s.witness("a = 77", "b = 0.5", "c !");

    assertThat(s.replay().withSearchRuns(1000).harness(witness))
        .contains("\n// That builds a.out, which violated the property");
  }

  @Test
  void anAssumeWithoutAPrototypeSeesAllOfALong() throws Exception {
    assertFails(
        new CSubject(
            directory,
            "void __VERIFIER_assume(); int main(void) { long n = 1L << 32; __VERIFIER_assume(n); @aFAIL; }"),
        "a !");
  }

  @Test
  void floatsHaveTheirOwnPrecisionUnderIlp32() throws Exception {
    assertFails(
        new CSubject(
                directory,
                "int main(void) { float f = 16777216, one = 1; if (f + one == f) @aFAIL; }")
            .with(DataModel.ILP32),
        "a !");
  }

  @Test
  void anOverflowFailsToo() throws Exception {
    assertFails(
        new CSubject(directory, "int main(void) { int n = INPUT@a; @bn = n + 1; return 0; }")
            .with(Property.NO_OVERFLOW),
        "a = 2147483647",
        "b !");
  }

  @ParameterizedTest
  @ValueSource(strings = {"@ap[1] = 1;", "free(p); @afree(p);", "@ap = 0;"})
  void soDoesEachPartOfMemorySafety(String statement) throws Exception {
    String program = "#include <stdlib.h>\nint main(void) { int *p = malloc(4); %s return 0; }";

    assertFails(
        new CSubject(directory, program.formatted(statement)).with(Property.VALID_MEMSAFETY),
        "a !");
  }

  @Test
  void aThreadLocalVariableThatNobodyDefinesIsZero() throws Exception {
    CSubject s =
        new CSubject(
            directory,
            """
            extern __thread int count; extern _Thread_local int table[];
            int main(void) { extern __thread long inner; if (!count++ && !table[1]++ && !inner++) @aFAIL; }""");

    s.confirms("a !");
    assertFails(s, "a !");
  }

  @Test
  void itSaysSoIfTheProgramDoesNotFail() throws Exception {
    CSubject s = new CSubject(directory, "int main(void) { if (INPUT@a == 1) @bFAIL; }");

    assertThat(s.replay().harness(s.witness("a = 2", "b !")))
        .contains(
            "\n// Warning: the program did not fail with this harness: it ended with status 0");
  }

  /** Builds the harness with the command in its first line. */
  private void assertFails(CSubject s, String... waypoints) throws Exception {
    String harness = s.replay().harness(s.witness(waypoints));
    Files.writeString(directory.resolve("harness.c"), harness);

    assertThat(harness).contains("\n// That builds a.out, which violated the property");
    assertThat(run("sh", "-c", "head -1 harness.c | cut -c4- | sh")).isEqualTo(0);
    assertThat(run(directory.resolve("a.out").toString())).isNotEqualTo(0);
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
