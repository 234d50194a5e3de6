package io.github.witnesskit.cli;

/** {@code witnesskit show}. */
final class ShowCommand implements Command {
  ShowCommand(Syntax syntax) {}

  @Override
  public int run(Terminal terminal) {
    throw new UsageException("this command is not built yet");
  }
}
