package io.github.witnesskit.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.github.witnesskit.testing.Programs;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** Starts the command in a JVM of its own, for the tests of its surroundings. */
final class OwnJvm {
  private static final List<String> QUICK_START =
      List.of("-XX:TieredStopAtLevel=1", "-XX:-UsePerfData", "-XX:+UseSerialGC");

  private final ProcessBuilder builder = new ProcessBuilder();
  private final List<String> wrapper = new ArrayList<>();
  private final List<String> options = new ArrayList<>();
  private final Path directory;
  private Class<?> main = Main.class;

  OwnJvm(Path directory) {
    this.directory = directory;
    builder.directory(directory.toFile());
  }

  /** Puts a command before {@code java}, which then starts that. */
  OwnJvm within(String... command) {
    wrapper.addAll(List.of(command));
    return this;
  }

  OwnJvm option(String option) {
    options.add(option);
    return this;
  }

  OwnJvm variable(String name, String value) {
    builder.environment().put(name, value);
    return this;
  }

  OwnJvm main(Class<?> type) {
    main = type;
    return this;
  }

  /** Starts it on arguments that spaces separate. */
  Process start(String arguments) throws IOException {
    List<String> command = new ArrayList<>(wrapper);
    command.addAll(Programs.java(QUICK_START).command());
    command.addAll(options);
    command.addAll(List.of("-cp", System.getProperty("java.class.path"), main.getName()));
    command.addAll(List.of(arguments.split(" ")));
    return builder.command(command).redirectError(errors().toFile()).start();
  }

  /** Waits for the end of what {@link #start} has started. */
  Run finish(Process process) throws IOException, InterruptedException {
    String out = new String(process.getInputStream().readAllBytes(), UTF_8);
    return new Run(process.waitFor(), out, Files.readString(errors()));
  }

  Run run(String arguments) throws IOException, InterruptedException {
    return finish(start(arguments));
  }

  private Path errors() {
    return directory.resolve("errors.txt");
  }
}
