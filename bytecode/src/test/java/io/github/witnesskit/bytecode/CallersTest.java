package io.github.witnesskit.bytecode;

import static com.google.common.truth.Truth.assertThat;
import static org.junit.jupiter.api.Assertions.assertThrows;

import io.github.witnesskit.CallSite;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.sosy_lab.sv_benchmarks.Verifier;

class CallersTest {
  private static final CallSite.InClass LINE =
      CallSite.inClass("Main", "Main.java", 2).inMethod("run()V");

  @TempDir Path directory;

  @Test
  void aNondetMethodMayCallAnother() throws Exception {
    List<Verifier.Seen> calls =
        new MarkedProgram(directory, "static void run() { x = #; Verifier.nondetBoolean(); }")
            .run();
    assertThat(calls.get(1).site().index()).hasValue(1);
  }

  @Test
  void aMethodReferenceHasOnlyTheLineOfTheProgram() throws Exception {
    List<Verifier.Seen> calls =
        new MarkedProgram(
                directory,
                "static void run() { java.util.stream.IntStream.generate(Verifier::nondetInt).limit(1).sum(); }")
            .run();
    assertThat(calls.get(0).site()).isEqualTo(LINE);
  }

  /** Each is the class file that the loader shows, while other code runs. */
  @ParameterizedTest
  @ValueSource(
      strings = {
        "static void run() { x++; Verifier.nondetInt(); }",
        "static void run() { Verifier.nondetBoolean(); }",
        "static void run() {\nVerifier.nondetInt(); }",
        "static void run() { } static void other() { }"
      })
  void instrumentedCodeFallsBackToTheLine(String onDisk) throws Exception {
    MarkedProgram running =
        new MarkedProgram(directory.resolve("a"), "static void run() { Verifier.nondetInt(); }");
    Path shown = new MarkedProgram(directory.resolve("b"), onDisk).classes;
    URL file = shown.resolve("Main.class").toUri().toURL();
    ClassLoader parent =
        new ClassLoader(Verifier.class.getClassLoader()) {
          @Override
          public URL getResource(String name) {
            return file;
          }
        };
    try (URLClassLoader loader =
        new URLClassLoader(new URL[] {running.classes.toUri().toURL()}, parent)) {
      assertThat(running.run(loader).get(0).site()).isEqualTo(LINE);
    }
  }

  @Test
  void aLoaderThatMayTransformLeavesOnlyTheLine() throws Exception {
    MarkedProgram program = new MarkedProgram(directory, "static void run() { x = # + #; }");
    URL[] path = {program.classes.toUri().toURL()};
    try (URLClassLoader loader = new URLClassLoader(path, Verifier.class.getClassLoader()) {}) {
      assertThat(program.run(loader).stream().map(Verifier.Seen::site)).containsExactly(LINE, LINE);
    }
  }

  @Test
  void outsideTheVerifierThereIsNoCaller() {
    Callers callers = new Callers();
    assertThrows(IllegalStateException.class, callers::site);
  }
}
