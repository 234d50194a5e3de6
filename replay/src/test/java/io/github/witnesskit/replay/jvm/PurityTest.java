package io.github.witnesskit.replay.jvm;

import static com.google.common.truth.Truth.assertThat;
import static com.google.common.truth.Truth.assertWithMessage;

import io.github.witnesskit.replay.jvm.purity.ClosedList;
import io.github.witnesskit.replay.run.Budget;
import io.github.witnesskit.replay.run.Executable;
import io.github.witnesskit.replay.run.Script;
import io.github.witnesskit.replay.run.Trace;
import io.github.witnesskit.replay.run.Trace.Ending;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class PurityTest {
  private static final String CASES =
      """
      -                  | Math.max(Math.abs(-1), "a,b".split(",").length + Integer.parseInt("1"));
      -                  | List<Integer> l = new ArrayList<>(List.of(2, 1)); for (int i : l) System.out.println("is " + l.get(0));
      -                  | try { throw new IllegalStateException("x"); } catch (RuntimeException e) { e.printStackTrace(); }
      -                  | class Unused { long now = System.nanoTime(); } if (Verifier.nondetInt() > 0) new Unused();
      -                  | switch ("a") { case "a" -> System.exit(0); }
      -                  | enum E { A, B } E e = E.valueOf("A"); switch (e) { case A: assert e != E.B : e; default: }
      -                  | class N { N next; public int hashCode() { return 1; } } N n = new N(); assert n.next != n && n.hashCode() > 0;
      -                  | record R(int x) {} IntSupplier s = new R(Integer.MAX_VALUE)::x; new int[s.getAsInt() % 2].clone();
      -                  | @SuppressWarnings("all") Integer i = 1000; assert i == 1000 && i != null && int.class != null;
      java.util.Random   | new Random().nextInt();
      java.util.Random   | class Dice extends Random {} new Dice();
      Math.random        | DoubleSupplier s = Math::random;
      Math.sin           | Math.sin(1);
      System.nanoTime    | System.nanoTime();
      Integer.getInteger | Integer.getInteger("a");
      String.format      | String.format("%tH", 0L);
      String.toUpperCase | "i".toUpperCase();
      java.io.File       | new java.io.File("a");
      Class.forName      | Class.forName("Main");
      java.lang.Thread   | new Thread().start();
      hashCode           | new Object().hashCode();
      hashCode           | record R(Object o) {} new R(new Object()).hashCode();
      toString           | record R(Object o) {} new R(new Object()).toString();
      hashCode           | interface K { int hashCode(); } K k = new K() {}; k.hashCode();
      hashCode           | enum E { A } E.A.hashCode();
      may implement      | interface S { int size(); } class L extends ArrayList<S> implements S {} new L();
      the text of        | ("" + new Object()).length();
      the text of        | Object o = new int[0]; o += "";
      the text of        | ("" + 2e23).length();
      String.valueOf     | String.valueOf(new Object());
      append             | new StringBuilder().append(new Object());
      getMessage         | new AssertionError(new Object()).getMessage();
      the identity of    | Integer x = 1000, y = 1000; boolean b = x == y;
      the identity of    | Object x = "a"; boolean b = x != Verifier.nondetString();
      Object.equals      | Runnable r = () -> {}; r.equals(r);
      HashMap            | new HashMap<>();
      Set.of             | new ArrayList<>(Set.of(1, 2)).get(0);
      parallel           | List.of(1).parallelStream();
      a handler of Error | try { } catch (RuntimeException|Error e) {}
      a finally          | try { } finally { }
      a finalizer        | new Object() { protected void finalize() {} };
      """;

  @TempDir Path directory;

  @Test
  void aRunIsClosedOnlyIfAllThatItLoadedIsPure() throws IOException {
    List<String[]> rows = CASES.lines().map(row -> row.split(" +\\| ", -1)).toList();
    StringBuilder members = new StringBuilder();
    StringBuilder main = new StringBuilder();
    for (int i = 0; i < rows.size(); i++) {
      members.append(
          "static class C%d { static void go() throws Exception { %s } }\n"
              .formatted(i, rows.get(i)[1]));
      main.append("case %d -> C%d.go();".formatted(i, i));
    }
    members.append(
        "public static void main(String[] a) throws Exception { switch (Verifier.nondetInt()) {");
    Executable executable =
        Specimen.members(directory, members + "" + main + "}}").build(List.of());

    try (Executable.Runs runs = executable.start(Script.FREE, Budget.DEFAULT)) {
      for (int i = 0; i < rows.size(); i++) {
        Trace trace = runs.run(Specimen.tape(i), Budget.DEFAULT.time());
        assertWithMessage(rows.get(i)[1]).that(trace.open().orElse("-")).contains(rows.get(i)[0]);
        assertWithMessage(rows.get(i)[1])
            .that(trace.open().isEmpty())
            .isEqualTo(rows.get(i)[0].equals("-"));
        assertWithMessage(rows.get(i)[1]).that(trace.ending()).isEqualTo(Ending.FINISHED);
      }
    }
  }

  @Test
  void theManualGivesTheList() throws IOException {
    assertThat(Files.readString(Path.of("../docs/reference/replay-java.md")))
        .contains(ClosedList.MEMBERS);
  }

  @Test
  void aHandledErrorOfTheJvmEndsTheRunBeforeItsViolation() throws IOException {
    String members =
        """
        static void f() { f(); }
        static native void g();
        public static void main(String[] a) throws Exception {
          switch (Verifier.nondetInt()) {
            case 0: try { f(); } catch (StackOverflowError e) { assert false; }
            case 1: try { f(); } finally { assert false; }
            case 2: var task = new java.util.concurrent.FutureTask<>(Main::f, 0); task.run(); assert false;
            case 3: try { g(); } catch (LinkageError e) { assert false; }
            case 4: try { g(); } finally { assert false; }
            default: throw new ExceptionInInitializerError(new IllegalStateException());
          }
        }""";
    Executable executable = Specimen.members(directory, members).build(List.of());
    try (Executable.Runs runs = executable.start(Script.FREE, Budget.DEFAULT)) {
      for (int i = 0; i <= 5; i++) {
        Trace trace = runs.run(Specimen.tape(i), Budget.DEFAULT.time());
        assertWithMessage("case %s", i).that(trace.failures()).isEmpty();
        assertWithMessage("case %s", i)
            .that(trace.detail())
            .startsWith("the program ran into a java.lang.");
      }
    }
  }

  @Test
  void theArgumentsOfMainAreOpen() throws IOException {
    assertThat(Specimen.main(directory, "assert a.length == 0;").run().open())
        .hasValue("main uses its arguments");
  }
}
