package io.github.witnesskit.io;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.github.witnesskit.Code;
import io.github.witnesskit.Diagnostic.Place;
import io.github.witnesskit.InputException;
import java.io.BufferedInputStream;
import java.io.FilterInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;

/** Opens text inputs, which are all UTF-8. */
public final class Utf8 {
  private Utf8() {}

  /** The raw bytes of a file. */
  public static InputStream open(Path file) throws InputException {
    try {
      return Files.newInputStream(file);
    } catch (IOException e) {
      throw Failures.unreadable(file.toString(), e);
    }
  }

  /** A stream that can be marked. It never asks what is available, which fails on a named pipe. */
  public static InputStream buffered(InputStream source) {
    return new BufferedInputStream(
        new FilterInputStream(source) {
          @Override
          public int available() {
            return 0;
          }
        });
  }

  /** A buffered stream that starts after the byte order mark, if there is one. */
  public static InputStream withoutBom(InputStream source, String name) throws IOException {
    InputStream in = buffered(source);
    in.mark(3);
    int bom = bomLength(in.readNBytes(3), name);
    in.reset();
    in.skipNBytes(bom);
    return in;
  }

  /** The text of a small file. */
  public static String read(Path file, int limit) throws InputException {
    String name = file.toString();
    try (InputStream in = Limits.bound(open(file), limit, name)) {
      return decode(in.readAllBytes(), name);
    } catch (IOException e) {
      throw Failures.unreadable(name, e);
    }
  }

  /** The text without its byte order mark, and with undecodable bytes replaced. */
  public static String decode(byte[] bytes, String name) throws InputException {
    int bom = bomLength(bytes, name);
    return new String(bytes, bom, bytes.length - bom, UTF_8);
  }

  private static int bomLength(byte[] start, String name) throws InputException {
    int first = start.length < 2 ? -1 : (start[0] & 0xff) << 8 | (start[1] & 0xff);
    if (first == 0xfffe || first == 0xfeff || (first > 0 && (start[0] == 0 || start[1] == 0))) {
      throw new InputException(Code.UTF_16, Place.of(name), "the file is UTF-16; save it as UTF-8");
    }
    return first == 0xefbb && start.length > 2 && start[2] == (byte) 0xbf ? 3 : 0;
  }
}
