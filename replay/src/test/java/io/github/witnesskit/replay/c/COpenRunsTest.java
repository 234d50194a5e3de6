package io.github.witnesskit.replay.c;

import java.io.IOException;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A run that misses refutes a witness only if nothing that it did was open. */
class COpenRunsTest {
  @TempDir Path directory;

  @ParameterizedTest
  @ValueSource(
      strings = {
        "int y; y = 3; x = y;",
        "int y; if (!x) y = 3; x = y;",
        "int y; if (x) x = y + rand();",
        "int a[2] = {1}; for (int i = 0; i < 2; i++) x += a[i];",
        "x = bump(); x = x + twice(x) * 2;",
        "x = bump() && bump() ? g : bump();",
        "enum { A = 1 << 2, B }; static long s[B + 1] = {-2147483647 - 1, 'a'}; x = s[1] + sizeof s;",
        "typedef unsigned char T; assert(x == 0); x = (T) later(x + 1); printf(\"%d\\n\", x);",
        "static unsigned most = 0x7fffffff * 2U + 1U; x = most > 0;",
        "goto end; end: x = 1;"
      })
  void closed(String statements) throws IOException {
    program(statements).rejects("a !");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "int y; x = y; | y at p.c:8 has no initialiser",
        "int y; if (x) y = 1; x = y; | no initialiser",
        "int y; x && (y = 1); x = y; | no initialiser",
        "for (int i = 0; i < 2; i++) { int y; if (i) x = y; y = 0; } | no initialiser",
        "int a[2]; a[0] = 1; x = a[1]; | no initialiser",
        "DECLARE(y); x = y; | no initialiser",
        "int y = y; | its own initialiser",
        "goto end; int y = 1; end: x = y; | a jump passes",
        "switch (x) { int y = 1; case 0: x = y; } | a jump passes",
        "x = nothing(); | nothing returns no value",
        "x = rand() % 2; | rand",
        "x = printf(\"a\"); | printf",
        "extern int elsewhere; x = elsewhere; | elsewhere",
        "x = argc; | main's argument",
        "x = g + bump(); | order of evaluation",
        "x = twice(bump()) - bump(); | order of evaluation",
        "g += bump(); | order of evaluation",
        "int a[] = {bump(), bump()}; | order of evaluation",
        "x = (long) &g % 2; | the use of &",
        "union { int *p; long n; } u = {0}; x = u.n % 2; | the type of u",
        "x = 0.1 * 3 > 0.3; | no integer",
        "char c = 1; c += 2147483647; | narrower than int",
        "long n = 1; x = 8 >> n; | a shift",
        "int a[2] = {0}; x = a[x + 2] * 0; | undefined behaviour",
        "enum colour { RED } c = RED; x = c - 1 < 0; | the type of c",
        "enum colour { RED }; x = (enum colour) x - 1 < 0; | a cast",
        "typedef enum { RED } colour; x = (colour) x - 1 < 0; | a cast",
        "__float128 f = 1; x = f / 3 * 3; | the type of f",
        "x = later(1L); | the call of later",
        "x = 2147483647 + 1; | undefined behaviour",
        "static int top = 2147483647 + 1; | the initialiser of top",
        "enum { A = 1u }; static int top = 2147483647 + A; | the initialiser of top",
        "typedef char T[x + 1]; | the declaration",
        "x = sizeof(char[x + 1]); | the size of a type",
        "char y __attribute__((cleanup(puts))) = 0; | the declaration",
        "switch (x) { case 2147483647 + 1: ; } | the value of a case",
        "x = x + ({ x = 1; 2; }); | statements in it"
      })
  void open(String row) throws IOException {
    String[] parts = row.split(" \\| ", -1);
    program(parts[0]).leavesUndecided(parts[1], "a !");
  }

  @Test
  void codeThatRunsBeforeMain() throws IOException {
    new CSubject(
            directory,
            "__attribute__((constructor)) void f(void) {} int main(void) { if (0) @aFAIL; }")
        .leavesUndecided("the declaration of f", "a !");
  }

  @ParameterizedTest
  @ValueSource(strings = {"defined __clang__", "__GNUC__ > 4", "defined __has_feature"})
  void aTaskThatAsksForItsCompiler(String question) throws IOException {
    String program = "int x;\n#if %s\nint x = 1;\n#endif\nint main(void) { if (x == 2) @aFAIL; }";

    new CSubject(directory, program.formatted(question))
        .leavesUndecided("depends on the compiler", "a !");
  }

  @Test
  void aGuardOfAHeaderAsksForNoCompiler() throws IOException {
    new CSubject(directory, "#ifndef __P_H__\nint main(void) { if (0) @aFAIL; }\n#endif\n")
        .rejects("a !");
  }

  @Test
  void aConstraintOnAnEnum() throws IOException {
    new CSubject(directory, "enum { RED } c; int main(void) { int y; @ay = 1; @bFAIL; }")
        .leavesUndecided("the constraint", "a c - 1 < 0", "b !");
  }

  @Test
  void aConstraintIsClosedOnlyOnIntegers() throws IOException {
    CSubject s = new CSubject(directory, "int main(void) { int y = 2; @ay = 1; @bFAIL; }");
    s.rejects("a ((long) (y + 1) * y & 1) == 1", "b !");
    s.leavesUndecided("the constraint", "a (long) &y == 8", "b !");
    s.leavesUndecided("the constraint", "a y * 0.1 > 1", "b !");
  }

  @Test
  void aConstraintOnAVariableWithoutAValue() throws IOException {
    new CSubject(directory, "int main(void) { int y; @ay = 1; @bFAIL; }")
        .leavesUndecided("may have no value", "a y == 123456", "b !");
  }

  private CSubject program(String statements) throws IOException {
    return new CSubject(
        directory,
        """
        #include <assert.h>
        #include <stdio.h>
        #include <stdlib.h>
        #define DECLARE(name) int name
        int g; int bump(void) { return ++g; } int twice(int v) { return 2 * v; } int nothing(void) {} int later();
        int main(int argc, char **argv) { int x = 0;
        """
            + statements
            + "\nif (x == 424242) @aFAIL; } int later(int v) { return v; }");
  }
}
