package io.github.witnesskit.replay.c;

import io.github.witnesskit.Property;
import java.io.IOException;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Replay follows each place that some tool writes for a waypoint. */
class COtherPlacesTest {
  @TempDir Path directory;

  @Test
  void aDoLoopBranchesAtEitherKeyword() throws IOException {
    CSubject s =
        new CSubject(
            directory, "int main(void) { int n = 0;\n@ado { n++;\n} @bwhile (n < 4);\n@cFAIL; }");
    s.confirms("a true", "b true", "A true", "B false", "c !");
    s.rejects("b false", "c !");
  }

  @Test
  void aBlockIsAStatement() throws IOException {
    CSubject s =
        new CSubject(
            directory,
            """
            void f(int v) @a{ int w = v; if (w++ == 6) @b{ @c{ w++; } } if (!w) {} else @d{ @eFAIL; } }
            int main(void) @m{ f(6); }""");
    s.confirms("m 1 == 1", "a v == 6", "b w == 7", "c w == 7", "d w == 8", "e !");
    s.rejects("a v == 7", "e !");
  }

  @Test
  void aMacrosArgumentHasStatementsAndBranches() throws IOException {
    CSubject s =
        new CSubject(
            directory,
            """
            #define ONCE(s) s
            #define BOTH(s, t) do { s; t; } while (0)
            #define TWICE(...) { __VA_ARGS__ __VA_ARGS__ }
            int main(void) { int x = 0;
            ONCE(@ax++;);
            BOTH(@bx++, @cx++);
            TWICE({ int i = 0, j = 1; @dif (x == 3) @ex += i + j; })
            @fFAIL; }""");
    s.confirms("a x == 0", "b x == 1", "c x == 2", "d true", "e j == 1", "d false", "f !");
    s.rejects("c x == 1", "f !");
  }

  @Test
  void aViolationInAMacrosArgumentIsAlsoInItsUse() throws IOException {
    CSubject s =
        new CSubject(
                directory,
                """
                #define ONCE(s) s
                int main(void) { int x = 2147483647;
                @aif (x) @bONCE(@cif (x) @dx++;); }""")
            .with(Property.NO_OVERFLOW);
    s.confirms("b !");
    s.confirms("d !");
    s.rejects("a !");
    s.rejects("c !");
  }

  @Test
  void aViolationInAReturnIsAtItAndAtItsValue() throws IOException {
    CSubject s =
        new CSubject(
                directory,
                "void *malloc(unsigned long);\nint main(void) { malloc(1); @areturn\n@b0; }")
            .with(Property.VALID_MEMCLEANUP);
    s.confirms("a !");
    s.confirms("b !");
  }
}
