package io.github.witnesskit.cli;

import io.github.witnesskit.InputException;
import io.github.witnesskit.Markers;
import io.github.witnesskit.Task;
import io.github.witnesskit.Task.Language;
import io.github.witnesskit.io.SideThread;
import io.github.witnesskit.text.Printable;
import java.io.IOException;
import java.nio.file.Path;

/**
 * {@code witnesskit legacy}, and the form without a command that WitnessCreator's Java tool had.
 */
final class LegacyCommand implements Command {
  private final Option<String> base64;
  private final Option<Path> directory;
  private final Option<Path> file;
  private final TaskOptions task;
  private final OutputOptions output;
  private final SettleOptions settle;

  LegacyCommand(CommandSyntax syntax) {
    base64 =
        syntax.operand(
            String.class,
            "BASE64",
            "SWAT's output lines, in base64. If empty, the witness has no waypoints.");
    directory =
        syntax.operand(
            Path.class,
            "DIR",
            "The input if there is no other, and the default of --out-dir. Default: .");
    file =
        syntax.option(
            Path.class,
            "--markers-file",
            "FILE",
            "In place of BASE64: the lines or their base64, or - for standard input.");
    task = new TaskOptions(syntax, Language.JAVA);
    output = new OutputOptions(syntax);
    settle = new SettleOptions(syntax);
    syntax.example(
        "legacy --markers-file swat.log --property valid-assert.prp",
        "--input ../common --input Main.java --out-dir output");
  }

  static LegacyCommand bare(CommandSyntax syntax) {
    LegacyCommand command = new LegacyCommand(syntax);
    syntax.example("events --events run.jsonl --task Task.yml --out-dir output");
    return command;
  }

  /** A short word is valid base64 often enough, but rarely that of markers or of a blank. */
  static void refuseMistypedCommand(String word) {
    if (word.matches("[\\p{L}\\d._/-]{1,20}") && !decodes(word)) {
      throw new UsageException(
          Printable.excerpt(word)
              + " is neither a command nor the base64 of markers"
              + Commands.closestTo(word)
                  .map(command -> " (did you mean " + command + "?)")
                  .orElse(""));
    }
  }

  private static boolean decodes(String word) {
    try {
      Markers.decode(word, word);
      return true;
    } catch (InputException e) {
      return false;
    }
  }

  @Override
  public int run(Terminal terminal) throws IOException {
    base64.excludes(file);
    if (!file.isGiven()) {
      refuseMistypedCommand(base64.required());
    }
    OutputOptions.Output out = output.resolve(directory.value().orElse(Path.of("")), file, task);
    Task.Builder java = task.taskOr(directory.value().orElse(Path.of(".")));
    SideThread rehearsal = out.rehearse(Language.JAVA);
    try (rehearsal) {
      return settle.write(
          () ->
              file.isGiven()
                  ? terminal.read(file, Markers::read)
                  : Markers.decode(base64.required(), "<base64>"),
          java,
          out,
          terminal);
    }
  }
}
