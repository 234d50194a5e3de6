package io.github.witnesskit.benchmarks;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.github.witnesskit.Counterexample;
import io.github.witnesskit.Property;
import io.github.witnesskit.Task;
import io.github.witnesskit.io.JsonParsers;
import io.github.witnesskit.smackd.SmackTrace;
import jakarta.json.stream.JsonParser;
import java.io.IOException;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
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

/**
 * Reads a trace of SMACK 2.8 with an input in every 20 steps, and has Parsson just pass over it.
 */
@State(Scope.Benchmark)
@BenchmarkMode(Mode.AverageTime)
@OutputTimeUnit(TimeUnit.MILLISECONDS)
@Warmup(iterations = 3, time = 1)
@Measurement(iterations = 5, time = 1)
@Fork(value = 1, jvmArgs = "-Xmx256m")
public class SmackTraceBenchmark {
  private static final String LIBRARY = "/usr/local/share/smack/lib/smack.c";

  @Param({"100000", "1000000"})
  public int steps;

  private Path source;
  private Path trace;
  private Task task;

  @Setup
  public void prepare() throws IOException {
    source = Files.createTempFile("loop", ".c");
    Files.writeString(
        source, "int main() {\nwhile (__VERIFIER_nondet_int());\nreach_error();\n}\n");
    task =
        Task.c()
            .input(source)
            .property(Property.UNREACH_CALL)
            .dataModel(Task.DataModel.LP64)
            .build();
    String own = String.valueOf(source.getFileName());
    trace = Files.createTempFile("trace", ".json");
    try (Writer out = Files.newBufferedWriter(trace)) {
      out.write("{\"passed?\": false, \"failsAt\": " + step(own, 3, 1, "") + ", \"traces\": [");
      for (int i = 1; i < steps; i++) {
        out.write(
            switch (i % 20) {
              case 1 -> step(own, 2, 8, "CALL __VERIFIER_nondet_int");
              case 2 ->
                  step(LIBRARY, 1463, 11, "smack:ext:__SMACK_nondet_int = " + i + ", x = " + i);
              case 8 -> step(LIBRARY, 1464, 3, "CALL __VERIFIER_assume");
              case 9 -> step(LIBRARY, 1606, 29, "__VERIFIER_assume:arg:x = 1");
              case 12 -> step(LIBRARY, 1464, 3, "RETURN from __VERIFIER_assume");
              case 14 -> step(own, 2, 8, "smack:ext:__VERIFIER_nondet_int = " + i);
              default -> step(LIBRARY, 1464, i % 20, "");
            });
        out.write(", ");
      }
      out.write(step(own, 3, 1, "") + "]}");
    }
  }

  @TearDown
  public void delete() throws IOException {
    Files.delete(source);
    Files.delete(trace);
  }

  @Benchmark
  public int bareParsson() throws IOException {
    int events = 0;
    try (JsonParser json = JsonParsers.factory().createParser(Files.newInputStream(trace), UTF_8)) {
      for (; json.hasNext(); json.next()) {
        events++;
      }
    }
    return events;
  }

  @Benchmark
  public SmackTrace read() throws IOException {
    return SmackTrace.read(trace);
  }

  @Benchmark
  public Counterexample counterexample() throws IOException {
    return read().counterexample(task);
  }

  private static String step(String file, int line, int column, String description) {
    return ("{\"threadid\": \"1\", \"file\": \"" + file + "\", \"line\": \"" + line)
        + ("\", \"column\": \"" + column + "\", \"description\": \"" + description)
        + "\", \"assumption\": \"\"}";
  }
}
