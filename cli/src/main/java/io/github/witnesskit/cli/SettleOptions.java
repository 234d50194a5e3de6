package io.github.witnesskit.cli;

import io.github.witnesskit.Counterexample;
import io.github.witnesskit.Task;
import java.io.IOException;

/** {@code --replay} and its limits, for the commands that write the witness of a counterexample. */
final class SettleOptions {
  /** Reads the command's input. */
  interface Input {
    Counterexample read() throws IOException;
  }

  private final Option<Boolean> replay;
  private final ReplayOptions limits;

  SettleOptions(CommandSyntax syntax) {
    replay =
        syntax.flag(
            "--replay", "Run the program on the values, to settle each column and the target.");
    limits = new ReplayOptions(syntax);
  }

  /** Checks the options, reads the input, writes its witness, and returns the exit status. */
  int write(Input input, Task.Builder task, OutputOptions.Output out, Terminal terminal)
      throws IOException {
    limits.require(replay);
    return replay.isGiven()
        ? ReplayOptions.write(
            limits.resolve().apply(task.build()).settle(input.read()), task, out, terminal)
        : out.write(task, input.read(), terminal);
  }
}
