package io.github.witnesskit.io;

import io.github.witnesskit.Code;
import io.github.witnesskit.Diagnostic.Place;
import io.github.witnesskit.InputException;
import io.github.witnesskit.text.ByteOrderMark;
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
    in.mark(ByteOrderMark.BYTES);
    byte[] start = in.readNBytes(ByteOrderMark.BYTES);
    refuseUtf16(start, name);
    in.reset();
    in.skipNBytes(ByteOrderMark.lengthIn(start));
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
    refuseUtf16(bytes, name);
    return ByteOrderMark.textAfter(bytes);
  }

  private static void refuseUtf16(byte[] start, String name) throws InputException {
    if (ByteOrderMark.showsUtf16(start)) {
      throw new InputException(Code.UTF_16, Place.of(name), ByteOrderMark.SAVE_AS_UTF_8);
    }
  }
}
