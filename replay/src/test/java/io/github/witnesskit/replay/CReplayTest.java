package io.github.witnesskit.replay;

import static com.google.common.truth.Truth.assertThat;

import io.github.witnesskit.Property;
import io.github.witnesskit.Task;
import io.github.witnesskit.Task.DataModel;
import io.github.witnesskit.Value;
import io.github.witnesskit.Waypoint;
import io.github.witnesskit.Witness;
import io.github.witnesskit.testing.Programs;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class CReplayTest {
  private static final String HEAD =
      "void reach_error(void) {} void abort(void); int __VERIFIER_nondet_int(void);\n";

  @TempDir Path directory;

  @BeforeEach
  void needsACompiler() {
    Programs.require("cc");
  }

  @Test
  void checksValuesPlacesAndTheTarget() throws IOException {
    Subject s =
        program(
            """
            int main(void) { int x = __VERIFIER_nondet_int();
            if (x == 1) reach_error(); else if (x == 2) reach_error();
            if (x == 3) abort(); if (x == 4) return *(volatile int *) 0; while (x == 5); }""");
    Waypoint target = s.target(3, 45);
    assertThat(s.validate(s.returns(2, 48, 2), target).toString())
        .isEqualTo("confirmed: reach_error() at p.c:3:45 after 1 value");
    assertThat(s.validate(s.returns(2, 48, 1), target).toString())
        .isEqualTo(
            "rejected: the run led to reach_error() at p.c:3:13, but the target is p.c:3:45");
    assertThat(s.validate(s.returns(2, 47, 2), target).toString()).startsWith("rejected");
    assertThat(s.validate(s.returns(2, 48, 3), target).toString()).startsWith("rejected");
    assertThat(s.validate(s.returns(2, 48, 4), target).toString())
        .isEqualTo("undecided: the program died of signal 11");
    Witness endless = s.witness(s.returns(2, 48, 5), target);
    assertThat(s.replay().withTimeLimit(Duration.ofMillis(200)).validate(endless).toString())
        .startsWith("undecided: the time limit");
  }

  @Test
  void anotherOrderOfOperandsIsUndecided() throws IOException {
    Subject s =
        program(
            """
            void f(int a, int b) { if (a == 1 && b == 2) reach_error(); } int main(void) {
            f(__VERIFIER_nondet_int(), __VERIFIER_nondet_int()); }""");
    Waypoint a = s.returns(3, 25, 1);
    Waypoint b = s.returns(3, 50, 2);
    Verdict one = s.validate(a, b, s.target(2, 46));
    Verdict other = s.validate(b, a, s.target(2, 46));
    assertThat(one.isConfirmed()).isNotEqualTo(other.isConfirmed());
    assertThat((one.isConfirmed() ? other : one).toString())
        .matches("undecided: .*order of operands.*");
  }

  @Test
  void rejectsOnlyWhereTheOrderOfValuesIsFixed() throws IOException {
    Subject s =
        program(
            """
            int get(void) { return __VERIFIER_nondet_int(); } int main(void) {
            if (__VERIFIER_nondet_int()) return 0;
            if (__VERIFIER_nondet_int()) return 0;
            if (get() - get() == 1) reach_error(); }""");
    Waypoint zero = s.returns(3, 0, 0);
    Waypoint get = s.returns(2, 0, 7);
    assertThat(s.validate(zero, s.returns(4, 0, 1), s.target(5, 0)).toString())
        .startsWith("rejected");
    assertThat(s.validate(zero, s.returns(4, 0, 0), get, get, s.target(5, 0)).toString())
        .matches("undecided: .*order of operands.*p.c:2:46");
  }

  @Test
  void extremeValuesArriveAndTheSavedHarnessFitsTheOriginal() throws Exception {
    Subject s =
        program(
            """
            unsigned long __VERIFIER_nondet_ulong(void); long __VERIFIER_nondet_long(void);
            float __VERIFIER_nondet_float(void); double __VERIFIER_nondet_double(void); int main(void) {
            if (__VERIFIER_nondet_ulong() != -1UL) return 0;
            if (__VERIFIER_nondet_long() != -9223372036854775807L - 1) return 0;
            if (__VERIFIER_nondet_float() != 0.1f) return 0;
            if (__VERIFIER_nondet_double() > -1.7e308) return 0;
            reach_error(); return 42; }""");
    Witness witness =
        s.witness(
            s.returns(4, 0, Value.ofBits(Value.Type.UNSIGNED_LONG, -1)),
            s.returns(5, 0, Value.of(Long.MIN_VALUE)),
            s.returns(6, 0, Value.of(0.1f)),
            s.returns(7, 0, Value.of(Double.NEGATIVE_INFINITY)),
            s.target(8, 1));
    s.replay().validate(witness).assertConfirmed();
    Files.writeString(directory.resolve("harness.c"), s.replay().harness(witness));
    assertThat(run("cc", "p.c", "harness.c")).isEqualTo(0);
    assertThat(run(directory.resolve("a.out").toString())).isEqualTo(42);
  }

  @Test
  void followsMacrosAndHeaders() throws IOException {
    Files.writeString(directory.resolve("limit.h"), "#define LIMIT 7\n");
    Subject s =
        program(
            """
            #include "limit.h"
            #define NEXT (__VERIFIER_nondet_int() + 1)
            #define CHECK(c) do { if (!(c)) reach_error(); } while (0)
            int main(void) { int x = NEXT;
            CHECK(x + __VERIFIER_nondet_int() != LIMIT); }""");
    s.validate(s.returns(5, 0, 2), s.returns(6, 33, 4), s.target(6, 1)).assertConfirmed();
  }

  @Test
  void aCallThroughAPointerHasNoKnownPlace() throws IOException {
    Subject s = program("int main(void) { void (*f)(void) = reach_error;\nf(); }");
    assertThat(s.validate(s.target(3, 1)).toString()).startsWith("undecided: replay cannot tell");
  }

  @Test
  void aFailedAllocationOpensNoPath() throws IOException {
    Subject s =
        program(
            """
            void *malloc(unsigned long); int main(void) { void *volatile p = malloc(1UL << 50);
            if (!p) reach_error(); }""");
    assertThat(s.validate(s.target(3, 9)).toString()).startsWith("undecided: the memory limit");
  }

  @Test
  void namesTheCompilersError() throws IOException {
    Subject s = program("int main(void) { return z; }");
    assertThat(s.validate(s.target(2, 0)).toString())
        .matches("undecided: the program does not compile for LP64: .*p.c:2:.*");
  }

  private Subject program(String text) throws IOException {
    Task.Builder task = Task.c().property(Property.UNREACH_CALL).dataModel(DataModel.LP64);
    return Subject.of(task, directory, "p.c", HEAD + text);
  }

  private int run(String... command) throws Exception {
    return new ProcessBuilder(command).directory(directory.toFile()).start().waitFor();
  }
}
