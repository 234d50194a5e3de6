package io.github.witnesskit.cli;

/** {@code witnesskit smack}. */
final class SmackCommand implements Command {
  SmackCommand(Syntax syntax) {}

  @Override
  public int run(Terminal terminal) {
    throw new UsageException("this command is not built yet");
  }
}
