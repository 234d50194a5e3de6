package io.github.witnesskit.cli;

import io.github.witnesskit.EventFile;
import io.github.witnesskit.Task;
import io.github.witnesskit.Task.Language;
import java.io.IOException;
import java.nio.file.Path;

/** {@code witnesskit events}. */
final class EventsCommand implements Command {
  private final Option<Path> events;
  private final TaskOptions task;
  private final OutputOptions output;

  EventsCommand(CommandSyntax syntax) {
    events =
        syntax.option(Path.class, "--events", "FILE", "The event file, or - for standard input.");
    task = new TaskOptions(syntax, Language.values());
    output = new OutputOptions(syntax);
    syntax.example(
        "events --events run.jsonl --property valid-assert.prp",
        "--input ../common --input Main.java --out-dir output");
  }

  @Override
  public int run(Terminal terminal) throws IOException {
    OutputOptions.Output out = output.resolve(events, task);
    Language language = task.language();
    Task.Builder verified = task.task(language);
    if (language == Language.C) {
      TaskOptions.requireComplete(verified.build());
    }
    return out.write(verified, terminal.read(events, EventFile::read), terminal);
  }
}
