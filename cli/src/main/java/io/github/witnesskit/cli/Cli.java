package io.github.witnesskit.cli;

import io.github.witnesskit.InputException;
import io.github.witnesskit.text.FileErrors;
import java.io.IOException;
import java.nio.file.FileSystemException;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;

/** Picks the command, runs it, and turns each failure into a message and an exit status. */
final class Cli {
  private static final Set<String> VOLUME = Set.of("-q", "--quiet", "-v", "--verbose");

  private final Terminal terminal;

  Cli(Terminal terminal) {
    this.terminal = terminal;
  }

  int run(String... args) {
    List<String> words = new ArrayList<>(List.of(args));
    int first = (int) words.stream().takeWhile(VOLUME::contains).count();
    String word = first < words.size() ? words.get(first) : null;
    Commands named = word == null ? null : Commands.named(word).orElse(null);
    String help = named == null ? "witnesskit --help" : "witnesskit " + word + " --help";
    try {
      if (named != null) {
        words.remove(first);
        CommandSyntax syntax = named.syntax();
        return run(syntax, named.create(syntax), words);
      }
      if (word == null) {
        throw new UsageException("a command is missing");
      }
      if (!word.startsWith("-")) {
        LegacyCommand.refuseMistypedCommand(word);
      }
      CommandSyntax syntax = overview();
      return run(syntax, LegacyCommand.bare(syntax), words);
    } catch (UsageException e) {
      terminal.error(e.getMessage() + "; see " + help);
      return Command.WRONG_USAGE;
    } catch (InputException e) {
      terminal.report(e.diagnostic());
      return fail(e);
    } catch (IOException e) {
      terminal.error(
          (e instanceof FileSystemException f ? f.getFile() + ": " : "") + FileErrors.reason(e));
      return fail(e);
    } catch (OutOfMemoryError e) {
      terminal.error("out of memory; allow more with JAVA_OPTS=-Xmx4g");
      return fail(e);
    } catch (NoClassDefFoundError e) {
      terminal.error(
          "a class is missing: "
              + e.getMessage()
              + "; witnesskit needs a Java with the modules java.logging, java.management and java.xml");
      return fail(e);
    } catch (RuntimeException | StackOverflowError e) {
      terminal.error("internal error: " + e + "; -v shows where");
      return fail(e);
    } finally {
      terminal.flush();
    }
  }

  private int run(CommandSyntax syntax, Command command, List<String> words) throws IOException {
    if (!syntax.parse(words, terminal)) {
      return Command.DONE;
    }
    int status = command.run(terminal);
    if (terminal.out().checkError()) {
      throw new IOException("standard output cannot be written");
    }
    return status;
  }

  private int fail(Throwable cause) {
    terminal.trace(cause);
    return Command.FAILED;
  }

  private static CommandSyntax overview() {
    StringBuilder text =
        new StringBuilder(
            "Writes, checks, converts, replays and shows SV-COMP witnesses of C and Java programs.%n%nCommands:");
    for (Commands command : Commands.values()) {
      text.append("%n  ")
          .append(command.word())
          .append(" ".repeat(12 - command.word().length()))
          .append(command.summary());
    }
    return new CommandSyntax(
            "witnesskit",
            text
                + "%n%nEach has its own --help. Without a command, the arguments are WitnessCreator's:")
        .synopsis("witnesskit COMMAND [OPTION]...", "       witnesskit BASE64 [DIR] [OPTION]...");
  }
}
