package io.github.witnesskit.source.c;

import static com.google.common.truth.Truth.assertThat;
import static java.nio.charset.StandardCharsets.UTF_8;

import io.github.witnesskit.source.SourceException;
import io.github.witnesskit.source.SourceFile;
import io.github.witnesskit.source.SourceLine;
import io.github.witnesskit.source.Sources;
import io.github.witnesskit.source.c.read.DeclarationListener;
import io.github.witnesskit.source.c.read.DeclarationListener.Declaration;
import io.github.witnesskit.source.c.read.DeclaredType;
import io.github.witnesskit.source.c.read.Unit;
import io.github.witnesskit.source.c.read.UnitReader;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class CFactsTest {
  @TempDir Path directory;

  private CFacts program(String text) throws IOException, SourceException {
    return new CFacts(CPrograms.sources(directory, text, UTF_8));
  }

  private static List<Integer> lines(CFacts program, String name, int line)
      throws IOException, SourceException {
    return program.presumedLines(name, line, 0).stream().map(SourceLine::number).toList();
  }

  @Test
  void withoutMarkersALineHasItsOwnNumber() throws Exception {
    CFacts program = program("int a;\nint b;");
    assertThat(lines(program, "/elsewhere/a.c", 2)).containsExactly(2);
    assertThat(lines(program, "a.c", 3)).isEmpty();
    assertThat(lines(program, "a.c", 0)).isEmpty();
    assertThat(program.knows("b.c")).isFalse();
  }

  @Test
  void markersCanGiveOneNumberToSeveralLines() throws Exception {
    CFacts program = program("# 7 \"dir/b.c\"\nint a;\nint b;\n#line 8\nint c;");
    assertThat(program.presumedNames()).containsExactly("dir/b.c");
    assertThat(program.knows("/home/me/dir/b.c")).isTrue();
    assertThat(lines(program, "dir/b.c", 6)).isEmpty();
    assertThat(lines(program, "dir/b.c", 7)).containsExactly(2);
    assertThat(lines(program, "dir/b.c", 8)).containsExactly(3, 5).inOrder();
  }

  @Test
  void aNameOfAnUnreadHeaderMayBeAMacro() throws Exception {
    String text = "#include <b.h>\nvoid f(int x) { x = ANY; f(x); }";
    CFacts program = program(text);
    Unit unit = program.unit(program.sources().files().get(0));
    assertThat(unit.possibleMacros().keySet()).containsExactly(text.indexOf("ANY"));
    assertThat(unit.macroOrCallStartingAt(text.indexOf("f(x)")).orElseThrow().callee())
        .hasValue("f");
    assertThat(unit.macroOrCallStartingAt(text.lastIndexOf('x'))).isEmpty();
  }

  @Test
  void aListenerHearsOfEachDeclaratorButATypedef() throws Exception {
    Sources sources =
        CPrograms.sources(directory, "typedef int T; T a, *b = &a; void f(T p) { T c[2]; }", UTF_8);
    SourceFile file = sources.files().get(0);
    List<String> heard = new ArrayList<>();
    UnitReader.of(file, file.text(), sources)
        .read(
            new DeclarationListener() {
              @Override
              public void declared(Declaration declaration) {
                int valueTokens = declaration.endToken() - declaration.nextToken();
                heard.add(declaration.name() + declaration.type().derived() + valueTokens);
              }

              @Override
              public void parameter(
                  String function, String name, DeclaredType type, int endOffset) {
                heard.add(type.base() + " " + name + " of " + function);
              }
            });
    assertThat(heard).containsExactly("a0", "b*3", "f(0", "int p of f", "c[0").inOrder();
  }
}
