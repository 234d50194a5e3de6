package io.github.witnesskit.cli;

/** The process around {@link Cli}. */
public final class Main {
  private Main() {}

  public static void main(String[] args) {
    configure();
    System.exit(new Cli(Terminal.ofProcess()).run(args));
  }

  /** No option is a date or a connection, and picocli would load JDBC for their converters. */
  static void configure() {
    System.setProperty("picocli.converters.excludes", "java\\.(sql|time)\\..*");
  }
}
