package io.github.witnesskit.source.c.read;

import static com.google.common.truth.Truth.assertThat;

import io.github.witnesskit.source.Construct;
import io.github.witnesskit.source.Outline;
import io.github.witnesskit.source.SourceException;
import io.github.witnesskit.source.c.CPrograms;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class CallReaderTest {
  @TempDir Path directory;

  private List<Construct.Call> calls(String text) throws IOException, SourceException {
    return CPrograms.outline(directory, text).calls().all();
  }

  @Test
  void listsCallsAndNothingThatLooksLikeOne() throws Exception {
    Outline outline =
        CPrograms.outline(
            directory,
            """
            typedef int T; int ND(void), g(); void reach_error() {}
            void f(int (*p)(int)) { extern int ND(); /* ND() */ g("ND()", ND);
              int v __attribute__((aligned(8))) = (T)(1) + sizeof(g()) + sizeof *g() + (U)(2);
              __typeof__(g()) w[g(1)]; __asm__ volatile ("" : "=r"(v) : "r"(g(2)));
              p(1); (*p)(2); s->m[0](3); (g)(4)(5); __builtin_va_arg(l, int);
              if (a * ND()) reach_error(); }
            """);
    assertThat(String.join(" ", CPrograms.texts(outline.calls())))
        .isEqualTo(
            "g(\"ND()\", ND) g(1) g(2) p(1) (*p)(2) s->m[0](3) (g)(4)(5) (g)(4) ND() reach_error()");
    assertThat(outline.calls().on(5).stream().map(call -> call.callee().orElse("")))
        .containsExactly("", "", "", "g", "")
        .inOrder();
  }

  @Test
  void theTypeOfACastHasNoCalls() throws Exception {
    assertThat(calls("void f(void) { p = (void (*)(struct s *, int)) g(); }")).hasSize(1);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "int x = ND();|true",
        "T x; x = (ND());|true",
        "const signed a = 1, x = ND();|true",
        "long unsigned int x = __VERIFIER_nondet_ulong();|true",
        "T *x = get();|true",
        "char x = ND();|false",
        "unsigned x = ND();|false",
        "int x = ND() + 1;|false",
        "int x = ND(), y = x++;|false",
        "int x; { char x; x = ND(); }|false",
        "int x; b.x = ND();|false",
        "int x; x += ND();|false",
        "int *x; *x = ND();|false",
        "x = ND();|false",
        "U x = ND();|false",
        "Byte x = ND();|false",
        "int x = undeclared();|false"
      })
  void anAssignmentNeedsEqualTypes(String body, boolean assigns) throws Exception {
    String head = "typedef int S, Byte __attribute__((mode(QI))); typedef S T; int *get(void);";
    assertThat(calls(head + "void f() {" + body + "}").get(0).assignment().map(a -> a.variable()))
        .isEqualTo(assigns ? Optional.of("x") : Optional.empty());
  }

  @Test
  void followsMacros() throws Exception {
    List<Construct.Call> calls =
        calls(
            """
            #define B (A())
            #define A() ND()
            #define C(x) x = ND()
            #define MAX(a, b) ((a) > (b) ? (a) : (b))
            #ifdef X
            #define D() ND()
            #else
            #define D() 0
            #endif
            void f() { A(); B; C(y); MAX(1, 2); D();
            #undef A
              A(); }
            """);
    assertThat(calls.stream().map(call -> call.isHidden() + " " + call.nondetType().isPresent()))
        .containsExactly("false true", "true true", "true true", "true true", "false false")
        .inOrder();
  }

  @Test
  void aDeclaredTypeWinsOverTheName() throws Exception {
    List<Construct.Call> calls =
        calls(
            """
            typedef short unsigned int U; extern U __VERIFIER_nondet_a(); T *__VERIFIER_nondet_b();
            int __VERIFIER_nondet_bool(); T __VERIFIER_nondet_long();
            void f() { __VERIFIER_nondet_a(); __VERIFIER_nondet_b(); __VERIFIER_nondet_c();
              __VERIFIER_nondet_bool(); __VERIFIER_nondet_long(); }
            """);
    assertThat(calls.stream().map(call -> call.nondetType().orElseThrow().toString()))
        .containsExactly("unsigned short", "void *", "a number", "int", "long")
        .inOrder();
  }
}
