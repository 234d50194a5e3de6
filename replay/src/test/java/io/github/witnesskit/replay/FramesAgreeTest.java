package io.github.witnesskit.replay;

import static com.google.common.truth.Truth.assertThat;
import static com.google.common.truth.Truth.assertWithMessage;
import static org.junit.jupiter.api.Assertions.assertThrows;

import io.github.witnesskit.Location;
import io.github.witnesskit.Task;
import io.github.witnesskit.Value;
import io.github.witnesskit.Violation;
import io.github.witnesskit.Witnesses;
import io.github.witnesskit.testing.Programs;
import io.github.witnesskit.testing.Scratch;
import java.lang.reflect.InvocationTargetException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/**
 * Generates lines of several statements, of which one fails. The column that its real stack trace
 * gives is that statement's or is missing, and replay's is always that statement's.
 */
class FramesAgreeTest {
  private static final int LINES = 400;
  private static final int LINES_IN_A_FILE = 10;
  private static final int REPLAYS = 4;

  /**
   * Each row has a preparation, the value for its {@code ?} with which all goes well, the one with
   * which the statement fails, and the statement. A {@code #} makes a name unique.
   */
  private static final List<String> STATEMENTS =
      """
      int n# = ? | 1 | 0 | int v# = 1 / n#;
      int n# = ? | 1 | 0 | sink %= n#;
      int n# = ? | 1 | 0 | assert n# > 0;
      int n# = ? | 1 | -1 | int[] v# = new int[n#];
      int n# = ? | 0 | 1 | sink = (new int[1])[n#];
      Integer b# = ? | 1 | null | int v# = b#;
      Integer b# = ? | 1 | null | b#++;
      Integer b# = ? | 1 | null | b# += 1;
      Integer b# = ? | 1 | null | Integer v# = sink < 0 ? 0 : b#;
      Integer b# = ? | 1 | null | Math.abs(b#);
      Boolean b# = ? | true | null | if (b#) {}
      Integer[] a# = {?} | 1 | null | for (int v# : a#) {}
      Integer[] a# = {?} | 1 | null | sink = a#[0];
      int[] a# = ? | {} | null | for (int v# : a#) {}
      int[] a# = ? | {} | null | sink = a#.length;
      limit = ? | 1 | null | if (limit > 0) {}
      Other.Count = ? | 1 | null | Other.Count++;
      Other.size = ? | 1 | null | sink = Other.size();
      Other.Text = ? | "" | null | Other.Text.length();
      Other.set(?) | "" | null | name.length();
      Other o# = ? | new Other() | null | o#.field = 1;
      Other o# = ? | new Other() | null | o#.new Inner();
      Other o# = ? | new Other() | null | Supplier<String> v# = o#::toString;
      String s# = ? | "" | null | switch (s#) { case "a": }
      Thread.State s# = ? | Thread.State.NEW | null | switch (s#) { case NEW: }
      Object o# = ? | "" | null | synchronized (o#) {}
      Object o# = ? | "" | 1 | String v# = (String) o#;
      Object o# = ? | 1 | null | sink = (int) o#;
      Object o# = ? | "" | 1 | String v# = Other.same(o#);
      Other.Box<String> b# = Other.box(?) | "" | 1 | b#.item.length();
      Other.Box<Integer> b# = Other.box(?) | 1 | null | sink = b#.item;
      List<String> l# = Other.same(List.of(?)) | "" | 1 | for (String v# : l#) {}
      List<Integer> l# = Arrays.asList(1, ?) | 1 | null | var v# = l#.get(1) + 1;
      List<String> l# = List.of(?) | "" |  | l#.get(0);
      Object[] a# = new ?[1] | Object | String | a#[0] = 1;
      String s# = ? | "1" | "x" | Integer.parseInt(s#);
      String s# = ? | "1" | "x" | PARSE.apply(s#);
      String s# = ? | "" | null | LENGTH.apply(s#);
      Object o# = ? | "" | Other.stale() | String v# = "" + o#;
      Object o# = ? | "" | Other.stale() | o#.hashCode();
      Object o# = ? | "" | null | Objects.requireNonNull(o#);
      String s# = ? | "1" | "x" | new java.math.BigInteger(s#);
      String s# = ? | "1" | null | try (AutoCloseable v# = s# == null ? List.of().iterator()::next : null) {}
      """
          .lines()
          .toList();

  private static final String OTHER =
      """
      import java.util.*;
      import java.util.function.*;
      class Other {
        static final Function<String, Integer> PARSE = Integer::valueOf, LENGTH = String::length;
        static Integer limit, Count, size;
        static String Text, name;
        static int sink;
        int field;
        class Inner {}
        static class Box<Item> { Item item; }
        static Integer size() { return size; }
        static void set(String text) { name = text; }
        @SuppressWarnings("unchecked") static <Item> Item same(Object o) { return (Item) o; }
        static <Item> Box<Item> box(Object o) { Box<Item> box = new Box<>(); box.item = same(o); return box; }
        static Object stale() { List<Object> all = new ArrayList<>(), part = all.subList(0, 0); all.add(1); return part; }
      }
      """;

  private record Line(String className, String method, String text, Location truth) {}

  @TempDir static Path directory;
  private static final List<Line> GENERATED = new ArrayList<>();
  private static Task task;

  @BeforeAll
  static void generateAndCompile() {
    Random random = new Random(1);
    List<String> javac =
        new ArrayList<>(
            List.of(
                "-proc:none",
                "-d",
                directory.resolve("classes").toString(),
                write("Other", OTHER)));
    StringBuilder cases = new StringBuilder();
    for (int file = 0; file < LINES / LINES_IN_A_FILE; file++) {
      String name = "Lines" + file;
      StringBuilder source =
          new StringBuilder(
              "import java.util.*; import java.util.function.*; public class "
                  + name
                  + " extends Other {\n");
      for (int i = 0; i < LINES_IN_A_FILE; i++) {
        cases
            .append("case ")
            .append(GENERATED.size())
            .append(": ")
            .append(name)
            .append(".m")
            .append(i)
            .append("(); break;\n");
        source.append(method(name, i, random));
      }
      javac.add(write(name, source + "}"));
    }
    Programs.javac(javac.toArray());
    write(
        "Main",
        "public class Main { public static void main(String[] args) throws Exception {\nswitch (org.sosy_lab.sv_benchmarks.Verifier.nondetInt()) {\n"
            + cases
            + "} } }");
    task = Task.java().baseDirectory(directory).input(Path.of("src")).build();
  }

  @Test
  void noColumnFromFramesIsWrong() throws Exception {
    int exact = 0;
    try (URLClassLoader loader =
        new URLClassLoader(new URL[] {directory.resolve("classes").toUri().toURL()})) {
      loader.setDefaultAssertionStatus(true);
      for (Line line : GENERATED) {
        Throwable thrown =
            assertThrows(
                InvocationTargetException.class,
                () -> loader.loadClass(line.className).getMethod(line.method).invoke(null),
                line.text);
        Location found =
            Witnesses.of(task)
                .onDiagnostic(d -> {})
                .violation(Violation.of(thrown))
                .build()
                .target()
                .orElseThrow();
        assertWithMessage("%s in %s", thrown.getCause(), line.text)
            .that(found)
            .isAnyOf(line.truth, Location.of(line.truth.file(), line.truth.line()));
        exact += found.column().isPresent() ? 1 : 0;
      }
    }
    assertThat(exact).isAtLeast(LINES / 4);
  }

  @Test
  void replayAlwaysHasTheColumn() throws Exception {
    Replay replay = Replay.of(task);
    for (int number : new Random(2).ints(REPLAYS, 0, LINES).toArray()) {
      Recording run = replay.run(List.of(Value.of(number)));
      Line line = GENERATED.get(number);
      assertWithMessage(line.text)
          .that(
              Witnesses.of(task)
                  .onDiagnostic(d -> {})
                  .from(run.orElseThrow())
                  .build()
                  .target()
                  .orElseThrow())
          .isEqualTo(line.truth);
    }
  }

  /** Two lines: the preparations, and the statements. */
  private static String method(String className, int number, Random random) {
    int[] rows =
        random.ints(0, STATEMENTS.size()).distinct().limit(2 + random.nextInt(2)).toArray();
    int failing = random.nextInt(rows.length);
    StringBuilder preparations =
        new StringBuilder("public static void m" + number + "() throws Exception { ");
    StringBuilder statements = new StringBuilder();
    int column = 0;
    for (int i = 0; i < rows.length; i++) {
      String[] row = STATEMENTS.get(rows[i]).replace("#", Integer.toString(i)).split(" \\| ", -1);
      preparations.append(row[0].replace("?", row[i == failing ? 2 : 1])).append("; ");
      column = i == failing ? statements.length() + 1 : column;
      statements.append(row[3]).append(' ');
    }
    String text = preparations + "\n" + statements + "}\n";
    GENERATED.add(
        new Line(
            className,
            "m" + number,
            text,
            Location.of("src/" + className + ".java", 2 * number + 3, column)));
    return text;
  }

  private static String write(String className, String source) {
    String name = "src/" + className + ".java";
    Scratch.write(directory, name, source);
    return directory.resolve(name).toString();
  }
}
