package io.github.witnesskit.cli;

/** The process around {@link Cli}. */
public final class Main {
  private Main() {}

  public static void main(String[] args) {
    // All options are read as text, and picocli would load JDBC for its converters.
    System.setProperty("picocli.converters.excludes", ".*");
    System.exit(new Cli(Terminal.ofProcess()).run(args));
  }
}
