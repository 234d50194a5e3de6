package io.github.witnesskit.cli;

import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;
import picocli.CommandLine;
import picocli.CommandLine.UnmatchedArgumentException;

/** The commands. Only the one that runs is set up, as each costs start-up time. */
enum Commands {
  EVENTS("Write the witness for an event file.", EventsCommand::new),
  LEGACY("Write the witness for SWAT's markers.", LegacyCommand::new),
  SMACK("Write the witness for a SMACK trace of a C program.", SmackCommand::new),
  FIND("Search for inputs that violate a property, and write the witness.", FindCommand::new),
  RECORD("Run a program on plain values, and write the witness.", RecordCommand::new),
  VALIDATE("Confirm or reject a witness by running its program.", ValidateCommand::new),
  SHRINK("Write a witness with fewer and simpler values.", ShrinkCommand::new),
  LINT("Check witnesses, with or without their sources.", LintCommand::new),
  CONVERT("Convert a witness to another format or version.", ConvertCommand::new),
  SHOW("Show a witness, trace or event file beside its source.", ShowCommand::new),
  BOOGIE("List and check the inline Boogie in C sources.", BoogieCommand::new),
  COMPLETION("Print the completion script for bash and zsh.", CompletionCommand::new);

  private final String summary;

  @SuppressWarnings("ImmutableEnumChecker") // A constructor has no state.
  private final Function<CommandSyntax, Command> constructor;

  Commands(String summary, Function<CommandSyntax, Command> constructor) {
    this.summary = summary;
    this.constructor = constructor;
  }

  static Optional<Commands> named(String word) {
    return Stream.of(values()).filter(command -> command.word().equals(word)).findFirst();
  }

  String word() {
    return name().toLowerCase(Locale.ROOT);
  }

  String summary() {
    return summary;
  }

  /** A new syntax with only the options that all commands have. */
  CommandSyntax syntax() {
    return new CommandSyntax("witnesskit " + word(), summary);
  }

  Command create(CommandSyntax syntax) {
    return constructor.apply(syntax);
  }

  /** The program with every command set up, for completion and suggestions. */
  static CommandLine all() {
    CommandLine top = new CommandSyntax("witnesskit", "").commandLine();
    for (Commands command : values()) {
      CommandSyntax syntax = new CommandSyntax(command.word(), command.summary());
      command.create(syntax);
      top.addSubcommand(command.word(), syntax.commandLine());
    }
    return top;
  }

  /** The command that picocli takes a mistyped word for. */
  static Optional<String> closestTo(String word) {
    return new UnmatchedArgumentException(all(), List.of(word))
        .getSuggestions().stream().findFirst();
  }
}
