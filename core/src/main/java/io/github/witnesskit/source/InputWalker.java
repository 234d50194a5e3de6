package io.github.witnesskit.source;

import static java.util.Comparator.comparing;
import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import io.github.witnesskit.Diagnostic;
import io.github.witnesskit.Task;
import io.github.witnesskit.Task.Language;
import io.github.witnesskit.io.Diagnostics;
import io.github.witnesskit.io.Failures;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Expands a task's inputs into its source files. */
final class InputWalker {
  private final Task task;
  private final Diagnostics diagnostics;
  private final Set<Path> visited = new HashSet<>();

  InputWalker(Task task, Diagnostics diagnostics) {
    this.task = task;
    this.diagnostics = diagnostics;
  }

  /** The inputs in their order, each directory sorted, and each file once. */
  List<SourceFile> files() {
    List<SourceFile> files = new ArrayList<>();
    for (Path input : task.inputs()) {
      List<SourceFile> found = new ArrayList<>();
      visit(input, null, found);
      found.sort(comparing(SourceFile::name));
      files.addAll(found);
    }
    return files;
  }

  /**
   * Visits a path as it was given. Links are followed, and a loop ends at what was visited already.
   *
   * @param relative the path below its input, or null for the input itself
   */
  private void visit(Path given, @Nullable String relative, List<SourceFile> found) {
    Path path = task.resolve(given);
    String name = given.toString().replace(given.getFileSystem().getSeparator(), "/");
    try {
      if (Files.isDirectory(path)) {
        if (visited.add(path.toRealPath())) {
          for (Path child : children(path)) {
            String childName = String.valueOf(child.getFileName());
            visit(
                given.resolve(child.getFileName()),
                relative == null ? childName : relative + "/" + childName,
                found);
          }
        }
      } else if (relative == null || isSource(name)) {
        Path real = path.toRealPath();
        if (!Files.isRegularFile(real)) {
          throw new IOException("not a regular file");
        }
        if (visited.add(real)) {
          found.add(
              new SourceFile(name, requireNonNullElse(relative, Sources.fileName(name)), real));
        }
      }
    } catch (IOException e) {
      Diagnostic failure = Failures.unreadable(name, e).diagnostic();
      // A dangling link in a directory, such as an editor's lock, was no source for the verifier.
      if (relative != null && !Files.exists(path)) {
        diagnostics.warning(failure.kind(), failure.place(), failure.message());
      } else {
        diagnostics.add(failure);
      }
    }
  }

  /** Links come last, so that a file which has several names gets its own. */
  private static List<Path> children(Path directory) throws IOException {
    try (Stream<Path> children = Files.list(directory)) {
      Map<Boolean, List<Path>> byIsLink =
          children.sorted().collect(Collectors.partitioningBy(Files::isSymbolicLink));
      return byIsLink.values().stream().flatMap(List::stream).toList();
    } catch (UncheckedIOException e) {
      throw requireNonNull(e.getCause());
    }
  }

  private boolean isSource(String name) {
    return task.language() == Language.JAVA
        ? name.endsWith(".java")
        : name.endsWith(".c") || name.endsWith(".i") || name.endsWith(".h");
  }
}
