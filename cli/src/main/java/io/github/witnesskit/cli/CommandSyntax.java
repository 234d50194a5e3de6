package io.github.witnesskit.cli;

import static java.util.Objects.requireNonNullElse;

import java.util.List;
import java.util.stream.Stream;
import picocli.CommandLine;
import picocli.CommandLine.Model.ArgSpec;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;
import picocli.CommandLine.Model.PositionalParamSpec;

/**
 * The options and operands of a command. They are declared in code, as picocli's annotations would
 * add a tenth of a second to each start.
 */
final class CommandSyntax {
  private final CommandSpec spec = CommandSpec.create();
  private final Option<Boolean> quiet;
  private final Option<Boolean> verbose;
  private final Option<Boolean> help;
  private final Option<Boolean> version;
  private int operands;

  CommandSyntax(String name, String summary) {
    spec.name(name)
        .usageMessage()
        .description(summary)
        .abbreviateSynopsis(true)
        .sortOptions(false)
        .width(100)
        .longOptionsMaxWidth(30);
    spec.parser()
        .expandAtFiles(false)
        .overwrittenOptionsAllowed(true)
        .caseInsensitiveEnumValuesAllowed(true);
    quiet = flag(100, "Print errors only.", "-q", "--quiet");
    verbose = flag(101, "Print a stack trace on failure.", "-v", "--verbose");
    help = flag(102, "Print this help.", "-h", "--help");
    version = flag(103, "Print the version.", "--version");
  }

  /** An option without a value. Ask it {@link Option#isGiven}. */
  Option<Boolean> flag(String name, String description) {
    return flag(spec.options().size(), description, name);
  }

  /**
   * An option with a value. It may be repeated: {@link Option#values} has all values, and {@link
   * Option#value} the last.
   */
  <T> Option<T> option(
      Class<T> type, String name, String label, String description, String... aliases) {
    String[] names = Stream.concat(Stream.of(name), Stream.of(aliases)).toArray(String[]::new);
    OptionSpec.Builder option =
        OptionSpec.builder(names)
            .paramLabel(label)
            .description(description)
            .order(spec.options().size());
    return add(type, name, option.type(List.class).auxiliaryTypes(type).arity("1").build());
  }

  /** The next operand. Like an option, it is required only if the command asks for it so. */
  <T> Option<T> operand(Class<T> type, String label, String description) {
    return operand(type, label, description, Integer.toString(operands++), "0..1");
  }

  /** All remaining operands. */
  <T> Option<T> operands(Class<T> type, String label, String description) {
    return operand(type, label, description, operands + "..*", "0..*");
  }

  /** Ends the help with an example, given without the program's name. */
  void example(String... lines) {
    spec.usageMessage().footer("%nExample:%n  witnesskit " + String.join(" \\%n      ", lines));
  }

  CommandSyntax synopsis(String... lines) {
    spec.usageMessage().customSynopsis(lines);
    return this;
  }

  CommandLine commandLine() {
    return new CommandLine(spec);
  }

  /** Reads the words into the options. Returns false if they only asked for help or the version. */
  boolean parse(List<String> words, Terminal terminal) {
    CommandLine parser = commandLine();
    try {
      parser.parseArgs(words.toArray(String[]::new));
    } catch (CommandLine.UnmatchedArgumentException e) {
      List<String> similar = e.getSuggestions();
      throw new UsageException(
          e.getMessage()
              + (similar.isEmpty() ? "" : " (similar: " + String.join(", ", similar) + ")"));
    } catch (CommandLine.ParameterException e) {
      throw new UsageException(String.valueOf(e.getMessage()));
    }
    terminal.setVolume(quiet.isGiven(), verbose.isGiven());
    if (help.isGiven()) {
      parser.usage(terminal.out(), CommandLine.Help.Ansi.OFF);
    } else if (version.isGiven()) {
      terminal
          .out()
          .println(
              "witnesskit "
                  + requireNonNullElse(
                      CommandSyntax.class.getPackage().getImplementationVersion(), "(unpackaged)"));
    }
    return !help.isGiven() && !version.isGiven();
  }

  private Option<Boolean> flag(int order, String description, String... names) {
    return add(
        Boolean.class,
        names[0],
        OptionSpec.builder(names).description(description).order(order).build());
  }

  private <T> Option<T> operand(
      Class<T> type, String label, String description, String index, String arity) {
    return add(
        type,
        label,
        PositionalParamSpec.builder()
            .paramLabel(label)
            .description(description)
            .index(index)
            .arity(arity)
            .type(List.class)
            .auxiliaryTypes(type)
            .build());
  }

  private <T> Option<T> add(Class<T> type, String name, ArgSpec argument) {
    spec.add(argument);
    return new Option<>(type, name, argument);
  }
}
