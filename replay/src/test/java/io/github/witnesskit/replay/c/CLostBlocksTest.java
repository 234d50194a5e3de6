package io.github.witnesskit.replay.c;

import static com.google.common.truth.Truth.assertThat;
import static com.google.common.truth.Truth.assertWithMessage;

import io.github.witnesskit.Diagnostic.Severity;
import io.github.witnesskit.Property;
import io.github.witnesskit.Task.DataModel;
import io.github.witnesskit.Value;
import io.github.witnesskit.replay.run.Budget;
import io.github.witnesskit.replay.run.Executable;
import io.github.witnesskit.replay.run.Instrumentation;
import io.github.witnesskit.replay.run.Script;
import io.github.witnesskit.replay.run.Tape;
import io.github.witnesskit.replay.run.Trace;
import io.github.witnesskit.testing.Programs;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Under valid-memtrack, a run names the place at which the last pointer to a block goes. */
class CLostBlocksTest {
  /** The input chooses a case. That of a small letter loses a block at the place of that name. */
  private static final String PROGRAM =
      """
      #include <stdio.h>
      #include <stdlib.h>
      #include <string.h>
      struct node { struct node *next; };
      struct __attribute__((packed)) { char tag; char *p; } packed;
      char *kept;
      __thread char *of_thread;
      char *fresh(void) { char *p = malloc(4); return p; }
      struct node wrapped(void) { struct node n = {malloc(4)}; return n; }
      int forget(void) { char *p = malloc(4); return @c0; }
      void drop(char *p) { if (p) p[0] = 1; @d}
      void copy(void) { char *all[8] = {kept, kept, kept, kept, kept, kept, kept, kept}; }
      void keep(char *p, int n) { kept = p; }
      int zero(void) { return 0; }
      int quit(void) { exit(0); }
      void late(void) { char *stale[8]; @kkept = 0; zero(); }
      void run(int choice) {
        char *p, *q;
        if (choice == 'a') { p = malloc(4); q = p; p = 0; zero(); @aq = 0; zero(); }
        if (choice == 'b') { @bfresh(); zero(); }
        if (choice == 'c') forget();
        if (choice == 'd') drop(malloc(4));
        if (choice == 'e') { struct node *n = malloc(sizeof *n); n->next = malloc(4); @efree(n); }
        if (choice == 'f') { char *inner = strdup("x"); zero(); @f}
        if (choice == 'g') for (;;) { char *inner = fresh(); @gbreak; }
        if (choice == 'h') for (int i = 0; i < 2; i++) @hkept = fresh();
        if (choice == 'i') { packed.p = fresh(); zero(); @ipacked.p = 0; abort(); }
        if (choice == 'j') { struct node *n = malloc(sizeof *n); n->next = n; @jn = 0; exit(0); }
        if (choice == 'k') { kept = fresh(); copy(); late(); }
        if (choice == 'A') { p = fresh(); kept = p + 1; p = 0; }
        if (choice == 'B') { unsigned long x = ~(unsigned long) fresh(); zero(); free((void *) ~x); }
        if (choice == 'C') { keep(fresh(), zero()); of_thread = fresh(); packed.p = fresh(); }
        if (choice == 'D') { char *first = fresh(), second = quit(); }
        if (choice == 'E') { struct { char *p; int n; } s = {fresh(), quit()}; }
        if (choice == 'F') { keep(fresh(), quit()); }
        if (choice == 'G') { static struct node n; n = wrapped(); puts("x"); fopen("/dev/null", "r"); }
        if (choice == 'H') { char **cell = alloca(sizeof p); *cell = fresh(); zero(); exit(0); }
        if (choice == 'I') { goto in; char *skipped; in: skipped = fresh(); zero(); exit(0); }
        if (choice == 'J') { p = fresh(); p = realloc(p, 99); abort(); }
      }
      int main(void) { run(INPUT); return 0; }""";

  @TempDir Path directory;

  @ParameterizedTest
  @CsvSource({"gcc, LP64", "gcc, ILP32", "clang, LP64", "clang, ILP32"})
  void namesThePlaceOfEachLossAndNoOther(String compiler, DataModel model) throws IOException {
    Programs.require(compiler);
    CSubject s = subject(PROGRAM);
    Instrumentation request =
        new Instrumentation(
            Optional.of(Property.VALID_MEMSAFETY), Optional.of(model), List.of(), Optional.empty());
    Executable program = new CProgram(s.index(), List.of(), compiler).build(request);
    try (Executable.Runs runs = program.start(Script.FREE, Budget.DEFAULT)) {
      for (char choice : "abcdefghijk".toCharArray()) {
        Trace trace = runs.run(Tape.of(List.of(Value.of((int) choice))), Budget.DEFAULT.time());
        assertWithMessage("%s", choice)
            .that(trace.detail())
            .isEqualTo("a lost block at p.c:" + s.at(choice).line());
        // The place of a return is that of its keyword.
        int column = s.at(choice).column().getAsInt() - (choice == 'c' ? "return ".length() : 0);
        assertWithMessage("%s", choice)
            .that(trace.failures().get(0).at().orElseThrow().character().orElseThrow().column())
            .isEqualTo(column);
      }
      for (char choice : "ABCDEFGHIJ".toCharArray()) {
        Trace trace = runs.run(Tape.of(List.of(Value.of((int) choice))), Budget.DEFAULT.time());
        assertWithMessage("%s: %s", choice, trace.detail())
            .that(trace.ending())
            .isEqualTo(Trace.Ending.FINISHED);
      }
    }
  }

  @Test
  void confirmsOnlyTheTargetThatLosesTheBlock() throws IOException {
    CSubject s =
        subject(
            "void *malloc(unsigned long); int main(void) { char *p = malloc(4), *q = p; @ap = 0; @bq = 0; INPUT; }");
    s.confirms("b !");
    s.leavesUndecided("a lost block at p.c:2", "a !");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "void f(void) { char *p = malloc(4);\n@t}\nint main(void) { f(); return 0; }",
        "int main(void) { if (!INPUT) { char *p = malloc(4); @t} return 0; }",
        "int main(void) { char *p = malloc(4); return @t0; }",
        "int main(void) { char *p = malloc(4); @t}"
      })
  void recordsWhereALocalDies(String code) throws IOException {
    CSubject s = subject("void *malloc(unsigned long);\n" + code);
    s.confirms("t !");
    assertThat(
            s.replay().run(List.of()).orElseThrow().diagnostics().stream()
                .filter(found -> found.severity() == Severity.ERROR))
        .isEmpty();
  }

  @Test
  void findsALossButNotThatAtTheEndOfMain() throws IOException {
    String head = "void *malloc(unsigned long); int main(void) { char *p = malloc(4); ";
    assertThat(subject(head + "p = 0; }").replay().find().counterexample()).isPresent();
    assertThat(subject(head + "}").replay().find().counterexample()).isEmpty();
    assertThat(subject(head + "return 0; }").replay().find().counterexample()).isEmpty();
  }

  @Test
  void saysWhyItSeesNoLoss() throws IOException {
    String head = "void *malloc(unsigned long); void hand(void *); int main(void) { ";
    subject(head + "register char *p = malloc(4); @tp = 0; }").leavesUndecided("register", "t !");
    subject(head + "char *p = malloc(4); hand(p); @tp = 0; }").leavesUndecided("stub", "t !");
  }

  private CSubject subject(String text) throws IOException {
    return new CSubject(directory, text).with(Property.VALID_MEMSAFETY);
  }
}
