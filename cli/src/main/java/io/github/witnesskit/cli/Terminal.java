package io.github.witnesskit.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.github.witnesskit.Code;
import io.github.witnesskit.Diagnostic;
import io.github.witnesskit.Diagnostic.Place;
import io.github.witnesskit.Diagnostic.Severity;
import io.github.witnesskit.InputException;
import io.github.witnesskit.cli.flags.Flags;
import io.github.witnesskit.io.Failures;
import io.github.witnesskit.io.Shutdown;
import io.github.witnesskit.io.Utf8;
import java.io.Console;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.PrintWriter;
import java.nio.file.Path;
import java.util.Map;
import java.util.function.BooleanSupplier;

/** The standard streams, in UTF-8: results go to the output, and diagnostics to the errors. */
final class Terminal {
  /** Reads an input from a stream. */
  interface Parser<T> {
    T read(InputStream in, String name) throws IOException;
  }

  private static final String ERASE_LINE = "\r\u001b[K";

  private final InputStream in;
  private final PrintWriter out;
  private final PrintWriter err;
  private final BooleanSupplier interactive;
  private final Map<String, String> environment;
  private boolean quiet;
  private boolean verbose;
  private volatile Runnable lastWords = () -> {};

  Terminal(
      InputStream in,
      OutputStream out,
      OutputStream err,
      BooleanSupplier interactive,
      Map<String, String> environment) {
    this.in = in;
    this.out = new PrintWriter(out, false, UTF_8);
    this.err = new PrintWriter(err, true, UTF_8);
    this.interactive = interactive;
    this.environment = environment;
  }

  static Terminal ofProcess() {
    return new Terminal(
        System.in,
        new FileOutputStream(FileDescriptor.out),
        new FileOutputStream(FileDescriptor.err),
        Terminal::hasConsole,
        System.getenv());
  }

  /** Java 22 to 24 have a console even without a terminal, and a new method that tells. */
  @SuppressWarnings("SystemConsoleNull")
  private static boolean hasConsole() {
    Console console = System.console();
    try {
      return console != null && (Boolean) Console.class.getMethod("isTerminal").invoke(console);
    } catch (ReflectiveOperationException before22) {
      return true;
    }
  }

  void setVolume(boolean quiet, boolean verbose) {
    this.quiet = quiet;
    this.verbose = verbose;
  }

  PrintWriter out() {
    return out;
  }

  /** Shows a line in place of the one before, if a person watches. An empty one clears it. */
  void progress(String line) {
    if (!quiet && isInteractive()) {
      err.print(ERASE_LINE + line);
      err.flush();
    }
  }

  boolean isQuiet() {
    return quiet;
  }

  /** Whether a person watches the output. */
  boolean isInteractive() {
    return interactive.getAsBoolean();
  }

  boolean wantsColour() {
    return environment.getOrDefault("NO_COLOR", "").isEmpty()
        && !"dumb".equals(environment.get("TERM"))
        && isInteractive();
  }

  /** Reads the file that a required argument names, or standard input for {@code -}. */
  <T> T read(Option<Path> file, Parser<T> parser) throws InputException {
    boolean standard = isStandardInput(file);
    String name = standard ? "<stdin>" : file.required().toString();
    try (InputStream stream = standard ? in : Utf8.open(file.required())) {
      return parser.read(stream, name);
    } catch (IOException e) {
      throw Failures.unreadable(name, e);
    }
  }

  static boolean isStandardInput(Option<Path> file) {
    return file.required().toString().equals("-");
  }

  /** Names a file that was written. */
  void wrote(Path file) {
    if (!quiet) {
      out.println(file);
    }
  }

  /** Prints nothing after a signal, which may be the true cause of whatever fails from then on. */
  void report(Diagnostic diagnostic) {
    boolean isWanted = !quiet || diagnostic.severity() == Severity.ERROR;
    if (isWanted && !Shutdown.hasBegun()) {
      print(diagnostic);
    }
  }

  private void print(Diagnostic diagnostic) {
    err.println(
        (diagnostic.place().file().isEmpty() ? "witnesskit: " : "")
            + Flags.in(diagnostic.toString()));
  }

  void error(String message) {
    report(failure(message));
  }

  /** A fault of the command itself, and of no input. */
  static Diagnostic failure(String message) {
    return new Diagnostic(Severity.ERROR, Code.FAILED, Place.NONE, message);
  }

  void trace(Throwable cause) {
    if (verbose) {
      cause.printStackTrace(err);
    }
  }

  /** Sets what a command still has to print if a signal ends it. Another thread will run that. */
  void onInterrupt(Runnable lastWords) {
    this.lastWords = lastWords;
  }

  /** Says that a signal ends the command. */
  void interrupted() {
    lastWords.run();
    progress("");
    print(failure("interrupted"));
  }

  void flush() {
    out.flush();
    err.flush();
  }
}
