package io.github.witnesskit.io;

import static java.util.Objects.requireNonNull;

import io.github.witnesskit.InputException;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Finds the files below a directory that may be witnesses. */
public final class WitnessFiles {
  private static final Pattern ENDING = Pattern.compile("(?is).*\\.(ya?ml|graphml)(\\.gz)?");

  private WitnessFiles() {}

  /** The YAML and GraphML files, gzipped or not, sorted. A link to a directory is not followed. */
  public static List<Path> below(Path directory) throws InputException {
    try (Stream<Path> all = Files.walk(directory.resolve("."))) {
      return all.filter(file -> ENDING.matcher(file.toString()).matches())
          .filter(file -> !Files.isDirectory(file))
          .map(file -> directory.resolve(directory.resolve(".").relativize(file)))
          .sorted()
          .toList();
    } catch (IOException e) {
      throw Failures.unreadable(directory.toString(), e);
    } catch (UncheckedIOException e) {
      throw Failures.unreadable(directory.toString(), requireNonNull(e.getCause()));
    }
  }
}
