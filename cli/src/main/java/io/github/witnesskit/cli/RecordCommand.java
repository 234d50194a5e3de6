package io.github.witnesskit.cli;

import io.github.witnesskit.Task;
import io.github.witnesskit.Task.Language;
import io.github.witnesskit.Value;
import io.github.witnesskit.io.Utf8;
import io.github.witnesskit.replay.Recording;
import io.github.witnesskit.replay.Replay;
import io.github.witnesskit.replay.TestSuite;
import io.github.witnesskit.replay.ValuesFile;
import io.github.witnesskit.replay.testcomp.FileStart;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Function;

/** {@code witnesskit record}. */
final class RecordCommand implements Command {
  /** Values that were read, and that a program can run on. */
  private interface Inputs {
    Recording on(Replay replay) throws IOException;
  }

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
            "The inputs in order: a JSON array or a Test-Comp test case, or - for standard input; or a suite, as a directory or zip.");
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
    return ReplayOptions.write(record(replay, terminal), verified, out, terminal);
  }

  private Recording record(Replay replay, Terminal terminal) throws IOException {
    if (!Terminal.isStandardInput(values) && Files.isDirectory(values.required())) {
      return replay.run(TestSuite.read(values.required()));
    }
    return terminal.read(values, this::read).on(replay);
  }

  private Inputs read(InputStream source, String name) throws IOException {
    InputStream in = Utf8.buffered(source);
    FileStart start = FileStart.of(in);
    if (start == FileStart.OTHER) {
      List<Value> plain = ValuesFile.read(in, name);
      return replay -> replay.run(plain);
    }
    if (start == FileStart.XML) {
      TestSuite single = TestSuite.read(in, name);
      return replay -> replay.run(single);
    }
    if (Terminal.isStandardInput(values) || !Files.isRegularFile(values.required())) {
      throw values.wrong("cannot read a zip from a pipe; name its file");
    }
    TestSuite zipped = TestSuite.read(values.required());
    return replay -> replay.run(zipped);
  }
}
