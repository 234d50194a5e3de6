package io.github.witnesskit.benchmarks;

import io.github.witnesskit.CallSite;
import io.github.witnesskit.Diagnostic.Severity;
import io.github.witnesskit.Invariants;
import io.github.witnesskit.Property;
import io.github.witnesskit.Report;
import io.github.witnesskit.Task;
import io.github.witnesskit.Task.DataModel;
import io.github.witnesskit.Task.Language;
import io.github.witnesskit.Value;
import io.github.witnesskit.Violation;
import io.github.witnesskit.Witnesses;
import io.github.witnesskit.yaml.YamlFormat;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.TimeUnit;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.BenchmarkMode;
import org.openjdk.jmh.annotations.Fork;
import org.openjdk.jmh.annotations.Level;
import org.openjdk.jmh.annotations.Measurement;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.annotations.OutputTimeUnit;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.TearDown;
import org.openjdk.jmh.annotations.Warmup;

/**
 * Writes 100,000 values, branches or invariants as YAML, for 1,000 places. Each invariant differs.
 */
@State(Scope.Benchmark)
@BenchmarkMode(Mode.AverageTime)
@OutputTimeUnit(TimeUnit.MILLISECONDS)
@Warmup(iterations = 5, time = 2)
@Measurement(iterations = 5, time = 2)
@Fork(1)
public class KindsBenchmark {
  private static final int COUNT = 100_000;
  private static final int PLACES = 1_000;

  @Param({"C", "JAVA"})
  public Language language = Language.JAVA;

  private Path directory;
  private Task task;
  private String file;

  @Setup(Level.Trial)
  public void writeTheProgram() throws IOException {
    boolean c = language == Language.C;
    String place =
        "for (int i = 0; i < n; i++)\n  n = "
            + (c ? "__VERIFIER_nondet_int" : "Verifier.nondetInt")
            + "();\n";
    String head =
        c
            ? "int __VERIFIER_nondet_int(void); void reach_error(void); int main(void) { int n = 1;\n"
            : "import org.sosy_lab.sv_benchmarks.Verifier; class Main { void main() { int n = 1;\n";
    file = c ? "a.c" : "Main.java";
    directory = Files.createTempDirectory("kinds");
    Files.writeString(
        directory.resolve(file),
        head + place.repeat(PLACES) + (c ? "reach_error(); }" : "assert false; } }"));
    task =
        (c
                ? Task.c().property(Property.UNREACH_CALL).dataModel(DataModel.LP64)
                : Task.java().property(Property.VALID_ASSERT))
            .baseDirectory(directory)
            .input(Path.of(file))
            .build();
  }

  @TearDown
  public void delete() throws IOException {
    Files.delete(directory.resolve(file));
    Files.delete(directory.resolve("witness.yml"));
    Files.delete(directory);
  }

  @Benchmark
  public Report values() {
    Witnesses witnesses = Witnesses.of(task).onDiagnostic(found -> {});
    for (int i = 0; i < COUNT; i++) {
      witnesses.returned(Value.of(i), CallSite.inFile(file, loopLine(i) + 1));
    }
    return write(witnesses);
  }

  @Benchmark
  public Report branches() {
    Witnesses witnesses = Witnesses.of(task).onDiagnostic(found -> {});
    for (int i = 0; i < COUNT; i++) {
      witnesses.branched(i % 3 == 0, CallSite.inFile(file, loopLine(i)));
    }
    return write(witnesses);
  }

  @Benchmark
  public Report invariants() {
    Invariants invariants = Invariants.of(task).onDiagnostic(found -> {});
    for (int i = 0; i < COUNT; i++) {
      invariants.loop("0 <= i && i <= n + " + i, CallSite.inFile(file, loopLine(i)));
    }
    return checked(invariants.writeTo(directory, List.of(new YamlFormat())));
  }

  private static int loopLine(int item) {
    return 2 + 2 * (item % PLACES);
  }

  private Report write(Witnesses witnesses) {
    Violation last = Violation.at(CallSite.inFile(file, 2 + 2 * PLACES));
    return checked(witnesses.violation(last).writeTo(directory, List.of(new YamlFormat())));
  }

  private static Report checked(Report report) {
    if (report.files().isEmpty()
        || report.diagnostics().stream().anyMatch(found -> found.severity() != Severity.NOTE)) {
      throw new IllegalStateException("the benchmark did not do the whole job: " + report);
    }
    return report;
  }
}
