package io.github.witnesskit.cli;

import io.github.witnesskit.Code;
import io.github.witnesskit.Diagnostic.Place;
import io.github.witnesskit.InputException;
import io.github.witnesskit.io.AtomicFile;
import io.github.witnesskit.text.FileErrors;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;

/** A file that an option names, such as a page or a harness. */
final class OutputFile {
  private OutputFile() {}

  /**
   * Writes it whole or not at all.
   *
   * @param refusal the message if it is one of the inputs
   */
  static void write(
      Option<Path> file, List<Path> inputs, String refusal, AtomicFile.Content content)
      throws InputException {
    refuseInputs(file, inputs, refusal);
    write(file, content);
  }

  static void refuseInputs(Option<Path> file, List<Path> inputs, String refusal)
      throws InputException {
    if (AtomicFile.isOneOf(file.required(), inputs)) {
      throw new InputException(Code.OUTPUT_IS_INPUT, Place.of(file.required().toString()), refusal);
    }
  }

  /** For a file that is known to be no input. */
  static void write(Option<Path> file, AtomicFile.Content content) throws InputException {
    Place place = Place.of(file.required().toString());
    try {
      AtomicFile.write(file.required(), content);
    } catch (IOException e) {
      throw new InputException(
          Code.UNWRITABLE, place, "cannot be written: " + FileErrors.reason(e));
    }
  }
}
