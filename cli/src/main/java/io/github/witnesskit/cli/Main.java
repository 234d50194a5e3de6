package io.github.witnesskit.cli;

/** The process around {@link Cli}. */
public final class Main {
  private static final long LAST_WORDS_MILLIS = 3000;

  private Main() {}

  public static void main(String[] args) {
    configure();
    Terminal terminal = Terminal.ofProcess();
    Thread onSignal = new Thread(() -> sayInterrupted(terminal));
    try {
      Runtime.getRuntime().addShutdownHook(onSignal);
      System.exit(run(args, terminal, onSignal));
    } catch (IllegalStateException signalled) {
      // The JVM ends by itself, with the status of the signal.
    }
  }

  private static int run(String[] args, Terminal terminal, Thread onSignal) {
    try {
      return new Cli(terminal).run(args);
    } finally {
      Runtime.getRuntime().removeShutdownHook(onSignal);
    }
  }

  /** An output that nobody reads, as in {@code | less}, must not keep the process from ending. */
  private static void sayInterrupted(Terminal terminal) {
    Thread speaker = new Thread(terminal::interrupted);
    speaker.start();
    try {
      speaker.join(LAST_WORDS_MILLIS);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
  }

  /** No option is a date or a connection, and picocli would load JDBC for their converters. */
  static void configure() {
    System.setProperty("picocli.converters.excludes", "java\\.(sql|time)\\..*");
  }
}
