package io.github.witnesskit.source.c.read;

import static com.google.common.truth.Truth.assertThat;

import io.github.witnesskit.source.Construct;
import io.github.witnesskit.source.Outline;
import io.github.witnesskit.source.Scope;
import io.github.witnesskit.source.Scope.Meaning;
import io.github.witnesskit.source.SourceException;
import io.github.witnesskit.source.c.CPrograms;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ScopeTest {
  @TempDir Path directory;

  /** The meanings of names at the call of here(). */
  private List<Meaning> meanings(String text, String... names) throws IOException, SourceException {
    Scope scope =
        CPrograms.outline(directory, text).calls().all().stream()
            .filter(call -> call.callee().equals(Optional.of("here")))
            .findFirst()
            .orElseThrow()
            .scope();
    return Arrays.stream(names).map(scope::meaningOf).distinct().toList();
  }

  @Test
  void followsBlocks() throws Exception {
    String text =
        """
        typedef int T, hidden; struct s { int member; enum { A, B = 2 } e; } g; int proto(int q);
        #define M 1
        #define GONE 1
        #undef GONE
        void f(int p, int (*fp)(int inner)) {
          { int ended; } for (int i;;) ; long hidden;
          for (T j = 0;;) { here(); int later; }
        }
        """;
    assertThat(meanings(text, "A", "B", "g", "p", "fp", "hidden", "j"))
        .containsExactly(Meaning.VARIABLE);
    assertThat(meanings(text, "T")).containsExactly(Meaning.TYPE);
    assertThat(meanings(text, "f", "proto")).containsExactly(Meaning.FUNCTION);
    assertThat(meanings(text, "M")).containsExactly(Meaning.MACRO);
    assertThat(meanings(text, "member", "s", "q", "inner", "ended", "i", "later", "GONE"))
        .containsExactly(Meaning.UNDECLARED);
  }

  @Test
  void whatWasNotReadMayDeclareAName() throws Exception {
    String main = "\nint main() { here(); }";
    Files.writeString(directory.resolve("a.h"), "int g; static int h() { return k(); }");
    assertThat(meanings("#include \"a.h\"" + main, "g", "h", "x"))
        .containsExactly(Meaning.VARIABLE, Meaning.FUNCTION, Meaning.UNDECLARED);
    assertThat(CPrograms.texts(CPrograms.outline(directory, "#include \"a.h\"" + main).calls()))
        .containsExactly("here()");
    assertThat(meanings("#include <a.h>" + main, "g", "x"))
        .containsExactly(Meaning.VARIABLE, Meaning.UNKNOWN);
    assertThat(meanings("#include <sys/a.h>" + main, "g")).containsExactly(Meaning.UNKNOWN);
    assertThat(meanings("#define D(n) int n, y\nD(x);" + main, "x", "y", "__func__"))
        .containsExactly(Meaning.UNKNOWN);
  }

  @Test
  void aLoopSeesItsCounterAndAFunctionItsParameters() throws Exception {
    Outline outline = CPrograms.outline(directory, "f(a, b) char *b; { for (int i = 0;;) ; }");
    Construct.Function function = outline.functions().all().get(0);
    assertThat(function.parameters()).containsExactly("a", "b").inOrder();
    assertThat(function.scope().meaningOf("a")).isEqualTo(Meaning.VARIABLE);
    assertThat(outline.loops().all().get(0).scope().meaningOf("i")).isEqualTo(Meaning.VARIABLE);
    assertThat(outline.statements().all().get(0).scope().meaningOf("i"))
        .isEqualTo(Meaning.UNDECLARED);
  }
}
