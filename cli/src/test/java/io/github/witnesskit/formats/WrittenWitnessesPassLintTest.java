package io.github.witnesskit.formats;

import static com.google.common.truth.Truth.assertThat;
import static com.google.common.truth.Truth.assertWithMessage;

import io.github.witnesskit.CallSite;
import io.github.witnesskit.Diagnostic;
import io.github.witnesskit.Diagnostic.Severity;
import io.github.witnesskit.InputException;
import io.github.witnesskit.Invariants;
import io.github.witnesskit.Lint;
import io.github.witnesskit.Proof;
import io.github.witnesskit.Property;
import io.github.witnesskit.Report;
import io.github.witnesskit.Task;
import io.github.witnesskit.Task.DataModel;
import io.github.witnesskit.Task.Language;
import io.github.witnesskit.Value;
import io.github.witnesskit.Violation;
import io.github.witnesskit.Witness;
import io.github.witnesskit.Witnesses;
import io.github.witnesskit.testing.Arbitrary;
import io.github.witnesskit.yaml.YamlFormat;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/**
 * What is written without an error has none in lint, whatever was reported. Most sites and
 * expressions suit their event, so that many witnesses get through; the others are arbitrary.
 */
class WrittenWitnessesPassLintTest {
  private static final int SEEDS = 400;

  // The two programs have the same constructs on the same lines.
  private static final String C =
      """
      int __VERIFIER_nondet_int(void); char __VERIFIER_nondet_char(void); void reach_error(void);
      int g; int pthread_create(void *, void *, void *(*)(void *), void *);
      int twice(int v) { return 2 * v; }
      void nothing(void) { g++; } void *work(void *p) { return p; }
      int main(void) {
        int x = __VERIFIER_nondet_int();
        int y = __VERIFIER_nondet_char() + __VERIFIER_nondet_int();
        pthread_create(0, 0, work, 0);
        for (int i = 0; i < x; i++)
          g = twice(i);
        while (y > 0) { int z = y; y = z - 1; }
        switch (x) { case 1: nothing(); break; default: y = x > 2 ? 1 : 0; }
        if (x == y)
          reach_error();
        { nothing(); }
      }
      """;
  private static final String JAVA =
      """
      import org.sosy_lab.sv_benchmarks.Verifier;
      class Main { static int g;
      static int twice(int v) { return 2 * v; }
      static void nothing() { g++; }
      public static void main(String[] args) {
        int x = Verifier.nondetInt();
        int y = Verifier.nondetChar() + Verifier.nondetInt();
        new Thread(Main::nothing).start();
        for (int i = 0; i < x; i++)
          g = twice(i);
        while (y > 0) { int z = y; y = z - 1; }
        switch (x) { case 1: nothing(); break; default: y = x > 2 ? 1 : 0; }
        if (x == y)
          assert false;
        { nothing(); }
      }}
      """;
  private static final int LINES = 16;
  private static final List<Integer> NONDET_CALLS = List.of(6, 7);
  private static final List<Integer> CALLS = List.of(6, 8, 10, 15);
  private static final List<Integer> FORKS = List.of(8);
  private static final List<Integer> STATEMENTS = List.of(8, 9, 10, 11, 13, 15);
  private static final List<Integer> CONDITIONS = List.of(9, 11, 12, 13);
  private static final List<Integer> SWITCHES = List.of(12);
  private static final List<Integer> LOOPS = List.of(9, 11);
  private static final List<Integer> FUNCTIONS = List.of(3, 4, 5);
  private static final List<Integer> VIOLATIONS = List.of(14);

  private static final List<String> ODD_EXPRESSIONS =
      List.of(
          "i < x",
          "z == 1",
          "v > 0",
          "x++",
          "x >",
          "",
          "twice(x) > 0",
          "nowhere == 1",
          "k == 0",
          "small(x)",
          "a > 0",
          "\\result == 300",
          "\\result == 0.5",
          "\\result == \"a\"",
          "x < \\at(x, AnyPrev)",
          "\\result == \\at(v, Pre)",
          "(T)(x) > 0",
          "1",
          "true");
  private static final List<String> ODD_NAMES = List.of("k", "small", "a", "x", "g", "twice");
  private static final List<Value> ODD_VALUES =
      List.of(Value.of('a'), Value.of(1L << 40), Value.of(0.5), Value.of(true), Value.of("a"));

  @TempDir Path directory;
  private Language language = Language.C;
  private Arbitrary random = new Arbitrary(0);

  @ParameterizedTest
  @EnumSource
  void violations(Language language) throws IOException {
    writeProgram(language);
    int clean = 0;
    for (int seed = 0; seed < SEEDS; seed++) {
      random = new Arbitrary(seed * 7919L);
      boolean cycles = language == Language.C && random.oneIn(6);
      Task task = task(cycles ? Property.TERMINATION : usualProperty());
      Witnesses witnesses = arbitraryViolation(task, cycles).onDiagnostic(ignored -> {});
      Report report = witnesses.writeTo(directory, List.of(new YamlFormat()));
      if (!report.hasErrors()) {
        assertPassesLint(seed, task, witnesses.build(), report);
        clean++;
      }
    }
    assertThat(clean).isAtLeast(SEEDS / 10);
  }

  @ParameterizedTest
  @EnumSource
  void proofs(Language language) throws IOException {
    writeProgram(language);
    int clean = 0;
    for (int seed = 0; seed < SEEDS; seed++) {
      random = new Arbitrary(seed * 7919L);
      Task task = task(usualProperty());
      Invariants invariants = arbitraryProof(task).onDiagnostic(ignored -> {});
      Report report = invariants.writeTo(directory, List.of(new YamlFormat()));
      if (!report.hasErrors()) {
        assertPassesLint(seed, task, invariants.build(), report);
        clean++;
      }
    }
    assertThat(clean).isAtLeast(SEEDS / 10);
  }

  private static void assertPassesLint(int seed, Task task, Witness witness, Report report)
      throws InputException {
    Lint lint = Lint.of(task);
    assertWithMessage("seed %s: %s", seed, witness).that(errors(lint.check(witness))).isEmpty();
    assertWithMessage("seed %s, read back: %s", seed, witness)
        .that(errors(lint.check(report.files().get("yaml"))))
        .isEmpty();
  }

  private static List<Diagnostic> errors(List<Diagnostic> findings) {
    return findings.stream().filter(finding -> finding.severity() == Severity.ERROR).toList();
  }

  private Witnesses arbitraryViolation(Task task, boolean cycles) {
    Witnesses witnesses = Witnesses.of(task);
    if (random.oneIn(4)) {
      witnesses.forked(site(FORKS)).inThread(random.below(2));
    }
    for (int events = random.below(6); events > 0; events--) {
      if (random.oneIn(20)) {
        witnesses.inThread(random.below(3));
      }
      if (random.oneIn(8)) {
        witnesses.avoid();
      }
      addEvent(witnesses);
    }
    if (cycles || random.oneIn(20)) {
      addEvent(witnesses.cycle());
    }
    if (!cycles || random.oneIn(10)) {
      witnesses.violation(Violation.of("java.lang.AssertionError", List.of(site(VIOLATIONS))));
    }
    return witnesses;
  }

  private void addEvent(Witnesses witnesses) {
    switch (random.below(10)) {
      case 0 -> witnesses.returned(random.oneOf(ODD_VALUES), site(NONDET_CALLS));
      case 1 -> witnesses.returnedWith(expression("\\result > 0"), site(CALLS));
      case 2 -> witnesses.branched(random.truth(), site(CONDITIONS));
      case 3 -> witnesses.switched(random.below(3), site(SWITCHES));
      case 4 -> witnesses.assumed(expression("x == " + random.below(3)), site(STATEMENTS));
      case 5 -> witnesses.visited(site(STATEMENTS));
      case 6 -> witnesses.entered(site(CALLS));
      case 7 -> witnesses.forked(site(FORKS));
      default -> witnesses.returned(Value.of(random.below(400)), site(NONDET_CALLS));
    }
  }

  private Invariants arbitraryProof(Task task) {
    Invariants proof = Invariants.of(task);
    boolean hasAllKinds = language == Language.C || random.oneIn(10);
    if (hasAllKinds && random.oneIn(3)) {
      proof.ghost("int", name("k"), expression("0"));
      proof.update(name("k"), expression("k + 1"), site(STATEMENTS));
      proof.loop(expression("k >= 0"), site(LOOPS));
    }
    if (hasAllKinds && random.oneIn(3)) {
      Proof.Parameter first = new Proof.Parameter(name("a"), "int");
      Proof.Parameter second = new Proof.Parameter(random.oneIn(4) ? "a" : "b", "int");
      proof.predicate(name("small"), expression("a < 9"), first, second);
      proof.location(expression("small(x, y)"), site(STATEMENTS));
    }
    for (int claims = random.below(4); claims > 0; claims--) {
      switch (random.below(hasAllKinds ? 5 : 3)) {
        case 0 -> proof.loop(expression("x >= 0"), site(LOOPS));
        case 1 -> proof.location(expression("x > y"), site(STATEMENTS));
        case 2 -> proof.contract("g >= 0", expression("g > 0"), site(FUNCTIONS));
        case 3 -> proof.loopTransition(expression("y < \\at(y, AnyPrev)"), site(LOOPS));
        default -> proof.locationTransition(expression("x > 0"), site(STATEMENTS));
      }
    }
    return proof;
  }

  /** Mostly one of some lines, and at times any line or column, or one that does not exist. */
  private CallSite site(List<Integer> suitable) {
    int line = random.oneIn(8) ? 1 + random.below(LINES + 1) : random.oneOf(suitable);
    if (random.oneIn(6)) {
      return CallSite.inFile(fileName(), line, 1 + random.below(45));
    }
    if (language == Language.JAVA && random.oneIn(4)) {
      return CallSite.inClass("Main", fileName(), line, random.below(2));
    }
    return CallSite.inFile(fileName(), line);
  }

  private String expression(String suitable) {
    return random.oneIn(5) ? random.oneOf(ODD_EXPRESSIONS) : suitable;
  }

  private String name(String suitable) {
    return random.oneIn(10) ? random.oneOf(ODD_NAMES) : suitable;
  }

  private void writeProgram(Language language) throws IOException {
    this.language = language;
    Files.writeString(directory.resolve(fileName()), language == Language.C ? C : JAVA);
  }

  private String fileName() {
    return language == Language.C ? "a.c" : "Main.java";
  }

  private Property usualProperty() {
    return language == Language.C ? Property.UNREACH_CALL : Property.VALID_ASSERT;
  }

  private Task task(Property property) {
    Task.Builder task = language == Language.C ? Task.c().dataModel(DataModel.LP64) : Task.java();
    return task.baseDirectory(directory).input(Path.of(fileName())).property(property).build();
  }
}
