package io.github.witnesskit.cli;

/** {@code witnesskit validate}. */
final class ValidateCommand implements Command {
  ValidateCommand(Syntax syntax) {}

  @Override
  public int run(Terminal terminal) {
    throw new UsageException("this command is not built yet");
  }
}
