package io.github.witnesskit.cli;

import io.github.witnesskit.Code;
import io.github.witnesskit.Diagnostic;
import io.github.witnesskit.Diagnostic.Place;
import io.github.witnesskit.Diagnostic.Severity;
import io.github.witnesskit.Task;
import io.github.witnesskit.Task.Language;
import io.github.witnesskit.replay.Recording;
import io.github.witnesskit.replay.Replay;
import java.io.IOException;
import java.util.function.Function;

/** {@code witnesskit find}. */
final class FindCommand implements Command {
  private final TaskOptions task;
  private final OutputOptions output;
  private final ReplayOptions limits;

  FindCommand(CommandSyntax syntax) {
    task = new TaskOptions(syntax, Language.values());
    output = new OutputOptions(syntax);
    limits = new ReplayOptions(syntax);
    syntax.example("find --task Task.yml --out-dir output");
  }

  @Override
  public int run(Terminal terminal) throws IOException {
    Function<Task, Replay> replays = limits.resolve();
    OutputOptions.Output out = output.resolve(task);
    Task.Builder verified = task.forWriting(task.language());
    Recording found;
    try {
      found = replays.apply(verified.build()).find(runs -> terminal.progress("runs: " + runs));
    } finally {
      terminal.progress("");
    }
    if (found.counterexample().isEmpty()) {
      String message = "there is no witness, as " + found.ending();
      terminal.report(new Diagnostic(Severity.NOTE, Code.NO_VIOLATION, Place.NONE, message));
      return UNDECIDED;
    }
    return out.write(verified, found.orElseThrow(), terminal);
  }
}
