package io.github.witnesskit.bytecode;

import io.github.witnesskit.InputException;
import io.github.witnesskit.Reading;
import io.github.witnesskit.Report;
import io.github.witnesskit.Witness;
import io.github.witnesskit.WitnessFormat;
import io.github.witnesskit.Witnesses;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/**
 * Catches the witness that {@code writeTo} writes in spite of errors, where {@code build} throws.
 */
final class Written implements WitnessFormat {
  private final List<Witness> caught = new ArrayList<>();

  private Written() {}

  /** Throws the last error if there is no witness at all. */
  static Witness by(Witnesses witnesses) throws InputException {
    Written format = new Written();
    Report report;
    try {
      Path directory = Files.createTempDirectory("written");
      report = witnesses.writeTo(directory, List.of(format));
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
