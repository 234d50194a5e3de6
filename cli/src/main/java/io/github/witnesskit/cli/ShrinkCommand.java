package io.github.witnesskit.cli;

import io.github.witnesskit.Task;
import io.github.witnesskit.Task.Language;
import io.github.witnesskit.Witness;
import io.github.witnesskit.replay.Recording;
import io.github.witnesskit.replay.Replay;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.function.Function;

/** {@code witnesskit shrink}. */
final class ShrinkCommand implements Command {
  private final Option<Path> file;
  private final TaskOptions task;
  private final OutputOptions output;
  private final Option<Double> budget;
  private final ReplayOptions limits;

  ShrinkCommand(CommandSyntax syntax) {
    file = syntax.option(Path.class, "--witness", "FILE", "YAML or GraphML, gzipped or not.");
    task = new TaskOptions(syntax, Language.values());
    output = new OutputOptions(syntax);
    budget =
        syntax.option(
            Double.class, "--budget", "SECONDS", "The time for trying smaller runs. Default: 10.");
    limits = new ReplayOptions(syntax);
    syntax.example("shrink --witness witness.yml --task Task.yml --out-dir smaller");
  }

  @Override
  public int run(Terminal terminal) throws IOException {
    Function<Task, Replay> replays = limits.resolve();
    Duration time = ReplayOptions.duration(budget).orElse(Replay.DEFAULT_SHRINKING);
    OutputOptions.Output out = output.resolve(file, task);
    if (file.isGiven()) {
      task.require();
    }
    Witness witness = Witness.read(file.required());
    Task.Builder verified = ReplayOptions.completed(task.taskFor(witness), witness.metadata());
    Recording smallest;
    try {
      smallest =
          replays
              .apply(verified.build())
              .shrink(witness, time, values -> terminal.progress("values left: " + values));
    } finally {
      terminal.progress("");
    }
    return ReplayOptions.write(smallest, verified, out, terminal);
  }
}
