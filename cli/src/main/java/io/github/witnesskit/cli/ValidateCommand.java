package io.github.witnesskit.cli;

import io.github.witnesskit.Code;
import io.github.witnesskit.Diagnostic.Place;
import io.github.witnesskit.InputException;
import io.github.witnesskit.Task;
import io.github.witnesskit.Task.Language;
import io.github.witnesskit.Witness;
import io.github.witnesskit.replay.Replay;
import io.github.witnesskit.replay.Verdict;
import io.github.witnesskit.yaml.VerifierResult;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;

/** {@code witnesskit validate}. */
final class ValidateCommand implements Command {
  private enum VerdictStyle {
    TEXT,
    JSON
  }

  private final Option<Path> file;
  private final TaskOptions task;
  private final Option<Path> batch;
  private final Option<Path> tasks;
  private final Option<VerdictStyle> output;
  private final DebuggingOptions debugging;
  private final ReplayOptions limits;

  ValidateCommand(CommandSyntax syntax) {
    file = syntax.option(Path.class, "--witness", "FILE", "YAML or GraphML, gzipped or not.");
    task = new TaskOptions(syntax, Language.values());
    batch =
        syntax.option(
            Path.class,
            "--batch",
            "FILE|DIR",
            "Lines of TASK.yml WITNESS [PROPERTY], or - for standard input; or BenchExec's result files. Uses all cores.");
    tasks = syntax.option(Path.class, "--tasks", "DIR", "The task definitions for --batch DIR.");
    output =
        syntax.option(
            VerdictStyle.class,
            "--output",
            "text|json",
            "JSON has the run's facts. Default: text.");
    debugging = new DebuggingOptions(syntax);
    limits = new ReplayOptions(syntax);
    syntax.example(
        "validate --witness witness.yml --property valid-assert.prp",
        "--input ../common --input Main.java");
  }

  @Override
  public int run(Terminal terminal) throws IOException {
    Function<Task, Replay> replays = limits.resolve();
    boolean json = output.value().equals(Optional.of(VerdictStyle.JSON));
    batch.excludes(file);
    batch.excludes(task.baseDirectory());
    debugging.check(batch);
    if (batch.isGiven()) {
      List<BatchJob> jobs = jobs(terminal);
      BatchPrinter printer = new BatchPrinter(terminal, jobs.size(), json, tasks.isGiven());
      return new Batch(replays, task.dataModel(), terminal).run(jobs, printer);
    }
    if (tasks.isGiven()) {
      throw tasks.wrong("needs --batch DIR");
    }
    if (file.isGiven()) {
      task.require();
    }
    Witness witness = Witness.read(file.required());
    Task verified = task.taskFor(witness).build();
    Replay replay = replays.apply(verified);
    debugging.refuseInputs(replay, file.required(), task.definitionFile());
    Verdict verdict = replay.validate(witness);
    if (json) {
      terminal.out().println("{" + VerdictJson.members(witness, verdict) + "}");
    } else if (!terminal.isQuiet() || !verdict.isConfirmed()) {
      terminal.out().println(verdict);
    }
    debugging.save(replay, verified, witness, file.required(), verdict);
    return switch (verdict.outcome()) {
      case CONFIRMED -> DONE;
      case REJECTED -> FAILED;
      case UNDECIDED -> UNDECIDED;
    };
  }

  private List<BatchJob> jobs(Terminal terminal) throws InputException {
    if (task.isGiven()) {
      throw new UsageException(
          tasks.isGiven() || Files.isDirectory(batch.required())
              ? "with --batch DIR, --tasks DIR has the tasks"
              : "with --batch, each line names its own task");
    }
    if (!tasks.isGiven()) {
      if (Files.isDirectory(batch.required())) {
        throw new UsageException("--batch DIR needs --tasks DIR");
      }
      return BatchFile.read(batch, task, terminal).stream().map(BatchJob::of).toList();
    }
    List<VerifierResult> results = VerifierResult.below(batch.required(), tasks.required());
    if (results.isEmpty()) {
      throw new InputException(
          Code.BAD_BATCH,
          Place.of(batch.required().toString()),
          "there is no witness, and no folder that is named after a task definition");
    }
    Optional<String> property = task.propertyFile().map(Path::toString);
    return results.stream().map(result -> BatchJob.of(result, property)).toList();
  }
}
