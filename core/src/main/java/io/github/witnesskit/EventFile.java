package io.github.witnesskit;

import static java.util.Objects.requireNonNull;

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
 * Reads and writes event files: JSON lines with a header, a line for each event, and the violation.
 * Version 1 is WitnessCreator's, and has Java's values. Version 2 has every {@link
 * Counterexample.Event}, for C too. Both directions stream.
 *
 * <p>Reading skips a line that is no event, with a warning. An event's line that is cut off or
 * unusable ends the events, with an error. Both are in {@link Counterexample#diagnostics}.
 */
public final class EventFile {
  private EventFile() {}

  /**
   * Reads an event file.
   *
   * @throws InputException if it cannot be read, or holds no usable event
   */
  public static Counterexample read(Path file) throws InputException {
    return read(new EventReader(null), file);
  }

  /** The same, and resolves the {@code offset} of each location that has one. */
  public static Counterexample read(Path file, BytecodeSites classes) throws InputException {
    return read(new EventReader(requireNonNull(classes)), file);
  }

  /**
   * Reads events from a stream, without closing it.
   *
   * @param name what diagnostics call the stream
   */
  public static Counterexample read(InputStream in, String name) throws InputException {
    return read(new EventReader(null), in, name);
  }

  /** The same, and resolves the {@code offset} of each location that has one. */
  public static Counterexample read(InputStream in, String name, BytecodeSites classes)
      throws InputException {
    return read(new EventReader(requireNonNull(classes)), in, name);
  }

  /**
   * Writes an event file, which appears whole or not at all. It has version 1 if that can hold the
   * counterexample.
   */
  public static void write(Counterexample counterexample, Path file) throws IOException {
    AtomicFile.write(file, out -> write(counterexample, out));
  }

  /** Writes the same to a stream, and flushes it without closing it. */
  public static void write(Counterexample counterexample, OutputStream out) throws IOException {
    new EventWriter(counterexample, out).write();
  }

  private static Counterexample read(EventReader reader, Path file) throws InputException {
    try (InputStream in = Utf8.open(file)) {
      return read(reader, in, file.toString());
    } catch (IOException e) {
      throw Failures.unreadable(file.toString(), e);
    }
  }

  private static Counterexample read(EventReader reader, InputStream in, String name)
      throws InputException {
    try {
      return reader.read(in, name);
    } catch (IOException e) {
      throw Failures.unreadable(name, e);
    }
  }
}
