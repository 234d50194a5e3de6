package io.github.witnesskit.io;

import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.util.Collection;
import java.util.concurrent.ThreadLocalRandom;

/** Writes a file so that its name never shows a part of it. */
public final class AtomicFile {
  /** Produces a file's bytes. */
  @FunctionalInterface
  public interface Content {
    void writeTo(OutputStream out) throws IOException;
  }

  private AtomicFile() {}

  /** Writes beside the file, in a directory that is created if need be, and then renames. */
  public static void write(Path file, Content content) throws IOException {
    Path directory = file.toAbsolutePath().getParent();
    if (directory != null && !Files.isDirectory(directory)) {
      Files.createDirectories(directory);
    }
    // Files.createTempFile would hide the result from a validator that runs as another user.
    String unique = Long.toHexString(ThreadLocalRandom.current().nextLong());
    Path temporary = file.resolveSibling("." + file.getFileName() + "." + unique + ".tmp");
    OutputStream created = Files.newOutputStream(temporary, StandardOpenOption.CREATE_NEW);
    try {
      try (OutputStream out = new BufferedOutputStream(created, 1 << 16)) {
        content.writeTo(out);
      }
      Files.move(temporary, file, StandardCopyOption.ATOMIC_MOVE);
    } finally {
      Files.deleteIfExists(temporary);
    }
  }

  /** Whether writing the file would replace one of these, under whatever name. */
  public static boolean isOneOf(Path file, Collection<Path> inputs) {
    return Files.exists(file) && inputs.stream().anyMatch(input -> isSame(file, input));
  }

  private static boolean isSame(Path file, Path input) {
    try {
      return Files.isSameFile(file, input);
    } catch (IOException e) {
      return false; // An input that is gone cannot be overwritten.
    }
  }
}
