package io.github.witnesskit.cli;

/** {@code witnesskit record}. */
final class RecordCommand implements Command {
  RecordCommand(Syntax syntax) {}

  @Override
  public int run(Terminal terminal) {
    throw new UsageException("this command is not built yet");
  }
}
