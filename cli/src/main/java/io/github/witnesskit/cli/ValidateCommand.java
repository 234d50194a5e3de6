package io.github.witnesskit.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.github.witnesskit.Task;
import io.github.witnesskit.Task.Language;
import io.github.witnesskit.Witness;
import io.github.witnesskit.replay.Replay;
import io.github.witnesskit.replay.Verdict;
import io.github.witnesskit.source.Sources;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;

/** {@code witnesskit validate}. */
final class ValidateCommand implements Command {
  private final Option<Path> file;
  private final TaskOptions task;

  private final Option<Path> batch;
  private final Option<Path> harness;
  private final ReplayOptions limits;

  ValidateCommand(CommandSyntax syntax) {
    file = syntax.option(Path.class, "--witness", "FILE", "YAML or GraphML, gzipped or not.");
    task = new TaskOptions(syntax, Language.values());

    batch =
        syntax.option(
            Path.class,
            "--batch",
            "FILE",
            "Lines of TASK.yml WITNESS [PROPERTY], or - for standard input. Uses all cores.");
    harness =
        syntax.option(
            Path.class, "--harness", "FILE", "For C, also save the harness, for a debugger.");
    limits = new ReplayOptions(syntax);
    syntax.example(
        "validate --witness witness.yml --property valid-assert.prp",
        "--input ../common --input Main.java");
  }

  @Override
  public int run(Terminal terminal) throws IOException {
    Function<Task, Replay> replays = limits.resolve();
    batch.excludes(file);
    batch.excludes(harness);
    batch.excludes(task.baseDirectory());
    if (batch.isGiven()) {
      if (task.isGiven()) {
        throw new UsageException("with --batch, each line names its own task");
      }
      return new Batch(replays, task.dataModel(), terminal)
          .run(BatchFile.read(batch, task, terminal));
    }
    if (file.isGiven() && !task.isGiven()) {
      throw new UsageException("--input or --task is missing");
    }
    Witness witness = Witness.read(file.required());
    Task verified = task.taskFor(witness).build();
    Replay replay = replays.apply(verified);
    if (harness.isGiven()) {
      saveHarness(replay.harness(witness), verified);
    }
    Verdict verdict = replay.validate(witness);
    if (!terminal.isQuiet() || !verdict.isConfirmed()) {
      terminal.out().println(verdict);
    }
    return switch (verdict.outcome()) {
      case CONFIRMED -> DONE;
      case REJECTED -> FAILED;
      case UNDECIDED -> UNDECIDED;
    };
  }

  private void saveHarness(String source, Task verified) throws IOException {
    List<Path> inputs = new ArrayList<>(file.values());
    task.definitionFile().ifPresent(inputs::add);
    verified.propertyFile().ifPresent(inputs::add);
    Sources.of(verified).files().forEach(each -> inputs.add(each.path()));
    OutputFile.write(
        harness,
        inputs,
        "this is an input and is never overwritten; choose another --harness",
        out -> out.write(source.getBytes(UTF_8)));
  }
}
