package io.github.witnesskit.source;

import static java.util.Comparator.comparing;
import static java.util.Objects.requireNonNullElse;

import java.io.IOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.DirectoryIteratorException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * The source files of a task, and the only files that are ever read on behalf of a witness, a trace
 * or a frame. Safe for several threads.
 */
public final class Sources {
  private final List<SourceFile> files;
  private final List<Unlisted> unlisted;
  private final Map<String, SourceFile> byName = new HashMap<>();
  private final Map<String, List<SourceFile>> bySuffix = new HashMap<>();

  /**
   * A path that is an input, or below one, and cannot be read.
   *
   * @param isDanglingLink whether it is a link to nothing in a directory, such as an editor's lock,
   *     which was no source for the verifier either
   */
  public record Unlisted(SourceException problem, boolean isDanglingLink) {}

  /**
   * Lists the files, without reading them.
   *
   * @param base where relative inputs start
   * @param inputs files and directories, spelled as the verifier got them
   * @param extensions those of the sources in a directory, such as {@code .java}
   */
  public Sources(Path base, List<Path> inputs, List<String> extensions) {
    Walk walk = new Walk(base, extensions);
    files = List.copyOf(walk.filesOf(inputs));
    unlisted = List.copyOf(walk.unlisted);
    String directory = base.toAbsolutePath().toString();
    for (SourceFile file : files) {
      byName.put(file.name(), file);
      boolean absolute = Path.of(file.name()).isAbsolute();
      for (String suffix : suffixes(absolute ? file.name() : directory + "/" + file.name())) {
        bySuffix.computeIfAbsent(suffix, key -> new ArrayList<>(1)).add(file);
      }
    }
  }

  /** The inputs in their order, each directory sorted, and each file once. */
  public List<SourceFile> files() {
    return files;
  }

  public List<Unlisted> unlisted() {
    return unlisted;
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

  /** Expands a task's inputs into its source files. */
  private static final class Walk {
    private final Path base;
    private final List<String> extensions;
    private final Set<Path> visited = new HashSet<>();
    final List<Unlisted> unlisted = new ArrayList<>();

    Walk(Path base, List<String> extensions) {
      this.base = base;
      this.extensions = extensions;
    }

    List<SourceFile> filesOf(List<Path> inputs) {
      List<SourceFile> files = new ArrayList<>();
      for (Path input : inputs) {
        List<SourceFile> found = new ArrayList<>();
        visit(input, null, null, found);
        found.sort(comparing(SourceFile::name));
        files.addAll(found);
      }
      return files;
    }

    /**
     * Visits a path as it was given. Links are followed, and a loop ends at what was visited
     * already.
     *
     * @param relative the path below its input, or null for the input itself
     * @param known its real path, if that needs no look at the disk
     */
    private void visit(
        Path given, @Nullable String relative, @Nullable Path known, List<SourceFile> found) {
      Path path = base.resolve(given);
      String name = given.toString().replace(given.getFileSystem().getSeparator(), "/");
      try {
        if (Files.isDirectory(path)) {
          Path real = known == null ? path.toRealPath() : known;
          if (visited.add(real)) {
            visitChildren(given, relative == null ? "" : relative + "/", real, found);
          }
        } else if (relative == null || isSource(name)) {
          Path real = known == null ? path.toRealPath() : known;
          if (!Files.readAttributes(real, BasicFileAttributes.class).isRegularFile()) {
            throw new IOException("not a regular file");
          }
          if (visited.add(real)) {
            found.add(new SourceFile(name, requireNonNullElse(relative, fileName(name)), real));
          }
        }
      } catch (IOException e) {
        boolean isForbidden = e instanceof AccessDeniedException;
        boolean isDanglingLink = relative != null && !isForbidden && !Files.exists(path);
        unlisted.add(new Unlisted(SourceException.unreadable(name, e), isDanglingLink));
      }
    }

    /** Links come last, so that a file which has several names gets its own. */
    private void visitChildren(Path given, String prefix, Path real, List<SourceFile> found)
        throws IOException {
      List<Path> children = new ArrayList<>();
      // With the dot, this also fails for a folder that may be listed but not entered.
      try (DirectoryStream<Path> listed = Files.newDirectoryStream(real.resolve("."))) {
        listed.forEach(child -> children.add(real.resolve(child.getFileName())));
      } catch (DirectoryIteratorException e) {
        throw e.getCause();
      }
      Collections.sort(children);
      List<Path> links = new ArrayList<>();
      for (Path child : children) {
        Path name = child.getFileName();
        if (Files.isSymbolicLink(child)) {
          links.add(name);
        } else {
          visit(given.resolve(name), prefix + name, child, found);
        }
      }
      for (Path name : links) {
        visit(given.resolve(name), prefix + name, null, found);
      }
    }

    private boolean isSource(String name) {
      return extensions.contains(name.substring(Math.max(name.lastIndexOf('.'), 0)));
    }
  }
}
