package io.github.witnesskit.io;

import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.util.Collection;
import java.util.Optional;
import java.util.concurrent.ThreadLocalRandom;

/**
 * Writes a file so that its name never shows a part of it. A symbolic link is followed and stays. A
 * pipe, a device or an open descriptor cannot be replaced, so it gets the bytes as they come.
 */
public final class AtomicFile {
  /** As in Linux. */
  private static final int MOST_LINKS = 40;

  /** Produces a file's bytes. */
  @FunctionalInterface
  public interface Content {
    void writeTo(OutputStream out) throws IOException;
  }

  private AtomicFile() {}

  /** Writes beside the file, in a directory that is created if need be, and then renames. */
  public static void write(Path name, Content content) throws IOException {
    Path directory = name.toAbsolutePath().getParent();
    if (directory != null && !Files.isDirectory(directory)) {
      Files.createDirectories(directory);
    }
    Path file = replaced(name).orElse(null);
    if (file == null) {
      fill(Files.newOutputStream(name, StandardOpenOption.APPEND), content);
      return;
    }
    // Files.createTempFile would hide the result from a validator that runs as another user.
    String unique = Long.toHexString(ThreadLocalRandom.current().nextLong());
    Path temporary = file.resolveSibling("." + file.getFileName() + "." + unique + ".tmp");
    OutputStream created = Files.newOutputStream(temporary, StandardOpenOption.CREATE_NEW);
    try {
      fill(created, content);
      Files.move(temporary, file, StandardCopyOption.ATOMIC_MOVE);
    } catch (Throwable e) {
      Files.deleteIfExists(temporary);
      throw e;
    }
  }

  /** Deletes the regular file that {@link #write} would replace. Returns whether there was one. */
  public static boolean remove(Path name) throws IOException {
    Path file = Files.isRegularFile(name) ? replaced(name).orElse(null) : null;
    return file != null && Files.deleteIfExists(file);
  }

  /** Whether writing the file would replace one of these, under whatever name. */
  public static boolean isOneOf(Path file, Collection<Path> inputs) {
    return Files.exists(file) && inputs.stream().anyMatch(input -> isSame(file, input));
  }

  /** The file at the end of a name's links, which need not exist. Empty if it is a stream. */
  private static Optional<Path> replaced(Path name) throws IOException {
    if (Files.exists(name) && !Files.isRegularFile(name) && !Files.isDirectory(name)) {
      return Optional.empty();
    }
    Path file = name.toAbsolutePath();
    for (int links = 0; !isDescriptor(file); links++) {
      if (!Files.isSymbolicLink(file)) {
        return Optional.of(file);
      }
      if (links == MOST_LINKS) {
        throw new FileSystemException(name.toString(), null, "its symbolic links form a loop");
      }
      file = file.resolveSibling(Files.readSymbolicLink(file));
    }
    return Optional.empty();
  }

  /** {@code /dev/stdout} leads to such a name. The file behind it is the shell's to manage. */
  private static boolean isDescriptor(Path file) throws IOException {
    Path directory = file.getParent();
    if (directory == null || !Files.exists(file)) {
      return false;
    }
    Path real = directory.toRealPath();
    return real.endsWith("fd") && (real.startsWith("/proc") || real.startsWith("/dev/fd"));
  }

  private static void fill(OutputStream opened, Content content) throws IOException {
    try (OutputStream out = new BufferedOutputStream(opened, 1 << 16)) {
      content.writeTo(out);
    }
  }

  private static boolean isSame(Path file, Path input) {
    try {
      return Files.isSameFile(file, input);
    } catch (IOException e) {
      return false; // An input that is gone cannot be overwritten.
    }
  }
}
