package io.github.witnesskit.task;

import io.github.witnesskit.Code;
import io.github.witnesskit.Diagnostic;
import io.github.witnesskit.Diagnostic.Place;
import io.github.witnesskit.InputException;
import io.github.witnesskit.Location;
import io.github.witnesskit.Metadata.InputFile;
import io.github.witnesskit.Task;
import io.github.witnesskit.io.Diagnostics;
import io.github.witnesskit.io.Failures;
import io.github.witnesskit.source.SourceException;
import io.github.witnesskit.source.SourceFile;
import io.github.witnesskit.source.SourceText;
import io.github.witnesskit.source.Sources;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;

/**
 * The source files of a {@link Task}, and the only files that are ever read on behalf of a witness,
 * a trace or a frame. Safe for several threads.
 */
public final class TaskSources {
  private final Sources listed;
  private final List<Diagnostic> diagnostics;

  /** A long witness names the same few files again and again. */
  private final Map<String, Optional<SourceFile>> located = new ConcurrentHashMap<>();

  private TaskSources(Task task) {
    List<String> extensions =
        task.language() == Task.Language.JAVA ? List.of(".java") : List.of(".c", ".i", ".h");
    listed = new Sources(task.resolve(Path.of("")), task.inputs(), extensions);
    Diagnostics problems = new Diagnostics();
    for (Sources.Unlisted unlisted : listed.unlisted()) {
      Diagnostic problem = Failures.of(unlisted.problem()).diagnostic();
      if (unlisted.isDanglingLink()) {
        problems.warning(problem.kind(), problem.place(), problem.message());
      } else {
        problems.add(problem);
      }
    }
    diagnostics = problems.list();
  }

  /**
   * Lists the files, without reading them.
   *
   * @throws InputException if the inputs hold no source
   */
  public static TaskSources of(Task task) throws InputException {
    TaskSources sources = new TaskSources(task);
    if (!sources.files().isEmpty()) {
      return sources;
    }
    if (!sources.diagnostics.isEmpty()) {
      throw new InputException(sources.diagnostics.get(0));
    }
    throw new InputException(
        Code.NO_SOURCE,
        Place.of(task.inputs().get(0).toString()),
        "the inputs hold no " + task.language() + " source");
  }

  /** {@link SourceFile#text}, with the exception of the API. */
  public static SourceText textOf(SourceFile file) throws InputException {
    try {
      return file.text();
    } catch (SourceException e) {
      throw Failures.of(e);
    }
  }

  /** {@link SourceFile#bytes}, with the exception of the API. */
  public static byte[] bytesOf(SourceFile file) throws InputException {
    try {
      return file.bytes();
    } catch (SourceException e) {
      throw Failures.of(e);
    }
  }

  /** {@link SourceFile#hash}, with the exception of the API. */
  public static String hashOf(SourceFile file) throws InputException {
    try {
      return file.hash();
    } catch (SourceException e) {
      throw Failures.of(e);
    }
  }

  /** Whether the hash that a witness lists is a file's, as far as it has a SHA-256 or SHA-1. */
  public static boolean matches(SourceFile file, InputFile listed) throws InputException {
    try {
      return file.mayHaveHash(listed.hash().orElse(""));
    } catch (SourceException e) {
      throw Failures.of(e);
    }
  }

  /** The files as the source index takes them. */
  public Sources listed() {
    return listed;
  }

  /** The inputs in their order, each directory sorted, and each file once. */
  public List<SourceFile> files() {
    return listed.files();
  }

  /** The inputs that could not be listed. */
  public List<Diagnostic> diagnostics() {
    return diagnostics;
  }

  /** See {@link Sources#named}. */
  public Optional<SourceFile> named(String path) {
    return listed.named(path);
  }

  /** The source that a location names. Its class can tell two files of one name apart. */
  public Optional<SourceFile> fileOf(Location location) {
    String path = location.file();
    if (path.isEmpty() && files().size() == 1) {
      return Optional.of(files().get(0));
    }
    Optional<SourceFile> named = located.computeIfAbsent(path, listed::named);
    if (named.isPresent()) {
      return named;
    }
    String className = location.context().className().orElse("");
    String directory = className.substring(0, className.lastIndexOf('.') + 1).replace('.', '/');
    return located.computeIfAbsent(directory + Sources.fileName(path), listed::named);
  }

  /** Warns of each source that is not the one for which a witness was written. */
  public void checkHashes(List<InputFile> inputs, Diagnostics findings) {
    for (InputFile input : inputs) {
      SourceFile file = named(input.name()).orElse(null);
      try {
        if (file != null && !matches(file, input)) {
          findings.warning(
              Code.HASH_MISMATCH,
              Place.of(file.name()),
              "the witness was written for another version of this file");
        }
      } catch (InputException e) {
        findings.warning(e.diagnostic().kind(), e.diagnostic().place(), e.diagnostic().message());
      }
    }
  }
}
