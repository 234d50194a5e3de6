package io.github.witnesskit.cli;

import io.github.witnesskit.Task;
import io.github.witnesskit.Task.Language;
import io.github.witnesskit.replay.Replay;
import io.github.witnesskit.replay.ValuesFile;
import java.io.IOException;
import java.nio.file.Path;
import java.util.function.Function;

/** {@code witnesskit record}. */
final class RecordCommand implements Command {
  private final Option<Path> values;
  private final TaskOptions task;
  private final OutputOptions output;
  private final ReplayOptions limits;

  RecordCommand(CommandSyntax syntax) {
    values =
        syntax.option(
            Path.class,
            "--values",
            "FILE",
            "A JSON array of the inputs in order, or - for standard input.");
    task = new TaskOptions(syntax, Language.values());
    output = new OutputOptions(syntax);
    limits = new ReplayOptions(syntax);
    syntax.example("record --values values.json --task Task.yml --out-dir output");
  }

  @Override
  public int run(Terminal terminal) throws IOException {
    Function<Task, Replay> replays = limits.resolve();
    OutputOptions.Output out = output.resolve(values, task);
    Task.Builder verified = task.forWriting(task.language());
    Replay replay = replays.apply(verified.build());
    return ReplayOptions.write(
        replay.run(terminal.read(values, ValuesFile::read)), verified, out, terminal);
  }
}
