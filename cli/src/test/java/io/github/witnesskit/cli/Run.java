package io.github.witnesskit.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.util.Map;
import java.util.stream.Stream;

/** One run of the command line, in this JVM. */
record Run(int status, String out, String err) {
  /** Each argument is passed as its {@code toString}, so paths need no conversion. */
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
    int status = new Cli(terminal).run(Stream.of(args).map(String::valueOf).toArray(String[]::new));
    return new Run(status, out.toString(UTF_8), err.toString(UTF_8));
  }
}
