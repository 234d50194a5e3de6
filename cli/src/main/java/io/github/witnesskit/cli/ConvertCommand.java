package io.github.witnesskit.cli;

import io.github.witnesskit.InputException;
import io.github.witnesskit.Metadata;
import io.github.witnesskit.Producer;
import io.github.witnesskit.Property;
import io.github.witnesskit.Task;
import io.github.witnesskit.Task.Language;
import io.github.witnesskit.Witness;
import io.github.witnesskit.Witnesses;
import io.github.witnesskit.replay.Recording;
import io.github.witnesskit.replay.Replay;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Optional;
import java.util.function.Function;

/** {@code witnesskit convert}. */
final class ConvertCommand implements Command {
  private final Option<Path> file;
  private final Option<OutputOptions.Formats> to;
  private final TaskOptions task;
  private final OutputOptions output;
  private final Option<Boolean> replay;
  private final ReplayOptions limits;

  ConvertCommand(CommandSyntax syntax) {
    file = syntax.operand(Path.class, "WITNESS", "YAML or GraphML, gzipped or not.");
    to = syntax.option(OutputOptions.Formats.class, "--to", "yaml|graphml", "The format to write.");
    task = new TaskOptions(syntax, Language.values());
    output = new OutputOptions(syntax, to);
    replay =
        syntax.flag(
            "--replay",
            "Find a run of the program that matches, and write it as an exact witness.");
    limits = new ReplayOptions(syntax);
    syntax.example("convert witness.graphml --to yaml --task Task.yml --out-dir converted");
  }

  @Override
  public int run(Terminal terminal) throws IOException {
    if (!to.isGiven()) {
      throw to.missing();
    }
    limits.require(replay);
    OutputOptions.Output out = output.resolve(file, task);
    if (replay.isGiven()) {
      return upgrade(out, terminal);
    }
    Witness witness = Witness.read(file.required());
    Metadata metadata = witness.metadata();
    Producer producer = output.producer(metadata.producer());

    if (!task.isGiven()) {
      return out.write(witness.with(withOptions(metadata, producer)), terminal);
    }
    Task sources = sourcesOf(metadata).producer(producer).build();
    return out.write(Witnesses.of(sources).from(witness), terminal);
  }

  private int upgrade(OutputOptions.Output out, Terminal terminal) throws IOException {
    Function<Task, Replay> replays = limits.resolve();
    Witness witness = Witness.read(file.required());
    Task.Builder sources =
        ReplayOptions.completed(sourcesOf(witness.metadata()), witness.metadata());
    Recording recording = replays.apply(sources.build()).upgrade(witness);
    return ReplayOptions.write(recording, sources, out, terminal);
  }

  private Task.Builder sourcesOf(Metadata metadata) throws InputException {
    return metadata.property().isPresent()
        ? task.sources(metadata.language())
        : task.task(metadata.language());
  }

  private Metadata withOptions(Metadata metadata, Producer producer) throws InputException {
    Optional<Path> property = task.propertyFile();
    Metadata.Builder changed = metadata.toBuilder().producer(producer);
    task.dataModel().ifPresent(changed::dataModel);
    if (property.isPresent()) {
      changed.property(Property.read(property.get()));
    }
    return changed.build();
  }
}
