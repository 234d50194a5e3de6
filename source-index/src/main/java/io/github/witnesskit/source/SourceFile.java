package io.github.witnesskit.source;

import io.github.witnesskit.text.ByteOrderMark;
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
  public long requireAtMost(int limit) throws SourceException {
    long size = size();
    if (size > limit) {
      throw SourceLimits.exceeded(name, "the source", limit, "bytes");
    }
    return size;
  }

  /** The raw content, which the caller must not change. */
  public synchronized byte[] bytes() throws SourceException {
    if (bytes == null) {
      long size = requireAtMost(SourceLimits.SOURCE_BYTES);
      if (size * HEAP_PER_BYTE > Runtime.getRuntime().maxMemory()) {
        throw SourceLimits.exceedsHeap(this);
      }
      try {
        bytes = Files.readAllBytes(path);
        hash = null;
      } catch (IOException e) {
        throw SourceException.unreadable(name, e);
      }
    }
    return bytes;
  }

  public synchronized SourceText text() throws SourceException {
    if (exceedsHeap) {
      throw SourceLimits.exceedsHeap(this);
    }
    if (text == null) {
      try {
        text = new SourceText(decoded());
      } catch (OutOfMemoryError e) {
        bytes = null;
        exceedsHeap = true;
        throw SourceLimits.exceedsHeap(this);
      }
    }
    return text;
  }

  private String decoded() throws SourceException {
    if (ByteOrderMark.showsUtf16(bytes())) {
      throw new SourceException(SourceException.Kind.UTF_16, name, ByteOrderMark.SAVE_AS_UTF_8);
    }
    return ByteOrderMark.textAfter(bytes());
  }

  /** The SHA-256, in lower-case hexadecimal. */
  public synchronized String hash() throws SourceException {
    if (hash == null) {
      hash = hash("SHA-256");
    }
    return hash;
  }

  /** Whether a hash is this file's SHA-256 or SHA-1. A text of any other length passes. */
  public boolean mayHaveHash(String expected) throws SourceException {
    return switch (expected.length()) {
      case 64 -> expected.equalsIgnoreCase(hash());
      case 40 -> expected.equalsIgnoreCase(hash("SHA-1"));
      default -> true;
    };
  }

  private synchronized String hash(String algorithm) throws SourceException {
    try (InputStream in =
        bytes == null ? Files.newInputStream(path) : new ByteArrayInputStream(bytes)) {
      MessageDigest digest = MessageDigest.getInstance(algorithm);
      in.transferTo(new DigestOutputStream(OutputStream.nullOutputStream(), digest));
      return HexFormat.of().formatHex(digest.digest());
    } catch (IOException e) {
      throw SourceException.unreadable(name, e);
    } catch (NoSuchAlgorithmException e) {
      throw new IllegalArgumentException(algorithm, e);
    }
  }
}
