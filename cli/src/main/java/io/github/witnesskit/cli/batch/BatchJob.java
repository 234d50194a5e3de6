package io.github.witnesskit.cli;

import io.github.witnesskit.InputException;
import io.github.witnesskit.Task;
import io.github.witnesskit.Witness;
import io.github.witnesskit.yaml.TaskDefinition;
import io.github.witnesskit.yaml.VerifierResult;
import java.nio.file.Path;
import java.util.Optional;

/**
 * One witness of a batch, or a result folder that lacks its witness.
 *
 * @param name the witness, or else the folder
 * @param property the user's choice among the task's
 * @param result present for a batch that is a directory
 */
record BatchJob(
    Path name,
    Optional<Path> definitionFile,
    Optional<String> property,
    Optional<VerifierResult> result) {
  static BatchJob of(BatchFile.Entry line) {
    return new BatchJob(
        line.witness(), Optional.of(line.task()), line.property(), Optional.empty());
  }

  static BatchJob of(VerifierResult result, Optional<String> property) {
    return new BatchJob(
        result.witness().orElse(result.folder()),
        result.definitionFile(),
        property,
        Optional.of(result));
  }

  boolean hasWitness() {
    return result.isEmpty() || result.get().witness().isPresent();
  }

  TaskDefinition definition() throws InputException {
    return result.isPresent()
        ? result.get().definition()
        : TaskDefinition.read(definitionFile.orElseThrow());
  }

  Task.Builder task(TaskDefinition definition, Witness witness) throws InputException {
    if (property.isPresent()) {
      return definition.task(property.get());
    }
    return result.isPresent() ? result.get().taskFor(witness) : definition.taskFor(witness);
  }

  /** The property's file, as far as it is known without the witness. */
  Optional<Path> propertyFile(TaskDefinition definition) throws InputException {
    Optional<String> named = property.or(() -> result.flatMap(own -> own.propertyIn(definition)));
    if (named.isPresent()) {
      return definition.task(named.get()).build().propertyFile();
    }
    return definition.properties().stream()
        .findFirst()
        .filter(only -> definition.properties().size() == 1);
  }
}
