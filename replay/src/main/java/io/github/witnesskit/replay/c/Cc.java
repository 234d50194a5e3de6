package io.github.witnesskit.replay.c;

import io.github.witnesskit.Code;
import io.github.witnesskit.Diagnostic.Place;
import io.github.witnesskit.InputException;
import io.github.witnesskit.Task.DataModel;
import io.github.witnesskit.io.Lines;
import io.github.witnesskit.replay.run.Workspace;
import java.io.IOException;
import java.io.InputStream;
import java.lang.ProcessBuilder.Redirect;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.OptionalInt;

/** Runs the system's C compiler, with the semantics that SV-COMP's tasks assume. */
final class Cc {
  private static final Duration LIMIT = Duration.ofMinutes(5);

  /** Many tasks are in a C that newer compilers refuse by default. */
  private static final List<String> OPTIONS =
      List.of(
          "-std=gnu11",
          "-O0",
          "-fsigned-char",
          "-fgnu89-inline",
          "-fcommon",
          "-w",
          "-fpermissive",
          "-Wno-implicit-function-declaration",
          "-Wno-implicit-int",
          "-Wno-int-conversion");

  /** The x87 unit would compute floats with more precision than they have. */
  private static final List<String> ILP32 = List.of("-m32", "-msse2", "-mfpmath=sse");

  private Cc() {}

  /**
   * Compiles or links.
   *
   * @throws InputException with the compiler's first error
   */
  static void run(Workspace workspace, DataModel model, List<String> arguments) throws IOException {
    List<String> command = new ArrayList<>(List.of("cc"));
    command.addAll(OPTIONS);
    command.addAll(model == DataModel.ILP32 ? ILP32 : List.of());
    command.addAll(arguments);
    Path messages = workspace.resolve("messages");
    Process process;
    try {
      process = workspace.start(command, Redirect.to(messages.toFile()));
    } catch (IOException e) {
      throw new InputException(Code.NO_COMPILER, Place.NONE, "the C compiler cc cannot be started");
    }
    process.getOutputStream().close();
    OptionalInt status = workspace.await(process, LIMIT);
    if (status.isEmpty() || status.getAsInt() != 0) {
      String cause =
          status.isEmpty()
              ? "cc took more than " + LIMIT.toMinutes() + " minutes"
              : firstError(messages).replace(workspace.resolve(CBuild.COPIES).toString(), "");
      throw new InputException(
          Code.NOT_COMPILED,
          Place.NONE,
          "the program does not compile for " + model + ": " + cause);
    }
  }

  private static String firstError(Path messages) throws IOException {
    String last = "cc failed";
    try (InputStream in = Files.newInputStream(messages)) {
      Lines lines = new Lines(in, "the output of cc");
      for (String line = lines.next(); line != null; line = lines.next()) {
        if (List.of("error:", "undefined ", "multiple definition", "cannot find").stream()
            .anyMatch(line::contains)) {
          return line;
        }
        last = line;
      }
    }
    return last;
  }
}
