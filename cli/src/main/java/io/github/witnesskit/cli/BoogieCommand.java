package io.github.witnesskit.cli;

import io.github.witnesskit.Diagnostic;
import io.github.witnesskit.Diagnostic.Severity;
import io.github.witnesskit.Task;
import io.github.witnesskit.smackd.InlineCall;
import io.github.witnesskit.smackd.InlineCalls;
import io.github.witnesskit.text.Printable;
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
    InlineCalls found = InlineCalls.of(task.build());
    found.diagnostics().forEach(problem -> report(problem, terminal));
    for (InlineCall call : found.calls()) {
      call.problem().ifPresent(problem -> report(problem, terminal));
      if (call.boogie().isPresent() && !terminal.isQuiet()) {
        String kind = call.placement().name().toLowerCase(Locale.ROOT);
        String boogie = call.boogie().get().replace("\n", "\\n").replace("\t", "\\t");
        terminal.out().println(Printable.escape(call.place() + ": " + kind + ": " + boogie));
      }
    }
    return failed ? FAILED : DONE;
  }

  private void report(Diagnostic diagnostic, Terminal terminal) {
    failed |= diagnostic.severity() == Severity.ERROR;
    terminal.flush(); // Keeps the order of the source where both streams go to one place.
    terminal.report(diagnostic);
  }
}
