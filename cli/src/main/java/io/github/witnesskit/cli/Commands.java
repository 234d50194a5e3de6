package io.github.witnesskit.cli;

import static java.util.Comparator.comparingInt;

import java.util.Locale;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** The commands. Only the one that runs is set up, as each costs start-up time. */
enum Commands {
  EVENTS("Write the witness for a Java event file.", EventsCommand::new),
  LEGACY("Write the witness for SWAT's markers.", LegacyCommand::new),
  SMACK("Write the witness for a SMACK trace of a C program.", SmackCommand::new),
  RECORD("Run a Java program on plain values, and write the witness.", RecordCommand::new),
  VALIDATE("Confirm or reject a witness by running its program.", ValidateCommand::new),
  LINT("Check witnesses, with or without their sources.", LintCommand::new),
  CONVERT("Convert a witness to another format or version.", ConvertCommand::new),
  SHOW("Show a witness, trace or event file beside its source.", ShowCommand::new),
  BOOGIE("List and check the inline Boogie in C sources.", BoogieCommand::new),
  COMPLETION("Print the completion script for bash and zsh.", CompletionCommand::new);

  private final String summary;

  @SuppressWarnings("ImmutableEnumChecker") // A constructor has no state.
  private final Function<Syntax, Command> constructor;

  Commands(String summary, Function<Syntax, Command> constructor) {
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
  Syntax syntax() {
    return new Syntax("witnesskit " + word(), summary);
  }

  Command create(Syntax syntax) {
    return constructor.apply(syntax);
  }

  /** The command whose name is fewest edits away, unless it has little in common with the word. */
  static Optional<Commands> closestTo(String word) {
    String typed = word.toLowerCase(Locale.ROOT);
    return Stream.of(values())
        .filter(command -> edits(typed, command.word()) <= command.word().length() / 2)
        .min(comparingInt(command -> edits(typed, command.word())));
  }

  private static int edits(String from, String to) {
    int[] row = IntStream.rangeClosed(0, to.length()).toArray();
    for (int i = 0; i < from.length(); i++) {
      int diagonal = row[0]++;
      for (int j = 0; j < to.length(); j++) {
        int replace = diagonal + (from.charAt(i) == to.charAt(j) ? 0 : 1);
        diagonal = row[j + 1];
        row[j + 1] = Math.min(replace, Math.min(row[j], row[j + 1]) + 1);
      }
    }
    return row[to.length()];
  }
}
