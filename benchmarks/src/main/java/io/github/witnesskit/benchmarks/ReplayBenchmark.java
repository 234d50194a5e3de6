package io.github.witnesskit.benchmarks;

import io.github.witnesskit.Location;
import io.github.witnesskit.Metadata;
import io.github.witnesskit.Property;
import io.github.witnesskit.Task;
import io.github.witnesskit.Value;
import io.github.witnesskit.Waypoint;
import io.github.witnesskit.Witness;
import io.github.witnesskit.replay.QuickRuns;
import io.github.witnesskit.replay.Replay;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.openjdk.jmh.annotations.AuxCounters;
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
  private static final Pattern RUNS = Pattern.compile("(\\d+) further runs");
  private static final Path C_SOURCE = Path.of("benchmarks/checkout.c");

  @Param({"JAVA", "C"})
  public Task.Language language = Task.Language.JAVA;

  private Replay replay;
  private QuickRuns quickRuns;
  private List<Value> failing;
  private Witness unreachable;

  /** The runs that searches have made. */
  @State(Scope.Thread)
  @AuxCounters
  public static class Searched {
    public long runs;
  }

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
    replay = Replay.of(task.build()).withSearch(Duration.ofSeconds(2));
    quickRuns = replay.quickRuns();
    failing = List.of(Value.of(1), Value.of(199), java ? Value.of("WELCOME") : Value.of(4711));
    Location target = java ? Location.of("Main.java", 16) : Location.of(C_SOURCE.toString(), 14);
    unreachable =
        new Witness(Metadata.builder(language).build(), List.of(new Waypoint.Target(target, 0)));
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

  /** The row {@code search:runs} has the runs a second, with the start of their processes. */
  @Benchmark
  @BenchmarkMode(Mode.Throughput)
  @OutputTimeUnit(TimeUnit.SECONDS)
  public void search(Searched searched) throws IOException {
    String reason = replay.validate(unreachable).reason();
    Matcher runs = RUNS.matcher(reason);
    if (!runs.find()) {
      throw new IllegalStateException("the benchmark did not search: " + reason);
    }
    searched.runs += Long.parseLong(runs.group(1));
  }
}
