package io.github.witnesskit.replay.jvm;

import static com.google.common.truth.Truth.assertThat;
import static io.github.witnesskit.replay.jvm.Specimen.following;
import static io.github.witnesskit.replay.jvm.Specimen.guard;

import io.github.witnesskit.replay.run.Budget;
import io.github.witnesskit.replay.run.Executable;
import io.github.witnesskit.replay.run.Probe;
import io.github.witnesskit.replay.run.Script;
import io.github.witnesskit.replay.run.Script.Check;
import io.github.witnesskit.replay.run.Tape;
import io.github.witnesskit.replay.run.Trace;
import io.github.witnesskit.replay.run.Trace.Ending;
import io.github.witnesskit.source.Construct;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What the condition of a probe sees, and what it may not do. */
class JavaConditionsTest {
  @TempDir Path directory;

  @Test
  void noConditionRunsAMethodOfTheProgram() throws IOException {
    Specimen s =
        Specimen.main(directory, "Object o = new Main(); String t = \"\" + o;\no.equals(t);");
    Construct statement = s.outline().statements().on(4).get(0);
    String[] conditions = {"t.equals(o)", "t + 1 != null", "o.equals(t)", "t + o != null"};

    assertThat(
            s.build(List.of(Specimen.probe(Probe.Kind.BEFORE, statement, conditions)))
                .unobservable()
                .keySet())
        .containsExactly(new Check(0, 2), new Check(0, 3));
  }

  @Test
  void aConditionIsEvaluatedOnlyWhenAskedAndNeverChangesTheRun() throws IOException {
    Specimen s =
        Specimen.members(
            directory,
            """
            static class Late { static int v = 1; } public static void main(String[] a) {
            for (int[] p : new int[][] {null, {7}}) try {
            a = null;
            } catch (RuntimeException e) { assert false; } }""");
    Construct statement = s.outline().statements().on(4).get(0);
    Executable executable =
        s.build(List.of(Specimen.probe(Probe.Kind.BEFORE, statement, "p[0] == 7", "Late.v == 1")));

    Script later = following(guard(0, -1, null), guard(0, 0, null));
    assertThat(executable.run(later, Tape.ZEROS, Budget.DEFAULT).passed()).hasSize(2);
    for (int condition : List.of(0, 1)) {
      Trace trace =
          executable.run(following(guard(0, condition, null)), Tape.ZEROS, Budget.DEFAULT);
      assertThat(trace.ending()).isEqualTo(Ending.CUT);
      assertThat(trace.failures()).isEmpty();
    }
  }

  @Test
  void contractsSeeTheResultAndTheValuesAtTheEntry() throws IOException {
    Specimen s =
        Specimen.members(
            directory,
            """
            static int calls;
            static long twice(int v) { try { v *= 2; return v; } finally { calls++; } }
            public static void main(String[] a) { twice(3); twice(Verifier.nondetInt()); }""");
    Construct twice = s.outline().functions().all().get(0);
    List<Probe> probes =
        List.of(
            Specimen.probe(Probe.Kind.REQUIRES, twice, "v != 5"),
            Specimen.probe(
                Probe.Kind.ENSURES,
                twice,
                "\\result == 2L * \\at(v, Pre)",
                "calls == \\at(calls, Pre) + 1",
                "\\result == v"));
    Executable executable = s.build(probes);
    assertThat(executable.unobservable().keySet()).containsExactly(new Check(1, 2));

    try (Executable.Runs runs =
        executable.start(Specimen.claiming(probes, executable), Budget.DEFAULT)) {
      Duration limit = Budget.DEFAULT.time();
      assertThat(runs.run(Specimen.tape(4), limit).ending()).isEqualTo(Ending.FINISHED);
      assertThat(runs.run(Specimen.tape(5), limit).last()).hasValue(new Check(0, 0));
      assertThat(runs.run(Specimen.tape(1 << 30), limit).last()).hasValue(new Check(1, 0));
    }
  }

  @Test
  void oldInAnEnsuresIsTheValueAtTheEntry() throws IOException {
    Specimen s =
        Specimen.members(directory, "static int g; public static void main(String[] a) { g++; }");
    Construct main = s.outline().functions().all().get(0);
    List<Probe> probes =
        List.of(Specimen.probe(Probe.Kind.ENSURES, main, "g == \\old(g) + 1", "g == \\old(g)"));
    Executable executable = s.build(probes);
    assertThat(
            executable
                .run(Specimen.claiming(probes, executable), Tape.ZEROS, Budget.DEFAULT)
                .last())
        .hasValue(new Check(0, 1));
  }
}
