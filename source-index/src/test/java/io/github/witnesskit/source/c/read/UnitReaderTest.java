package io.github.witnesskit.source.c.read;

import static com.google.common.truth.Truth.assertThat;
import static com.google.common.truth.Truth.assertWithMessage;
import static org.junit.jupiter.api.Assertions.assertThrows;

import io.github.witnesskit.source.Construct;
import io.github.witnesskit.source.Construct.Statement.Form;
import io.github.witnesskit.source.Outline;
import io.github.witnesskit.source.SourceException;
import io.github.witnesskit.source.SourceLimits;
import io.github.witnesskit.source.c.CPrograms;
import io.github.witnesskit.testing.Arbitrary;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.NavigableSet;
import java.util.TreeSet;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class UnitReaderTest {
  @TempDir Path directory;

  private Outline body(String text) throws IOException, SourceException {
    return CPrograms.outline(directory, "void f() {" + text + "}");
  }

  /** Each @ stands before the start of a statement or full expression. */
  @ParameterizedTest
  @ValueSource(
      strings = {
        "@a = 1; @*p = 2; @return @a;",
        "@int a = @1, b, c[2] = {@2, [1] = @3}; @T *d = @f(1, 2); @T e = @(T){1};",
        "@if (@a * b) @x(); else @if (@c) { @y(); } else @z();",
        "@for (@T i = @0; @i * n; @i++, j++) @x(); @for (;;) @;",
        "@do @x(); while (@a);",
        "@switch (@a) { @case 1 ... 2: @default: @x(); @break; }",
        "@ERROR: @x(); @goto ERROR;",
        "@a = ({ @int t = @1; @t; }) + 1;",
        "@struct s { int a; int b; } v = {@1}; @enum { A = 1 } e; @x = (struct s){1, 2};",
        "@EACH(a) { @x(); } @FOREVER { @y(); } @LOCK(m) @return @(T){1};",
        "@x = a ? b : c; @y(\";\", ';');"
      })
  void findsStatementsAndFullExpressions(String marked) throws Exception {
    String head = "int g = 1, h[] = {2}; void f(int p) { ";
    StringBuilder found = new StringBuilder(head + marked.replace("@", "") + " }");
    Outline outline = CPrograms.outline(directory, found.toString());
    NavigableSet<Integer> starts = new TreeSet<>();
    outline.statements().all().stream()
        .filter(statement -> statement.form() != Form.BLOCK)
        .forEach(statement -> starts.add(statement.anchor().offset()));
    outline.fullExpressions().all().forEach(full -> starts.add(full.anchor().offset()));
    starts.descendingSet().forEach(start -> found.insert((int) start, '@'));
    assertThat(found.toString()).isEqualTo(head + marked + " }");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "int f(void) {@}",
        "void * __ptr64 f(void) {@}",
        "EXPORT T *API f(void) {@}",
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
    Outline outline = CPrograms.outline(directory, text);
    int at = text.indexOf('@');
    assertThat(outline.functions().innermost(at).orElseThrow().name()).isEqualTo("f");
    assertThat(outline.statements().innermost(at).orElseThrow().scope().function()).hasValue("f");
  }

  @Test
  void findsBranchesAndLoops() throws Exception {
    Outline outline =
        body(
            "if (a && b) x = c ? d ? 1 : 2 : e || f ? 3 : 4, y; do ; while (g); for (;;) switch (h) ;");
    List<String> found = new ArrayList<>();
    for (Construct.Branch branch : outline.branches().all()) {
      found.add(
          branch.file().text().content().charAt(branch.anchor().offset())
              + (branch.isSwitch() ? "=" : branch.isOneTest() ? " " : "+")
              + (branch.condition().isEmpty()
                  ? ""
                  : CPrograms.text(branch, branch.condition().get())));
    }
    assertThat(found)
        .containsExactly("i+a && b", "? c", "? d", "?+e || f", "d g", "f ", "s=h")
        .inOrder();
    assertThat(CPrograms.texts(outline.branches()))
        .containsAtLeast("c ? d ? 1 : 2 : e || f ? 3 : 4", "d ? 1 : 2", "e || f ? 3 : 4");
    assertThat(CPrograms.texts(outline.loops()))
        .containsExactly("do ; while (g);", "for (;;) switch (h) ;");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "a(); b();|true",
        "L: a(); b();|true",
        "a(); L: b();|false",
        "a(); if (c) b();|false",
        "a(); EACH(x) b();|false",
        "EACH(x) a(); b();|false",
        "~#if A~a();~#else~b();~#endif~|false"
      })
  void knowsWhichStatementAlwaysComesBefore(String text, boolean known) throws Exception {
    List<Construct.Statement> all = body(text.replace('~', '\n')).statements().all();
    Construct.Statement previous = all.get(all.size() - 1).previous().orElse(null);
    assertThat(previous == null ? "" : CPrograms.text(previous, previous.range()))
        .isEqualTo(known ? "a();" : "");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {"if (a) ; else ", "for (int i;;) ", "a + ", "case 1: ", "a ? b : ", "!", "(int)"})
  void aChainHasNoLimit(String link) throws Exception {
    assertThat(CPrograms.texts(body(link.repeat(30_000) + "g();").calls())).containsExactly("g()");
  }

  @ParameterizedTest
  @CsvSource({"(,)", "{,}", "({,})", "if (a) {,}"})
  void readsDeepBrackets(String open, String close) throws Exception {
    int depth = (SourceLimits.C_DEPTH - 2) / close.length();
    assertThat(CPrograms.texts(body(open.repeat(depth) + "g()" + close.repeat(depth)).calls()))
        .containsExactly("g()");
  }

  @Test
  void refusesEndlessNesting() {
    SourceException e =
        assertThrows(SourceException.class, () -> CPrograms.outline(directory, "(".repeat(20_000)));
    assertThat(e).hasMessageThat().contains("the nesting exceeds");
    assertThat(e.column()).isEqualTo(10_001);
  }

  @Test
  void anyTextHasAnOutline() throws Exception {
    Arbitrary arbitrary = new Arbitrary(1);
    String pieces =
        "( ) ( ) { } { } [ ] ; , = : ? * . \\ \" ' /* */ // \n \n# \n#if~0\n \n#if~A\n \n#else\n \n#endif\n"
            + " \n#define~ \n#define~x~ \n#line~7 if for do while else case int enum typedef sizeof"
            + " extern __attribute__ asm return x y ND reach_error main";
    for (int round = 0; round < 3000; round++) {
      StringBuilder text = new StringBuilder(round % 2 == 0 ? "int main() {" : "");
      for (int i = arbitrary.below(60); i > 0; i--) {
        text.append(arbitrary.oneOf(List.of(pieces.split(" ", -1))).replace('~', ' '));
        text.append(i % 3 == 0 ? "" : " ");
      }
      Outline outline = CPrograms.outline(directory, text.toString());
      List<Construct> all = new ArrayList<>(outline.calls().all());
      all.addAll(outline.statements().all());
      all.addAll(outline.branches().all());
      for (Construct construct : all) {
        assertWithMessage("%s", text)
            .that(construct.range().contains(construct.anchor().offset()))
            .isTrue();
      }
    }
  }
}
