package io.github.witnesskit.benchmarks;

import io.github.witnesskit.Report;
import io.github.witnesskit.Witnesses;
import java.io.IOException;
import java.util.concurrent.TimeUnit;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.BenchmarkMode;
import org.openjdk.jmh.annotations.Fork;
import org.openjdk.jmh.annotations.Measurement;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.annotations.OutputTimeUnit;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.TearDown;
import org.openjdk.jmh.annotations.Warmup;

/**
 * Both witnesses of a {@link UsualTask} through the API, from reading the files to writing them.
 */
@State(Scope.Thread)
@OutputTimeUnit(TimeUnit.MILLISECONDS)
public class WitnessBenchmark {
  private UsualTask task;

  /** A witness whose task was prepared while the verifier worked. */
  @State(Scope.Thread)
  public static class Prepared {
    private Witnesses witnesses;

    @Setup
    public void prepare(WitnessBenchmark benchmark) {
      witnesses = benchmark.task.begin().prepare();
    }
  }

  @Setup
  public void createTask() throws IOException {
    task = UsualTask.create();
  }

  @TearDown
  public void deleteTask() throws IOException {
    task.delete();
  }

  /** In a running JVM, with nothing kept from one call to the next. */
  @Benchmark
  @BenchmarkMode(Mode.AverageTime)
  @Warmup(iterations = 10, time = 2)
  @Measurement(iterations = 5, time = 1)
  @Fork(2)
  public Report warm() {
    return write(task.begin());
  }

  /** The first call in a fresh JVM. */
  @Benchmark
  @BenchmarkMode(Mode.SingleShotTime)
  @Fork(10)
  public Report first() {
    return write(task.begin());
  }

  /** What is left of the first call after {@link Witnesses#prepare}. */
  @Benchmark
  @BenchmarkMode(Mode.SingleShotTime)
  @Fork(10)
  public Report firstPrepared(Prepared prepared) {
    return write(prepared.witnesses);
  }

  private Report write(Witnesses witnesses) {
    Report report = UsualTask.withCounterexample(witnesses).writeTo(task.output());
    if (report.files().size() != 2 || !report.diagnostics().isEmpty()) {
      throw new IllegalStateException("the benchmark did not do the whole job: " + report);
    }
    return report;
  }
}
