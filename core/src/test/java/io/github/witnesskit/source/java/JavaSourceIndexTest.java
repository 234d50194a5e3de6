package io.github.witnesskit.source.java;

import static com.google.common.truth.Truth.assertThat;
import static org.junit.jupiter.api.Assertions.assertThrows;

import io.github.witnesskit.CallSite;
import io.github.witnesskit.Code;
import io.github.witnesskit.InputException;
import io.github.witnesskit.Value;
import io.github.witnesskit.Violation;
import io.github.witnesskit.io.Diagnostics;
import io.github.witnesskit.source.Construct;
import io.github.witnesskit.source.JavaIndex;
import io.github.witnesskit.source.NondetType;
import io.github.witnesskit.source.SourceFile;
import io.github.witnesskit.testing.Scratch;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class JavaSourceIndexTest {
  @TempDir Path directory;
  private final Diagnostics diagnostics = new Diagnostics();

  private List<Construct.Call> returning(IndexedJava java, Value value, CallSite site)
      throws InputException {
    return java.index().returning(value, site, Optional.empty(), diagnostics).constructs();
  }

  private static CallSite.InClass inMain(int line, int index) {
    return CallSite.inClass("Main", "Main.java", line, index);
  }

  @Test
  void aSiteLeavesTheCallsThatFit() throws Exception {
    IndexedJava java =
        IndexedJava.ofBody(
            directory,
            "for (; Verifier.nondetBoolean(); Verifier.nondetInt()) Verifier.nondetInt();");
    List<Construct.Call> calls = java.calls();

    assertThat(returning(java, Value.of(1), inMain(2, -1))).isEqualTo(calls.subList(1, 3));
    assertThat(returning(java, Value.of(1), inMain(2, 1))).containsExactly(calls.get(1));
    assertThat(returning(java, Value.of(1), inMain(2, 1).inBytecodeOrder()))
        .containsExactly(calls.get(2));
    assertThat(returning(java, Value.of(1), CallSite.inFile("Main.java", 2, 60)))
        .containsExactly(calls.get(2));
    assertThat(returning(java, Value.of(1L), inMain(2, -1))).isEmpty();
    assertThat(java.index().typesAt(inMain(2, 0), diagnostics)).containsExactly(Value.Type.BOOLEAN);
    assertThrows(InputException.class, () -> java.index().lines(inMain(9, 0), diagnostics));
  }

  @Test
  void aFileThatDoesNotParseHasAWarningAndNoCandidates() throws Exception {
    IndexedJava java = IndexedJava.ofBody(directory, "int x = ;");

    assertThat(returning(java, Value.of(1), inMain(2, 0))).isEmpty();
    assertThat(diagnostics.list().get(0).kind()).isEqualTo(Code.UNPARSED_SOURCE);
    assertThrows(InputException.class, java::outline);
  }

  @Test
  void theThrowableTellsTheStatement() throws Exception {
    IndexedJava java = IndexedJava.ofBody(directory, "int x = 1 / y; assert x > 0; assert x > 1;");
    Violation failed = Violation.of("java.lang.AssertionError", List.of(inMain(2, -1)));

    assertThat(java.texts(java.index().violating(failed, List.of(), diagnostics).constructs()))
        .containsExactly("assert x > 0;", "assert x > 1;");
  }

  @Test
  void aNondetTypeFitsItsValues() throws Exception {
    List<Construct.Call> calls =
        IndexedJava.ofBody(directory, "Verifier.nondetFloat(); Verifier.nondetObject(c, f);")
            .calls();
    NondetType single = calls.get(0).nondetType().orElseThrow();

    assertThat(single.toString()).isEqualTo("float");
    assertThat(single.fit(Value.of(0.1), Optional.empty())).isEmpty();
    assertThat(single.fitUntyped(Value.of(0.1), Optional.empty())).hasValue(Value.of(0.1f));
    assertThat(calls.get(1).nondetType().orElseThrow().fit(Value.of("a"), Optional.empty()))
        .isEmpty();
  }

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

    assertThat(java.texts(java.calls().stream().filter(java.index()::returnsInput).toList()))
        .containsExactly("Inputs.next()", "in.own()");
  }

  @Test
  void aProgramNeedsTheFilesThatItNames() throws Exception {
    Scratch.write(directory, "Used.java", "class Used { Deep deep; }");
    Scratch.write(directory, "Deep.java", "class \\u0044eep {}");
    Scratch.write(directory, "Unused.java", "class Unused {}");
    JavaIndex index = IndexedJava.of(directory, "class Main { \\u0055sed used; }").index();

    assertThat(index.neededBy("Main").files().stream().map(SourceFile::relativeName).toList())
        .containsExactly("Main.java", "Used.java", "Deep.java");
    assertThrows(InputException.class, () -> index.neededBy("Missing"));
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
  void runtimeExceptionsAreFollowedThroughTheTask() throws Exception {
    Scratch.write(
        directory, "p/Bad.java", "package p; public class Bad extends IllegalStateException {}");
    JavaIndex index =
        IndexedJava.of(
                directory,
                "import p.Bad; class Main { class A extends Bad {} class B extends Error {} Object o = new A() {}; }")
            .index();

    assertThat(index.isRuntimeException("Main$A")).isTrue();
    assertThat(index.isRuntimeException("Main$1")).isTrue();
    assertThat(index.isRuntimeException("Main$B")).isFalse();
    assertThat(index.isRuntimeException("far.Away")).isFalse();
  }
}
