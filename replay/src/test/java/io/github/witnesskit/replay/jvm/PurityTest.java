package io.github.witnesskit.replay.jvm;

import static com.google.common.truth.Truth.assertThat;
import static com.google.common.truth.Truth.assertWithMessage;

import io.github.witnesskit.replay.run.Budget;
import io.github.witnesskit.replay.run.Executable;
import io.github.witnesskit.replay.run.Script;
import io.github.witnesskit.replay.run.Trace;
import io.github.witnesskit.replay.run.Trace.Ending;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class PurityTest {
  private static final String CASES =
      """
      -                  | Math.max(Math.abs(-1), "a,b".split(",").length + Integer.parseInt("1"));
      -                  | List<Integer> l = new ArrayList<>(List.of(2, 1)); Collections.sort(l); System.out.println("is " + l);
      -                  | Map<String, Integer> m = new HashMap<>(); m.merge("a", 1, Integer::sum); m.get("a");
      -                  | try { throw new IllegalStateException("x"); } catch (Throwable e) { e.getMessage(); }
      -                  | class Unused { long now = System.nanoTime(); } if (Verifier.nondetInt() > 0) new Unused();
      -                  | switch ("a") { case "a" -> System.exit(0); }
      -                  | Map<String, Integer> m = new HashMap<>(); for (int i : List.of(1)) m.put("a" + i, i);
      -                  | java.util.stream.Stream.of(1).collect(java.util.stream.Collectors.toList());
      -                  | Arrays.hashCode(new int[1]);
      hashCode           | Arrays.hashCode(new Object[1]);
      java.util.Random   | new Random().nextInt();
      java.util.Random   | class Dice extends Random {} new Dice();
      Math.random        | DoubleSupplier s = Math::random;
      System.nanoTime    | System.nanoTime();
      System.getenv      | System.getenv("A");
      java.io.File       | new java.io.File("a");
      Class.forName      | Class.forName("Main");
      java.lang.Thread   | new Thread().start();
      hashCode           | new Object().hashCode();
      hashCode           | record R(Object o) {} new R(new Object()).hashCode();
      identity hash code | ("" + new Object()).length();
      identity hash code | new Object().toString().equals("a");
      identity hash code | new Object() { int n = ("" + this).length(); };
      identity hash code | List.of("a").contains("" + new int[0]);
      order              | for (Object o : new HashMap<>().values()) {}
      order              | for (Object o : new HashSet<Object>()) {}
      order              | new ArrayList<>(Set.of(1, 2)).get(0);
      parallel           | List.of(1).parallelStream();
      StackOverflowError | class R { void f() { f(); } } try { new R().f(); } catch (Error e) {}
      """;

  @TempDir Path directory;

  @Test
  void aRunIsClosedOnlyIfAllThatItLoadedIsPure() throws IOException {
    List<String[]> rows = CASES.lines().map(row -> row.split(" *\\| ", -1)).toList();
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
        assertWithMessage(rows.get(i)[1]).that(trace.ending()).isEqualTo(Ending.FINISHED);
      }
    }
  }

  @Test
  void theTextOfABoxOrAListOfThemIsFixed() throws IOException {
    String body =
        "List<Integer> l = List.of(1); (\"a\" + l.get(0) + l + String.format(\"%d\", 2)).length();";
    assertThat(Specimen.main(directory, body).run().open()).isEmpty();
  }

  @Test
  void theArgumentsOfMainAreOpen() throws IOException {
    assertThat(Specimen.main(directory, "assert a.length == 0;").run().open())
        .hasValue("main uses its arguments");
  }
}
