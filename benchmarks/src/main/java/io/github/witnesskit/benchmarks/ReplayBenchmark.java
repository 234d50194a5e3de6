package io.github.witnesskit.benchmarks;

import io.github.witnesskit.Property;
import io.github.witnesskit.Task;
import io.github.witnesskit.Value;
import io.github.witnesskit.replay.QuickRuns;
import io.github.witnesskit.replay.Replay;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.TimeUnit;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.BenchmarkMode;
import org.openjdk.jmh.annotations.Fork;
import org.openjdk.jmh.annotations.Measurement;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.annotations.OutputTimeUnit;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.TearDown;
import org.openjdk.jmh.annotations.Warmup;

/** Runs of the demo, and of the same checkout in C. Start it in the project's directory. */
@State(Scope.Thread)
@BenchmarkMode(Mode.AverageTime)
@OutputTimeUnit(TimeUnit.MILLISECONDS)
@Warmup(iterations = 4, time = 2)
@Measurement(iterations = 5, time = 2)
@Fork(1)
public class ReplayBenchmark {
  private static final Path C_SOURCE = Path.of("benchmarks/checkout.c");

  @Param({"JAVA", "C"})
  public Task.Language language = Task.Language.JAVA;

  private Replay replay;
  private QuickRuns quickRuns;
  private List<Value> failing;

  @Setup
  public void start() throws IOException {
    boolean java = language == Task.Language.JAVA;
    Task.Builder task =
        java
            ? Task.java().input(Path.of("examples/demo/src")).property(Property.VALID_ASSERT)
            : Task.c()
                .input(C_SOURCE)
                .property(Property.UNREACH_CALL)
                .dataModel(Task.DataModel.LP64);
    replay = Replay.of(task.build());
    quickRuns = replay.quickRuns();
    failing = List.of(Value.of(1), Value.of(199), java ? Value.of("WELCOME") : Value.of(4711));
  }

  @TearDown
  public void stop() throws IOException {
    quickRuns.close();
  }

  /** A run after the first, in a process of its own. */
  @Benchmark
  public Object cleanRun() throws IOException {
    return replay.run(failing).orElseThrow();
  }

  /** A run after the first, in a shared process. */
  @Benchmark
  public Object quickRun() throws IOException {
    return quickRuns.run(failing).orElseThrow();
  }
}
