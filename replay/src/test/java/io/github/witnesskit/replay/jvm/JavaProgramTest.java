package io.github.witnesskit.replay.jvm;

import static com.google.common.truth.Truth.assertThat;
import static java.nio.charset.StandardCharsets.ISO_8859_1;

import io.github.witnesskit.replay.run.Trace;
import io.github.witnesskit.replay.run.Trace.Failure;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What replay reads from a Java program, and what its copy keeps of it. */
class JavaProgramTest {
  @TempDir Path directory;

  @Test
  void theFactsAreInTheUsersOwnLines() throws IOException {
    Trace trace =
        Specimen.members(
                directory,
                """
                static void f(int x) { x++; x--; assert x < 5 : "too large"; }
                public static void main(String[] a) { System.out.print("x".repeat(9000) + "\\u00e4");
                int x = 0; f(x); f(Verifier.nondetInt() + Verifier.nondetInt()); }""")
            .run(2, 3);
    Failure failure = trace.failures().get(0);

    assertThat(failure.description()).isEqualTo("java.lang.AssertionError: too large");
    assertThat(failure.stack().toString())
        .isEqualTo("[Main.f(Main.java:2), Main.main(Main.java:4)]");
    assertThat(failure.inputs()).isEqualTo(2);
    assertThat(trace.output()).matches("x{4094}\u00e4");
  }

  @Test
  void aSourceThatIsNotUtf8IsLatin1OrOpen() throws IOException {
    assertThat(inLatin1("\u00e9a").failures().get(0).description()).endsWith(": \u00e9a");
    // The first two bytes are one character of UTF-8.
    assertThat(inLatin1("\u00c3\u00a9\u00e9").open())
        .hasValue("Main.java has a literal of unknown encoding");
  }

  @Test
  void aMethodAtTheSizeLimitStillCompiles() throws Exception {
    // The method has 65,534 bytes, which leaves no room for the hook of a throw.
    String body = "x += Verifier.nondetInt(); x--;\n".repeat(3);
    Specimen s =
        Specimen.members(
            directory,
            "public static void main(String[] a) { int x = 0;\n"
                + body
                + "x++;".repeat(21_832)
                + "\n\nthrow new IllegalStateException(); }");
    s.compilePlainly();

    Trace trace = s.run(1, 2, 3);
    assertThat(Specimen.place(trace.failures().get(0))).isEqualTo("8:7");
    assertThat(trace.inputs().stream().filter(input -> input.call().isPresent()).count())
        .isEqualTo(3);
  }

  private Trace inLatin1(String message) throws IOException {
    Specimen s = Specimen.main(directory, "assert false : \"" + message + "\";");
    Files.writeString(s.file.path(), Files.readString(s.file.path()), ISO_8859_1);
    return s.run();
  }
}
