package io.github.witnesskit.replay.c;

import static com.google.common.truth.Truth.assertThat;

import io.github.witnesskit.Task.DataModel;
import io.github.witnesskit.Value;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A probe fits at each place that C has. */
class CProbePlacesTest {
  @TempDir Path directory;

  @Test
  void statementsWithoutBracesAndAfterLabels() throws IOException {
    program(
            """
            int main(void) { int x = INPUT@a, n = 0;
              if (x) @bif (x == 2) @cn = 1; else @dn = 2;
              @eagain: @fn++;
              if (n < 4) @ggoto again;
              do @hn--; while (n > 2);
              @iint y = n;
              for (@jint i = 0; i < 1; i++) if (y == 2) inner: @kFAIL;
            }""")
        .confirms(
            "a = 1",
            "-c n == 0",
            "d n == 0",
            "f n == 2",
            "g n == 3",
            "e n == 3",
            "h n == 4",
            "i n == 2",
            "j y == 2",
            "k i == 0",
            "k !");
  }

  @Test
  void eachKindOfBranch() throws IOException {
    CSubject s =
        program(
            """
            enum { TWO = 2 };
            int main(void) { unsigned x = INPUT@a; int n = 0;
              @bfor (;;) if (++n > 1) break;
              do n--; @cwhile (n);
              @dswitch (x) { case 1: case TWO: switch (n) { case 3: n = 9; } break; case 5 ... 7: break; }
              n = x @e? (n @f? 1 : 2) : 3;
              if (n == 2) @gFAIL; }""");
    s.confirms(
        "a = 3", "b true", "b true", "c true", "c false", "d default", "e true", "f false", "g !");
    s.confirms("a = -1", "d 4294967295", "g !");
    s.confirms("a = 6", "-d default", "d 6", "g !");
    s.rejects("a = 2", "d default", "g !");
  }

  @Test
  void callsOfEachTypeAndThroughPointers() throws IOException {
    program(
            """
            struct pair { int a, b : 3; }; int g;
            struct pair make(int a, int *none) { struct pair p = {a, 1}; return p; }
            void set(int v) { g = v; } int bump(void) { return ++g; }
            struct { void (*run)(int); } table = {set};
            int main(void) { int (*next)(void) = (int (*)(void)) bump; void (*fail)(void) = reach_error;
              struct pair p = make(bump(), 0@a);
              set(p.b@b); table.run(4@c); (*next)(@d);
              if (g == 5) @efail(); }""")
        .confirms("a enter", "a \\result.a == 1 && g == 1", "b enter", "c enter", "d = 5", "e !");
  }

  @Test
  void enteringComesAfterTheArguments() throws IOException {
    CSubject s =
        program("void f(int a, int b) { if (a) @cFAIL; }\nint main(void) { f(INPUT@a, 2@b); }");
    s.confirms("a = 1", "b enter", "c !");
    s.leavesUndecided("open", "b enter", "a = 1", "c !");
  }

  @Test
  void initialisersAndCompoundLiteralsStayValid() throws IOException {
    program(
            """
            struct s { char name[3]; int *p; int v; };
            int main(void) { static int once = 1 + 1; char text[] = "ab"; int n = INPUT@a, sized[n], *p = 0;
              struct s one = {"xy", 0, .v = n + 1};
              @bp = &(int){n * 2};
              sized[0] = ({ int t = *p; @ct + once; });
              if (sized[0] == 6 && one.v == 3 && !one.p && text[1] == 'b') @dFAIL; }""")
        .confirms("a = 2", "b n == 2", "c t == 4", "d !");
  }

  @Test
  void aConditionThatCrashesDoesNotHold() throws IOException {
    CSubject s = program("int main(void) { int *p = 0, x = 0; @ax++; @bFAIL; }");
    s.confirms("-a *p == 0", "-a 1 / x == 0", "b !");
    s.leavesUndecided("leaves the witness", "a *p == 0", "b !");
  }

  @Test
  void aConditionThatDoesNotCompileCannotBeObserved() throws IOException {
    CSubject s = program("void f(void) {}\nint main(void) { int x = 0; @ax++; f(@b); @cFAIL; }");
    s.leavesUndecided("the compiler says", "a x.field == 1", "c !");
    s.leavesUndecided("cannot observe", "b \\result > 1", "c !");
  }

  @Test
  void aTargetAtTheLabelOfTheViolationIsNotRejected() throws IOException {
    program("int main(void) { @aerror: FAIL; }").leavesUndecided("cannot tell", "a !");
  }

  @Test
  void argumentsAreEvaluatedInTheOrderOfTheWitness() throws IOException {
    CSubject s =
        program(
            """
            int minus(int a, const void *none, int b) { return a - b; }
            int main(void) { if (minus(INPUT@a, 0, minus(INPUT@b, "", INPUT@c@d)) == 706) @eFAIL; }""");
    s.confirms("a = 1000", "b = 300", "c = 6", "d enter", "e !");
    s.confirms("c = 6", "b = 300", "a = 1000", "e !");
    List<Value> leftToRight = List.of(Value.of(1000), Value.of(300), Value.of(6));
    assertThat(s.replay().run(leftToRight).orElseThrow().events()).hasSize(3);
  }

  @Test
  void eachNondetTypeInBothDataModels() throws IOException {
    CSubject s =
        program(
            """
            unsigned long __VERIFIER_nondet_ulong(void); float __VERIFIER_nondet_float(void);
            _Bool __VERIFIER_nondet_bool(void); void *__VERIFIER_nondet_pointer(void);
            void __VERIFIER_nondet_memory(void *, unsigned long);
            int main(void) { int block = 1; __VERIFIER_nondet_memory(&block, sizeof block);
              __VERIFIER_assume(__VERIFIER_nondet_ulong(@a) + 1 == 0);
              __VERIFIER_assume(__VERIFIER_nondet_float(@b) == 0.1f);
              __VERIFIER_assume(__VERIFIER_nondet_bool(@c) && !__VERIFIER_nondet_pointer());
              __VERIFIER_assume(__VERIFIER_nondet_double(@d) == 2.5 && __VERIFIER_nondet_char(@e) == -3);
              if (!block) @fFAIL; }""");
    s.confirms("a = 18446744073709551615UL", "b = 0.1f", "c = 1", "d = 2.5", "e = -3", "f !");
    s.with(DataModel.ILP32)
        .confirms("a = 4294967295U", "b = 0.1f", "c = 1", "d = 2.5", "e = -3", "f !");
  }

  private CSubject program(String text) throws IOException {
    return new CSubject(directory, text);
  }
}
