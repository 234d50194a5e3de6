package io.github.witnesskit.benchmarks;

import io.github.witnesskit.Property;
import io.github.witnesskit.Task;
import io.github.witnesskit.replay.Replay;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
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
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.Warmup;

/**
 * Searches of 5 s in programs without a fault. Start it in the project's directory. The row {@code
 * search:runs} has the runs a second, with compiling and the start of processes.
 *
 * <p>Tune nothing to these programs. {@code -p program=DIRECTORY} takes another, which has a {@code
 * Main.java} or a {@code main.c}.
 */
@State(Scope.Thread)
@BenchmarkMode(Mode.Throughput)
@OutputTimeUnit(TimeUnit.SECONDS)
@Warmup(iterations = 1, time = 1)
@Measurement(iterations = 3, time = 1)
@Fork(1)
public class SearchBenchmark {
  private static final Path PROGRAMS = Path.of("benchmarks/search");
  private static final Pattern RUNS = Pattern.compile("(\\d+) runs");

  @Param({"JAVA", "C"})
  public Task.Language language = Task.Language.JAVA;

  @Param({"sorting", "parsing", "elevator"})
  public String program = "sorting";

  /** The runs that searches have made. */
  @State(Scope.Thread)
  @AuxCounters
  public static class Searched {
    public long runs;
  }

  @Benchmark
  public void search(Searched searched) throws IOException {
    Replay replay = Replay.of(task(PROGRAMS.resolve(program))).withSearch(Duration.ofSeconds(5));
    String ending = replay.find().ending();
    Matcher runs = RUNS.matcher(ending);
    if (!runs.find()) {
      throw new IllegalStateException("the search did not use its time: " + ending);
    }
    searched.runs += Long.parseLong(runs.group(1));
  }

  private Task task(Path directory) throws IOException {
    if (language == Task.Language.JAVA) {
      return Task.java()
          .input(directory.resolve("Main.java"))
          .property(Property.VALID_ASSERT)
          .build();
    }
    return Task.c()
        .input(directory.resolve("main.c"))
        .property(Property.UNREACH_CALL)
        .dataModel(Task.DataModel.LP64)
        .build();
  }
}
