package io.github.witnesskit.cli;

import io.github.witnesskit.Diagnostic;
import io.github.witnesskit.Diagnostic.Severity;
import io.github.witnesskit.InputException;
import io.github.witnesskit.Task;
import io.github.witnesskit.Task.Language;
import io.github.witnesskit.cli.flags.Flags;
import io.github.witnesskit.io.AtomicFile;
import io.github.witnesskit.viewer.View;
import io.github.witnesskit.viewer.View.ListingOption;
import io.github.witnesskit.viewer.Viewer;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** {@code witnesskit show}. */
final class ShowCommand implements Command {
  private final Option<Path> file;
  private final TaskOptions task;
  private final Option<Path> html;
  private final Option<Path> sarif;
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
    sarif =
        syntax.option(
            Path.class, "--sarif", "OUT.sarif", "Write SARIF 2.1.0 for an editor, not a listing.");
    all = syntax.flag("--all", "List every step in full: repeats and SMACK's internals too.");
    syntax.example("show output/witness.yml --task Task.yml --html witness.html");
  }

  @Override
  public int run(Terminal terminal) throws IOException {
    all.excludes(html);
    all.excludes(sarif);
    if (html.isGiven() && absolute(html).equals(absolute(sarif))) {
      throw sarif.wrong("names the same file as --html");
    }
    View view = terminal.read(file, viewer()::read);
    List<Diagnostic> diagnostics = view.diagnostics();
    diagnostics.forEach(terminal::report);
    write(html, view::writePage, view, terminal);
    write(sarif, view::writeSarif, view, terminal);
    if (!html.isGiven() && !sarif.isGiven()) {
      print(view, terminal);
    }
    boolean hasErrors = diagnostics.stream().anyMatch(found -> found.severity() == Severity.ERROR);
    return hasErrors ? FAILED : DONE;
  }

  private Viewer viewer() {
    boolean wanted =
        task.isGiven() || task.propertyFile().isPresent() || task.dataModel().isPresent();
    return wanted ? Viewer.byLanguage(new GivenTask()) : Viewer.withoutSources();
  }

  /** The task of the command line, which tells the language of an event file too. */
  private final class GivenTask implements Viewer.TaskByLanguage {
    @Override
    public Task task(Language language) throws InputException {
      return task.sources(language).build();
    }

    @Override
    public Language languageOfEvents() throws InputException {
      return task.language();
    }
  }

  private void print(View view, Terminal terminal) {
    List<ListingOption> options = new ArrayList<>();
    if (terminal.wantsColour()) {
      options.add(ListingOption.COLOUR);
    }
    if (all.isGiven()) {
      options.add(ListingOption.ALL);
    }
    view.printListing(Flags.in(terminal.out()), options.toArray(ListingOption[]::new));
  }

  private static Optional<Path> absolute(Option<Path> output) {
    return output.value().map(path -> path.toAbsolutePath().normalize());
  }

  private void write(Option<Path> output, AtomicFile.Content content, View view, Terminal terminal)
      throws InputException {
    if (output.isGiven()) {
      List<Path> inputs = new ArrayList<>(view.inputs());
      inputs.add(file.required());
      task.definitionFile().ifPresent(inputs::add);
      OutputFile.write(output, inputs, "this is an input, so it is not replaced", content);
      terminal.wrote(output.required());
    }
  }
}
