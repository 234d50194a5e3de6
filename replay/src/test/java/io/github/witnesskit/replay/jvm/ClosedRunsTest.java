package io.github.witnesskit.replay.jvm;

import static com.google.common.truth.Truth.assertThat;
import static com.google.common.truth.Truth.assertWithMessage;

import io.github.witnesskit.replay.run.Budget;
import io.github.witnesskit.replay.run.Executable;
import io.github.witnesskit.replay.run.Script;
import io.github.witnesskit.replay.run.Trace;
import io.github.witnesskit.replay.run.Trace.Ending;
import io.github.witnesskit.testing.Arbitrary;
import io.github.witnesskit.testing.Programs;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A generated program that replay calls closed does the same in plain JVMs of other settings. */
class ClosedRunsTest {
  private static final int PROGRAMS = 120;

  /** Each changes the int {@code x}. {@code #} stands for a random number. */
  private static final List<String> STEADY =
      """
      x = x * 31 + #;
      x += ("a" + x + 'c' + #L).hashCode();
      Integer i = #, j = #; x += i.equals(j) ? i : i.compareTo(j);
      List<Integer> l = new ArrayList<>(List.of(#, x)); for (int i : l) x ^= i;
      try { x /= x % 2; } catch (ArithmeticException e) { x += #; }
      class N { N next = this; } N n = new N(); x += n.next == n ? # : 0;
      class H { public int hashCode() { return #; } } x += new H().hashCode();
      enum E { A, B } x += E.values()[x & 1].name().charAt(0);
      Function<Integer, Integer> f = Math::abs; x = f.apply(x - #);
      x += new StringBuilder().append(x).reverse().toString().indexOf('1');
      try { throw new AssertionError(new Object()); } catch (AssertionError e) { x++; }
      switch (Integer.toString(x & 1)) { case "0" -> x += #; default -> x--; }
      """
          .lines()
          .toList();

  /** Each gives {@code x} a value that depends on a setting. */
  private static final List<String> FICKLE =
      """
      x += new Object().hashCode();
      interface K { int hashCode(); } K k = new K() {}; x += k.hashCode();
      record R(Object o) {} x += new R(new Object()).toString().hashCode();
      enum E { A } x += E.A.hashCode();
      x += ("" + new int[#]).hashCode();
      x += String.valueOf(new Object()).hashCode();
      x += new AssertionError(new Object()).getMessage().hashCode();
      x += List.of(new Object()).hashCode();
      Function<Object, Integer> f = Object::hashCode; x += f.apply(f);
      x += String.format("%tH", #L).hashCode();
      x += "i".toUpperCase().charAt(0);
      Integer i = 200 + #, j = (int) i; x += i == j ? 1 : 0;
      Object i = 999, j = 999; x += i != j ? 1 : 0;
      class D { int n; void f() { n++; f(); } } D d = new D(); try { d.f(); } catch (Error e) { x += d.n; }
      class D { int n; int f() { n++; try { return f(); } finally { return n; } } } x += new D().f();
      """
          .lines()
          .toList();

  private static final List<List<String>> SETTINGS =
      List.of(
          List.of("-Xss1m", "-Duser.timezone=UTC", "-Duser.language=en"),
          List.of(
              "-Xss400k",
              "-XX:hashCode=2",
              "-Duser.timezone=Asia/Tokyo",
              "-XX:AutoBoxCacheMax=2000"),
          List.of(
              "-Xss2m", "-XX:hashCode=3", "-Duser.timezone=America/Lima", "-Duser.language=tr"));

  @TempDir Path directory;

  @Test
  void closedProgramsBehaveTheSameUnderAllSettings() throws Exception {
    Arbitrary random = new Arbitrary(25);
    List<String> bodies = new ArrayList<>();
    StringBuilder members = new StringBuilder();
    StringBuilder cases = new StringBuilder();
    for (int i = 0; i < PROGRAMS; i++) {
      bodies.add(body(random));
      members.append(
          "static class P%d { static int go(int x) { %s return x; } }\n"
              .formatted(i, bodies.get(i)));
      cases.append("case %d -> P%d.go(%d);".formatted(i, i, i));
    }
    members.append("static int go(int i) { return switch (i) { " + cases + " default -> 0; }; }");
    members.append("public static void main(String[] a) { go(Verifier.nondetInt()); }");
    members.append(
        "static class All { public static void main(String[] b) { for (int i = 0; i < "
            + PROGRAMS
            + "; i++) System.out.println(go(i)); } }");
    Specimen specimen = Specimen.members(directory, members.toString());

    Path classes = specimen.compilePlainly();
    List<List<String>> results = new ArrayList<>();
    for (List<String> settings : SETTINGS) {
      results.add(runPlainly(classes, settings));
    }

    int closed = 0;
    int differing = 0;
    try (Executable.Runs runs = specimen.build(List.of()).start(Script.FREE, Budget.DEFAULT)) {
      for (int i = 0; i < PROGRAMS; i++) {
        int program = i;
        boolean differs = results.stream().map(all -> all.get(program)).distinct().count() > 1;
        Trace trace = runs.run(Specimen.tape(i), Budget.DEFAULT.time());
        boolean isClosed = trace.ending() == Ending.FINISHED && trace.open().isEmpty();
        assertWithMessage(bodies.get(i)).that(isClosed && differs).isFalse();
        closed += isClosed ? 1 : 0;
        differing += differs ? 1 : 0;
      }
    }
    assertThat(closed).isAtLeast(PROGRAMS / 3);
    assertThat(differing).isAtLeast(PROGRAMS / 4);
  }

  private static String body(Arbitrary random) {
    StringBuilder body = new StringBuilder();
    for (int step = 0; step < 3; step++) {
      List<String> choices = random.oneIn(5) ? FICKLE : STEADY;
      String statements = random.oneOf(choices);
      body.append("{ " + statements.replace("#", Integer.toString(random.below(1000))) + " } ");
    }
    return body.toString();
  }

  /** The result of each program. */
  private static List<String> runPlainly(Path classes, List<String> settings) throws Exception {
    List<String> command = new ArrayList<>();
    command.add("-XX:+UnlockExperimentalVMOptions");
    command.addAll(settings);
    command.addAll(List.of("-ea", "-cp", classes.toString(), "Main$All"));
    Process process = Programs.java(command).redirectError(ProcessBuilder.Redirect.INHERIT).start();
    String output = new String(process.getInputStream().readAllBytes(), StandardCharsets.UTF_8);
    assertThat(process.waitFor()).isEqualTo(0);
    return output.lines().toList();
  }
}
