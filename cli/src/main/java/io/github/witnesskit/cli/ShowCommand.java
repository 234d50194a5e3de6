package io.github.witnesskit.cli;

import io.github.witnesskit.Diagnostic;
import io.github.witnesskit.Diagnostic.Severity;
import io.github.witnesskit.EventFile;
import io.github.witnesskit.InputException;
import io.github.witnesskit.Task;
import io.github.witnesskit.Task.Language;
import io.github.witnesskit.Witness;
import io.github.witnesskit.WitnessFormat;
import io.github.witnesskit.cli.view.FileKind;
import io.github.witnesskit.cli.view.Listing;
import io.github.witnesskit.cli.view.Page;
import io.github.witnesskit.cli.view.View;
import io.github.witnesskit.io.Utf8;
import io.github.witnesskit.smackd.SmackTrace;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** {@code witnesskit show}. */
final class ShowCommand implements Command {
  private final Option<Path> file;
  private final TaskOptions task;
  private final Option<Path> html;
  private final Option<Boolean> all;

  ShowCommand(CommandSyntax syntax) {
    file =
        syntax.operand(
            Path.class,
            "FILE",
            "A witness in YAML or GraphML, a SMACK trace or an event file; - for standard input.");
    task = new TaskOptions(syntax, Language.values());
    html =
        syntax.option(
            Path.class, "--html", "OUT.html", "Write a page to step through, not a listing.");
    all = syntax.flag("--all", "List every step in full: repeats and SMACK's internals too.");
    syntax.example("show output/witness.yml --task Task.yml --html witness.html");
  }

  @Override
  public int run(Terminal terminal) throws IOException {
    all.excludes(html);
    View view = terminal.read(file, this::read);
    List<Diagnostic> diagnostics = view.diagnostics();
    diagnostics.forEach(terminal::report);
    if (html.isGiven()) {
      write(view);
      terminal.wrote(html.required());
    } else {
      new Listing(view, terminal.out(), terminal.wantsColour(), all.isGiven()).print();
    }
    return diagnostics.stream().anyMatch(found -> found.severity() == Severity.ERROR)
        ? FAILED
        : DONE;
  }

  private View read(InputStream stream, String name) throws IOException {
    InputStream in = Utf8.withoutBom(stream, name);
    return switch (FileKind.of(in, name)) {
      case EVENTS -> View.of(name, EventFile.read(in, name), sources(Language.JAVA));
      case TRACE -> View.of(name, SmackTrace.read(in, name), sources(Language.C));
      case WITNESS -> {
        Witness witness = WitnessFormat.read(in, name, WitnessFormat.available()).witness();
        yield View.of(name, witness, sources(witness.metadata().language()));
      }
    };
  }

  private Optional<Task> sources(Language language) throws InputException {
    boolean wanted =
        task.isGiven() || task.propertyFile().isPresent() || task.dataModel().isPresent();
    return wanted ? Optional.of(task.sources(language).build()) : Optional.empty();
  }

  private void write(View view) throws InputException {
    List<Path> inputs = new ArrayList<>(view.taskFiles());
    inputs.add(file.required());
    task.definitionFile().ifPresent(inputs::add);
    OutputFile.write(
        html, inputs, "this is an input, so it is not replaced", out -> Page.write(view, out));
  }
}
