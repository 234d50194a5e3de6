package io.github.witnesskit;

import static com.google.common.truth.Truth.assertThat;
import static io.github.witnesskit.JavaTask.inMain;

import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The statement that a violation's frames lead to. */
class JavaTargetTest {
  private JavaTask task;

  @BeforeEach
  void createTask(@TempDir Path directory) {
    task = new JavaTask(directory);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          2 | AssertionError | if (f(x)) x++; else /*>*/assert false;
          2 | AssertionError | assert true; /*>*/assert x > 5;
          2 | AssertionError | run(() -> { /*>*/assert x; });
          3 | AssertionError | /*>*/assert x > 5~: String.valueOf(x);
          2 | IllegalStateException | if (a) throw new Error(); else /*>*/throw new IllegalStateException();
          2 | IllegalStateException | if (a > 0) /*>*/throw stored;
          2 | ArithmeticException | if (a / 2 < 1) /*>*/x = 10 / a;
          2 | ArithmeticException | /*>*/while (10 % a > 0) x++;
          2 | ArithmeticException | switch (k) { case 1: x = 1; break; case 2: /*>*/x /= k; }
          2 | ArithmeticException | label: /*>*/x = 1 / a;
          3 | ArithmeticException | /*>*/x = 1~/~a;
          3 | ArithmeticException | do { x++;~} while (/*>*/1 / a > 0);
          3 | ArrayIndexOutOfBoundsException | /*>*/f(~g(1)~+ cells[i]);
          2 | ArrayIndexOutOfBoundsException | for (int i = 0; i < 9; i++) /*>*/cells[i] = 0;
          2 | NegativeArraySizeException | int[] a = {1}; /*>*/int[] b = new int[n];
          2 | ClassCastException | Object o = 1; if (o != null) /*>*/s = (String) o;
          2 | NullPointerException | int[] a = new int[1]; if (args.length < a.length) /*>*/s.length();
          2 | NullPointerException | Integer boxed = null; System.out.println(Math.abs(1)); /*>*/int v = boxed;
          2 | NullPointerException | String t = "a"; int n = t.length(); /*>*/int v = new Cache().get("a");
          2 | NullPointerException | int n = 0; if (n == 0) /*>*/n = (int) o;
          2 | ClassCastException | long k = 1; int i = (int) k; /*>*/String s = list.get(0);
          2 | ArithmeticException | final int two = 2; double d = 1; if (z % two == z / -2 + d / z) /*>*/z = 1 / z;
          2 | NegativeArraySizeException | int[] b = new int[3]; /*>*/int[] c = new int[n];
          2 | ArrayStoreException | int[] b = {0}; b[0] = 1; /*>*/a[0] = 1;
          3 | ArithmeticException | int y =~/*>*/10 / x;
          2 | ArithmeticException | /*>*/int y = 1 / x,~z = 2 / x;
          3 | ArithmeticException | int y = 1 / x,~z = /*>*/2 / x;
          3 | ArithmeticException | for (int i = 0; i < 1 / x;~/*>*/i += 1 / x) {}
          3 | AssertionError | assert~/*>*/x > 1;
          3 | IllegalStateException | throw~/*>*/new IllegalStateException();
          3 | NullPointerException | String s = null; switch (args.length) {~case 0: /*>*/s.length(); }
          3 | NullPointerException | enum E { A } E e = null; String s = null; switch (e) {~case A: /*>*/s.length(); }
          2 | IllegalStateException | Error a = new Error(); var b = new IllegalStateException();~if (x) throw a;~/*>*/throw b;
          2 | IllegalStateException | var e = new IllegalStateException();~e.printStackTrace(); var f = x ? e : null;~/*>*/throw (RuntimeException) f.initCause(null);
          2 | NumberFormatException | int a = 1; /*>*/Integer.parseInt(s);
          """)
  void isTheStatementThatCanRaiseTheThrowable(int line, String thrown, String statements)
      throws Exception {
    task.main(statements.replace('~', '\n'));
    assertThat(task.target("java.lang." + thrown, inMain(line, -1))).hasValue(task.marks().get(0));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "AssertionError | assert x > 0; assert x > 5;",
        "ArithmeticException | if (1 / a > 0) x = 1 / b;",
        "ArithmeticException | x = 1 / a; int y =~1 / b;",
        "NullPointerException | if (Unknown.limit > 0) args[0].length();",
        "NullPointerException | String s = \"a\"; (s) = null; s.length(); args[0].length();",
        "NullPointerException | System.setOut(null); System.out.println(); args[0].length();",
        "ClassCastException | String s = (String) args.clone()[0]; Integer i = same(s);"
      })
  void hasNoColumnUnlessOneStatementRemains(String thrown, String statements) throws Exception {
    task.main(statements.replace('~', '\n'));
    assertThat(task.target("java.lang." + thrown, inMain(2, -1))).hasValue("src/Main.java:2");
    assertThat(task.codes()).containsExactly("no-column");
    assertThat(task.diagnostics.get(0).message())
        .containsMatch("leftmost.*index.*offset.*Replay.settle");
  }

  /** The method f divides by zero on line 1, and is called in a try block on line 2. */
  @ParameterizedTest
  @CsvSource(
      delimiter = '#',
      textBlock =
          """
          false # catch (RuntimeException e) { kept = e; } throw kept;
          false # catch (IllegalStateException | ArithmeticException e) { all.add(e); }
          false # catch (Exception e) { fail(e); }
          false # catch (RuntimeException e) { later = () -> { throw e; }; }
          false # catch (RuntimeException e) { RuntimeException other = e; throw other; }
          false # catch (Unknown e) { kept = e; } throw kept;
          true  # catch (IllegalStateException e) { kept = e; } throw kept;
          true  # catch (Own e) { kept = e; } throw kept;
          true  # catch (RuntimeException e) { if (e.getMessage() != null) throw e; }
          true  # catch (RuntimeException e) { System.err.println(e); e.printStackTrace(); throw e; }
          true  # finally { kept = null; }
          """)
  void hasNoneIfAHandlerMayKeepTheThrowable(boolean hasTarget, String handler) throws Exception {
    task.file(
        "Main.java",
        "class Main { static RuntimeException kept; static void f(int x) { x = 1 / x; }\n"
            + "static void main() { try { f(0); }\n"
            + handler
            + "}\nstatic void fail(Exception e) throws Exception { throw e; }"
            + " static class Own extends RuntimeException {} }");
    assertThat(
            task.target("java.lang.ArithmeticException", inMain(1, -1), inMain(2, -1)).isPresent())
        .isEqualTo(hasTarget);
  }

  @Test
  void aFutureMayKeepTheThrowableToo() throws Exception {
    task.main(
        "submit(() -> 1 / x);\ntry { future.get(); } catch (Exception e) { throw e.getCause(); }");
    CallSite future = CallSite.inClass("java.util.concurrent.FutureTask", "FutureTask.java", 264);
    assertThat(task.target("java.lang.ArithmeticException", inMain(2, -1), future)).isEmpty();
  }

  @Test
  void aFailedAssertIsTheTargetEvenIfItsErrorIsKept() throws Exception {
    task.main(
        "Error kept = null; try { /*>*/assert x; }\ncatch (Error e) { kept = e; } throw kept;");
    assertThat(task.target("java.lang.AssertionError", inMain(2, -1)))
        .hasValue(task.marks().get(0));
  }

  @Test
  void theCalledFrameTellsTwoCallsApart() throws Exception {
    task.main("String s = args[0]; if (s.isEmpty()) /*>*/Integer.parseInt(s);");
    CallSite jdk =
        CallSite.of(new StackTraceElement("java.lang.Integer", "parseInt", "Integer.java", 668));
    assertThat(task.target("java.lang.NumberFormatException", jdk, inMain(2, -1)))
        .hasValue(task.marks().get(0));
  }

  @Test
  void aFieldsInitialiserIsAStatementOfItsClass() throws Exception {
    task.main("f(1 / b, new Object() { /*>*/private int f = 1 / a; });");
    assertThat(
            task.target(
                "java.lang.ArithmeticException", CallSite.inClass("Main$1", "Main.java", 2)))
        .hasValue(task.marks().get(0));
  }

  @Test
  void aGeneratedMethodHasNoSource() throws Exception {
    task.file(
        "Main.java", "class Main { void f() {\n/*>*/Color.valueOf(s); }\nenum Color { RED } }");
    CallSite jdk = CallSite.inClass("java.lang.Enum", "Enum.java", 273);
    assertThat(
            task.target(
                "java.lang.IllegalArgumentException",
                jdk,
                CallSite.inClass("Main$Color", "Main.java", 3),
                inMain(2, -1)))
        .hasValue(task.marks().get(0));
  }

  @Test
  void aColumnPicksTheStatement() throws Exception {
    task.main("assert a; /*>*/assert b;");
    assertThat(task.target("", CallSite.inFile("Main.java", 2, 18))).hasValue(task.marks().get(0));
  }

  @Test
  void skipsFramesOutsideTheTaskAndThoseThatTheCallerNames() throws Exception {
    task.main("/*>*/Check.that(false);")
        .file(
            "lib/Check.java",
            "package lib; class Check { static void that(boolean b) { assert b; } }");
    List<CallSite> frames =
        List.of(
            CallSite.inClass("de.uzl.its.swat.Main", "Main.java", 2),
            CallSite.inClass("lib.Check", "Check.java", 1),
            inMain(2, -1));
    Witness witness =
        task.witnesses()
            .skipFrames("lib.")
            .violation(Violation.of("java.lang.AssertionError", frames))
            .build();
    assertThat(JavaTask.places(witness)).isEqualTo(task.marks());
  }

  @Test
  void inventsNoTarget() throws Exception {
    task.main("f();");
    assertThat(
            task.target("java.lang.AssertionError", CallSite.inClass("sun.Main", "Main.java", 2)))
        .isEmpty();
    assertThat(task.target("java.lang.AssertionError", inMain(-1, -1), inMain(2, -1))).isEmpty();
    assertThat(task.codes()).containsExactly("no-target", "no-target");
  }

  @Test
  void onlyAnInputThatCannotNameATargetMayLackOne() throws Exception {
    Written.by(task.main("f();").witnesses());
    Written.by(task.witnesses().violation(Violation.unstated()));
    assertThat(task.diagnostics.stream().map(Diagnostic::severity))
        .containsExactly(Diagnostic.Severity.ERROR, Diagnostic.Severity.WARNING)
        .inOrder();
  }

  @Test
  void aTargetThatLintWouldRefuseIsAnError() throws Exception {
    task.main("// nothing");
    assertThat(task.target("java.lang.AssertionError", inMain(2, -1))).hasValue("src/Main.java:2");
    assertThat(task.codes()).containsExactly("no-column", "wrong-place");
  }
}
