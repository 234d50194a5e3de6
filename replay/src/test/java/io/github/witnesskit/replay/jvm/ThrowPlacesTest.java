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
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ThrowPlacesTest {
  /**
   * Each line after the first is one case. A violation is at each {@code @}, the last one first.
   */
  private static final String CASES =
      """
      static int z; static int[] no; static Main nil; int f; static RuntimeException bad() { return new IllegalStateException(); }
      RuntimeException e = bad(); throw @e;
      throw @bad();
      throw @new RuntimeException(null, null, false, false) {};
      throw @null;
      RuntimeException e = bad(); try { throw e; } catch (RuntimeException c) {} throw @e;
      try { @z = 1 / z; } finally { z = 2; }
      try { throw @bad(); } finally { try { throw bad(); } catch (RuntimeException c) {} }
      try { @no[0]++; } catch (RuntimeException c) { throw @c; }
      try { no[0]++; } catch (RuntimeException c) { throw @new RuntimeException(c); }
      try { no[0]++; } catch (RuntimeException c) { c = new ArrayStoreException(); throw @c; }
      try { no[0]++; } catch (RuntimeException c) { @z /= z; } finally { z++; }
      try (AutoCloseable c = () -> z++) { @z /= z; }
      try { @assert z > 0; } catch (AssertionError c) { throw c; }
      @assert z > 0 : 1 / z;
      assert @1 / z > 0;
      int p = 1, q = @nil.f, r = 2;
      for (int i = 0; i < 1; @nil.f++) z++;
      for (int i = 0; @i < nil.f; i++) z++;
      do z++; while (@nil.f > 0);
      if (z > 0) z++; else if (@(Boolean) null) z++;
      for (int i : @no) z++;
      synchronized (@nil) { z++; }
      switch (@(String) null) { default: z++; }
      z = switch (z) { case 0 -> @nil.f; default -> 1; };
      @z = switch (z) { case 0 -> 0; default -> 1; } / z;
      @z = (switch (z) { case 1: yield nil; default: z++; yield nil; }).f;
      new Object() { enum E { A(1), B@(1 / z); E(int v) {} } Object o = E.A; };
      IntSupplier s = () -> @nil.f; s.getAsInt();
      Function<String, Integer> f = String::length; @f.apply(null);
      @Optional.empty().orElseThrow(() -> new IllegalStateException());
      @Optional.empty().orElseThrow(IllegalStateException::new);
      Optional.empty().orElseThrow(() -> @new Error("" + 1 / z));
      @new ArrayList<String>(-1) { int g; };
      z++; @try (AutoCloseable c = List.of().iterator()::remove) { z++; }
      Thread t = new Thread(() -> @z /= z); t.setUncaughtExceptionHandler((u, e) -> {}); t.start();
      Thread.setDefaultUncaughtExceptionHandler((u, e) -> {}); new Thread(() -> @z /= z).start();
      new Thread(new ThreadGroup("g") { public void uncaughtException(Thread u, Throwable e) {} }, () -> @z /= z).start();
      """;

  @TempDir Path directory;

  @Test
  void aViolationIsWhereItIsThrown() throws IOException {
    List<String> lines = CASES.lines().toList();
    StringBuilder members = new StringBuilder(lines.get(0));
    members.append(
        " public static void main(String[] a) throws Exception { switch (Verifier.nondetInt()) {");
    for (int i = 1; i < lines.size(); i++) {
      members.append(" case " + i + " -> {\n" + lines.get(i).replace("@", "") + " }");
    }
    Executable executable = Specimen.members(directory, members + "}}").build(List.of());

    try (Executable.Runs runs = executable.start(Script.FREE, Budget.DEFAULT)) {
      for (int i = 1; i < lines.size(); i++) {
        String line = lines.get(i);
        List<String> expected = new ArrayList<>();
        for (int at = line.indexOf('@'); at >= 0; at = line.indexOf('@', at + 1)) {
          expected.add(0, (i + 2) + ":" + (at + 1 - expected.size()));
        }
        Trace trace = runs.run(Specimen.tape(i), Budget.DEFAULT.time());
        assertWithMessage(line)
            .that(trace.failures().stream().map(Specimen::place).toList())
            .isEqualTo(expected);
        assertWithMessage(line).that(trace.ending()).isEqualTo(Ending.VIOLATED);
      }
    }
  }

  @Test
  void aThrowableThatTheLibraryThrowsForTheProgramHasNoPlace() throws IOException {
    String body =
        "RuntimeException e = new ArithmeticException();\nOptional.empty().orElseThrow(() -> e);";
    assertThat(Specimen.main(directory, body).run().failures().get(0).at()).isEmpty();
  }

  @Test
  void aThrowableThatIsHandledAndThrownAgainLeavesADoubt() throws IOException {
    String body =
        "RuntimeException e = null; try { List.of().get(0); } catch (RuntimeException c) { e = c; }\nthrow e;";
    Trace trace = Specimen.main(directory, body).run();
    assertThat(trace.failures().stream().map(Specimen::place).toList()).containsExactly("4:7");
    assertThat(trace.open()).hasValue("the throwable was thrown at several places");
  }
}
