package io.github.witnesskit.resolve.java;

import static com.google.common.truth.Truth.assertThat;
import static org.junit.jupiter.api.Assertions.assertThrows;

import io.github.witnesskit.CallSite;
import io.github.witnesskit.Code;
import io.github.witnesskit.InputException;
import io.github.witnesskit.Task;
import io.github.witnesskit.Value;
import io.github.witnesskit.Violation;
import io.github.witnesskit.io.Diagnostics;
import io.github.witnesskit.source.Construct;
import io.github.witnesskit.source.NondetType;
import io.github.witnesskit.source.Outline;
import io.github.witnesskit.source.SourceException;
import io.github.witnesskit.source.SourceFile;
import io.github.witnesskit.task.TaskSources;
import io.github.witnesskit.task.TypedValues;
import io.github.witnesskit.testing.Scratch;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class JavaTaskIndexTest {
  @TempDir Path directory;

  private final Diagnostics diagnostics = new Diagnostics();

  private List<Construct.Call> returning(Program java, Value value, CallSite site)
      throws InputException {
    return java.index().returning(value, site, Optional.empty(), diagnostics).constructs();
  }

  private static CallSite.InClass inMain(int line, int index) {
    return CallSite.inClass("Main", "Main.java", line, index);
  }

  @Test
  void aSiteLeavesTheCallsThatFit() throws Exception {
    Program java =
        ofBody("for (; Verifier.nondetBoolean(); Verifier.nondetInt()) Verifier.nondetInt();");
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
    Program java = ofBody("int x = ;");

    assertThat(returning(java, Value.of(1), inMain(2, 0))).isEmpty();
    assertThat(diagnostics.list().get(0).kind()).isEqualTo(Code.UNPARSED_SOURCE);
    assertThrows(InputException.class, java::outline);
  }

  @Test
  void theThrowableTellsTheStatement() throws Exception {
    Program java = ofBody("int x = 1 / y; assert x > 0; assert x > 1;");
    Violation failed = Violation.of("java.lang.AssertionError", List.of(inMain(2, -1)));

    assertThat(java.texts(java.index().violating(failed, List.of(), diagnostics).constructs()))
        .containsExactly("assert x > 0;", "assert x > 1;");
  }

  @Test
  void aNondetTypeFitsItsValues() throws Exception {
    List<Construct.Call> calls =
        ofBody("Verifier.nondetFloat(); Verifier.nondetObject(c, f);").calls();
    NondetType single = calls.get(0).nondetType().orElseThrow();

    assertThat(single.toString()).isEqualTo("float");
    assertThat(TypedValues.fit(single, Value.of(0.1), Optional.empty())).isEmpty();
    assertThat(TypedValues.fitUntyped(single, Value.of(0.1), Optional.empty()))
        .hasValue(Value.of(0.1f));
    assertThat(
            TypedValues.fit(
                calls.get(1).nondetType().orElseThrow(), Value.of("a"), Optional.empty()))
        .isEmpty();
  }

  @Test
  void aRuntimeExceptionIsKnownByItsSuperclass() throws Exception {
    JavaTaskIndex index =
        ofBody("class A extends IllegalStateException {} class B extends Error {}").index();

    assertThat(index.isRuntimeException("Main$1A")).isTrue();
    assertThat(index.isRuntimeException("Main$1B")).isFalse();
    assertThat(index.isRuntimeException("far.Away")).isFalse();
  }

  /** A main method with these statements from line 2 on. */
  private Program ofBody(String statements) throws InputException {
    Scratch.write(
        directory,
        "Main.java",
        "import org.sosy_lab.sv_benchmarks.Verifier; class Main { void main(String[] args) {\n"
            + statements
            + "\n} }");
    TaskSources sources = TaskSources.of(Task.java().input(directory).build());
    return new Program(new JavaTaskIndex(sources), sources.named("Main.java").orElseThrow());
  }

  private record Program(JavaTaskIndex index, SourceFile main) {
    Outline outline() throws InputException {
      return index.outline(main);
    }

    List<Construct.Call> calls() throws InputException {
      return outline().calls().all();
    }

    List<String> texts(List<? extends Construct> constructs)
        throws InputException, SourceException {
      String text = main.text().content();
      return constructs.stream().map(c -> text.substring(c.startOffset(), c.endOffset())).toList();
    }
  }
}
