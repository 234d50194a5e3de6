package io.github.witnesskit.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.util.Map;
import java.util.stream.Stream;

/** One run of the command line, in this JVM. */
record Run(int status, String out, String err) {
  /** An argument is passed as its {@code toString}, and an array as its elements. */
  static Run of(Object... args) {
    return withInput("", args);
  }

  static Run withInput(String input, Object... args) {
    return run(input, false, Map.of(), args);
  }

  /** A run whose output a person watches. */
  static Run onTerminal(Map<String, String> environment, Object... args) {
    return run("", true, environment, args);
  }

  private static Run run(
      String input, boolean interactive, Map<String, String> environment, Object... args) {
    ByteArrayOutputStream out = new ByteArrayOutputStream();
    ByteArrayOutputStream err = new ByteArrayOutputStream();
    Terminal terminal =
        new Terminal(
            new ByteArrayInputStream(input.getBytes(UTF_8)),
            out,
            err,
            () -> interactive,
            environment);
    int status = new Cli(terminal).run(words(args).toArray(String[]::new));
    return new Run(status, out.toString(UTF_8), err.toString(UTF_8));
  }

  private static Stream<String> words(Object argument) {
    return argument instanceof Object[] several
        ? Stream.of(several).flatMap(Run::words)
        : Stream.of(String.valueOf(argument));
  }
}
