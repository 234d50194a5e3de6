package io.github.witnesskit.cli;

import java.io.IOException;

/** One job of the command line. Its constructor declares its options on a {@link CommandSyntax}. */
interface Command {
  int DONE = 0;
  int FAILED = 1;
  int WRONG_USAGE = 2;
  int UNDECIDED = 3;

  /**
   * Does the job with the parsed options, and returns the exit status.
   *
   * @throws UsageException if the options make no sense together
   */
  int run(Terminal terminal) throws IOException;
}
