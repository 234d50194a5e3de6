package io.github.witnesskit.replay;

import static com.google.common.truth.Truth.assertThat;
import static org.junit.jupiter.api.Assertions.assertThrows;

import io.github.witnesskit.Code;
import io.github.witnesskit.InputException;
import io.github.witnesskit.Property;
import io.github.witnesskit.Value;
import io.github.witnesskit.Witness;
import io.github.witnesskit.testing.Programs;
import io.github.witnesskit.testing.Scratch;
import java.io.IOException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.junit.platform.engine.discovery.DiscoverySelectors;
import org.junit.platform.launcher.core.LauncherDiscoveryRequestBuilder;
import org.junit.platform.launcher.core.LauncherFactory;
import org.junit.platform.launcher.listeners.SummaryGeneratingListener;
import org.junit.platform.launcher.listeners.TestExecutionSummary;

/** Compiles generated harnesses and tests with plain javac, and runs them. */
class JavaHarnessTest {
  private static final Path DEMO = Path.of("../examples/demo");

  @TempDir Path directory;
  @TempDir Path saved;

  @Test
  void theTestFailsOnTheDemoAndPassesOnceThatIsFixed() throws Exception {
    String demo = Files.readString(DEMO.resolve("src/Main.java"));
    Subject subject = Subject.java(directory, Property.VALID_ASSERT, demo);
    save(
        subject,
        subject.witnessOf(subject.replay().run(ValuesFile.read(DEMO.resolve("values.json")))));

    Throwable failure = runTest(demo).orElseThrow();

    assertThat(failure).isInstanceOf(AssertionError.class);
    assertThat(failure.getStackTrace()[0].getLineNumber()).isEqualTo(18);
    assertThat(runTest(demo.replace("cents -= 500;", "cents = Math.max(cents - 500, 0);")))
        .isEmpty();
    assertThat(runTest(demo.replace("price > 0", "price >= 500"))).isEmpty();
  }

  @Test
  void theyHaveTheValuesThatTheSearchFound() throws Exception {
    Subject subject =
        Subject.main(
            directory,
            Property.NO_RUNTIME_EXCEPTION,
            "int n = Verifier.nondetObject(Integer.class, () -> Verifier.nondetInt());\n"
                + "Thread t = new Thread(() -> {\nint q = 1 / (n - 4711);\n}); t.start();");
    save(subject, subject.witness(subject.target(5, 1)));

    assertThat(runTest(source()).orElseThrow()).isInstanceOf(ArithmeticException.class);
  }

  @Test
  void manyValuesAndLongStringsCompileAndArriveUnchanged() throws Exception {
    Random random = new Random(1);
    List<Value> values = new ArrayList<>();
    long sum = 0;
    for (int i = 0; i < 40_000; i++) {
      values.add(Value.of(random.nextLong()));
      sum = 31 * sum + values.get(i).bits();
    }
    StringBuilder text = new StringBuilder("*/ /*VALUES*/\n\"\\u000a");
    random.ints(70_000, 0, 0x10000).forEach(unit -> text.append((char) unit));
    values.addAll(
        List.of(
            Value.of(text.toString()),
            Value.of(""),
            Value.of(-0.0f),
            Value.of('\''),
            Value.of((byte) -3),
            Value.of(Double.NaN)));
    Subject subject =
        Subject.main(
            directory,
            Property.VALID_ASSERT,
            """
        long sum = 0;
        for (int i = 0; i < 40_000; i++) sum = 31 * sum + Verifier.nondetLong();
        if (sum == %dL && Verifier.nondetString().hashCode() == %d && Verifier.nondetString().isEmpty()
            && 1 / Verifier.nondetFloat() < 0 && Verifier.nondetChar() == 39
            && Verifier.nondetByte() == -3 && Double.isNaN(Verifier.nondetDouble()))
        assert false;
        """
                .formatted(sum, text.toString().hashCode()));
    save(subject, subject.witnessOf(subject.replay().run(values)));

    assertThat(runTest(source()).orElseThrow()).isInstanceOf(AssertionError.class);
  }

  @Test
  void noTestIsWrittenThatWouldPassWithTheBug() throws IOException {
    Subject subject =
        Subject.main(
            directory,
            Property.VALID_ASSERT,
            "try {\nassert false;\n} catch (AssertionError e) {}");
    Witness witness = subject.witness(subject.target(4, 1));
    subject.replay().validate(witness).assertConfirmed();

    InputException refusal =
        assertThrows(InputException.class, () -> subject.replay().junitTest(witness, "BugTest"));

    assertThat(refusal.diagnostic().kind()).isEqualTo(Code.NO_VIOLATION);
    assertThrows(
        IllegalArgumentException.class, () -> subject.replay().junitTest(witness, "A {} class B"));
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "Thread t = new Thread(r); t.setUncaughtExceptionHandler((x, e) -> {}); t.start();",
        "new Thread(new ThreadGroup(\"g\") { public void uncaughtException(Thread t, Throwable e) {} }, r).start();"
      })
  void aHandlerOfTheThreadHidesNoBug(String start) throws Exception {
    Subject subject =
        Subject.main(
            directory,
            Property.NO_RUNTIME_EXCEPTION,
            "Runnable r = () -> {\nthrow new IllegalStateException();\n};" + start);
    save(subject, subject.witness(subject.target(4, 1)));

    assertThat(runTest(source()).orElseThrow()).isInstanceOf(IllegalStateException.class);
  }

  @Test
  void aCorrectProgramPassesWhateverItsShape() throws Exception {
    Subject subject = Subject.main(directory, Property.VALID_ASSERT, "assert false;");
    save(subject, subject.witness(subject.target(3, 1)));
    String recursion =
        """
        class Deep { static int down(int n) { return n == 0 ? 0 : down(n - 1) + 1; } }
        Thread t = new Thread(() -> Deep.down(400_000)); t.start(); t.join();
        assert Deep.down(400_000) == 400_000;
        """;
    String caughtAssume = "try { Verifier.assume(false); } catch (Throwable e) {} assert false;";
    String instanceMain = source().replace("public static void main(String[] a)", "void main()");

    assertThat(runTest(source().replace("assert false;", recursion + caughtAssume))).isEmpty();
    assertThat(runTest(instanceMain).orElseThrow()).isInstanceOf(AssertionError.class);
    assertThat(runTest(instanceMain.replace("assert false;", "System.exit(1);"))).isEmpty();
  }

  @Test
  void noTestIsWrittenThatWouldUseTheNetwork() throws IOException {
    Subject subject =
        Subject.main(directory, Property.VALID_ASSERT, "assert false;\njava.net.Socket unused;");
    Witness witness = subject.witness(subject.target(3, 1));

    assertThat(assertThrows(InputException.class, () -> subject.replay().junitTest(witness, "T")))
        .hasMessageThat()
        .contains("Replay.allowingNetwork()");
  }

  private String source() throws IOException {
    return Files.readString(directory.resolve("Main.java"));
  }

  private void save(Subject subject, Witness witness) throws IOException {
    Replay replay = subject.replay().withSearch(Duration.ofMinutes(1));
    Scratch.write(saved, "Verifier.java", replay.harness(witness));
    Scratch.write(saved, "BugTest.java", replay.junitTest(witness, "bugs.BugTest"));
  }

  /** What the saved test fails with on a program. */
  private Optional<Throwable> runTest(String program) throws Exception {
    Scratch.write(saved, "Main.java", program);
    Path classes = Files.createTempDirectory(saved, "classes");
    Programs.javac(
        "-d",
        classes,
        saved.resolve("Main.java"),
        saved.resolve("Verifier.java"),
        saved.resolve("BugTest.java"));

    SummaryGeneratingListener listener = new SummaryGeneratingListener();
    try (URLClassLoader loader =
        new URLClassLoader(new URL[] {classes.toUri().toURL()}, getClass().getClassLoader())) {
      LauncherFactory.create()
          .execute(
              LauncherDiscoveryRequestBuilder.request()
                  .selectors(DiscoverySelectors.selectClass(loader.loadClass("bugs.BugTest")))
                  .build(),
              listener);
    }
    assertThat(listener.getSummary().getTestsStartedCount()).isEqualTo(1);
    return listener.getSummary().getFailures().stream()
        .map(TestExecutionSummary.Failure::getException)
        .findFirst();
  }
}
