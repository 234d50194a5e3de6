package io.github.witnesskit.replay.jvm;

import static com.google.common.truth.Truth.assertThat;
import static com.google.common.truth.Truth.assertWithMessage;
import static io.github.witnesskit.replay.jvm.Specimen.following;
import static io.github.witnesskit.replay.jvm.Specimen.guard;

import io.github.witnesskit.replay.run.Budget;
import io.github.witnesskit.replay.run.Executable;
import io.github.witnesskit.replay.run.Probe;
import io.github.witnesskit.replay.run.Script;
import io.github.witnesskit.replay.run.Script.Check;
import io.github.witnesskit.replay.run.Script.Guard;
import io.github.witnesskit.replay.run.Script.Segment;
import io.github.witnesskit.replay.run.Tape;
import io.github.witnesskit.replay.run.Trace;
import io.github.witnesskit.replay.run.Trace.Ending;
import io.github.witnesskit.source.Construct;
import io.github.witnesskit.source.Position;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A probe fits at each place that Java has, or is reported, and never changes the program. */
class JavaProbesTest {
  private static final String EVERYTHING =
      """
      static StringBuilder log = new StringBuilder(); static final int K = 3; int own = f(1), other;
      static int f(int x) { log.append("i" + x); return x; }
      static long f(long x) { log.append("l" + x); return x; }
      static Object f(Object x) { log.append("o" + x); return x; }
      static void none() { log.append('v'); }
      static <T> List<T> empty() { return new ArrayList<>(); }
      static int sum(int... xs) { int s = 0; for (int x : xs) { if (x < 0) break; s += x; } return s; }
      static int use(IntSupplier s) { return s.getAsInt(); }
      static class Base { Base(int x) { f(x); } Base() { this(f(2)); } int g() { return 1; } }
      class Inner extends Base { Inner() { super(f(own)); } int g() { return super.g() + 1; } }
      enum Color { RED, GREEN } record Pair<T>(T a, int b) { Pair { f(b); } }
      static int forever(int n) { while (true) { if (--n < 0) return n; } }
      static int again(int n) { l: do { if (n++ < 2) continue l; return n; } while (true); }
      static int last() { try { return f(5); } finally { none(); } }
      public static void main(String[] args) {
        byte b = 1; char c = 'c'; f(b); f(c); f(1L); f((Integer) 4); f(b > 0 ? 1 : 'a'); f(null);
        List<String> names = empty(); names.add("x"); f(names.get(0).length());
        int x; if (b > 0 && (x = f(7)) > 0) f(x); else none();
        int y; while (b < 0 || (y = f(0)) > 0) none(); f(y);
        first: outer: for (int i = f(0), j = 1; i < K; i++, none()) { for (;;) continue outer; }
        for (none(); b < 0; ) ;
        out: for (String s : List.of("a", "b")) switch (s) { case "a": break; default: break out; }
        do none(); while (false);
        if (b > 0) if (b > 5) none(); else f(8);
        Runnable r = () -> none(); r.run(); r = () -> f(9); r.run(); f(use(() -> f(10)));
        Function<Integer, Supplier<Long>> curry = p -> () -> f(2L * p); f(curry.apply(3).get());
        names.forEach(Main::f); names.stream().map(s -> s + s).forEach(s -> f(s));
        f(switch (Color.GREEN) { case RED -> 1; case GREEN -> { yield f(2); } });
        switch (c) { case 'a', 'b' -> none(); case 'c' -> f(K); default -> throw new Error(); }
        switch (K) { case K: int z = 1; f(z); default: none(); }
        f(new Base() { int g() { return 3; } }.g()); f(new Main().new Inner().g());
        f(new Pair<>("p", 2).a().length()); f(sum()); f(sum(1, 2)); f(sum(new int[] {1, -1, 5}));
        f(forever(2)); f(again(0)); f(last()); var list = new ArrayList<List<? extends Number>>();
        list.add(List.of(1.5)); f(list.get(0).get(0).intValue());
        Object o = "t"; if (!(o instanceof String t)) return; f(t.length());
        f /* ( */ ( // )
          \\u0066\\u0028 1 \\u0029 ); synchronized (o) { assert f(1) > 0 : f(2); }
        try (Scanner in = new Scanner("4")) { f(in.nextInt()); } catch (Error e) { throw e; }
        throw new IllegalStateException(log.toString());
      }""";

  @TempDir Path directory;

  @Test
  void theProgramStaysTheProgramWithEveryProbeAtOnce() throws Exception {
    Specimen s = Specimen.members(directory, EVERYTHING);
    List<Probe> probes = s.allProbes();
    Executable executable = s.build(probes);
    Trace trace = executable.run(Specimen.claiming(probes, executable), Tape.ZEROS, Budget.DEFAULT);

    assertWithMessage("%s", executable.unobservable())
        .that(misfits(probes, executable))
        .containsExactly("BEFORE 12:14", "AFTER 12:14", "BEFORE 12:19", "AFTER 12:19");
    assertThat(trace.failures().get(0).description())
        .isEqualTo(Specimen.thrownBy(s.compilePlainly()).toString());
  }

  @Test
  void theBraceOfAConstructorIsVisitedBeforeItCallsAnother() throws IOException {
    Specimen s =
        Specimen.members(
            directory,
            """
            static int n; static class B { B(int v) { n++; } }
            static class D extends B { D(int v) { super(v); } }
            public static void main(String[] a) { new D(1); }""");
    Construct body = s.outline().statements().on(3).get(0);
    List<Probe> probes = List.of(Specimen.probe(Probe.Kind.BEFORE, body, "n == 0"));
    Trace trace = s.build(probes).run(following(guard(0, 0, null)), Tape.ZEROS, Budget.DEFAULT);

    assertThat(trace.passed()).containsExactly(0);
  }

  @Test
  void eachProbeIsVisitedAtItsMoment() throws IOException {
    Specimen s =
        Specimen.members(
            directory,
            """
            static int n; static int up() { return ++n; } static void two(int p, int q) { n *= 10; }
            public static void main(String[] a) {
            two(up(), up());
            for (int i : new int[] {1, 2}) n++;
            do { if (++n > 24) break; } while (true);
            }""");
    Construct call = s.outline().calls().on(4).get(2);
    List<Construct.Loop> loops = s.outline().loops().all();
    List<Probe> probes =
        List.of(
            Specimen.probe(Probe.Kind.ENTER, call, "n == 2"),
            Specimen.probe(Probe.Kind.RETURN, call, "n == 20"),
            Specimen.probe(Probe.Kind.BRANCH, s.outline().branches().on(5).get(0)),
            Specimen.probe(Probe.Kind.LOOP, loops.get(1), "n == 23", "n == 24"));
    Script script =
        following(
            guard(0, 0, null),
            guard(1, 0, null),
            guard(2, -1, "true"),
            guard(2, -1, "true"),
            guard(2, -1, "false"),
            guard(3, 0, null),
            guard(3, 1, null),
            guard(3, 0, null));
    Trace trace = s.build(probes).run(script, Tape.ZEROS, Budget.DEFAULT);

    assertThat(trace.passed()).containsExactly(0, 1, 2, 2, 2, 3, 3).inOrder();
    assertThat(trace.ending()).isEqualTo(Ending.FINISHED);
  }

  @Test
  void whatDoesNotFitIsReportedAndTheRestBuilds() throws IOException {
    Specimen s =
        Specimen.main(
            directory,
            """
            int x = 1; Object o = "";
            byte small = true ? 1 : 2; while (o instanceof String t) o = t.length();""");
    List<Probe> probes =
        List.of(
            Specimen.probe(
                Probe.Kind.BEFORE, s.outline().statements().on(4).get(0), "y > 0", "x", "x == 2"),
            Specimen.probe(Probe.Kind.BRANCH, s.outline().branches().on(4).get(0)),
            Specimen.probe(Probe.Kind.BRANCH, s.outline().branches().on(4).get(1)));
    Executable executable = s.build(probes);
    Trace trace = executable.run(Specimen.claiming(probes, executable), Tape.ZEROS, Budget.DEFAULT);

    assertThat(executable.unobservable().keySet())
        .containsExactly(new Check(0, 0), new Check(0, 1), new Check(1, -1), new Check(2, -1));
    assertThat(executable.unobservable().get(new Check(0, 0))).contains("cannot find symbol");
    assertThat(trace.ending()).isEqualTo(Ending.CLAIM_BROKEN);
    assertThat(trace.last()).hasValue(new Check(0, 2));
  }

  @Test
  void aProbeThatWouldChooseAnotherOverloadIsLeftOut() throws IOException {
    Specimen s =
        Specimen.members(
            directory,
            """
            static int one() { return 1; } static void f(IntSupplier s) { assert false; }
            static void f(Supplier<Integer> s) {} public static void main(String[] a) {
            f(() -> one()); }""");
    Construct call = s.outline().calls().on(4).get(0);
    Executable executable = s.build(List.of(Specimen.probe(Probe.Kind.RETURN, call)));
    Trace trace = executable.run(Script.FREE, Tape.ZEROS, Budget.DEFAULT);

    assertThat(Specimen.place(trace.failures().get(0))).isEqualTo("2:63");
    assertThat(executable.unobservable()).containsKey(new Check(0, Check.ALWAYS));
  }

  @Test
  void aWaypointInAFinallyComesAfterTheThrow() throws IOException {
    Specimen s = Specimen.main(directory, "int z = 0; try { z /= z; } finally {\nz++; }");
    Construct inFinally = s.outline().statements().at(4, 1).orElseThrow();
    Executable executable = s.build(List.of(Specimen.probe(Probe.Kind.BEFORE, inFinally)));
    Guard guard = guard(0, -1, null);
    Script avoiding =
        new Script(
            List.of(new Segment(List.of(guard), Optional.empty(), List.of())),
            List.of(),
            List.of());

    Trace followed = executable.run(following(guard), Tape.ZEROS, Budget.DEFAULT);
    assertThat(followed.passed()).hasSize(1);
    assertThat(followed.failures().get(0).passed()).isEqualTo(0);
    assertThat(executable.run(avoiding, Tape.ZEROS, Budget.DEFAULT).open())
        .hasValue("a throwable may have been in flight by then");
  }

  private static List<String> misfits(List<Probe> probes, Executable executable) {
    List<String> found = new ArrayList<>();
    for (Check check : executable.unobservable().keySet()) {
      Probe probe = probes.get(check.probe());
      Position at = probe.construct().orElseThrow().anchor();
      found.add(probe.kind() + " " + at.line() + ":" + at.column());
    }
    return found;
  }
}
