package io.github.witnesskit.testing;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assumptions.abort;

import java.io.ByteArrayOutputStream;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import javax.tools.ToolProvider;

/** Finds and runs the outside programs that some tests need. */
public final class Programs {
  private Programs() {}

  /** The first of these programs on the PATH. Without one the test skips, or fails in CI. */
  public static Path require(String... names) {
    for (String name : names) {
      for (String directory :
          System.getenv().getOrDefault("PATH", "").split(File.pathSeparator, -1)) {
        Path program = Path.of(directory, name);
        if (Files.isRegularFile(program) && Files.isExecutable(program)) {
          return program;
        }
      }
    }
    String missing = String.join(" or ", names) + " is not on the PATH";
    assertFalse(System.getenv().containsKey("CI"), missing);
    return abort(missing);
  }

  /** A command that starts the tests' own Java in a new process. */
  public static ProcessBuilder java(List<String> arguments) {
    List<String> command = new ArrayList<>();
    command.add(Path.of(System.getProperty("java.home"), "bin", "java").toString());
    command.addAll(arguments);
    return new ProcessBuilder(command);
  }

  /** Runs a command that must succeed, and returns what it printed to either stream. */
  public static String outputOf(ProcessBuilder command) throws IOException, InterruptedException {
    Process process = command.redirectErrorStream(true).start();
    String output = new String(process.getInputStream().readAllBytes(), UTF_8);
    assertEquals(0, process.waitFor(), output);
    return output;
  }

  /** Runs javac in this JVM, on sources that must compile. */
  public static void javac(Object... arguments) {
    String[] words =
        Stream.concat(Stream.of("-proc:none"), Stream.of(arguments))
            .map(Object::toString)
            .toArray(String[]::new);
    ByteArrayOutputStream errors = new ByteArrayOutputStream();
    int status = ToolProvider.getSystemJavaCompiler().run(null, errors, errors, words);
    assertEquals(0, status, errors.toString(UTF_8));
  }
}
