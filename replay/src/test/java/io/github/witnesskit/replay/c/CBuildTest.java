package io.github.witnesskit.replay.c;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What a task defines is what runs, and a build that fails says why. */
class CBuildTest {
  @TempDir Path directory;

  @Test
  void eachKindOfDefinitionIsCalled() throws IOException {
    program(
            """
            extern inline int a(void) { return 1; }
            inline int inner(void) { return 1; }
            inline int b(void) { return inner(); }
            __attribute__((weak)) int c(void) { return 1; }
            int d(void) __attribute__((alias("c")));
            int main(void) { if (a() && b() && c() && d()) @aFAIL; }""")
        .confirms("a !");
  }

  @Test
  void aDefinitionThatIsOnlyForInliningGetsNoStub() throws IOException {
    program(
            """
            extern inline __attribute__((gnu_inline)) int one(void) { return 1; }
            int main(void) { if (!one()) @aFAIL; }""")
        .leavesUndecided("definition of one", "a !");
  }

  @Test
  void twoUnitsShareAnInlineFunction() throws IOException {
    String shared = "inline int one(void) { return 1; } inline int two(void) { return 2; }\n";
    Files.writeString(
        directory.resolve("q.c"),
        shared + "extern int one(void); int other(void) { return two(); }");
    program(shared + "int other(void);\nint main(void) { if (one() && two() && other()) @aFAIL; }")
        .confirms("a !");
  }

  @Test
  void aTaskMayDefineABuiltinAlsoAfterItsUse() throws IOException {
    program(
            """
            int early(void) { return __builtin_expect(1, 0); }
            long __builtin_expect(long e, long c) { return e; }
            static int __builtin_popcount(unsigned v) { return 7; }
            int __sync_fetch_and_add(int *p, int v) { return 8; }
            int main(void) { int n = 0;
              if (early() && __builtin_popcount(0) == 7 && __sync_fetch_and_add(&n, 1) == 8) @aFAIL; }""")
        .confirms("a !");
  }

  @Test
  void anAddressIsAConstantForTheAssembler() throws IOException {
    program("int g;\nint main(void) { __asm__(\"/* %0 */\" : : \"i\"(&g)); @aFAIL; }")
        .confirms("a !");
  }

  @Test
  void theFileKeepsItsName() throws IOException {
    new CSubject(directory, "a \"b\".c", "int main(void) { if (sizeof __FILE__ == 8) @aFAIL; }")
        .confirms("a !");
  }

  @Test
  void namesWhatTheAssemblerAndTheLinkerRefuse() throws IOException {
    program("int main(void) { __asm__(\"nonsense\"); @aFAIL; }").leavesUndecided("p.c:2", "a !");
    Files.writeString(directory.resolve("q.c"), "int twice = 1;");
    program("int twice = 2; int main(void) { @aFAIL; }")
        .leavesUndecided(
            "p.c, q.c does not compile for LP64: multiple definition of `twice'", "a !");
  }

  private CSubject program(String text) throws IOException {
    return new CSubject(directory, text);
  }
}
