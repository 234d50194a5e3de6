package io.github.witnesskit.cli;

/** The process around {@link Cli}. */
public final class Main {
  private Main() {}

  public static void main(String[] args) {
    configure();
    System.exit(new Cli(Terminal.ofProcess()).run(args));
  }

  /** All options are read as text, and picocli would load JDBC for its converters. */
  static void configure() {
    System.setProperty("picocli.converters.excludes", ".*");
  }
}
