package io.github.witnesskit.cli;

import picocli.AutoComplete;

/** {@code witnesskit completion}. */
final class CompletionCommand implements Command {
  CompletionCommand(CommandSyntax syntax) {
    syntax.example("completion > ~/.local/share/bash-completion/completions/witnesskit");
  }

  @Override
  public int run(Terminal terminal) {
    terminal.out().print(AutoComplete.bash("witnesskit", Commands.all()));
    return DONE;
  }
}
