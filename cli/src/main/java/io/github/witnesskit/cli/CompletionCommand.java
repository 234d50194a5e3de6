package io.github.witnesskit.cli;

import picocli.AutoComplete;
import picocli.CommandLine;

/** {@code witnesskit completion}. */
final class CompletionCommand implements Command {
  CompletionCommand(Syntax syntax) {
    syntax.example("completion > ~/.local/share/bash-completion/completions/witnesskit");
  }

  @Override
  public int run(Terminal terminal) {
    CommandLine top = new Syntax("witnesskit", "").commandLine();
    for (Commands command : Commands.values()) {
      Syntax syntax = new Syntax(command.word(), command.summary());
      command.create(syntax);
      top.addSubcommand(command.word(), syntax.commandLine());
    }
    terminal.out().print(AutoComplete.bash("witnesskit", top));
    return DONE;
  }
}
