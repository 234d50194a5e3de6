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
  private final String name;
  private final String relativeName;
  private final Path path;
  private byte @Nullable [] bytes;
  private @Nullable SourceText text;
  private @Nullable String hash;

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

  /** The raw content, which the caller must not change. */
  public synchronized byte[] bytes() throws InputException {
    if (bytes == null) {
      try {
        if (Files.size(path) > Limits.SOURCE_BYTES) {
          throw Limits.exceeded(Place.of(name), "the source", Limits.SOURCE_BYTES, "bytes");
        }
        bytes = Files.readAllBytes(path);
        hash = null;
      } catch (IOException e) {
        throw Failures.unreadable(name, e);
      }
    }
    return bytes;
  }

  public synchronized SourceText text() throws InputException {
    if (text == null) {
      text = new SourceText(Utf8.decode(bytes(), name));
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
