package io.github.witnesskit.source;

import io.github.witnesskit.Code;
import io.github.witnesskit.Diagnostic;
import io.github.witnesskit.Diagnostic.Place;
import io.github.witnesskit.InputException;
import io.github.witnesskit.Location;
import io.github.witnesskit.Metadata.InputFile;
import io.github.witnesskit.Task;
import io.github.witnesskit.io.Diagnostics;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;

/**
 * The source files of a task, and the only files that are ever read on behalf of a witness, a trace
 * or a frame. Safe for several threads.
 */
public final class Sources {
  private final List<SourceFile> files;
  private final List<Diagnostic> diagnostics;
  private final Map<String, SourceFile> byName = new HashMap<>();
  private final Map<String, List<SourceFile>> bySuffix = new HashMap<>();

  /** A long witness names the same few files again and again. */
  private final Map<String, Optional<SourceFile>> located = new ConcurrentHashMap<>();

  private Sources(Task task) {
    Diagnostics problems = new Diagnostics();
    files = List.copyOf(new InputWalker(task, problems).files());
    diagnostics = problems.list();
    String base = task.resolve(Path.of("")).toAbsolutePath().toString();
    for (SourceFile file : files) {
      byName.put(file.name(), file);
      boolean absolute = Path.of(file.name()).isAbsolute();
      for (String suffix : suffixes(absolute ? file.name() : base + "/" + file.name())) {
        bySuffix.computeIfAbsent(suffix, key -> new ArrayList<>(1)).add(file);
      }
    }
  }

  /**
   * Lists the files, without reading them.
   *
   * @throws InputException if the inputs hold no source
   */
  public static Sources of(Task task) throws InputException {
    Sources sources = new Sources(task);
    if (sources.files.isEmpty()) {
      throw sources.diagnostics.isEmpty()
          ? new InputException(
              Code.NO_SOURCE,
              Place.of(task.inputs().get(0).toString()),
              "the inputs hold no " + task.language() + " source")
          : new InputException(sources.diagnostics.get(0));
    }
    return sources;
  }

  /** The inputs in their order, each directory sorted, and each file once. */
  public List<SourceFile> files() {
    return files;
  }

  /** The inputs that could not be listed. */
  public List<Diagnostic> diagnostics() {
    return diagnostics;
  }

  /** The files of this name, in whatever directory. */
  public List<SourceFile> withFileName(String fileName) {
    return bySuffix.getOrDefault(fileName, List.of());
  }

  /**
   * The one file that a path means, also if it was spelled in another directory or on another
   * machine: the path is the end of the file's, or it ends in the file's relative name.
   */
  public Optional<SourceFile> named(String path) {
    SourceFile exact = byName.get(path);
    if (exact != null) {
      return Optional.of(exact);
    }
    List<String> suffixes = suffixes(path);
    for (String suffix : suffixes) {
      List<SourceFile> matches = bySuffix.getOrDefault(suffix, List.of());
      if (matches.size() > 1) {
        matches = matches.stream().filter(file -> file.relativeName().equals(suffix)).toList();
        return matches.size() == 1 ? Optional.of(matches.get(0)) : Optional.empty();
      }
      if (matches.size() == 1) {
        boolean whole =
            suffix.equals(suffixes.get(0))
                || suffix.length() >= matches.get(0).relativeName().length();
        return whole ? Optional.of(matches.get(0)) : Optional.empty();
      }
    }
    return Optional.empty();
  }

  /** The source that a location names. Its class can tell two files of one name apart. */
  public Optional<SourceFile> fileOf(Location location) {
    String path = location.file();
    SourceFile exact = path.isEmpty() && files.size() == 1 ? files.get(0) : byName.get(path);
    if (exact != null) {
      return Optional.of(exact);
    }
    String className = location.context().className().orElse("");
    String directory = className.substring(0, className.lastIndexOf('.') + 1).replace('.', '/');
    return located.computeIfAbsent(
        path + "\0" + directory, key -> named(path).or(() -> named(directory + fileName(path))));
  }

  /** Warns of each source that is not the one for which a witness was written. */
  public void checkHashes(List<InputFile> listed, Diagnostics findings) {
    for (InputFile input : listed) {
      SourceFile file = named(input.name()).orElse(null);
      try {
        if (file != null && !file.matches(input)) {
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

  /** The last part of a path with either kind of slash. */
  public static String fileName(String path) {
    return path.substring(Math.max(path.lastIndexOf('/'), path.lastIndexOf('\\')) + 1);
  }

  /** The ends of the normalised path, longest first, up to a depth that no real path has. */
  private static List<String> suffixes(String path) {
    Deque<String> parts = new ArrayDeque<>();
    for (String part : path.replace('\\', '/').split("/", -1)) {
      if (part.equals("..")) {
        parts.poll();
      } else if (!part.isEmpty() && !part.equals(".")) {
        parts.push(part);
      }
    }
    Deque<String> suffixes = new ArrayDeque<>();
    while (!parts.isEmpty() && suffixes.size() < 64) {
      suffixes.push(suffixes.isEmpty() ? parts.pop() : parts.pop() + "/" + suffixes.peek());
    }
    return List.copyOf(suffixes);
  }
}
