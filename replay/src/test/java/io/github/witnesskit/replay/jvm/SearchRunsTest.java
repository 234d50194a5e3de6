package io.github.witnesskit.replay.jvm;

import static com.google.common.truth.Truth.assertThat;
import static com.google.common.truth.Truth.assertWithMessage;

import io.github.witnesskit.replay.run.Budget;
import io.github.witnesskit.replay.run.Executable;
import io.github.witnesskit.replay.run.Feedback;
import io.github.witnesskit.replay.run.Input;
import io.github.witnesskit.replay.run.Instrumentation;
import io.github.witnesskit.replay.run.Probe;
import io.github.witnesskit.replay.run.Script;
import io.github.witnesskit.replay.run.Tape;
import io.github.witnesskit.replay.run.Trace;
import io.github.witnesskit.replay.run.Trace.Ending;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class SearchRunsTest {
  private static final Duration ENOUGH = Budget.DEFAULT.time();
  private static final long STEPS = 10_000;

  @TempDir Path directory;

  @Test
  void eachKindOfComparisonIsReported() throws IOException {
    String[][] rows = {
      {"b = 3 * x + 7 == 1000;", "INT32 22 1000"},
      {"b = x > 0;", "INT32 5 0"},
      {"b = x * 2L < 1L << 40;", "INT64 10 1099511627776"},
      {"b = Long.compare(x, 9) < 0;", "INT64 5 9"},
      {"b = x / 2f > 7.5f;", "FLOAT 2.5 7.5"},
      {"b = Double.compare(x, 0.25) == 0;", "FLOAT 5.0 0.25"},
      {"switch (x) { case 1: case 2: case 4: x++; }", "INT32 5 1, INT32 5 2 at 1, INT32 5 4 at 2"},
      {"switch (x) { case -9: case 900: x++; }", "INT32 5 -9, INT32 5 900 at 1"},
      {"x = 7 / (x + 1);", "INT32 6 0"},
      {"x = (int) (7L % x);", "INT64 5 0"},
      {"x = ints[x];", "INT32 5 8"},
      {"ints[x] = 1;", "INT32 5 8"},
      {"longs[x] = 1;", "INT32 5 6"},
      {"x = s.charAt(1);", "INT32 1 3"},
      {"s = s.substring(1, 2);", "INT32 1 2, INT32 2 3"},
      {"b = s.isEmpty();", "LENGTH 3 0"},
      {"b = s.equals(\"key\");", "LENGTH 3 3, CHARACTER 105 101 at 1"},
      {"b = s.equals(\"kit\");", "LENGTH 3 3"},
      {"b = Objects.equals(s, \"ki\");", "LENGTH 3 2, CHARACTER 116 -1 at 2"},
      {"x = s.compareTo(\"kits\");", "LENGTH 3 4, CHARACTER -1 115 at 3"},
      {"b = s.startsWith(\"ki\");", "LENGTH 3 2"},
      {"b = s.endsWith(\"in\");", "LENGTH 3 2, CHARACTER 116 110 at 2"},
      {"b = s.contains(\"ix\");", "LENGTH 3 2, CHARACTER 116 120 at 2"},
      {"x = s.indexOf('z');", "LENGTH 3 1, CHARACTER -1 122 at 3"},
      {"b = s.equals(null) | s.equals(this);", ""},
      {
        "switch (s) { case \"a\": case \"kid\": x++; }",
        "LENGTH 3 1, CHARACTER 107 97, LENGTH 3 3, CHARACTER 116 100 at 2, INT32 -1 0, INT32 -1 1 at 1"
      },
    };
    StringBuilder members =
        new StringBuilder("int[] ints = new int[8]; long[] longs = new long[6];");
    StringBuilder calls = new StringBuilder();
    for (int i = 0; i < rows.length; i++) {
      members.append("void row%d(int x, String s) { boolean b; %s }\n".formatted(i, rows[i][0]));
      calls.append("m.row%d(5, \"kit\"); Verifier.nondetInt();\n".formatted(i));
    }
    members.append("public static void main(String[] a) { Main m = new Main();");
    members.append("Verifier.nondetInt();" + calls + "}");

    try (Executable.Runs runs = search(Specimen.members(directory, members.toString()))) {
      Trace trace = runs.run(Tape.ZEROS, ENOUGH, STEPS);

      assertThat(trace.ending()).isEqualTo(Ending.FINISHED);
      for (int i = 0; i < rows.length; i++) {
        assertWithMessage(rows[i][0])
            .that(String.join(", ", comparisonsAfter(i + 1, trace.feedback())))
            .isEqualTo(rows[i][1]);
      }
    }
  }

  @Test
  void theConditionOfAWaypointIsReported() throws IOException {
    Specimen specimen = Specimen.main(directory, "int x = Verifier.nondetInt();\nx++;");
    var statements = specimen.outline().statements().all();
    Probe probe =
        Specimen.probe(Probe.Kind.BEFORE, statements.get(statements.size() - 1), "x == 4711");
    Script script = Specimen.following(Specimen.guard(0, 0, null));

    try (Executable.Runs runs = forSearch(specimen, List.of(probe)).start(script, Budget.DEFAULT)) {
      Trace left = runs.run(Specimen.tape(3), ENOUGH, STEPS);
      assertThat(left.ending()).isEqualTo(Ending.LEFT);
      assertThat(comparisonsAfter(1, left.feedback())).containsExactly("INT32 3 4711");
      assertThat(runs.run(Specimen.tape(4711), ENOUGH, STEPS).passed()).containsExactly(0);
      assertThat(runs.run(Specimen.tape(3), ENOUGH, STEPS).ending()).isEqualTo(Ending.LEFT);
    }
  }

  @Test
  void stepsEndARunAndNotTheJvm() throws IOException {
    String members =
        """
        static void deep() { try { deep(); } finally { deep(); } }
        public static void main(String[] a) {
          switch (Verifier.nondetInt()) {
            case 1: for (;;) {}
            case 2: for (;;) try { for (;;) {} } catch (Throwable e) {}
            case 3: synchronized (Main.class) { do {} while (true); }
            case 4: again: for (;;) try { for (;;) {} } finally { continue again; }
            case 5: deep(); break;
            case 6: a = new String[1 << 30]; break;
            case 7: a = (new String[1 << 15][1 << 15])[0];
          }
        }""";
    try (Executable.Runs runs = search(Specimen.members(directory, members))) {
      List<ProcessHandle> children = ProcessHandle.current().children().toList();
      for (int x = 1; x <= 7; x++) {
        Trace trace = runs.run(Specimen.tape(x), ENOUGH, 500);

        assertWithMessage("case %s", x)
            .that(trace.ending() + " " + trace.detail())
            .isEqualTo("TIMED_OUT the limit of 500 steps was reached");
        assertThat(trace.feedback().steps()).isEqualTo(500);
        assertThat(trace.inputs()).hasSize(1);
      }
      assertThat(runs.run(Tape.ZEROS, ENOUGH, 500).ending()).isEqualTo(Ending.FINISHED);
      assertThat(ProcessHandle.current().children().toList()).isEqualTo(children);
    }
  }

  @Test
  void aLoopReportsItsFirstVisitsAndOneAfterEachInput() throws IOException {
    String body = "for (int i = 0; i < 100; i++) if (i == 70) Verifier.nondetInt();";
    try (Executable.Runs runs = search(Specimen.main(directory, body))) {
      Feedback feedback = runs.run(Tape.ZEROS, ENOUGH, STEPS).feedback();

      assertThat(comparisonsAfter(0, feedback)).hasSize(2 * Feedback.VISITS);
      assertThat(comparisonsAfter(1, feedback)).containsExactly("INT32 71 100", "INT32 71 70");
    }
  }

  @Test
  void noRunSeesTheStateOfAnother() throws IOException {
    String members =
        """
        static final int LIMIT = 9;
        static class Counter { static int runs; }
        static class Table { static final int[] RUNS = new int[1]; }
        static class Mixed { static long sum; static double[] all = {sum + 1}; static String text; }
        static class Broken { static int zero; static int quotient = 1 / zero; }
        interface Shared { int[] RUNS = {0}; }
        enum Level { LOW, HIGH }
        enum Tally { ONLY; int runs; }
        enum Reading { ONLY; Reading() { Verifier.nondetInt(); } }
        static class Reader { static { Verifier.nondetInt(); } static void load() {} }
        public static void main(String[] a) throws Exception {
          int x = Verifier.nondetInt();
          if (x == 1) assert Counter.runs++ == 0;
          if (x == 2) assert Table.RUNS[0]++ == 0;
          if (x == 3) Reader.load();
          if (x == 4) Runtime.getRuntime().halt(5);
          if (x == 5) synchronized (a) { a.wait(); }
          if (x == 6) assert Mixed.sum++ == 0 && Mixed.all[0]++ == 1 && Mixed.text == null;
          if (x == 6) Mixed.text = "left";
          if (x == 7) assert Shared.RUNS[0]++ == 0;
          if (x == 8) try { Broken.zero++; } catch (ExceptionInInitializerError e) { return; }
          if (x == 10) assert Tally.ONLY.runs++ == 0;
          if (x == 11) Reading.values();
          switch (Level.values()[x % 2]) { case LOW: x += 0; }
          assert x != LIMIT;
        }""";
    try (Executable.Runs runs = search(Specimen.members(directory, members))) {
      List<Integer> blocks = blocksOf(runs.run(Tape.ZEROS, ENOUGH, STEPS));
      for (int x : new int[] {1, 1, 2, 2, 6, 6, 6, 3, 3, 7, 7, 8, 8, 10, 10, 11, 11, 4}) {
        Trace trace = runs.run(Specimen.tape(x), ENOUGH, STEPS);
        assertThat(trace.ending()).isEqualTo(Ending.FINISHED);
        assertThat(trace.inputs()).hasSize(x == 3 || x == 11 ? 2 : 1);
      }
      Trace asleep = runs.run(Specimen.tape(5), Duration.ofMillis(50), STEPS);
      assertThat(asleep.detail()).isEqualTo("the time limit of 50 ms was reached");
      for (int i = 0; i < 2; i++) {
        assertThat(blocksOf(runs.run(Tape.ZEROS, ENOUGH, STEPS))).isEqualTo(blocks);
        assertThat(runs.run(Specimen.tape(9), ENOUGH, STEPS).ending()).isEqualTo(Ending.VIOLATED);
      }
    }
  }

  @Test
  void classesThatCanBeResetAreLoadedOnce() throws IOException {
    String members =
        """
        enum Level { LOW }
        static int[] counts = {1, 2};
        public static void main(String[] a) {
          switch (Level.LOW) { case LOW: assert false : System.identityHashCode(Level.LOW); }
        }""";
    try (Executable.Runs runs = search(Specimen.members(directory, members))) {
      Trace first = runs.run(Tape.ZEROS, ENOUGH, STEPS);

      assertThat(first.failures()).hasSize(1);
      assertThat(runs.run(Tape.ZEROS, ENOUGH, STEPS).failures()).isEqualTo(first.failures());
    }
  }

  @Test
  void aProgramThatUsesThreadsGetsNewOnes() throws IOException {
    String body =
        """
        assert !Thread.currentThread().isInterrupted();
        Thread spinner = new Thread(() -> { while (Verifier.nondetInt() == 1) for (;;) {} });
        spinner.start(); spinner.join();
        Thread.currentThread().interrupt();""";
    try (Executable.Runs runs = search(Specimen.main(directory, body))) {
      for (int x : new int[] {0, 0, 1, 0}) {
        assertThat(runs.run(Specimen.tape(x), ENOUGH, STEPS).ending())
            .isEqualTo(x == 1 ? Ending.TIMED_OUT : Ending.FINISHED);
      }
    }
  }

  @Test
  void theMeteredProgramDoesWhatThePlainOneDoes() throws IOException {
    String members =
        """
        record Pair(int left, Object right) {}
        static int large(int x) { %s return x; }
        static int wide(int x) { for (int i = 0; i < 2; i++) { %s } return x; }
        public static void main(String[] a) {
          int x = Verifier.nondetInt(); IntSupplier more = Verifier::nondetInt;
          double nan = 0.0 / (x - x); float zero = -0f * x;
          assert !(nan < 1) && !(nan > 1) && !((float) nan <= 1) && nan != nan && zero == 0;
          Object pair = x > 0 ? new Pair(x > 1 ? 1 : 2, new StringBuilder(x > 2 ? "a" : "")) : null;
          double[] reals = x == 1 ? null : new double[2];
          reals[x - more.getAsInt()] = large(x) + wide(x);
          throw new IllegalStateException(pair + " " + reals[0] + "abc".substring(x, 3 / (2 - x)));
        }"""
            .formatted("if (x > 1) x++;".repeat(5000), "if (x > 1) x++;".repeat(2000));
    Specimen specimen = Specimen.members(directory, members);

    try (Executable.Runs metered = search(specimen);
        Executable.Runs plain = specimen.build(List.of()).start(Script.FREE, Budget.DEFAULT)) {
      for (int x = 0; x < 5; x++) {
        Tape tape = new Tape(List.of(Input.of(x)), Input.of(Math.min(x, 2)));
        Trace expected = plain.run(tape, ENOUGH);
        Trace actual = metered.run(tape, ENOUGH, STEPS);

        assertThat(expected.failures()).hasSize(1);
        assertThat(actual.failures()).isEqualTo(expected.failures());
        assertThat(actual.inputs()).isEqualTo(expected.inputs());
        assertThat(actual.feedback().blockCount()).isGreaterThan(2000);
      }
    }
  }

  private static Executable forSearch(Specimen specimen, List<Probe> probes) throws IOException {
    return specimen.program.build(
        new Instrumentation(Optional.empty(), Optional.empty(), probes, Optional.empty())
            .forSearch());
  }

  private static Executable.Runs search(Specimen specimen) throws IOException {
    return forSearch(specimen, List.of()).start(Script.FREE, Budget.DEFAULT);
  }

  private static List<Integer> blocksOf(Trace trace) {
    List<Integer> blocks = new ArrayList<>();
    for (int i = 0; i < trace.feedback().blockCount(); i++) {
      blocks.add(trace.feedback().block(i));
    }
    return blocks;
  }

  /** The comparisons after so many nondet calls, such as "CHARACTER 105 101 at 1". */
  private static List<String> comparisonsAfter(int inputs, Feedback feedback) {
    List<String> found = new ArrayList<>();
    for (int i = 0; i < feedback.comparisonCount(); i++) {
      if (feedback.inputsBefore(i) != inputs) {
        continue;
      }
      String operands = feedback.left(i) + " " + feedback.right(i);
      if (feedback.kind(i) == Feedback.Kind.FLOAT) {
        operands =
            Double.longBitsToDouble(feedback.left(i))
                + " "
                + Double.longBitsToDouble(feedback.right(i));
      }
      String part = feedback.part(i) == 0 ? "" : " at " + feedback.part(i);
      found.add(feedback.kind(i) + " " + operands + part);
    }
    return found;
  }
}
