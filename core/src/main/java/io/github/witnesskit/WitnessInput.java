package io.github.witnesskit;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.github.witnesskit.Diagnostic.Place;
import io.github.witnesskit.io.Failures;
import io.github.witnesskit.io.Limits;
import io.github.witnesskit.io.RecordCaches;
import io.github.witnesskit.io.Utf8;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.zip.GZIPInputStream;

/** Opens a witness file and picks its format by content, since names like .GraphML.gz vary. */
final class WitnessInput {
  private static final int START_BYTES = 4096;

  private WitnessInput() {}

  static Reading read(Path file, List<? extends WitnessFormat> formats) throws InputException {
    return open(file, formats, false);
  }

  /** See {@link WitnessFormat#inspect}. */
  static Reading inspect(Path file, List<? extends WitnessFormat> formats) throws InputException {
    return open(file, formats, true);
  }

  private static Reading open(Path file, List<? extends WitnessFormat> formats, boolean forLint)
      throws InputException {
    String name = file.toString();
    try (InputStream in = Utf8.open(file)) {
      if (Files.size(file) > Limits.WITNESS_BYTES) {
        throw Limits.exceeded(Place.of(name), "the file", Limits.WITNESS_BYTES, "bytes");
      }
      return read(in, name, formats, forLint);
    } catch (IOException e) {
      throw Failures.unreadable(name, e);
    }
  }

  static Reading read(
      InputStream source, String name, List<? extends WitnessFormat> formats, boolean forLint)
      throws InputException {
    try {
      InputStream raw = Utf8.buffered(source);
      boolean zipped = Arrays.equals(peek(raw, 2), new byte[] {0x1f, (byte) 0x8b});
      InputStream plain = zipped ? new GZIPInputStream(raw) : raw;
      InputStream in = Utf8.withoutBom(Limits.bound(plain, Limits.WITNESS_BYTES, name), name);

      String start = new String(peek(in, START_BYTES), UTF_8).stripLeading();
      for (WitnessFormat format : formats) {
        if (format.recognizes(start)) {
          return forLint ? format.inspect(in, name) : format.read(in, name);
        }
      }
      throw new InputException(
          Code.UNKNOWN_FORMAT,
          Place.of(name),
          "no available format reads this file; add witnesskit-yaml or witnesskit-graphml");
    } catch (IOException e) {
      throw Failures.unreadable(name, e);
    } finally {
      RecordCaches.clear();
    }
  }

  private static byte[] peek(InputStream in, int count) throws IOException {
    in.mark(count);
    byte[] bytes = in.readNBytes(count);
    in.reset();
    return bytes;
  }
}
