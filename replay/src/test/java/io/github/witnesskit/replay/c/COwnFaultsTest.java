package io.github.witnesskit.replay.c;

import io.github.witnesskit.Property;
import java.io.IOException;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What replay's stack, stubs and limits cause is no violation. */
class COwnFaultsTest {
  private static final String LIBRARY =
      "#include <stdio.h>\n#include <stdlib.h>\n#include <string.h>\n";

  @TempDir Path directory;

  @Test
  void aCrashCountsOnlyWhereItIsShownToBeAnInvalidAccess() throws IOException {
    CSubject s =
        program(
                LIBRARY
                    + """
                    #include <sys/mman.h>
                    void __VERIFIER_nondet_memory(void *, size_t);
                    int main(void) { int n = INPUT@a; char *p = 0;
                      if (n == 1) { char a[n << 30]; @ba[0] = 1; }
                      if (n == 2) { p = aligned_alloc(8, 1UL << 50); @c*p = 1; }
                      if (n == 3) { p = mmap(0, 0, 0, 0, -1, 0); @d*p = 1; }
                      if (n == 4) @e__VERIFIER_nondet_memory(p, 1);
                      if (n == 5) @fp[100] = 1;
                      if (n == 6) @greturn strlen(p); }""")
            .with(Property.VALID_MEMSAFETY);
    s.leavesUndecided("the stack overflowed", "a = 1", "b !");
    s.leavesUndecided("the memory limit", "a = 2", "c !");
    s.leavesUndecided("nothing shows an invalid access at p.c:10", "a = 3", "d !");
    s.leavesUndecided("nothing shows an invalid access", "a = 4", "e !");
    s.confirms("a = 5", "f !");
    s.confirms("a = 6", "g !");
  }

  @Test
  void aRunThatAPlainBuildWouldNotMakeConfirmsNothing() throws IOException {
    CSubject s =
        program(
            """
            #include <fenv.h>
            extern void __ubsan_handle_add_overflow(void) __attribute__((weak));
            int used(void) {} int unused(void) {}
            int main(void) { int n = INPUT@a; volatile double d = 1;
              if (n == 1 && used() | 1) @breach_error();
              if (n == 2) { unused(); @creach_error(); }
              if (n == 3) if (__ubsan_handle_add_overflow) @dreach_error();
              if (n == 4) { @ed = 2; if (!fetestexcept(FE_INEXACT)) @freach_error(); } }""");
    s.leavesUndecided("undefined behaviour", "a = 1", "b !");
    s.confirms("a = 2", "c !");
    s.leavesUndecided("part of replay's build", "a = 3", "d !");
    s.confirms("a = 4", "e d / 3 < 1", "f !");
  }

  @Test
  void anUndefinedVariableHasItsDeclaredSize() throws IOException {
    CSubject s =
        program("extern int table[10000000];\nint main(void) { int i = INPUT@a; @btable[i] = 1; }")
            .with(Property.VALID_MEMSAFETY);
    s.leavesUndecided("", "a = 9999999", "b !");
    s.confirms("a = 10000000", "b !");
  }

  @Test
  void aVariableOfUnknownSizeConfirmsNoMemoryFault() throws IOException {
    CSubject s =
        program(
                """
                extern char sizes[]; extern struct { int n; char items[]; } flexible;
                int main(void) { extern char inner[4]; char own[1]; int i = INPUT@a;
                  inner[0] = flexible.items[8]; @bown[i + sizes[99]] = 1; }""")
            .with(Property.VALID_MEMSAFETY);
    s.leavesUndecided(
        "the stub for an undefined name may be the cause of a memory fault at p.c:4",
        "a = 1",
        "b !");
  }

  @Test
  void aStubCausesNeitherANullAccessNorALeak() throws IOException {
    program("int *find(void);\nint main(void) { int *p = find(); @a*p = 1; }")
        .with(Property.VALID_MEMSAFETY)
        .leavesUndecided("stub", "a !");
    program(LIBRARY + "void release(void *);\nint main(void) { release(malloc(1)); @areturn 0; }")
        .with(Property.VALID_MEMCLEANUP)
        .leavesUndecided("stub", "a !");
  }

  @Test
  void aBlockLeaksWhoeverMadeItUnlessItIsTheLibrarysOwn() throws IOException {
    CSubject s =
        program(
                LIBRARY
                    + """
                    #include <locale.h>
                    #include <time.h>
                    int main(void) { int n = INPUT@a; size_t size = 1; char *p = malloc(size); time_t t = 0;
                      FILE *f = fmemopen("a long line", 11, "r"); getline(&p, &size, f);
                      getchar(); localtime(&t); strerror(9999); setenv("A", "b", 1); setlocale(LC_ALL, "C.UTF-8");
                      if (n == 1) strdup(p);
                      if (n != 2) free(p);
                      @breturn 0; }""")
            .with(Property.VALID_MEMCLEANUP);
    s.leavesUndecided("", "a = 0", "b !");
    s.confirms("a = 1", "b !");
    s.confirms("a = 2", "b !");
  }

  @Test
  void theOuterPlaceHoldsAgainAfterAStatementExpression() throws IOException {
    CSubject s =
        program(
                """
                int main(void) { int x = INPUT@a;
                  ({ if (x == 5) return 0; });
                  @bx = ({ __label__ on; int v = ({ @cx - 1; }); goto on; on: v; }) + 2; }""")
            .with(Property.NO_OVERFLOW);
    s.confirms("a = 2147483647", "b !");
    s.confirms("a = -2147483648", "c !");
  }

  @Test
  void aBuiltinHidesNoOverflow() throws IOException {
    program(
            """
            enum { NEAR = 1 };
            int main(void) { int x = INPUT@a;
              __builtin_prefetch(&x, 0, NEAR + sizeof(char)); (void) __builtin_choose_expr(sizeof x - 4, x, x);
              @bx = __builtin_popcount(x + 1 > x); }""")
        .with(Property.NO_OVERFLOW)
        .confirms("a = 2147483647", "b !");
  }

  private CSubject program(String text) throws IOException {
    return new CSubject(directory, text);
  }
}
