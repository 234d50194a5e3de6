package io.github.witnesskit;

import io.github.witnesskit.events.EventReader;
import io.github.witnesskit.events.EventWriter;
import io.github.witnesskit.io.AtomicFile;
import io.github.witnesskit.io.Failures;
import io.github.witnesskit.io.Utf8;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Path;

/**
 * Reads and writes WitnessCreator's event files: JSON lines with a header, a line for each value,
 * and the violation. Both directions stream.
 *
 * <p>Reading skips a line that is no event, with a warning. A value's line that is cut off or
 * unusable ends the values, with an error. Both are in {@link Counterexample#diagnostics}.
 */
public final class EventFile {
  private EventFile() {}

  /**
   * Reads an event file.
   *
   * @throws InputException if it cannot be read, or holds no usable event
   */
  public static Counterexample read(Path file) throws InputException {
    try (InputStream in = Utf8.open(file)) {
      return read(in, file.toString());
    } catch (IOException e) {
      throw Failures.unreadable(file.toString(), e);
    }
  }

  /**
   * Reads events from a stream, without closing it.
   *
   * @param name what diagnostics call the stream
   */
  public static Counterexample read(InputStream in, String name) throws InputException {
    try {
      return new EventReader().read(in, name);
    } catch (IOException e) {
      throw Failures.unreadable(name, e);
    }
  }

  /** Writes an event file, which appears whole or not at all. */
  public static void write(Counterexample counterexample, Path file) throws IOException {
    AtomicFile.write(file, out -> write(counterexample, out));
  }

  /**
   * Writes events to a stream, and flushes it without closing it.
   *
   * @throws IllegalArgumentException for the parts of a C counterexample that the format lacks
   */
  public static void write(Counterexample counterexample, OutputStream out) throws IOException {
    new EventWriter(out).write(counterexample);
  }
}
