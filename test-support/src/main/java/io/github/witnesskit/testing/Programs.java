package io.github.witnesskit.testing;

import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assumptions.abort;

import java.io.File;
import java.nio.file.Files;
import java.nio.file.Path;

/** Finds the outside programs that some tests need. */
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
}
