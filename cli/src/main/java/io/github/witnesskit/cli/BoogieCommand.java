package io.github.witnesskit.cli;

/** {@code witnesskit boogie}. */
final class BoogieCommand implements Command {
  BoogieCommand(Syntax syntax) {}

  @Override
  public int run(Terminal terminal) {
    throw new UsageException("this command is not built yet");
  }
}
