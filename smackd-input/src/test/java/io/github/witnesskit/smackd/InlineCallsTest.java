package io.github.witnesskit.smackd;

import static com.google.common.truth.Truth.assertThat;

import io.github.witnesskit.Task;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class InlineCallsTest {
  @TempDir Path directory;

  /** Each call as its position and its Boogie, or its problem. */
  private List<String> calls(String source) throws IOException {
    Files.writeString(directory.resolve("a.c"), source);
    Task task = Task.c().baseDirectory(directory).input(Path.of("a.c")).build();
    return InlineCalls.of(task).calls().stream()
        .map(
            call ->
                call.boogie()
                    .map(boogie -> call.place() + ": " + call.placement() + ": " + boogie)
                    .orElseGet(() -> call.problem().orElseThrow().toString()))
        .toList();
  }

  @Test
  void findsEachCallWithItsArguments() throws Exception {
    List<String> calls =
        calls(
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
    assertThat(calls)
        .containsExactly(
            "a.c:2:19: CODE: assume x;",
            "a.c:4:3: CODE: r := g(h(a, b), \",@)\");\n",
            "a.c:7:3: DECL: var x: int;",
            "a.c:7:32: TOP_DECL: A\033",
            "a.c:7:61: MOD: g")
        .inOrder();
  }

  @ParameterizedTest
  @ValueSource(strings = {"\"@ @\", a)", "\"@\", a, b)", "\"\")", "\"@\", )", "\"@\", a"})
  void aWrongCallIsAnErrorAtItsPosition(String arguments) throws Exception {
    List<String> calls = calls("\n  __SMACK_code(" + arguments + ";\n__SMACK_mod(\"g\");");
    assertThat(calls.get(0)).startsWith("a.c:2:3: error: __SMACK_code: ");
    assertThat(calls.subList(1, calls.size())).containsExactly("a.c:3:1: MOD: g");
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
    List<String> calls = calls(source);
    assertThat(calls.get(0)).contains("warning: __SMACK_code is not checked");
  }
}
