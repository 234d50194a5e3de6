package io.github.witnesskit.cli;

import io.github.witnesskit.EventFile;
import io.github.witnesskit.Evidence;
import io.github.witnesskit.InputException;
import io.github.witnesskit.Task;
import io.github.witnesskit.Task.Language;
import io.github.witnesskit.bytecode.ClassFiles;
import io.github.witnesskit.io.SideThread;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Path;
import java.util.List;

/** {@code witnesskit events}. */
final class EventsCommand implements Command {
  private final Option<Path> events;
  private final TaskOptions task;
  private final OutputOptions output;
  private final SettleOptions settle;

  EventsCommand(CommandSyntax syntax) {
    events =
        syntax.option(Path.class, "--events", "FILE", "The event file, or - for standard input.");
    task = new TaskOptions(syntax, Language.values());
    output = new OutputOptions(syntax);
    settle = new SettleOptions(syntax);
    syntax.example(
        "events --events run.jsonl --property valid-assert.prp",
        "--input ../common --input Main.java --out-dir output");
  }

  @Override
  public int run(Terminal terminal) throws IOException {
    OutputOptions.Output out = output.resolve(events, task);
    Language language = task.language();
    Task.Builder verified = task.forWriting(language);
    SideThread rehearsal = out.rehearse(language);
    try (rehearsal) {
      return settle.write(() -> terminal.read(events, this::read), verified, out, terminal);
    }
  }

  private Evidence read(InputStream in, String name) throws InputException {
    if (settle.classPath().isEmpty()) {
      return EventFile.readEither(in, name);
    }
    Path base = task.baseDirectory().value().orElse(Path.of(""));
    List<Path> entries = settle.classPath().stream().map(base::resolve).toList();
    return EventFile.readEither(in, name, ClassFiles.of(entries));
  }
}
