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
        "int *p = calloc(2, sizeof *p); p[1] = 4; x = *p + p[1]; free(p);",
        "struct { int a; } s = {2}; x = s.a + sizeof s; printf(\"%d\", x);",
        "goto end; end: x = 1;"
      })
  void closed(String statements) throws IOException {
    program(statements).rejects("a !");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "int y; x = y; | y at p.c:7 has no initialiser",
        "int y; if (x) y = 1; x = y; | no initialiser",
        "int y; x && (y = 1); x = y; | no initialiser",
        "for (int i = 0; i < 2; i++) { int y; if (i) x = y; y = 0; } | no initialiser",
        "int a[2]; a[0] = 1; x = a[1]; | no initialiser",
        "DECLARE(y); x = y; | no initialiser",
        "int y = y; | its own initialiser",
        "goto end; int y = 1; end: x = y; | a jump passes",
        "switch (x) { int y = 1; case 0: x = y; } | a jump passes",
        "x = nothing(); | nothing returns no value",
        "int *p = malloc(4); x = *p; | malloc",
        "x = rand() % 2; | rand",
        "x = printf(\"a\"); | printf",
        "int (*f)(void) = rand; x = f() % 2; | rand",
        "extern int elsewhere; x = elsewhere; | elsewhere",
        "x = argc; | main's argument",
        "x = g + bump(); | order of evaluation",
        "x = twice(bump()) - bump(); | order of evaluation",
        "g += bump(); | order of evaluation",
        "int a[] = {bump(), bump()}; | order of evaluation",
        "x = (long) &g % 2; | address",
        "x = &x < &g; | address",
        "union { int *p; long n; } u = {&g}; x = u.n % 2; | union"
      })
  void open(String row) throws IOException {
    String[] parts = row.split(" \\| ", -1);
    program(parts[0]).leavesUndecided(parts[1], "a !");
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
        #include <stdio.h>
        #include <stdlib.h>
        #define DECLARE(name) int name
        int g; int bump(void) { return ++g; } int twice(int v) { return 2 * v; } int nothing(void) {}
        int main(int argc, char **argv) { int x = 0;
        """
            + statements
            + "\nif (x == 424242) @aFAIL; }");
  }
}
