package io.github.witnesskit.cli;

import io.github.witnesskit.Task;
import io.github.witnesskit.Value;
import io.github.witnesskit.replay.Recording;
import io.github.witnesskit.replay.Replay;
import java.time.Duration;
import java.util.Optional;
import java.util.function.Function;

/** The options of every command that runs a program. */
final class ReplayOptions {
  private final Argument timeout;
  private final Argument memory;

  ReplayOptions(Syntax syntax) {
    timeout = syntax.option("--timeout", "SECONDS", "The time for one run. Default: 60.");
    memory = syntax.option("--memory", "MB", "The heap for one run. Default: 1024.");
  }

  boolean isGiven() {
    return timeout.isGiven() || memory.isGiven();
  }

  /** Checks the options, and has the compiler load while the command reads its inputs. */
  Function<Task, Replay> resolve() {
    Optional<Duration> time =
        timeout
            .positive(Value.Type.DOUBLE)
            .map(seconds -> Duration.ofMillis((long) Math.ceil(seconds * 1000)));
    Optional<Integer> megabytes = memory.positive(Value.Type.INT).map(Double::intValue);
    Thread loader = new Thread(Replay::warmUp, "witnesskit compiler");
    loader.setDaemon(true);
    loader.start();
    return task -> {
      Replay replay = Replay.of(task);
      replay = time.map(replay::withTimeLimit).orElse(replay);
      return megabytes.map(replay::withMemoryLimit).orElse(replay);
    };
  }

  /** Writes the witness of a run, or says why there is none. Returns the exit status. */
  static int write(
      Recording recording, Task.Builder task, OutputOptions.Output out, Terminal terminal) {
    if (recording.counterexample().isEmpty()) {
      terminal.error("there is no witness, as " + recording.ending());
      return Command.FAILED;
    }
    return out.write(task, recording.orElseThrow(), terminal);
  }
}
