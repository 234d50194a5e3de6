package io.github.witnesskit.cli;

import io.github.witnesskit.Counterexample;
import io.github.witnesskit.Evidence;
import io.github.witnesskit.Task;
import io.github.witnesskit.replay.Replay;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;

/** {@code --replay} and its limits, for the commands that write the witness of a counterexample. */
final class SettleOptions {
  /** Reads the command's input. */
  interface Input {
    Evidence read() throws IOException;
  }

  private final Option<Boolean> replay;
  private final ReplayOptions limits;

  SettleOptions(CommandSyntax syntax) {
    replay =
        syntax.flag(
            "--replay", "Run the program on the values, to settle each column and the target.");
    limits = new ReplayOptions(syntax);
  }

  /** The entries of {@code --class-path}, which needs no {@code --replay}. */
  List<Path> classPath() {
    return limits.classPath();
  }

  /** Checks the options, reads the input, writes its witness, and returns the exit status. */
  int write(Input input, Task.Builder task, OutputOptions.Output out, Terminal terminal)
      throws IOException {
    limits.require(replay);
    if (!replay.isGiven()) {
      return out.write(task, input.read(), terminal);
    }
    Replay runs = limits.resolve().apply(task.build());
    if (!(input.read() instanceof Counterexample counterexample)) {
      throw replay.wrong("needs a violation, but this is a proof; use validate on its witness");
    }
    return ReplayOptions.write(runs.settle(counterexample), task, out, terminal);
  }
}
