package io.github.witnesskit.bytecode;

import static com.google.common.truth.Truth.assertThat;
import static com.google.common.truth.Truth.assertWithMessage;

import io.github.witnesskit.CallSite;
import io.github.witnesskit.testing.Arbitrary;
import java.lang.StackWalker.StackFrame;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.sosy_lab.sv_benchmarks.Verifier;

/** Holds the columns that sites lead to against those that the running program tells. */
class ExactSitesTest {
  private static final String RUN = "static void run() {\n";

  @TempDir Path directory;

  @ParameterizedTest
  @ValueSource(
      strings = {
        RUN + "x = # - # * id(#); }",
        RUN + "try { x = # - #; } finally { x = # - #; } x = #; }",
        RUN + "try { x = 1; }\nfinally { x = # - #; } }",
        RUN + "for (int i = #; i < 2 + #; i += 1 + #) for (int k = #; k < 1; k += 1 + #) x = #; }",
        RUN + "do x = #; while (# > #); }",
        RUN + "x = #; Runnable r = () -> x = # - #; x = #; r.run(); }",
        RUN + "new Object() { int f = # - #; void g() { x = # + #; } }.g(); x = #; }",
        RUN + "switch (#) { case 0: x = #; case 1: x = #; case 2: x = #; default: x = #; } }",
        RUN + "x = # + switch (#) { case 0 -> #; case 1000 -> #; default -> #; } + #; }",
        RUN + "int i = #; i += 1000; x = # + i; i -= 1000; x = #; }",
        RUN + "synchronized (Main.class) { x = # - #; } x = #; }",
        RUN + "if (false) {\nx = # - #;\n}\nx = # - #; }",
        RUN + "try { if (x == 0) return; } finally {\nx = # - #;\n} }",
        RUN + "try { x = 1; } finally {\nx = # - #;\n} }",
        RUN + "try { try { x /= x; } finally {\nx = # - #;\n} } catch (Exception e) {} }",
        "static int s = # - #;\nint f = # - #;\nMain() {}\nMain(int a) {\nx = # - #; }\n"
            + RUN
            + "new Main(); new Main(1); }",
        "static class A { int f() { return # - #; } class B { int f() { return # - #; } } }\n"
            + RUN
            + "new A().f(); new A().new B().f(); }",
      })
  void eachCallGetsItsColumn(String members) throws Exception {
    MarkedProgram program = new MarkedProgram(directory, members);
    assertThat(sitesAgreeWithClassFiles(program)).isNotEmpty();
    assertWithMessage(members).that(program.witnessPlaces()).isEqualTo(program.truePlaces());
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        RUN + "if (false) x = #; x = # - #; }",
        "int f = #; Main() { x = # - #; }\n" + RUN + "new Main(); }",
        RUN + "for (;; x = #) { x = #; break; } x = # - #; }",
        RUN + "do { x = #; break; } while (# > 0); x = # - #; }",
        RUN + "assert true : #; x = # - #; }",
        RUN + "if (x > 0 && false) x = #; x = # - #; }",
        RUN + "Runnable a = () -> x = #, b = () -> x = #; b.run(); a.run(); }",
        RUN + "new Object() { int f = #; }; new Object() { int f = #; }; }",
        "static final boolean off = false;\n" + RUN + "if (Main.off) x = #; x = # - #; }",
      })
  void whereTheIndexCannotTellNoColumnIsWrong(String members) throws Exception {
    MarkedProgram program = new MarkedProgram(directory, members);
    assertThat(sitesAgreeWithClassFiles(program)).isNotEmpty();
    assertNoWrongColumn(program);
  }

  @Test
  void offsetsHoldInAMethodWithWideJumps() throws Exception {
    String padding = "x += x * 3;".repeat(3000);
    MarkedProgram program =
        new MarkedProgram(
            directory,
            RUN + "for (int i = #; i < 2; i += 1 + #) { x = #;" + padding + "x = #; } }");
    assertThat(sitesAgreeWithClassFiles(program).get(2).frame().getByteCodeIndex())
        .isGreaterThan(1 << 15);
    assertThat(program.witnessPlaces()).isEqualTo(program.truePlaces());
  }

  @Test
  void everyCopyOfAnyFinallyGetsItsColumn() throws Exception {
    MarkedProgram program = new MarkedProgram(directory, tangle("\n"));
    assertThat(sitesAgreeWithClassFiles(program).size()).isGreaterThan(1000);
    assertThat(program.witnessPlaces()).isEqualTo(program.truePlaces());
  }

  @Test
  void onOneLineCopiesShareASiteAndNoColumnIsWrong() throws Exception {
    MarkedProgram program = new MarkedProgram(directory, tangle(" "));
    List<Verifier.Seen> calls = program.run();
    List<String> truth = program.truePlaces();
    Map<CallSite, String> placeOfSite = new HashMap<>();
    Map<String, CallSite> siteOfPlace = new HashMap<>();
    for (int i = 0; i < calls.size(); i++) {
      CallSite site = calls.get(i).site();
      String place = truth.get(i);
      assertThat(placeOfSite.computeIfAbsent(site, key -> place)).isEqualTo(place);
      assertThat(siteOfPlace.computeIfAbsent(place, key -> site)).isEqualTo(site);
    }
    assertNoWrongColumn(program);
  }

  private static void assertNoWrongColumn(MarkedProgram program) throws Exception {
    List<String> truth = program.truePlaces();
    List<String> found = program.witnessPlaces();
    for (int i = 0; i < truth.size(); i++) {
      assertThat(found.get(i)).isAnyOf(truth.get(i), truth.get(i).replaceAll(":.*", ":0"));
    }
  }

  private static List<Verifier.Seen> sitesAgreeWithClassFiles(MarkedProgram program)
      throws Exception {
    ClassFiles files = ClassFiles.of(List.of(program.classes));
    List<Verifier.Seen> calls = program.run();
    for (Verifier.Seen call : calls) {
      StackFrame frame = call.frame();
      String method = frame.getMethodName() + frame.getDescriptor();
      assertThat(files.site(frame.getClassName(), method, frame.getByteCodeIndex()))
          .isEqualTo(call.site());
    }
    return calls;
  }

  /** Methods of nested {@code try} statements, which are left in every way over several runs. */
  private static String tangle(String lineEnd) {
    Arbitrary arbitrary = new Arbitrary(15);
    StringBuilder members = new StringBuilder();
    StringBuilder run = new StringBuilder(RUN + "for (int k = 0; k < 5; k++) {\n");
    for (int i = 0; i < 100; i++) {
      members.append("static void m" + i + "(int k) { for (int i = 0; i < 2; i++) {\n");
      members.append(statements(arbitrary, 2).replace("\n", lineEnd)).append("\n} }\n");
      run.append("try { m" + i + "(k); } catch (RuntimeException e) {}\n");
    }
    return members + run.toString() + "} }";
  }

  private static String statements(Arbitrary arbitrary, int depth) {
    StringBuilder text = new StringBuilder();
    for (int count = 1 + arbitrary.below(2); count > 0; count--) {
      String when = "if (k == " + arbitrary.below(5) + ") ";
      String leave = arbitrary.oneOf(List.of("return;", "break;", "continue;", "x = 1 / id(0);"));
      String form =
          switch (arbitrary.below(depth == 0 ? 2 : 7)) {
            case 0 -> "x = # - #;";
            case 1 -> when + leave;
            case 2 -> "try {\n%s} catch (RuntimeException e" + depth + ") {\n} finally {\n%s}";
            case 3 -> when + "try {\n%s" + leave + "\n} finally {\n%s}";
            case 4 -> when + "try {\n%s} finally {\n%s" + leave + "\n}";
            case 5 -> "try {\nswitch (k) { case 1: x++; case 3:\n%s}\n} finally {\n%s}";
            default -> "try {\n%s} finally {\n%s}";
          };
      text.append(
          form.formatted(
              depth == 0 ? "" : statements(arbitrary, depth - 1),
              depth == 0 ? "" : statements(arbitrary, depth - 1)));
      text.append('\n');
    }
    return text.toString();
  }
}
