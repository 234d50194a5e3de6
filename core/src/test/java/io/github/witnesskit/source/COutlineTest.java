package io.github.witnesskit.source;

import static com.google.common.truth.Truth.assertThat;
import static org.junit.jupiter.api.Assertions.assertThrows;

import io.github.witnesskit.InputException;
import io.github.witnesskit.Task.DataModel;
import io.github.witnesskit.Value;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class COutlineTest {
  private static COutline outline(String text) throws InputException {
    return new COutliner(
            "a.c",
            new SourceText(text.replace("ND", "__VERIFIER_nondet_int")),
            new CMacros(name -> Optional.empty()))
        .outline();
  }

  /** Each @ stands before the start of a unit. */
  @ParameterizedTest
  @ValueSource(
      strings = {
        "@a = 1; @*p = 2; @return a;",
        "@int a = @1, b, c[2] = {@2, [1] = @3}; @T *d = @f(1, 2); @T e = @(T){1};",
        "@if (@a * b) @x(); else @if (@c) { @y(); } else @z();",
        "@for (@T i = @0; @i * n; @i++, j++) @x(); @for (;;) ;",
        "@do @x(); @while (@a);",
        "@switch (@a) { @case 1: @default: @x(); @break; }",
        "@ERROR: @x(); @goto ERROR;",
        "@a = ({ @int t = @1; @t; }) + 1;",
        "@struct s { int a; int b; } v = {@1}; @enum { A = 1 } e; @x = (struct s){1, 2};",
        "@EACH(a) { @x(); } @FOREVER { @y(); } @LOCK(m) @return (T){1};",
        "@x = a ? b : c; @y(\";\", ';');"
      })
  void findsTheStartsOfUnits(String marked) throws Exception {
    String text = "int g = 1, h[] = {2}; void f(int p) { " + marked.replace("@", "") + " }";
    StringBuilder found = new StringBuilder(text);
    int[] starts = outline(text).unitsStarting(0, text.length()).toArray();
    for (int i = starts.length - 1; i >= 0; i--) {
      found.insert(starts[i], '@');
    }
    assertThat(found.toString())
        .isEqualTo("int g = 1, h[] = {2}; void f(int p) { " + marked + " }");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "int f(void) {@}",
        "T (f)(int (*g)(int)) {@}",
        "int g(int); struct s { int (*h)(int); }; struct s *f(int (*k)(int)) {@}",
        "__attribute__((aligned(8))) static void (*f(int a))(int) {@}",
        "int f(a) struct s *a; {@}",
        "struct __attribute__((packed)) { int a; } v; enum e f() {@}",
        "extern \"C\" { int f() {@} }",
        "int g() {\n#ifdef A\nif (a) {\n#else\nif (b) {\n#endif\n} } int f() {@}",
        "#ifdef A\nint f(int a) {\n#else\nint f() {\n#endif\n@}",
        "#if 0\nint g() { it's (\n#endif\nint f() {@}"
      })
  void findsTheEnclosingFunction(String text) throws Exception {
    assertThat(outline(text).functionAt(text.indexOf('@')).orElseThrow().name()).isEqualTo("f");
  }

  @Test
  void listsCallsButNoDeclarations() throws Exception {
    List<CCall> calls =
        outline(
                """
                int ND(void); void reach_error() {}
                void f() { extern int ND(); /* ND() */ g("ND()", ND);
                  if (a * ND()) reach_error(); }
                """)
            .calls();
    assertThat(calls.stream().map(call -> call.start().line() + call.function()))
        .containsExactly("3__VERIFIER_nondet_int", "3reach_error")
        .inOrder();
  }

  @Test
  void knowsWhichVariableGetsAResult() throws Exception {
    List<CCall> calls =
        outline(
                "void f() { int a = ND(); b = ND(); c = ND() + 1; d += ND(); p->e = ND(); *g = ND(); }")
            .calls();
    assertThat(calls.stream().map(call -> call.variable().orElse("")))
        .containsExactly("a", "b", "", "", "", "")
        .inOrder();
  }

  @Test
  void followsTheMacrosOfItsFile() throws Exception {
    List<CCall> calls =
        outline(
                """
                #define A() ND()
                #define B (A())
                #define C(x) x = ND()
                void f() { A(); g(B); C(y);
                #undef A
                  A(); }
                """)
            .calls();
    assertThat(calls.stream().map(CCall::form))
        .containsExactly(CCall.Form.ALIAS, CCall.Form.HIDDEN, CCall.Form.HIDDEN)
        .inOrder();
  }

  @Test
  void takesAnUnknownFunctionsTypeFromItsDeclaration() throws Exception {
    COutline outline =
        outline("extern short unsigned int __VERIFIER_nondet_a(); T *__VERIFIER_nondet_b();");
    assertThat(outline.typeOf("__VERIFIER_nondet_a")).hasValue(CNondetType.UNSIGNED_SHORT);
    assertThat(outline.typeOf("__VERIFIER_nondet_b")).hasValue(CNondetType.POINTER);
    assertThat(outline.typeOf("__VERIFIER_nondet_c")).isEmpty();
  }

  @Test
  void aTypeHoldsOnlyItsRange() {
    assertThat(CNondetType.CHAR.fit(Value.of(-128L), DataModel.LP64)).hasValue(Value.of(-128));
    assertThat(CNondetType.CHAR.fit(Value.of(128), DataModel.LP64)).isEmpty();
    assertThat(CNondetType.UNSIGNED_SHORT.fit(Value.of(-1), DataModel.LP64)).isEmpty();
    assertThat(CNondetType.BOOL.fit(Value.of(true), DataModel.LP64)).hasValue(Value.of(1));
    assertThat(CNondetType.BOOL.fit(Value.of(2), DataModel.LP64)).isEmpty();
    assertThat(CNondetType.LONG.fit(Value.of(1L << 31), DataModel.LP64)).isPresent();
    assertThat(CNondetType.LONG.fit(Value.of(1L << 31), DataModel.ILP32)).isEmpty();
  }

  @Test
  void refusesEndlessNesting() {
    InputException e = assertThrows(InputException.class, () -> outline("(".repeat(20_000)));
    assertThat(e).hasMessageThat().startsWith("a.c:1:10001: error: the nesting exceeds");
  }
}
