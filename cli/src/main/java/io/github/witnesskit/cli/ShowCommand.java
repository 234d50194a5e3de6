package io.github.witnesskit.cli;

import io.github.witnesskit.Diagnostic;
import io.github.witnesskit.Diagnostic.Severity;
import io.github.witnesskit.InputException;
import io.github.witnesskit.Task.Language;
import io.github.witnesskit.viewer.View;
import io.github.witnesskit.viewer.View.ListingOption;
import io.github.witnesskit.viewer.Viewer;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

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
    View view = terminal.read(file, viewer()::read);
    List<Diagnostic> diagnostics = view.diagnostics();
    diagnostics.forEach(terminal::report);
    if (html.isGiven()) {
      write(view);
      terminal.wrote(html.required());
    } else {
      print(view, terminal);
    }
    return diagnostics.stream().anyMatch(found -> found.severity() == Severity.ERROR)
        ? FAILED
        : DONE;
  }

  private Viewer viewer() {
    boolean wanted =
        task.isGiven() || task.propertyFile().isPresent() || task.dataModel().isPresent();
    return wanted
        ? Viewer.byLanguage(language -> task.sources(language).build())
        : Viewer.withoutSources();
  }

  private void print(View view, Terminal terminal) {
    List<ListingOption> options = new ArrayList<>();
    if (terminal.wantsColour()) {
      options.add(ListingOption.COLOUR);
    }
    if (all.isGiven()) {
      options.add(ListingOption.ALL);
    }
    view.printListing(terminal.out(), options.toArray(ListingOption[]::new));
  }

  private void write(View view) throws InputException {
    List<Path> inputs = new ArrayList<>(view.inputs());
    inputs.add(file.required());
    task.definitionFile().ifPresent(inputs::add);
    OutputFile.write(html, inputs, "this is an input, so it is not replaced", view::writePage);
  }
}
