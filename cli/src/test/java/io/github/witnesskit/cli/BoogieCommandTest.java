package io.github.witnesskit.cli;

import static com.google.common.truth.Truth.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class BoogieCommandTest {
  @TempDir Path directory;

  private Run boogie(String source) throws IOException {
    Path file = Files.writeString(directory.resolve("a.c"), source);
    Run run = Run.of("boogie", file);
    String name = file.toString().replace('\\', '/');
    return new Run(run.status(), run.out().replace(name, "a.c"), run.err().replace(name, "a.c"));
  }

  @Test
  void printsEachCallWithItsArguments() throws Exception {
    Run run =
        boogie(
            """
            void __SMACK_code(const char *fmt, ...); // __SMACK_code("@");
            #define ASSUME(x) __SMACK_code("assume @;", x)
            void f() {
              __SMACK_code("@f := " /* and */
                  "g(@, @);\\n", r, h(a,
                     b), ",@)");
              __SMACK_decl("var x: int;"); __SMACK_top_decl("\\x41\\33"); __SMACK_mod("g");
            #if 0
              __SMACK_code("@");
            #endif
            }
            """);
    assertThat(run.out().lines())
        .containsExactly(
            "a.c:2:19: code: assume x;",
            "a.c:4:3: code: r := g(h(a, b), \",@)\");\\n",
            "a.c:7:3: decl: var x: int;",
            "a.c:7:32: top_decl: A\\u001b",
            "a.c:7:61: mod: g")
        .inOrder();
    assertThat(run.err()).isEmpty();
    assertThat(run.status()).isEqualTo(0);
  }

  @ParameterizedTest
  @ValueSource(strings = {"\"@ @\", a)", "\"@\", a, b)", "\"\")", "\"@\", )", "\"@\", a"})
  void aWrongCallIsAnErrorAtItsPosition(String arguments) throws Exception {
    Run run = boogie("\n  __SMACK_code(" + arguments + ";\n__SMACK_mod(\"g\");");
    assertThat(run.err()).startsWith("a.c:2:3: error: __SMACK_code: ");
    assertThat(run.out().lines()).containsExactly("a.c:3:1: mod: g");
    assertThat(run.status()).isEqualTo(1);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "__SMACK_code(FORMAT, a);",
        "__SMACK_code(\"assume \" STR(x) \";\", a);",
        "#define D(x) __SMACK_code(\"var \" #x)",
        "#define D(...) __SMACK_code(\"@ @\", __VA_ARGS__)",
        "#define D(rest...) __SMACK_code(\"@ @\", rest)",
        "#define PAIR a, b\n__SMACK_code(\"@ @\", PAIR);",
        "__SMACK_code(\"@\",\n#if A\na\n#else\nb, c\n#endif\n);"
      })
  void whatNeedsThePreprocessorIsNotChecked(String source) throws Exception {
    Run run = boogie(source);
    assertThat(run.err()).contains("warning: __SMACK_code is not checked");
    assertThat(run.out()).isEmpty();
    assertThat(run.status()).isEqualTo(0);
  }

  @Test
  void aMissingFileFailsTheRun() throws Exception {
    Path present = Files.writeString(directory.resolve("a.c"), "__SMACK_mod(\"g\");");
    Run run = Run.of("boogie", directory.resolve("gone.c"), present);
    assertThat(run.status()).isEqualTo(1);
    assertThat(run.out()).contains("mod: g");
    assertThat(Run.of("boogie").status()).isEqualTo(2);
  }
}
