package io.github.witnesskit;

import static java.util.Objects.requireNonNull;

import io.github.witnesskit.Diagnostic.Place;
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
 * Counterexample.Event}, for C too. Version 3 can hold a proof instead. Both directions stream.
 *
 * <p>Reading skips a line that is no event, with a warning. An event's line that is cut off or
 * unusable ends the events, with an error. In a proof, only that line is lost. All this is in
 * {@link Evidence#diagnostics}.
 */
public final class EventFile {
  private EventFile() {}

  /**
   * Reads the event file of a violation.
   *
   * @throws InputException if it cannot be read, holds no usable event, or holds a proof
   */
  public static Counterexample read(Path file) throws InputException {
    return counterexample(read(new EventReader(null), file), file.toString());
  }

  /** The same, and resolves the {@code offset} of each location that has one. */
  public static Counterexample read(Path file, BytecodeSites classes) throws InputException {
    return counterexample(read(new EventReader(requireNonNull(classes)), file), file.toString());
  }

  /**
   * Reads events from a stream, without closing it.
   *
   * @param name what diagnostics call the stream
   */
  public static Counterexample read(InputStream in, String name) throws InputException {
    return counterexample(read(new EventReader(null), in, name), name);
  }

  /** The same, and resolves the {@code offset} of each location that has one. */
  public static Counterexample read(InputStream in, String name, BytecodeSites classes)
      throws InputException {
    return counterexample(read(new EventReader(requireNonNull(classes)), in, name), name);
  }

  /**
   * Reads the event file of a proof, for {@link Invariants#from}.
   *
   * @throws InputException if it cannot be read, or its header does not announce a proof
   */
  public static ReportedProof readProof(Path file) throws InputException {
    if (read(new EventReader(null), file) instanceof ReportedProof proof) {
      return proof;
    }
    throw new InputException(
        Code.NO_EVENTS,
        Place.of(file.toString()),
        "the file holds no proof, which needs a header with version 3 and the witness_type correctness");
  }

  /** Reads a violation or a proof from a stream, without closing it. */
  public static Evidence readEither(InputStream in, String name) throws InputException {
    return read(new EventReader(null), in, name);
  }

  /** The same, and resolves the {@code offset} of each location that has one. */
  public static Evidence readEither(InputStream in, String name, BytecodeSites classes)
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
    EventWriter.write(counterexample, out);
  }

  /** Writes the event file of a proof, in version 3. It appears whole or not at all. */
  public static void write(ReportedProof proof, Path file) throws IOException {
    AtomicFile.write(file, out -> write(proof, out));
  }

  /** Writes the same to a stream, and flushes it without closing it. */
  public static void write(ReportedProof proof, OutputStream out) throws IOException {
    EventWriter.write(proof, out);
  }

  private static Counterexample counterexample(Evidence read, String name) throws InputException {
    if (read instanceof Counterexample counterexample) {
      return counterexample;
    }
    throw new InputException(
        Code.NO_EVENTS, Place.of(name), "the file holds a proof; read it with EventFile.readProof");
  }

  private static Evidence read(EventReader reader, Path file) throws InputException {
    try (InputStream in = Utf8.open(file)) {
      return read(reader, in, file.toString());
    } catch (IOException e) {
      throw Failures.unreadable(file.toString(), e);
    }
  }

  private static Evidence read(EventReader reader, InputStream in, String name)
      throws InputException {
    try {
      return reader.read(in, name);
    } catch (IOException e) {
      throw Failures.unreadable(name, e);
    }
  }
}
