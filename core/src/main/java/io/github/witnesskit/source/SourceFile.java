package io.github.witnesskit.source;

import io.github.witnesskit.Diagnostic.Place;
import io.github.witnesskit.InputException;
import io.github.witnesskit.Metadata.InputFile;
import io.github.witnesskit.io.Failures;
import io.github.witnesskit.io.Limits;
import io.github.witnesskit.io.Utf8;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.DigestOutputStream;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.HexFormat;
import org.jspecify.annotations.Nullable;

/** One source of a task. It is read when first needed, and its hash is of the bytes then read. */
public final class SourceFile {
  /** The bytes, their text and the work on them take at least so much. */
  private static final int HEAP_PER_BYTE = 3;

  private final String name;
  private final String relativeName;
  private final Path path;
  private byte @Nullable [] bytes;
  private @Nullable SourceText text;
  private @Nullable String hash;
  private boolean exceedsHeap;

  SourceFile(String name, String relativeName, Path path) {
    this.name = name;
    this.relativeName = relativeName;
    this.path = path;
  }

  /** The path as the verifier got it, with forward slashes. */
  public String name() {
    return name;
  }

  /** The path below its input directory; for a file that is an input itself, its file name. */
  public String relativeName() {
    return relativeName;
  }

  /** Where the file really is. */
  public Path path() {
    return path;
  }

  /** Its length in bytes, or 0 if it cannot be read. */
  public synchronized long size() {
    try {
      return bytes == null ? Files.size(path) : bytes.length;
    } catch (IOException e) {
      return 0; // Reading it meets the same problem, and reports it.
    }
  }

  /** Refuses a file of more than so many bytes, without reading it. Returns its size. */
  public long requireAtMost(int limit) throws InputException {
    long size = size();
    if (size > limit) {
      throw Limits.exceeded(Place.of(name), "the source", limit, "bytes");
    }
    return size;
  }

  /** The raw content, which the caller must not change. */
  public synchronized byte[] bytes() throws InputException {
    if (bytes == null) {
      long size = requireAtMost(Limits.SOURCE_BYTES);
      if (size * HEAP_PER_BYTE > Runtime.getRuntime().maxMemory()) {
        throw Limits.exceedsHeap(name);
      }
      try {
        bytes = Files.readAllBytes(path);
        hash = null;
      } catch (IOException e) {
        throw Failures.unreadable(name, e);
      }
    }
    return bytes;
  }

  public synchronized SourceText text() throws InputException {
    if (exceedsHeap) {
      throw Limits.exceedsHeap(name);
    }
    if (text == null) {
      try {
        text = new SourceText(Utf8.decode(bytes(), name));
      } catch (OutOfMemoryError e) {
        bytes = null;
        exceedsHeap = true;
        throw Limits.exceedsHeap(name);
      }
    }
    return text;
  }

  /** The SHA-256, in lower-case hexadecimal. */
  public synchronized String hash() throws InputException {
    if (hash == null) {
      hash = hash("SHA-256");
    }
    return hash;
  }

  /** Whether the hash that a witness lists is this file's, as far as it has a SHA-256 or SHA-1. */
  public boolean matches(InputFile listed) throws InputException {
    String expected = listed.hash().orElse("");
    return switch (expected.length()) {
      case 64 -> expected.equalsIgnoreCase(hash());
      case 40 -> expected.equalsIgnoreCase(hash("SHA-1"));
      default -> true;
    };
  }

  private synchronized String hash(String algorithm) throws InputException {
    try (InputStream in =
        bytes == null ? Files.newInputStream(path) : new ByteArrayInputStream(bytes)) {
      MessageDigest digest = MessageDigest.getInstance(algorithm);
      in.transferTo(new DigestOutputStream(OutputStream.nullOutputStream(), digest));
      return HexFormat.of().formatHex(digest.digest());
    } catch (IOException e) {
      throw Failures.unreadable(name, e);
    } catch (NoSuchAlgorithmException e) {
      throw new IllegalArgumentException(algorithm, e);
    }
  }
}
