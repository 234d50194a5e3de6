package io.github.witnesskit.replay.c;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** With its probes a program computes the same, whatever its macros, names and bytes. */
class CMacrosAndNamesTest {
  @TempDir Path directory;

  @Test
  void aCallInAMacroKeepsItsPrecedence() throws IOException {
    CSubject s =
        program(
            "#define NEXT INPUT + 1\nint main(void) {\nint x = 2 * @aNEXT;\nif (x == 7) @bFAIL; }");
    s.confirms("A = 3", "b !");
    s.confirms("-A \\result < 0", "A = 3", "b !");
    s.rejects("A = 4", "b !");
  }

  @Test
  void anArgumentIsObservedEachTimeThatItsMacroUsesIt() throws IOException {
    program("#define BOTH(e) ((e) == 1 && (e) == 2)\nint main(void) { if (BOTH(INPUT@a)) @bFAIL; }")
        .confirms("a = 1", "a = 2", "b !");
  }

  @Test
  void stringsAndLineNumbersThatMacrosMakeStayTheSame() throws IOException {
    program(
            """
            #define SIZE(e) (sizeof #e + (e))
            int f(int v) { return v; }
            int main(void) {
              if (SIZE(f(1@a)?2:3) == 11 && __LINE__ == 5 && sizeof __FILE__ == 4 && sizeof __func__ == 5) @bFAIL;
            }""")
        .confirms("a \\result == 1 && sizeof \"x\" == 2", "b !");
  }

  @Test
  void aMacroMayPasteItsArguments() throws IOException {
    program(
            """
            #include <limits.h>
            #define JOIN(a, b) a##b
            int get_one(void) { return 1; }
            int main(void) { if (JOIN(get_, one)() + JOIN(get_, one()) == 2 && INPUT@a) @bFAIL; }""")
        .confirms("a = 1", "b !");
  }

  @Test
  void aViolationInAMacroIsAtItsUse() throws IOException {
    CSubject s =
        program(
            """
            #define CHECK(c) do { if (!(c)) FAIL; } while (0)
            int main(void) { int x = INPUT@a;
              @bCHECK(x != 1); @cCHECK(x + INPUT@d != 7); }""");
    s.confirms("a = 1", "b !");
    s.confirms("a = 2", "c x == 2", "d = 5", "c !");
    s.rejects("a = 1", "c !");
  }

  @Test
  void aConditionUsesMacrosButNoneWithASideEffect() throws IOException {
    CSubject s =
        program(
            """
            #include <limits.h>
            #define BUMP (++x)
            int main(void) { int x = INPUT@a; @bif (x == 1) @cFAIL; }""");
    s.confirms("a = 1", "b x < INT_MAX", "c !");
    s.leavesUndecided("cannot observe", "a = 0", "b BUMP > 0", "c !");
  }

  @Test
  void headersOfTheTaskAndOfAnIncludeDirectory(@TempDir Path include) throws IOException {
    Files.writeString(directory.resolve("limit.h"), "#define LIMIT 7\n");
    Files.writeString(
        include.resolve("tool.h"),
        "#define ANY __VERIFIER_nondet_int()\nvoid __VERIFIER_assert(int);\n");
    CSubject s =
        program(
            "#include \"limit.h\"\n#include <tool.h>\nint main(void) {\nint x = @aANY;\n@b__VERIFIER_assert(x != LIMIT); }");
    s.replay().withIncludeDirectory(include).validate(s.witness("A = 7", "b !")).assertConfirmed();
    s.leavesUndecided("tool.h", "A = 7", "b !");
  }

  @Test
  void theProgramsOwnLibraryNamesAreItsAlone() throws IOException {
    program(
            """
            int calls; int fork, errno;
            int write(void) { return ++calls; } int read(void) { return ++calls; }
            int abs(int v) { return 5; } int malloc(int v) { return ++calls; } int puts(const char *);
            int main(void) { puts("x"); if (INPUT@a && calls == 0 && abs(-1) == 5 && malloc(1) == 1) @bFAIL; }""")
        .confirms("a = 1", "b !");
  }

  @Test
  void bytesThatAreNoUtf8StayAsTheyAre() throws IOException {
    program(
            "/* \344\366 */ int main(void) { char s[] = \"\344\377\";\nif (sizeof s == 3 && s[0] == -28 && INPUT@a) @bFAIL; }")
        .confirms("a = 1", "b !");
  }

  @Test
  void aByteOrderMarkIsNoColumn() throws IOException {
    CSubject s = program("int main(void) { if (INPUT@a) @bFAIL; } // no line end");
    Files.writeString(s.file, "\ufeff" + Files.readString(s.file));
    s.confirms("a = 1", "b !");
  }

  @Test
  void aPreprocessedFileGoesByItsOwnLines() throws IOException {
    new CSubject(
            directory,
            "p.i",
            "# 40 \"other.c\"\nint linux = 1;\n# 2 \"other.c\"\nint main(void) { if (linux == INPUT@a) @bFAIL; }")
        .confirms("a = 1", "b !");
  }

  @Test
  void severalUnitsAndUndefinedNamesLink() throws IOException {
    Files.writeString(
        directory.resolve("q.c"),
        "static int one(void) { return 1; } int other(void) { return one(); }");
    program(
            "int other(void); void absent(void); extern int missing;\nint main(void) { absent(); if (other() + missing) @aFAIL; }")
        .confirms("a !");
  }

  @Test
  void anUndefinedFunctionThatNeverReturnsEndsTheRun() throws IOException {
    program(
            "void die(void) __attribute__((noreturn));\nint main(void) { if (INPUT@a) die(); @bFAIL; }")
        .leavesUndecided("die", "a = 1", "b !");
    program(
            "__attribute__((noreturn)) void die(void) {}\nint main(void) { if (INPUT@a) die(); @bFAIL; }")
        .leavesUndecided("is declared not to", "a = 1", "b !");
  }

  @Test
  void aValueThatCannotReachItsCallConfirmsNothing() throws IOException {
    program(
            "char __VERIFIER_nondet_char(void) { return 0; }\nint main(void) { if (!__VERIFIER_nondet_char(@a)) @bFAIL; }")
        .leavesUndecided("cannot observe", "a = 1", "b !");
    program(
            "enum e {A, B}; enum e __VERIFIER_nondet_e(void);\nint main(void) { if (!__VERIFIER_nondet_e(@a)) @bFAIL; }")
        .leavesUndecided("cannot observe", "a = 1", "b !");
  }

  @Test
  void namesTheCompilersError() throws IOException {
    program("int main(void) { @areturn z; }").leavesUndecided("p.c:2:25", "a !");
  }

  private CSubject program(String text) throws IOException {
    return new CSubject(directory, text);
  }
}
