package io.github.witnesskit;

import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BiFunction;

/**
 * Catches the witness that {@code writeTo} writes in spite of errors, where {@code build} throws.
 */
final class Written implements WitnessFormat {
  private final List<Witness> caught = new ArrayList<>();

  private Written() {}

  static Witness by(Witnesses witnesses) throws InputException {
    return catching(witnesses::writeTo);
  }

  static Witness by(Invariants invariants) throws InputException {
    return catching(invariants::writeTo);
  }

  /** Throws the last error if there is no witness at all. */
  private static Witness catching(BiFunction<Path, List<WitnessFormat>, Report> writeTo)
      throws InputException {
    Written format = new Written();
    Report report;
    try {
      Path directory = Files.createTempDirectory("written");
      report = writeTo.apply(directory, List.of(format));
      Files.deleteIfExists(directory.resolve(format.fileName()));
      Files.delete(directory);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    if (format.caught.isEmpty()) {
      throw new InputException(report.diagnostics().get(report.diagnostics().size() - 1));
    }
    return format.caught.get(0);
  }

  @Override
  public String name() {
    return "caught";
  }

  @Override
  public String fileName() {
    return "caught";
  }

  @Override
  public void write(Witness witness, OutputStream out) {
    caught.add(witness);
  }

  @Override
  public boolean recognizes(String start) {
    return false;
  }

  @Override
  public Reading read(InputStream in, String name) {
    throw new UnsupportedOperationException();
  }
}
