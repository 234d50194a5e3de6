package io.github.witnesskit.cli;

import io.github.witnesskit.Code;
import io.github.witnesskit.Diagnostic;
import io.github.witnesskit.Diagnostic.Place;
import io.github.witnesskit.Diagnostic.Severity;
import io.github.witnesskit.InputException;
import io.github.witnesskit.Task;
import io.github.witnesskit.boogie.InlineCode;
import io.github.witnesskit.boogie.InlineCodeException;
import io.github.witnesskit.io.Printable;
import io.github.witnesskit.source.Position;
import io.github.witnesskit.source.SourceFile;
import io.github.witnesskit.source.SourceText;
import io.github.witnesskit.source.Sources;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Locale;

/** {@code witnesskit boogie}. */
final class BoogieCommand implements Command {
  private final Option<Path> files;
  private boolean failed;

  BoogieCommand(CommandSyntax syntax) {
    files =
        syntax.operands(Path.class, "FILE", "A C source, or a directory of .c, .h and .i files.");
    syntax.example("boogie model.c");
  }

  @Override
  public int run(Terminal terminal) throws IOException {
    if (!files.isGiven()) {
      throw files.missing();
    }
    Task.Builder task = Task.c();
    files.values().forEach(task::input);
    Sources sources = Sources.of(task.build());
    sources.diagnostics().forEach(problem -> report(problem, terminal));
    for (SourceFile file : sources.files()) {
      try {
        SourceText text = file.text();
        for (InlineCall call : InlineCalls.in(text.content())) {
          Position at = text.position(call.offset());
          print(call, new Place(file.name(), at.line(), at.column()), terminal);
        }
      } catch (InputException e) {
        report(e.diagnostic(), terminal);
      }
    }
    return failed ? FAILED : DONE;
  }

  private void print(InlineCall call, Place place, Terminal terminal) {
    String function = call.placement().functionName();
    if (call instanceof InlineCall.Literal literal) {
      try {
        String kind = call.placement().name().toLowerCase(Locale.ROOT);
        String boogie = expand(literal).replace("\n", "\\n").replace("\t", "\\t");
        if (!terminal.isQuiet()) {
          terminal.out().println(Printable.escape(place + ": " + kind + ": " + boogie));
        }
      } catch (InlineCodeException e) {
        report(error(place, function + ": " + e.reason()), terminal);
      }
    } else if (call instanceof InlineCall.Opaque opaque) {
      String message = function + " is not checked: " + opaque.reason();
      report(new Diagnostic(Severity.WARNING, Code.NOT_CHECKED, place, message), terminal);
    } else if (call instanceof InlineCall.Broken broken) {
      report(error(place, function + ": " + broken.reason()), terminal);
    }
  }

  private static String expand(InlineCall.Literal call) {
    return InlineCode.of(call.format())
        .expand(
            call.arguments().stream()
                .map(io.github.witnesskit.boogie.Argument::text)
                .toArray(io.github.witnesskit.boogie.Argument[]::new));
  }

  private static Diagnostic error(Place place, String message) {
    return new Diagnostic(Severity.ERROR, Code.BAD_INLINE_CODE, place, message);
  }

  private void report(Diagnostic diagnostic, Terminal terminal) {
    failed |= diagnostic.severity() == Severity.ERROR;
    terminal.flush(); // Keeps the order of the source where both streams go to one place.
    terminal.report(diagnostic);
  }
}
