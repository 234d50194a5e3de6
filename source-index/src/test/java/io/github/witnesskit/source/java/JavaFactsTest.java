package io.github.witnesskit.source.java;

import static com.google.common.truth.Truth.assertThat;
import static org.junit.jupiter.api.Assertions.assertThrows;

import io.github.witnesskit.source.Construct;
import io.github.witnesskit.source.SourceException;
import io.github.witnesskit.testing.Scratch;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class JavaFactsTest {
  @TempDir Path directory;

  @Test
  void anAssignmentNeedsAPlainNameOfTheSameOrAWiderType() throws Exception {
    IndexedJava java =
        IndexedJava.of(
            directory,
            IndexedJava.IMPORT
                + """
                class Base { int field; long wide; }
                class Main extends Base { String text = Verifier.nondetString(); void f(Main b) {
                  int a = (#), c = #; var v = #; field = #; a = next();
                  long l = #; wide = #; b.field = #; a += #; Integer boxed = #; a = c = #; lost = #;
                  int d = #, e = d++; for (int i = #; ; ) {}
                } static int next() { return #; } }"""
                    .replace("#", "Verifier.nondetInt()"));

    assertThat(
            java.calls().stream()
                .flatMap(call -> call.assignment().stream())
                .map(assignment -> (assignment.declares() ? "new " : "") + assignment.variable())
                .toList())
        .containsExactly("new text", "new a", "new c", "new v", "field", "a", "new l", "wide");
  }

  @Test
  void aCallReturnsAnInputOnlyIfItsMethodIsCertain() throws Exception {
    Scratch.write(
        directory,
        "Inputs.java",
        IndexedJava.IMPORT
            + """
            class Inputs { static int next() { return #; } static int more() { return # + 1; }
              int own() { return #; } int open() { return #; }
              static int pick(int i) { return #; } static int pick(long l) { return 0; } }
            class Fixed extends Inputs { int open() { return 0; } }"""
                .replace("#", "Verifier.nondetInt()"));
    IndexedJava java =
        IndexedJava.of(
            directory,
            """
            class Main { int next() { return 0; } void f(Inputs in) {
              Inputs.next(); in.own(); next(); Inputs.more(); in.open(); in.pick(1L); Far.next();
            } }""");

    assertThat(java.texts(java.calls().stream().filter(java.facts()::returnsInput).toList()))
        .containsExactly("Inputs.next()", "in.own()");
  }

  @Test
  void onlyTheStartOfAThreadStartsOne() throws Exception {
    IndexedJava java =
        IndexedJava.ofBody(
            directory,
            "class W extends Thread {} class Car { void start() {} } W w; Car c; w.start(); c.start();");

    assertThat(java.texts(java.calls().stream().filter(Construct.Call::startsThread).toList()))
        .containsExactly("w.start()");
  }

  @Test
  void aFileThatDoesNotParseHasNoOutline() throws Exception {
    assertThrows(SourceException.class, IndexedJava.ofBody(directory, "int x = ;")::outline);
  }

  @Test
  void callsAreMadeTogetherUnlessOneMayBeSkipped() throws Exception {
    IndexedJava java =
        IndexedJava.ofBody(
            directory, "boolean a = #, b = # && #;".replace("#", "Verifier.nondetBoolean()"));

    assertThat(java.facts().alwaysMadeTogether(java.calls().subList(0, 2))).isTrue();
    assertThat(java.facts().alwaysMadeTogether(java.calls().subList(1, 3))).isFalse();
  }
}
