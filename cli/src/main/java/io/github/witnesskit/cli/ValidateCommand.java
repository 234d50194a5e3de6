package io.github.witnesskit.cli;

import io.github.witnesskit.Code;
import io.github.witnesskit.Diagnostic.Place;
import io.github.witnesskit.InputException;
import io.github.witnesskit.Task;
import io.github.witnesskit.Task.Language;
import io.github.witnesskit.Witness;
import io.github.witnesskit.cli.batch.Batch;
import io.github.witnesskit.cli.batch.BatchJob;
import io.github.witnesskit.cli.batch.BatchReport;
import io.github.witnesskit.cli.batch.BatchReport.ReportForm;
import io.github.witnesskit.cli.batch.BatchReport.Scoring;
import io.github.witnesskit.cli.batch.VerdictJson;
import io.github.witnesskit.cli.flags.Flags;
import io.github.witnesskit.io.AtomicFile;
import io.github.witnesskit.io.JsonWriter;
import io.github.witnesskit.io.Lines;
import io.github.witnesskit.replay.Replay;
import io.github.witnesskit.replay.Verdict;
import io.github.witnesskit.replay.testcomp.SuiteWriter;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;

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
  private final Option<Path> testSuite;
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
    testSuite =
        syntax.option(
            Path.class,
            "--test-suite",
            "DIR",
            "For C, also save a confirmed run as a Test-Comp suite.");
    limits = new ReplayOptions(syntax);
    syntax.example(
        "validate --witness witness.yml --property valid-assert.prp",
        "--input ../common --input Main.java");
  }

  @Override
  public int run(Terminal terminal) throws IOException {
    Function<Task, Replay> replays = limits.resolve();

    batch.excludes(file);
    batch.excludes(task.baseDirectory());
    batch.excludes(testSuite);
    debugging.check(batch);
    if (batch.isGiven()) {
      return runBatch(replays, terminal);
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
    refuseSuiteOverInputs();
    Verdict verdict = replay.validate(witness);
    if (wantsJson()) {
      JsonWriter json = new JsonWriter(terminal.out(), JsonWriter.Spelling.SPACED).beginObject();
      new VerdictJson(witness, verdict).writeMembers(json);
      json.end().endLine().flush();
    } else if (!terminal.isQuiet() || !verdict.isConfirmed()) {
      terminal.out().println(Flags.in(verdict.toString()));
    }
    debugging.save(replay, verified, witness, file.required(), verdict, terminal);
    if (testSuite.isGiven() && verdict.isConfirmed()) {
      replay.writeTestSuite(witness, testSuite.required());
    }
    return exitStatus(verdict.outcome());
  }

  /** Replay guards the task's own files, and knows nothing of these. */
  private void refuseSuiteOverInputs() throws InputException {
    if (!testSuite.isGiven()) {
      return;
    }
    List<Path> inputs =
        Stream.of(file.value(), task.definitionFile()).flatMap(Optional::stream).toList();
    for (Path written : SuiteWriter.filesIn(testSuite.required())) {
      if (AtomicFile.isOneOf(written, inputs)) {
        throw new InputException(
            Code.OUTPUT_IS_INPUT,
            Place.of(written.toString()),
            "this is an input and is never overwritten; choose another --test-suite");
      }
    }
  }

  private int runBatch(Function<Task, Replay> replays, Terminal terminal) throws IOException {
    List<BatchJob> jobs = jobs(terminal);
    Scoring scoring = tasks.isGiven() ? Scoring.SCORED : Scoring.UNSCORED;
    BatchReport report =
        new BatchReport(terminal.out(), terminal::progress, form(terminal), scoring);
    terminal.onInterrupt(report::interrupt);
    return exitStatus(new Batch(replays, task.dataModel(), terminal::trace).run(jobs, report));
  }

  private boolean wantsJson() {
    return output.value().equals(Optional.of(VerdictStyle.JSON));
  }

  private ReportForm form(Terminal terminal) {
    if (wantsJson()) {
      return ReportForm.JSON;
    }
    return terminal.isQuiet() ? ReportForm.QUIET_TEXT : ReportForm.TEXT;
  }

  private static int exitStatus(Verdict.Outcome outcome) {
    return switch (outcome) {
      case CONFIRMED -> DONE;
      case REJECTED -> FAILED;
      case UNDECIDED -> UNDECIDED;
    };
  }

  private List<BatchJob> jobs(Terminal terminal) throws InputException {
    Path source = batch.required();
    boolean ofResults = tasks.isGiven() || Files.isDirectory(source);
    if (task.isGiven()) {
      throw new UsageException(
          ofResults
              ? "with --batch DIR, --tasks DIR has the tasks"
              : "with --batch, each line names its own task");
    }
    Optional<String> property = task.propertyFile().map(Path::toString);
    if (!ofResults) {
      return terminal.read(
          batch, (in, name) -> BatchJob.ofLines(new Lines(in, name), source, property));
    }
    if (!tasks.isGiven()) {
      throw new UsageException("--batch DIR needs --tasks DIR");
    }
    return BatchJob.ofResults(source, tasks.required(), property);
  }
}
