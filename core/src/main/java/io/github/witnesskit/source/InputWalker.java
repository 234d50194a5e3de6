package io.github.witnesskit.source;

import static java.util.Comparator.comparing;
import static java.util.Objects.requireNonNullElse;

import io.github.witnesskit.Diagnostic;
import io.github.witnesskit.Task;
import io.github.witnesskit.Task.Language;
import io.github.witnesskit.io.Diagnostics;
import io.github.witnesskit.io.Failures;
import java.io.IOException;
import java.nio.file.DirectoryIteratorException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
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
      visit(input, null, null, found);
      found.sort(comparing(SourceFile::name));
      files.addAll(found);
    }
    return files;
  }

  /**
   * Visits a path as it was given. Links are followed, and a loop ends at what was visited already.
   *
   * @param relative the path below its input, or null for the input itself
   * @param known its real path, if that needs no look at the disk
   */
  private void visit(
      Path given, @Nullable String relative, @Nullable Path known, List<SourceFile> found) {
    Path path = task.resolve(given);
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
  private void visitChildren(Path given, String prefix, Path real, List<SourceFile> found)
      throws IOException {
    List<Path> children = new ArrayList<>();
    try (DirectoryStream<Path> listed = Files.newDirectoryStream(real)) {
      listed.forEach(children::add);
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
    return task.language() == Language.JAVA
        ? name.endsWith(".java")
        : name.endsWith(".c") || name.endsWith(".i") || name.endsWith(".h");
  }
}
