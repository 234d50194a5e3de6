package io.github.witnesskit.replay;

import static com.google.common.truth.Truth.assertThat;
import static org.junit.jupiter.api.Assertions.assertThrows;

import io.github.witnesskit.InputException;
import io.github.witnesskit.Property;
import io.github.witnesskit.Task;
import io.github.witnesskit.Value;
import io.github.witnesskit.testing.Programs;
import io.github.witnesskit.testing.Scratch;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.SocketTimeoutException;
import java.nio.file.Path;
import java.util.List;
import java.util.spi.ToolProvider;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Programs with a library, whose jar also has another Main, Limit and Verifier. */
class ClassPathTest {
  @TempDir static Path library;
  @TempDir Path directory;

  @BeforeAll
  static void buildTheLibrary() throws IOException {
    Scratch.write(
        library,
        "Lib.java",
        """
        public class Lib {
          static int twice(int n) { return 2 * n; }
          static int limit() { return Limit.get(); }
          static int input() { return org.sosy_lab.sv_benchmarks.Verifier.nondetInt(); }
          static boolean connects(int port) {
            try { new java.net.Socket(java.net.InetAddress.getLoopbackAddress(), port).close(); return true; }
            catch (java.io.IOException e) { return false; }
          }
        }
        interface Marker { long START = System.nanoTime(); default void mark() {} }
        class Limit { static int get() { return 1; } }
        class Main { public static void main(String[] a) {} }
        """);
    Scratch.write(
        library,
        "Verifier.java",
        "package org.sosy_lab.sv_benchmarks; public class Verifier { public static int nondetInt() { return -1; } }");
    Programs.javac("-d", in("classes"), in("Lib.java"), in("Verifier.java"));
    String[] packing = {"cf", in("lib.jar"), "-C", in("classes"), "."};
    ToolProvider jar = ToolProvider.findFirst("jar").orElseThrow();
    assertThat(jar.run(System.out, System.err, packing)).isEqualTo(0);
  }

  @Test
  void theTasksClassesAndVerifierNeverComeFromThePath() throws IOException {
    Scratch.write(directory, "Limit.java", "class Limit { static int get() { return 7; } }");
    Subject subject = main("assert Lib.twice(Verifier.nondetInt()) != Lib.limit() + Lib.input();");

    for (String entry : List.of("lib.jar", "classes")) {
      Recording run = with(subject, entry).run(List.of(Value.of(5), Value.of(3)));

      assertThat(run.counterexample()).isPresent();
    }
  }

  @Test
  void aMissWithALibraryIsUndecided() throws IOException {
    Subject subject = main("assert Lib.twice(2) == 4;");

    Verdict verdict = with(subject, "lib.jar").validate(subject.witness(subject.target(3, 1)));

    assertThat(verdict.outcome()).isEqualTo(Verdict.Outcome.UNDECIDED);
    assertThat(verdict.reason()).contains("Lib");
    assertThat(assertThrows(AssertionError.class, verdict::assertRejected))
        .hasMessageThat()
        .containsMatch("expected *: a rejected witness\nbut was *: undecided");
  }

  @Test
  void alsoIfOnlyAnInitialiserOfTheLibraryRuns() throws IOException {
    Subject subject = main("assert true;\nclass Own implements Marker {} new Own();");

    Verdict verdict = with(subject, "lib.jar").validate(subject.witness(subject.target(3, 1)));

    assertThat(verdict.outcome()).isEqualTo(Verdict.Outcome.UNDECIDED);
    assertThat(verdict.reason()).contains("Marker");
  }

  @Test
  void aLibraryThatIsNotUsedLeavesTheRunClosed() throws IOException {
    Subject subject = main("assert true;");

    with(subject, "lib.jar").validate(subject.witness(subject.target(3, 1))).assertRejected();
  }

  @Test
  void aLibraryDoesNotReachTheNetwork() throws IOException {
    try (ServerSocket server = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
      Subject subject = main("assert Lib.connects(" + server.getLocalPort() + ");");

      with(subject, "lib.jar").validate(subject.witness(subject.target(3, 1))).assertConfirmed();

      server.setSoTimeout(1);
      assertThrows(SocketTimeoutException.class, server::accept);
    }
  }

  @Test
  void aJarAmongTheInputsIsRefusedWithAdvice() throws IOException {
    main("assert false;");
    Task task = Task.java().input(directory).input(library.resolve("lib.jar")).build();

    assertThat(assertThrows(InputException.class, () -> Replay.of(task).run(List.of())))
        .hasMessageThat()
        .contains("Replay.withClassPath()");
  }

  private Subject main(String body) throws IOException {
    return Subject.main(directory, Property.VALID_ASSERT, body);
  }

  private static Replay with(Subject subject, String entry) {
    return subject.replay().withClassPath(List.of(library.resolve(entry)));
  }

  private static String in(String name) {
    return library.resolve(name).toString();
  }
}
