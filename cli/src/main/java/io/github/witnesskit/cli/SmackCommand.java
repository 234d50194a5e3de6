package io.github.witnesskit.cli;

import io.github.witnesskit.Code;
import io.github.witnesskit.Diagnostic;
import io.github.witnesskit.Diagnostic.Severity;
import io.github.witnesskit.Task;
import io.github.witnesskit.Task.Language;
import io.github.witnesskit.smackd.SmackSchema;
import io.github.witnesskit.smackd.SmackTrace;
import java.io.IOException;
import java.nio.file.Path;
import java.util.concurrent.atomic.AtomicBoolean;

/** {@code witnesskit smack}. */
final class SmackCommand implements Command {
  private final Option<Path> trace;
  private final TaskOptions task;
  private final OutputOptions output;
  private final SettleOptions settle;
  private final Option<Boolean> checkSchema;
  private final Option<Boolean> smackd;

  SmackCommand(CommandSyntax syntax) {
    trace =
        syntax.option(
            Path.class,
            "--trace",
            "FILE",
            "SMACK's --json-file or --smackd output, or - for standard input.");
    task = new TaskOptions(syntax, Language.C);
    output = new OutputOptions(syntax);
    settle = new SettleOptions(syntax);
    checkSchema =
        syntax.flag("--check-schema", "Only list where the trace deviates from SMACK'D's schema.");
    smackd = syntax.flag("--to-smackd", "Only print the trace in the form that SMACK'D reads.");
    syntax.example(
        "smack --trace trace.json --input prog.c --property unreach-call.prp",
        "--data-model LP64 --out-dir output");
  }

  @Override
  public int run(Terminal terminal) throws IOException {
    checkSchema.excludes(smackd);
    if (!checkSchema.isGiven() && !smackd.isGiven()) {
      return writeWitness(terminal);
    }
    if (task.isGiven()) {
      throw new UsageException("--check-schema and --to-smackd write no witness, and take no task");
    }
    if (checkSchema.isGiven()) {
      return checkSchema(terminal);
    }
    terminal.read(trace, SmackTrace::read).write(terminal.out());
    return DONE;
  }

  private int writeWitness(Terminal terminal) throws IOException {
    OutputOptions.Output out = output.resolve(trace, task);
    Task.Builder c = task.forWriting(Language.C);
    return settle.write(
        () -> terminal.read(trace, SmackTrace::read).counterexample(c.build()), c, out, terminal);
  }

  private int checkSchema(Terminal terminal) throws IOException {
    return terminal.read(
        trace,
        (in, name) -> {
          AtomicBoolean deviates = new AtomicBoolean();
          SmackSchema.check(
              in,
              name,
              found -> {
                deviates.set(true);
                terminal
                    .out()
                    .println(
                        new Diagnostic(
                            Severity.ERROR, Code.SCHEMA, found.place(), found.message()));
              });
          return deviates.get() ? FAILED : DONE;
        });
  }
}
