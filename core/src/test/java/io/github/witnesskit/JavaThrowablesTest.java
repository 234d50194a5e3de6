package io.github.witnesskit;

import static com.google.common.truth.Truth.assertThat;
import static io.github.witnesskit.JavaTask.inMain;

import java.lang.reflect.InvocationTargetException;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.CompletionException;
import java.util.concurrent.ExecutionException;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Where a throwable is thrown, and which property it violates. */
class JavaThrowablesTest {
  private static final String STATE = "java.lang.IllegalStateException";

  private JavaTask task;

  @BeforeEach
  void createTask(@TempDir Path directory) {
    task = new JavaTask(directory);
  }

  @Test
  void aLiveThrowableGivesItsFrames() throws Exception {
    task.main("/*>*/assert false;");
    AssertionError error = new AssertionError();
    error.setStackTrace(
        new StackTraceElement[] {new StackTraceElement("Main", "main", "Main.java", 2)});
    Witness witness =
        Written.by(
            task.witnesses()
                .violation(
                    Violation.of(
                        new InvocationTargetException(
                            new ExecutionException(
                                new CompletionException(
                                    new ExceptionInInitializerError(error)))))));
    assertThat(JavaTask.places(witness)).isEqualTo(task.marks());
  }

  @Test
  void aThrowableIsFollowedOutOfTheMethodThatMakesIt() throws Exception {
    task.file(
        "Main.java",
        """
        class Main {
          static RuntimeException bad() { return new IllegalStateException(); }
          static void f(int x) { if (x > 0) throw bad();
            if (x < 0) /*>*/throw bad(); }
        }""");
    assertThat(task.target(STATE, inMain(2, -1), inMain(4, -1))).hasValue(task.marks().get(0));
    assertThat(task.target(STATE, inMain(2, -1))).isEmpty();
  }

  @Test
  void aThrowableIsFollowedThroughFieldsAndParameters() throws Exception {
    task.main("Other.kept = new IllegalStateException();")
        .file(
            "Other.java",
            """
            class Other { static RuntimeException kept;
              static void f() { raise(kept); }
              static void raise(RuntimeException e) { /*>*/throw e; } }""");
    assertThat(task.target(STATE, inMain(2, -1))).hasValue(task.marks().get(0));
  }

  @Test
  void whatTheJdkThrowsForTheProgramIsThrownInItsCall() throws Exception {
    task.main("/*>*/java.util.Optional.empty().orElseThrow(\n() -> new IllegalStateException());");
    CallSite jdk =
        CallSite.inClass("java.util.Optional", "Optional.java", 403).inMethod("orElseThrow");
    assertThat(task.target(STATE, inMain(3, -1).inMethod("lambda$main$0"), jdk, inMain(2, -1)))
        .hasValue(task.marks().get(0));
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "var e = new IllegalStateException();\nif (x) throw e;\nthrow e;",
        "list.add(new IllegalStateException());\nthrow list.get(0);",
        "var e = maker.get();\nmaker = IllegalStateException::new;\nthrow e;",
        "new IllegalStateException();"
      })
  void anUnknownThrowIsAnError(String statements) throws Exception {
    task.main(statements);
    assertThat(task.target(STATE, inMain(2, -1))).isEmpty();
    assertThat(task.codes()).containsExactly("no-target");
    assertThat(task.diagnostics.get(0).severity()).isEqualTo(Diagnostic.Severity.ERROR);
  }

  @Test
  void aColumnIsTakenAtItsWord() throws Exception {
    task.main("/*>*/var e = new IllegalStateException();\nint y =\n/*>*/1 / x;\nthrow e;");
    assertThat(task.target(STATE, CallSite.inFile("Main.java", 2, 16)))
        .hasValue(task.marks().get(0));
    assertThat(task.target(STATE, CallSite.inFile("Main.java", 4, 8)))
        .hasValue(task.marks().get(1));
  }

  @Test
  void verifierIsNoPartOfTheProgram() throws Exception {
    task.main("/*>*/Verifier.nondetObject(Integer.class, none::next);")
        .file(
            "Verifier.java",
            "package org.sosy_lab.sv_benchmarks; class Verifier { void f() { g(); } }");
    CallSite verifier = CallSite.inClass("org.sosy_lab.sv_benchmarks.Verifier", "Verifier.java", 1);
    assertThat(task.target(STATE, verifier, inMain(2, -1))).hasValue(task.marks().get(0));
  }

  @ParameterizedTest
  @CsvSource({
    "java.lang.ArithmeticException, true",
    "Main$Mine, true",
    "p.Base, true",
    "Main$1Local, true",
    "Main$1, true",
    "java.lang.AssertionError, false",
    "java.io.IOException, false",
    "Main$Loop, false",
    "unknown.Thing, false"
  })
  void theDefaultPropertyFollowsTheThrowable(String thrown, boolean runtime) throws Exception {
    task.file(
            "Main.java",
            "import p.*; class Main { class Mine extends Base {} class Loop extends Loop {} void f() { class Local extends Mine {} new Base() {}; } }")
        .file("p/Base.java", "package p; public class Base extends IllegalStateException {}");
    Witness witness =
        Written.by(
            Witnesses.of(task.task().build())
                .onDiagnostic(task.diagnostics::add)
                .violation(Violation.of(thrown, List.of())));
    assertThat(witness.metadata().property())
        .hasValue(runtime ? Property.NO_RUNTIME_EXCEPTION : Property.VALID_ASSERT);
    assertThat(task.codes()).contains("default-property");
  }

  @Test
  void aWrongPropertyDoesNotMakeTheRightLineWrong() throws Exception {
    task.main("int n = 1 / args.length;");
    Written.by(
        task.witnesses()
            .violation(Violation.of("java.lang.ArithmeticException", List.of(inMain(2, -1)))));
    assertThat(task.codes()).containsExactly("wrong-property");
  }

  @ParameterizedTest
  @CsvSource({
    "java.lang.ArithmeticException, true",
    "Main$1Mine, true",
    "Main$1Failed, false",
    "far.Away, false"
  })
  void aThrowableThatIsKnownNotToViolateThePropertyIsAnError(String thrown, boolean wrong)
      throws Exception {
    task.main("class Mine extends Exception {} class Failed extends AssertionError {}\nf();");
    Witness witness =
        Written.by(task.witnesses().violation(Violation.of(thrown, List.of(inMain(3, -1)))));
    assertThat(task.codes()).isEqualTo(wrong ? List.of("wrong-property") : List.of());
    assertThat(witness.target()).isPresent();
  }

  @ParameterizedTest
  @CsvSource({
    "Throwable e) {, true",
    "Exception | Error e) {, true",
    "Exception e) {, false",
    "Error e) { throw e;, false"
  })
  void anAssertionThatMayBeCaughtGetsANote(String clause, boolean noted) throws Exception {
    task.main("assert false;\ntry {\nf();\n} catch (" + clause + " }");
    task.target("java.lang.AssertionError", inMain(2, -1), inMain(4, -1));
    assertThat(task.codes()).isEqualTo(noted ? List.of("validator-limit") : List.of());
  }
}
