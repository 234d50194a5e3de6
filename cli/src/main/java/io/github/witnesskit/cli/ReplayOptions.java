package io.github.witnesskit.cli;

import io.github.witnesskit.Task;
import io.github.witnesskit.replay.Recording;
import io.github.witnesskit.replay.Replay;
import java.time.Duration;
import java.util.Optional;
import java.util.function.Function;

/** The options of every command that runs a program. */
final class ReplayOptions {
  private final Option<Double> timeout;
  private final Option<Integer> memory;

  ReplayOptions(CommandSyntax syntax) {
    timeout =
        syntax.option(Double.class, "--timeout", "SECONDS", "The time for one run. Default: 60.");
    memory = syntax.option(Integer.class, "--memory", "MB", "The heap for one run. Default: 1024.");
  }

  boolean isGiven() {
    return timeout.isGiven() || memory.isGiven();
  }

  /** Checks the options, and has the compiler load while the command reads its inputs. */
  Function<Task, Replay> resolve() {
    Optional<Duration> time =
        positive(timeout).map(seconds -> Duration.ofMillis((long) Math.ceil(seconds * 1000)));
    Optional<Integer> megabytes = positive(memory);
    Thread loader = new Thread(Replay::warmUp, "witnesskit compiler");
    loader.setDaemon(true);
    loader.start();
    return task -> {
      Replay replay = Replay.of(task);
      replay = time.map(replay::withTimeLimit).orElse(replay);
      return megabytes.map(replay::withMemoryLimit).orElse(replay);
    };
  }

  private static <T extends Number> Optional<T> positive(Option<T> option) {
    if (!option.values().stream().allMatch(number -> number.doubleValue() > 0)) {
      throw option.wrong("must be a positive number");
    }
    return option.value();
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
