package io.github.witnesskit;

import io.github.witnesskit.events.MarkerReader;
import io.github.witnesskit.io.Failures;
import io.github.witnesskit.io.Utf8;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Path;

/**
 * Reads the counterexample in the output of the verifier SWAT: its {@code [WITNESS]} and {@code
 * [WITNESS_TARGET]} lines. Other lines are ignored, and a blank input has no values and no
 * violation.
 *
 * <p>A broken value marker ends the values, with an error. A broken target marker is skipped, with
 * a warning. Both are in {@link Counterexample#diagnostics}.
 */
public final class Markers {
  private Markers() {}

  /**
   * Reads a file that holds the lines, or their base64.
   *
   * @throws InputException if it cannot be read, or has text but no marker
   */
  public static Counterexample read(Path file) throws InputException {
    try (InputStream in = Utf8.open(file)) {
      return read(in, file.toString());
    } catch (IOException e) {
      throw Failures.unreadable(file.toString(), e);
    }
  }

  /**
   * Reads the same from a stream, without closing it.
   *
   * @param name what diagnostics call the stream
   */
  public static Counterexample read(InputStream in, String name) throws InputException {
    try {
      return MarkerReader.read(in, name);
    } catch (IOException e) {
      throw Failures.unreadable(name, e);
    }
  }

  /**
   * Reads the base64 of the lines, as SWAT passes it on a command line.
   *
   * @param name what diagnostics call the text
   * @throws InputException if it is no base64, or that of text without a marker
   */
  public static Counterexample decode(String base64, String name) throws InputException {
    try {
      return MarkerReader.decode(base64, name);
    } catch (IOException e) {
      throw Failures.unreadable(name, e);
    }
  }
}
