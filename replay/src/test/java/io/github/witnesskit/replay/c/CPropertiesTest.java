package io.github.witnesskit.replay.c;

import io.github.witnesskit.Property;
import java.io.IOException;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/**
 * Each property's violation is found at its place, and other undefined behaviour confirms nothing.
 */
class CPropertiesTest {
  @TempDir Path directory;

  @ParameterizedTest
  @ValueSource(
      strings = {
        "if (@bmax + 1 > max) {}",
        "@bmax + 1;",
        "@br = max + r - r;",
        "short s = @bmax * max;",
        "int one = 1, two = @b2147483647 + 1;",
        "while (@b-min) break;",
        "@br = min / -r;",
        "@br = max << r;",
        "for (; r; @bmax++) {}",
        "@breturn id(max) + id(1);"
      })
  void overflowsThatACompilerCouldFold(String statement) throws IOException {
    CSubject s =
        program(
            "int id(int v) { return v; }\nint main(void) { int max = INPUT@a, min = -max - 1, r = 1;\n"
                + statement
                + "\n@cFAIL; }");
    s.with(Property.NO_OVERFLOW).confirms("a = 2147483647", "b !");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "x = x + 2147483647 > x;",
        "x = 1 / (x - 1);",
        "x <<= 32 * x;",
        "int a[1] = {0}; x = a[x];",
        "int *p = calloc(1, 4); p[x] = 1;",
        "int *p = calloc(1, 4); free(p); x = *p;",
        "x = *(int *) 0;",
        "x = 1e30 * x;",
        "struct { int n, last[2]; } s[2] = {0}, *p = s; p->last[x + 1] = 1;",
        "x = __builtin_clz(x - 1);",
        "int *p = &x; x = (*p = 1) + (*p = 2);",
        "int a[2] = {0}; div(a[x]++, ++a[1]);",
        "x = x++ + x;"
      })
  void undefinedBehaviourConfirmsNothing(String statement) throws IOException {
    program("#include <stdlib.h>\nint main(void) { int x = INPUT@a;\n" + statement + "\n@bFAIL; }")
        .leavesUndecided("undefined behaviour", "a = 1", "b !");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "@bp[x] = 1;",
        "free(p); @bfree(p);",
        "@bfree(p + x);",
        "char *none = malloc(0); @b*none = 1;",
        "free(p); if (@b*p) {}",
        "p = 0; @breturn *p;",
        "@bmemset(p, 0, 4 + x);",
        "@bglobal[x] = 1;",
        "{ int local = 0; p = &local; } @b*p = 1;",
        "p = escape(); @b*p = 1;"
      })
  void memorySafety(String statement) throws IOException {
    program(
            "#include <stdlib.h>\n#include <string.h>\nint global[1]; int *escape(void) { int v = 0, *p = &v; return p; }\n"
                + "int main(void) { int x = INPUT@a, *p = malloc(4);\n"
                + statement
                + "}")
        .with(Property.VALID_MEMSAFETY)
        .confirms("a = 1", "b !");
  }

  @Test
  void restrictPointersMustDifferUnlessBothOnlyRead() throws IOException {
    CSubject s =
        program(
            """
            void copy(int *restrict to, const char *__restrict from) { if (to) *to = *from; }
            int dot(const int *restrict a, int const *restrict b) { return *a * *b; }
            int main(void) { int v[2] = {0}; copy(0, 0); dot(v, v); copy(v, (char *) (v + INPUT@a)); @bFAIL; }""");

    s.confirms("a = 1", "b !");
    s.leavesUndecided("copy gets the same pointer for to and from", "a = 0", "b !");
  }

  @Test
  void ordinaryStoresThroughPointersAreDefined() throws IOException {
    program(
            """
            struct ring { int in, out, items[4]; }; int add(int a, int b) { return a + b; }
            int main(void) { struct ring r = {0}, *s = &r; int a[4] = {0}, *p = a, *q = a + 2;
              *p++ = *q++; a[0] = a[1] = 2; a[a[0]++] = 1; add(*p++, *q++); add(s->in++, s->out++);
              if ((*p = 1) && (*p = 2)) *p += (a[0] = 1, a[0] = 2) + a[1];
              @aFAIL; }""")
        .confirms("a !");
  }

  @ParameterizedTest
  @ValueSource(strings = {"[]", "[0]", "[3]"})
  void theLastMemberOfAStructMayBeFilled(String size) throws IOException {
    String text =
        """
        #include <stdlib.h>
        int main(void) { struct { int n, last%s; } *p = malloc(16);
          for (int i = 0; &p->last[i] != &p->last[3]; i++) p->last[i] = i;
          @aFAIL; }""";

    program(text.formatted(size)).confirms("a !");
  }

  @Test
  void whatCanBeAccessed() throws IOException {
    CSubject s =
        program("#include <stdlib.h>\nint main(void) { int *p = malloc(8); @afree(p); @bfree(p); }")
            .with(Property.VALID_MEMSAFETY);
    s.confirms("a \\canAccess(p, 2) && !\\canAccess(p, 3)", "b !\\valid(p)", "b !");
    s.leavesUndecided("", "a !");
  }

  @Test
  void aFullStackOrHeapIsNoViolation() throws IOException {
    program("void down(void) { @adown(); }\nint main(void) { down(); }")
        .with(Property.VALID_MEMSAFETY)
        .leavesUndecided("stack", "a !");
    program("#include <stdlib.h>\nint main(void) { if (!malloc(1UL << 50)) @aFAIL; }")
        .leavesUndecided("the memory limit", "a !");
  }

  @Test
  void aBlockThatIsNeverFreed() throws IOException {
    CSubject s =
        program(
                "#include <stdlib.h>\nint main(void) { void *p = calloc(1, 1); if (INPUT@a) free(p); @breturn 0; }")
            .with(Property.VALID_MEMCLEANUP);
    s.confirms("a = 0", "b !");
    s.leavesUndecided("calloc", "a = 1", "b !");
  }

  @Test
  void anyFunctionCanBeTheError() throws IOException {
    CSubject s =
        program("static void boom(int v) {}\nint main(void) { if (INPUT@a) FAIL; @bboom(1); }")
            .with(Property.unreachCall("boom"));
    s.confirms("a = 0", "b !");
    s.rejects("a = 1", "b !");
  }

  private CSubject program(String text) throws IOException {
    return new CSubject(directory, text);
  }
}
