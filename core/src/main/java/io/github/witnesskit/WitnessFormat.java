package io.github.witnesskit;

import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Path;
import java.util.List;
import java.util.ServiceLoader;

/**
 * Writes and reads one witness format. Implementations are immutable, never open a source file, and
 * are found through {@link ServiceLoader}.
 *
 * <pre>{@code
 * for (WitnessFormat format : WitnessFormat.available()) {
 *   try (OutputStream out = Files.newOutputStream(Path.of(format.fileName()))) {
 *     format.write(witness, out);
 *   }
 * }
 * }</pre>
 */
public interface WitnessFormat {
  /** The formats on the class path or module path. */
  static List<WitnessFormat> available() {
    return InstalledFormats.all();
  }

  /** The format's name in a {@link Report}, such as {@code yaml}. */
  String name();

  /** The name that SV-COMP expects, such as {@code witness.yml}. */
  String fileName();

  /**
   * Writes the witness as UTF-8, and flushes the stream without closing it.
   *
   * @throws IllegalArgumentException if this format cannot express the witness; the message names
   *     the part, and the stream may hold the start of a document
   */
  void write(Witness witness, OutputStream out) throws IOException;

  /** The same, and tells what a caller should know of the document, which goes by the name. */
  default List<Diagnostic> write(Witness witness, OutputStream out, String name)
      throws IOException {
    write(witness, out);
    return List.of();
  }

  /**
   * This format as an extra. If it cannot express a witness that another format has taken, that is
   * a note and no error. A correctness witness is not worth even a note.
   */
  default WitnessFormat optional() {
    return new OptionalFormat(this);
  }

  /** Whether this format is {@linkplain #optional an extra}. */
  default boolean isOptional() {
    return false;
  }

  /**
   * Whether a document that starts with this text, after any white space, may be in this format.
   */
  boolean recognizes(String start);

  /** Reads a file, gzipped or not, in the first of these formats that recognizes it. */
  static Reading read(Path file, List<? extends WitnessFormat> formats) throws InputException {
    return WitnessInput.read(file, formats);
  }

  /** The same from a stream, which is not closed. Diagnostics call it by the name. */
  static Reading read(InputStream in, String name, List<? extends WitnessFormat> formats)
      throws InputException {
    return WitnessInput.read(in, name, formats, false);
  }

  /**
   * Reads a witness, without closing the stream.
   *
   * @param name what diagnostics call the document
   * @throws InputException if it is none, or if it could only be misread
   */
  Reading read(InputStream in, String name) throws InputException;

  /**
   * Reads for {@link Lint}, and so also takes a legal document that no {@link Witness} can hold.
   * The witness of that has only its metadata, lint checks the rest one by one, and a note says
   * what is not checked.
   */
  default Reading inspect(InputStream in, String name) throws InputException {
    return read(in, name);
  }
}
