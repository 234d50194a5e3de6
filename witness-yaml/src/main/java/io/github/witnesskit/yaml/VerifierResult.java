package io.github.witnesskit.yaml;

import io.github.witnesskit.Code;
import io.github.witnesskit.Diagnostic;
import io.github.witnesskit.Diagnostic.Place;
import io.github.witnesskit.InputException;
import io.github.witnesskit.Property;
import io.github.witnesskit.Task;
import io.github.witnesskit.Witness;
import io.github.witnesskit.yaml.task.ResultFolders;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;

/**
 * What a verifier left for one task, in BenchExec's result files: {@code
 * RUN_SET/TASK.yml/witness.yml}. The folder is named after the task definition. Immutable.
 */
public final class VerifierResult {
  private final Path folder;
  private final Optional<Path> witness;
  private final List<Path> definitions;
  private final List<String> folderNames;
  private final Optional<Diagnostic> unreadable;

  private VerifierResult(ResultFolders.Result found) {
    folder = found.folder();
    witness = found.witness();
    definitions = List.copyOf(found.definitions());
    folderNames = List.copyOf(found.otherFolders());
    unreadable = found.unreadable();
  }

  /**
   * One result for each witness below a directory, and one for each task's folder that has none,
   * sorted by path. This opens no file.
   *
   * <p>A task's folder is named like its definition, with or without {@code .yml}. Its witnesses
   * are the YAML and GraphML files at any depth, gzipped or not; if some are called {@code
   * witness.*}, only those.
   *
   * <p>A folder below either directory that cannot be read is a result too, which has no witness
   * and is {@link #unreadable}.
   *
   * @param tasks has the definitions at any depth
   * @throws InputException if one of the two directories cannot be listed
   */
  public static List<VerifierResult> below(Path results, Path tasks) throws InputException {
    return new ResultFolders(results, tasks).pair().stream().map(VerifierResult::new).toList();
  }

  public Path folder() {
    return folder;
  }

  /** The error, if the folder cannot be read. It may then hide witnesses or task definitions. */
  public Optional<Diagnostic> unreadable() {
    return unreadable;
  }

  /** Empty if the verifier wrote none, or the folder cannot be read. */
  public Optional<Path> witness() {
    return witness;
  }

  /** The definition that the folder is named after, if there is exactly one. */
  public Optional<Path> definitionFile() {
    return definitions.size() == 1 ? Optional.of(definitions.get(0)) : Optional.empty();
  }

  /**
   * Reads that definition.
   *
   * @throws InputException also if there is none or several, or the folder cannot be read
   */
  public TaskDefinition definition() throws InputException {
    if (unreadable.isPresent()) {
      throw new InputException(unreadable.get());
    }
    if (definitions.size() == 1) {
      return TaskDefinition.read(definitions.get(0));
    }
    Place place = Place.of(folder.toString());
    if (definitions.isEmpty()) {
      throw new InputException(Code.BAD_TASK, place, "no task definition has this folder's name");
    }
    throw new InputException(
        Code.BAD_TASK,
        place,
        "several task definitions have this folder's name, such as "
            + definitions.get(0)
            + " and "
            + definitions.get(1));
  }

  /**
   * The one of a definition's properties that a folder is named after, as {@code unreach-call} and
   * the run set {@code SV-COMP26_unreach-call} are. Give it to {@link TaskDefinition#task(String)}.
   */
  public Optional<String> propertyIn(TaskDefinition definition) {
    for (String name : folderNames) {
      List<String> named =
          definition.names().stream().filter(own -> isNamedAfter(name, own)).toList();
      if (named.size() == 1) {
        return Optional.of(named.get(0));
      }
    }
    return Optional.empty();
  }

  /**
   * The task to check this result's witness against. It has the property that a {@linkplain
   * #propertyIn folder is named after}, or else {@linkplain TaskDefinition#taskFor the witness's}.
   *
   * @throws InputException also if the folder and the witness disagree
   */
  public Task.Builder taskFor(Witness read) throws InputException {
    TaskDefinition definition = definition();
    String named = propertyIn(definition).orElse(null);
    if (named == null || definition.properties().size() == 1) {
      return definition.taskFor(read);
    }
    Task.Builder task = definition.task(named);
    Property claimed = read.metadata().property().orElse(null);
    if (claimed != null && !task.build().property().orElseThrow().includes(claimed)) {
      throw new InputException(
          Code.WRONG_PROPERTY,
          Place.of(folder.toString()),
          "this folder is for " + named + ", but its witness is for another property");
    }
    return task;
  }

  private static boolean isNamedAfter(String folder, String property) {
    return folder.equals(property)
        || folder.endsWith("_" + property)
        || folder.endsWith("." + property);
  }
}
