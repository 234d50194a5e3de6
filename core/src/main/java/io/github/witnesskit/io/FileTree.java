package io.github.witnesskit.io;

import io.github.witnesskit.Diagnostic;
import io.github.witnesskit.InputException;
import java.io.IOException;
import java.nio.file.DirectoryIteratorException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.regex.Pattern;

/**
 * What is below a directory, sorted by path. A folder that cannot be read, such as {@code
 * lost+found}, is noted and hides nothing else. A link to a directory is not followed. Pipes and
 * devices are left out, as reading them may never end.
 */
public final class FileTree {
  private static final Pattern WITNESS_ENDING =
      Pattern.compile("(?is).*\\.(ya?ml|graphml)(\\.gz)?");

  private final List<Path> files = new ArrayList<>();
  private final List<Path> folders = new ArrayList<>();
  private final Map<Path, Diagnostic> unreadable = new TreeMap<>();
  private final int mostEntries;

  private FileTree(int mostEntries) {
    this.mostEntries = mostEntries;
  }

  /**
   * Lists a directory.
   *
   * @throws InputException if the directory itself cannot be read
   */
  public static FileTree below(Path directory) throws InputException {
    return below(directory, Integer.MAX_VALUE);
  }

  /** The same, but it stops as soon as its {@link #size} is above a limit. */
  public static FileTree below(Path directory, int mostEntries) throws InputException {
    FileTree tree = new FileTree(mostEntries);
    try {
      tree.addChildren(directory);
    } catch (IOException e) {
      throw Failures.unreadable(directory.toString(), e);
    }
    Collections.sort(tree.files);
    Collections.sort(tree.folders);
    return tree;
  }

  /** The files, and the links to a file or to nothing. */
  public List<Path> files() {
    return Collections.unmodifiableList(files);
  }

  /** The YAML and GraphML files, gzipped or not. */
  public List<Path> possibleWitnesses() {
    return files.stream()
        .filter(file -> WITNESS_ENDING.matcher(file.toString()).matches())
        .toList();
  }

  /** The folders, and the links to one. */
  public List<Path> folders() {
    return Collections.unmodifiableList(folders);
  }

  /** Each path that may hide more, with the error that names it. */
  public Map<Path, Diagnostic> unreadable() {
    return Collections.unmodifiableMap(unreadable);
  }

  /** The number of files and folders. */
  public int size() {
    return files.size() + folders.size();
  }

  private void addChildren(Path folder) throws IOException {
    List<Path> children = new ArrayList<>();
    // With the dot, this also fails for a folder that may be listed but not entered.
    try (DirectoryStream<Path> listed = Files.newDirectoryStream(folder.resolve("."))) {
      listed.forEach(child -> children.add(folder.resolve(child.getFileName())));
    } catch (DirectoryIteratorException e) {
      throw e.getCause();
    }

    for (Path child : children) {
      if (size() > mostEntries) {
        return;
      }
      try {
        add(child);
      } catch (NoSuchFileException removedMeanwhile) {
        // It is no longer below the directory.
      } catch (IOException e) {
        unreadable.put(child, Failures.unreadable(child.toString(), e).diagnostic());
      }
    }
  }

  private void add(Path path) throws IOException {
    BasicFileAttributes kind =
        Files.readAttributes(path, BasicFileAttributes.class, LinkOption.NOFOLLOW_LINKS);
    if (kind.isDirectory()) {
      addChildren(path);
      folders.add(path);
    } else if (kind.isSymbolicLink() && Files.isDirectory(path)) {
      folders.add(path);
    } else if (!kind.isOther()) {
      files.add(path);
    }
  }
}
