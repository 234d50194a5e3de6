package io.github.witnesskit.yaml.task;

import io.github.witnesskit.Code;
import io.github.witnesskit.Diagnostic;
import io.github.witnesskit.Diagnostic.Place;
import io.github.witnesskit.InputException;
import io.github.witnesskit.io.FileTree;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Stream;

/**
 * Pairs the folders of a verifier's results with task definitions: {@code
 * results/RUN_SET/loop.yml/witness.yml} belongs to {@code tasks/loops/loop.yml}.
 */
public final class ResultFolders {
  /**
   * A task's folder, and one of its witnesses if it has any.
   *
   * @param definitions all that the folder is named after
   * @param otherFolders the names of the other folders around the witness, the innermost first
   * @param unreadable present if the folder cannot be read; then nothing else is known of it
   */
  public record Result(
      Path folder,
      Optional<Path> witness,
      List<Path> definitions,
      List<String> otherFolders,
      Optional<Diagnostic> unreadable) {}

  private static final String ENDING = ".yml";

  private final Path results;
  private final Map<String, List<Path>> definitions = new HashMap<>();
  private final Map<Path, Diagnostic> unreadable = new HashMap<>();

  public ResultFolders(Path results, Path tasks) throws InputException {
    this.results = results;
    for (Path directory : List.of(results, tasks)) {
      if (!Files.isDirectory(directory)) {
        throw new InputException(
            Code.UNREADABLE, Place.of(directory.toString()), "this is no directory");
      }
    }
    FileTree tree = FileTree.below(tasks);
    unreadable.putAll(tree.unreadable());
    for (Path file : tree.possibleWitnesses()) {
      definitions.computeIfAbsent(name(file), key -> new ArrayList<>(1)).add(file);
    }
  }

  public List<Result> pair() throws InputException {
    FileTree tree = FileTree.below(results);
    unreadable.putAll(tree.unreadable());
    Map<Path, List<Path>> folders = new TreeMap<>();
    namedFolders(tree).forEach(folder -> folders.put(folder, new ArrayList<>()));
    for (Path file : tree.possibleWitnesses()) {
      taskFolderOf(file)
          .ifPresent(folder -> folders.computeIfAbsent(folder, key -> new ArrayList<>()).add(file));
    }
    List<Result> paired = new ArrayList<>();
    folders.forEach(
        (folder, files) -> {
          List<Path> called = files.stream().filter(ResultFolders::isCalledWitness).toList();
          for (Path witness : called.isEmpty() ? files : called) {
            paired.add(result(folder, Optional.of(witness)));
          }
          if (files.isEmpty() && isWhollyRead(folder)) {
            paired.add(result(folder, Optional.empty()));
          }
        });
    unreadable.forEach(
        (folder, error) ->
            paired.add(
                new Result(folder, Optional.empty(), List.of(), List.of(), Optional.of(error))));
    paired.sort(Comparator.comparing(Result::folder));
    return List.copyOf(paired);
  }

  private boolean isWhollyRead(Path folder) {
    return unreadable.keySet().stream().noneMatch(path -> path.startsWith(folder));
  }

  /** A witness outside every task's folder counts for its own, so that it is reported. */
  private Optional<Path> taskFolderOf(Path file) {
    List<Path> above = above(file);
    for (Path folder : above) {
      if (name(folder).endsWith(ENDING)) {
        return Optional.of(folder);
      }
    }
    for (Path folder : above) {
      if (!definitionsOf(folder).isEmpty()) {
        return Optional.of(folder);
      }
    }
    return isCalledWitness(file) ? Optional.of(above.get(0)) : Optional.empty();
  }

  private Result result(Path folder, Optional<Path> witness) {
    List<String> names =
        above(witness.orElse(folder)).stream()
            .filter(other -> !other.equals(folder))
            .map(ResultFolders::name)
            .toList();
    return new Result(folder, witness, definitionsOf(folder), names, Optional.empty());
  }

  private List<Path> definitionsOf(Path folder) {
    String name = name(folder);
    return definitions.getOrDefault(name.endsWith(ENDING) ? name : name + ENDING, List.of());
  }

  /** The folders around a path, from the innermost to that of all results. */
  private List<Path> above(Path path) {
    List<Path> folders = new ArrayList<>();
    for (Path part = results.relativize(path).getParent(); part != null; part = part.getParent()) {
      folders.add(results.resolve(part));
    }
    folders.add(results);
    return folders;
  }

  /** The folders that can only be a task's. */
  private List<Path> namedFolders(FileTree tree) {
    return Stream.concat(Stream.of(results), tree.folders().stream())
        .filter(folder -> name(folder).endsWith(ENDING))
        .toList();
  }

  private static boolean isCalledWitness(Path file) {
    return name(file).startsWith("witness.");
  }

  private static String name(Path path) {
    return String.valueOf(path.toAbsolutePath().normalize().getFileName());
  }
}
