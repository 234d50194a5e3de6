package io.github.witnesskit.replay.c;

import static com.google.common.truth.Truth.assertThat;
import static com.google.common.truth.Truth.assertWithMessage;

import io.github.witnesskit.Property;
import io.github.witnesskit.Task;
import io.github.witnesskit.Task.DataModel;
import io.github.witnesskit.replay.run.Budget;
import io.github.witnesskit.replay.run.Executable;
import io.github.witnesskit.replay.run.Input;
import io.github.witnesskit.replay.run.Instrumentation;
import io.github.witnesskit.replay.run.Script;
import io.github.witnesskit.replay.run.Tape;
import io.github.witnesskit.replay.run.Trace;
import io.github.witnesskit.replay.run.Trace.Ending;
import io.github.witnesskit.resolve.Resolver;
import io.github.witnesskit.resolve.c.CTaskIndex;
import io.github.witnesskit.testing.Arbitrary;
import io.github.witnesskit.testing.Programs;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Each random program that replay calls closed does the same, however it is built and run. */
class CClosedProgramsTest {
  private static final int PROGRAMS = Integer.getInteger("closedPrograms", 120);
  private static final long SEED = Long.getLong("seed", 1);

  private static final String HEAD =
      """
      int printf(const char *, ...); void *malloc(unsigned long); int __VERIFIER_nondet_int(void);
      int g, h; enum { FEW = 3, MORE };
      int bump(void) { return ++g; }
      int less(int v, int w) { return v - w; }
      int positive(int v) { if (v > 0) return v; }
      """;

  /** Runs each program in a process of its own, on a stack that is filled with a byte. */
  private static final String HARNESS =
      """
      #include <stdio.h>
      #include <stdlib.h>
      #include <sys/wait.h>
      #include <unistd.h>
      static int chosen;
      int __VERIFIER_nondet_int(void) { return chosen; }
      __attribute__((noinline)) static void fill(int byte) {
        volatile char stack[8192];
        for (int i = 0; i < 8192; i++) stack[i] = byte;
      }
      int task(void);
      #undef main
      int main(int argc, char **argv) {
        for (; chosen < atoi(argv[1]); chosen++) {
          if (!fork()) { alarm(20); fill(atoi(argv[2])); exit(task()); }
          wait(0);
          write(1, ";", 1);
        }
      }
      """;

  private static final List<String> ARITHMETIC =
      List.of(
          "VAR = EXP;",
          "VAR += EXP;",
          "if (EXP) VAR = EXP; else VAR--;",
          "for (int i = 0; i < MORE; i++) VAR ^= EXP + i;",
          "switch (EXP) { case 1: VAR++; case FEW + 1: break; default: VAR = EXP; }",
          "{ int u; u = EXP; VAR = u; }",
          "{ int t[FEW] = {1, 2}; t[2] = EXP; VAR = t[EXP & 1] + t[2]; }",
          "{ unsigned char n = EXP; n = n + 200; VAR = (short) (n * 300); }",
          "VAR = less(EXP, EXP);",
          "a = bump() && EXP;");

  /** Each may or may not depend on the compiler or on memory. */
  private static final List<String> RISKS =
      List.of(
          "VAR = &a < &b;",
          "{ int u = 0, v = 0; VAR = &u + 1 == &v; }",
          "VAR = (long) &a >> 4 & 1023;",
          "{ struct { char c; int i; } s; s.c = 1; s.i = 2; VAR = ((char *) &s)[1]; }",
          "{ int u; if (EXP) u = 1; VAR = u; }",
          "{ int t[2]; t[0] = 1; VAR = t[EXP & 1]; }",
          "{ int t[2] = {0}; VAR = t[EXP & 3]; }",
          "{ int *p = malloc(64); VAR = p[9]; }",
          "VAR = less(bump(), VAR);",
          "VAR = VAR + bump() * 2;",
          "VAR = VAR++ + VAR;",
          "a = less(b++, VAR);",
          "VAR = positive(EXP);",
          "VAR = VAR + 2147483645 > 5;",
          "VAR = 1 << (EXP + 29);",
          "{ short s = EXP; s += 2147483645; VAR = s; }",
          "{ if (EXP) goto LABEL; int u = 1; LABEL: VAR = u; }",
          "a = b + ({ b = EXP; 1; });");

  @TempDir Path directory;
  private final Arbitrary random = new Arbitrary(SEED);
  private int labels;

  @Test
  void aClosedProgramDoesTheSameWithEachCompilerAndMemory() throws Exception {
    Programs.require("gcc");
    Programs.require("clang");
    List<String> programs = Stream.generate(this::program).limit(PROGRAMS).toList();
    Executable replayed = build(Files.writeString(directory.resolve("p.c"), task(programs)));
    Files.writeString(directory.resolve("harness.c"), HARNESS);
    List<List<String>> plainOutputs =
        List.of(
            runPlainly("gcc", "-O0", 0),
            runPlainly("gcc", "-O2", 85),
            runPlainly("clang", "-O0", 170),
            runPlainly("clang", "-O2", 255));
    int closed = 0;
    int differing = 0;
    for (int i = 0; i < PROGRAMS; i++) {
      Trace trace =
          replayed.run(Script.FREE, new Tape(List.of(Input.of(i)), Input.ZERO), Budget.DEFAULT);
      Set<String> outputs = new HashSet<>();
      for (List<String> each : plainOutputs) {
        outputs.add(each.get(i));
      }
      if (trace.open().isEmpty() && trace.ending() == Ending.FINISHED) {
        closed++;
        assertWithMessage("%s", programs.get(i)).that(outputs).containsExactly(trace.output());
      } else if (outputs.size() > 1) {
        differing++;
      }
    }
    assertThat(closed).isAtLeast(PROGRAMS / 3);
    assertWithMessage("open programs that the changed conditions tell apart")
        .that(differing)
        .isAtLeast(PROGRAMS / 20);
  }

  /** One task holds all programs, and a nondet call chooses among them. */
  private static String task(List<String> programs) {
    StringBuilder functions = new StringBuilder(HEAD);
    StringBuilder cases = new StringBuilder();
    for (int i = 0; i < programs.size(); i++) {
      functions.append("void p" + i + "(void) {" + programs.get(i) + "}\n");
      cases.append("case " + i + ": p" + i + "(); break;\n");
    }
    return functions
        + "int main(void) { switch (__VERIFIER_nondet_int()) {"
        + cases
        + "} return 0; }\n";
  }

  private String program() {
    List<String> statements =
        new ArrayList<>(List.of(random.oneOf(ARITHMETIC), random.oneOf(ARITHMETIC)));
    if (random.below(3) > 0) {
      statements.add(1, random.oneOf(RISKS).replace("LABEL", "label" + labels++));
    }
    return "int a = 1, b = 2; "
        + fillIn(String.join(" ", statements))
        + " printf(\"%d %d %d %d\", a, b, g, h);";
  }

  private String fillIn(String template) {
    return Pattern.compile("VAR|EXP")
        .matcher(template)
        .replaceAll(hole -> hole.group().equals("VAR") ? variable() : expression(2));
  }

  private String expression(int depth) {
    if (depth == 0 || random.oneIn(3)) {
      return random.truth() ? variable() : String.valueOf(random.below(5));
    }
    String operator = random.oneOf(List.of(" + ", " - ", " * ", " ^ ", " < ", " == ", " && "));
    return "(" + expression(depth - 1) + operator + expression(depth - 1) + ")";
  }

  private String variable() {
    return random.oneOf(List.of("a", "b", "g", "h"));
  }

  private static Executable build(Path source) throws IOException {
    Task task =
        Task.c().input(source).property(Property.UNREACH_CALL).dataModel(DataModel.LP64).build();
    return new CProgram((CTaskIndex) Resolver.of(task).index(), List.of())
        .build(
            new Instrumentation(
                Optional.of(Property.UNREACH_CALL),
                Optional.of(DataModel.LP64),
                List.of(),
                Optional.empty()));
  }

  /** What each program prints. */
  private List<String> runPlainly(String compiler, String level, int fill) throws Exception {
    run(
        new ProcessBuilder(
            compiler, level, "-w", "-fsigned-char", "-Dmain=task", "p.c", "harness.c"));
    ProcessBuilder plain =
        new ProcessBuilder(directory.resolve("a.out").toString(), "" + PROGRAMS, "" + fill);
    plain.environment().put("MALLOC_PERTURB_", "" + fill);
    return List.of(run(plain).split(";", -1));
  }

  private String run(ProcessBuilder command) throws Exception {
    return Programs.outputOf(command.directory(directory.toFile()));
  }
}
