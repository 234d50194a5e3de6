package io.github.witnesskit.source.java.outline;

import static com.google.common.truth.Truth.assertThat;

import io.github.witnesskit.source.Construct;
import io.github.witnesskit.source.Construct.Statement.Form;
import io.github.witnesskit.source.Scope.Meaning;
import io.github.witnesskit.source.java.IndexedJava;
import java.nio.file.Path;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class OutlinesTest {
  @TempDir Path directory;

  @Test
  void findsCallsOfMethodsAndConstructors() throws Exception {
    IndexedJava java =
        IndexedJava.of(
            directory,
            """
            enum E { A(1), B, C((2)) {} }
            class Main {
              Main() { this(f(1) /* ) */ ) ; }
              Main(int i) { super(); new Main((i)) { int j = g().h(); }; new int[1].clone(); }
            }""");

    assertThat(java.texts(java.calls()))
        .containsExactly(
            "A(1)",
            "C((2))",
            "this(f(1) /* ) */ )",
            "f(1)",
            "super()",
            "new Main((i))",
            "g().h()",
            "g()",
            "new int[1].clone()")
        .inOrder();
    assertThat(java.fromAnchors(java.calls()).stream().distinct().toList()).containsExactly(")");
    assertThat(java.calls().get(2).callee()).hasValue("<init>");
    assertThat(java.calls().get(3).callee()).hasValue("f");
  }

  @Test
  void statementsHaveFormsAndPredecessors() throws Exception {
    IndexedJava java =
        IndexedJava.ofBody(directory, "int x; x++; assert x > 0; l: for (;;) { throw e; } return;");
    List<Construct.Statement> all = java.outline().statements().on(2);

    assertThat(all.stream().map(Construct.Statement::form).toList())
        .containsExactly(
            Form.DECLARATION,
            Form.EXPRESSION,
            Form.ASSERT,
            Form.BLOCK,
            Form.OTHER,
            Form.BLOCK,
            Form.THROW,
            Form.RETURN)
        .inOrder();
    assertThat(all.get(0).previous()).isEmpty();
    assertThat(all.get(2).previous()).hasValue(all.get(1));
    assertThat(all.get(4).previous()).isEmpty();
  }

  @Test
  void noStatementPrecedesACaseOrAnElse() throws Exception {
    IndexedJava java =
        IndexedJava.ofBody(
            directory, "switch (i) {\ncase 1: a(); b(); case 2: c(); }\nif (p)\nd(); else e();");
    List<Construct.Statement> cases = java.outline().statements().on(3);

    assertThat(cases.get(1).previous()).hasValue(cases.get(0));
    assertThat(cases.get(2).previous()).isEmpty();
    assertThat(java.outline().statements().on(5).get(1).previous()).isEmpty();
  }

  @Test
  void findsFullExpressions() throws Exception {
    IndexedJava java =
        IndexedJava.ofBody(
            directory,
            "for (int i = 1 + 2, j; i < f(3); i++) switch (i) { case 4: g(() -> 5); } return 6;");
    List<Construct.FullExpression> all = java.outline().fullExpressions().all();

    assertThat(java.texts(all))
        .containsExactly("1 + 2", "i < f(3)", "i++", "i", "g(() -> 5)", "5", "6")
        .inOrder();
    assertThat(java.text(all.get(6).statement().range())).isEqualTo("return 6;");
  }

  @Test
  void findsBranchesAndLoops() throws Exception {
    IndexedJava java =
        IndexedJava.ofBody(
            directory,
            """
            if (a && b) ; while (c) ; do while (d) ; while (e); for (;;) ; for (int i : is) ;
            switch (f) {} int x = switch (g) { default -> 1; }; x = (h ? i : j) /* ? */ ? 1 : 2;""");
    List<Construct.Branch> all = java.outline().branches().all();

    assertThat(java.fromAnchors(all))
        .containsExactly(
            "if (a && b) ;",
            "while (c) ;",
            "do while (d) ; while (e);",
            "while (d) ;",
            "for (;;) ;",
            "for (int i : is) ;",
            "switch (f) {}",
            "switch (g) { default -> 1; }",
            "? 1 : 2",
            "? i : j")
        .inOrder();
    assertThat(all.stream().filter(Construct.Branch::isSwitch).toList())
        .isEqualTo(all.subList(6, 8));
    assertThat(all.stream().filter(b -> !b.isOneTest()).toList())
        .containsExactly(all.get(0), all.get(4), all.get(5), all.get(8));
    assertThat(java.text(all.get(2).condition().orElseThrow())).isEqualTo("e");
    assertThat(all.get(5).condition()).isEmpty();
    assertThat(java.fromAnchors(java.outline().loops().all()))
        .containsExactly(
            "while (c) ;",
            "do while (d) ; while (e);",
            "while (d) ;",
            "for (;;) ;",
            "for (int i : is) ;");
  }

  @Test
  void findsFunctionsThatHaveABody() throws Exception {
    IndexedJava java =
        IndexedJava.of(
            directory,
            "package p; record Main(int r) { Main {} native void n(); long f(int a, String... b) { return 1; } }");
    List<Construct.Function> all = java.outline().functions().all();

    assertThat(all.stream().map(f -> f.name() + f.parameters()).toList())
        .containsExactly("<init>[r]", "f[a, b]");
    assertThat(java.text(all.get(1).body())).isEqualTo("{ return 1; }");
    assertThat(all.get(1).scope().className()).hasValue("p.Main");
    assertThat(all.get(1).scope().descriptor()).hasValue("(I[Ljava/lang/String;)J");
    assertThat(all.get(1).scope().meaningOf("b")).isEqualTo(Meaning.OBJECT);
  }

  @Test
  void rangesSurviveAnyLayoutAndEscapes() throws Exception {
    Random random = new Random(12);
    List<String> gaps =
        List.of("", " ", "\t", "\r\n", "\n", "/* ) \uD83D\uDE00 */", "// (\r", "\\u000a");
    for (int round = 0; round < 50; round++) {
      StringBuilder call = new StringBuilder();
      for (String token : List.of("Verifier", ".", "nondet\\u0049nt", "(")) {
        call.append(token).append(gaps.get(random.nextInt(gaps.size())));
      }
      String close = random.nextBoolean() ? ")" : "\\u0029";
      IndexedJava java = IndexedJava.ofBody(directory, "int x = " + call + close + ";");

      assertThat(java.texts(java.calls())).containsExactly(call + close);
      assertThat(java.fromAnchors(java.calls())).containsExactly(close);
      assertThat(java.calls().get(0).nondetType()).isPresent();
    }
  }

  @Test
  void aLongSumOverflowsNoStack() throws Exception {
    IndexedJava java = IndexedJava.ofBody(directory, "int x = f()" + " + f()".repeat(20_000) + ";");

    assertThat(java.calls()).hasSize(20_001);
    assertThat(java.calls().get(20_000).scope().meaningOf("args")).isEqualTo(Meaning.OBJECT);
  }

  @Test
  void theUpdateOfALoopFollowsItsBodyInTheBytecode() throws Exception {
    IndexedJava java =
        IndexedJava.ofBody(
            directory,
            "for (; Verifier.nondetBoolean(); Verifier.nondetInt()) Verifier.nondetLong();");
    Contents contents = java.facts().contents(java.facts().files().file(java.main()));

    assertThat(
            contents.nondetCalls().stream()
                .sorted(NondetCall::compareInBytecode)
                .map(call -> call.call().callee().orElseThrow())
                .toList())
        .containsExactly("nondetBoolean", "nondetLong", "nondetInt")
        .inOrder();
  }
}
