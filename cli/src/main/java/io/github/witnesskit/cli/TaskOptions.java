package io.github.witnesskit.cli;

import io.github.witnesskit.Code;
import io.github.witnesskit.Diagnostic.Place;
import io.github.witnesskit.InputException;
import io.github.witnesskit.Task;
import io.github.witnesskit.Task.DataModel;
import io.github.witnesskit.Task.Language;
import io.github.witnesskit.Witness;
import io.github.witnesskit.source.Sources;
import io.github.witnesskit.yaml.TaskDefinition;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The options that name a task: its inputs one by one, or an SV-COMP task definition. */
final class TaskOptions {
  /** Makes a task of a definition where {@code --property} does not choose. */
  private interface PropertyChoice {
    Task.Builder task(TaskDefinition definition) throws InputException;
  }

  private final Option<Path> inputs;
  private final Option<Path> definition;
  private final Option<Path> property;
  private final Option<Path> baseDirectory;
  private final @Nullable Option<DataModel> dataModel;
  private @Nullable TaskDefinition defined;

  /** Declares the options, with {@code --data-model} if the command can take C. */
  TaskOptions(CommandSyntax syntax, Language... languages) {
    inputs =
        syntax.option(
            Path.class,
            "--input",
            "PATH",
            "A source file or directory, spelled as the verifier got it. Repeat it for more.");
    definition =
        syntax.option(
            Path.class, "--task", "X.yml", "An SV-COMP task definition, in place of --input.");
    property =
        syntax.option(
            Path.class,
            "--property",
            "FILE",
            "The property file. With --task, it chooses one of the task's.");
    dataModel =
        List.of(languages).contains(Language.C)
            ? syntax.option(
                DataModel.class, "--data-model", "ILP32|LP64", "The data model of a C task.")
            : null;
    baseDirectory =
        syntax.option(
            Path.class,
            "--base-dir",
            "DIR",
            "Where relative inputs, the task and the property start.");
  }

  /** Whether the command line names any sources. */
  boolean isGiven() {
    return inputs.isGiven() || definition.isGiven();
  }

  /** The definition's language. Inputs are C if they hold no Java source, and something says C. */
  Language language() throws InputException {
    inputs.excludes(definition);
    if (definition.isGiven()) {
      return readDefinition().language();
    }
    if (holdFileEndingIn(".java")) {
      return Language.JAVA;
    }
    boolean looksLikeC =
        dataModel().isPresent() || holdFileEndingIn(".c") || holdFileEndingIn(".i");
    return looksLikeC ? Language.C : Language.JAVA;
  }

  /** The task, with the property that the options or its definition name. */
  Task.Builder task(Language language) throws InputException {
    return task(language, TaskDefinition::task);
  }

  /** The same, or else a Java task with just this input. */
  Task.Builder taskOr(Path input) throws InputException {
    return isGiven() ? task(Language.JAVA) : complete(Task.java().input(input));
  }

  /** The task for a job that needs no property, so that a definition may have several. */
  Task.Builder sources(Language language) throws InputException {
    return task(
        language, read -> read.properties().size() > 1 ? read.withoutProperty() : read.task());
  }

  /** The task that a witness is checked against, which may pick one of several properties. */
  Task.Builder taskFor(Witness witness) throws InputException {
    return task(witness.metadata().language(), read -> read.taskFor(witness));
  }

  /** The task of a new witness. For C, neither its property nor its data model is guessed. */
  Task.Builder forWriting(Language language) throws InputException {
    Task.Builder task = task(language);
    if (language == Language.C) {
      Task given = task.build();
      if (given.property().isEmpty()) {
        throw new UsageException("--property is missing");
      }
      if (given.dataModel().isEmpty()) {
        throw new UsageException("--data-model is missing");
      }
    }
    return task;
  }

  /** The property file that the options name, whether or not they name sources. */
  Optional<Path> propertyFile() {
    return property.value().map(base()::resolve);
  }

  Optional<DataModel> dataModel() {
    return dataModel == null ? Optional.empty() : dataModel.value();
  }

  Option<Path> baseDirectory() {
    return baseDirectory;
  }

  /** The task definition, which is an input like the sources. */
  Optional<Path> definitionFile() {
    return definition.value().map(base()::resolve);
  }

  void require() {
    if (!isGiven()) {
      throw new UsageException("--input or --task is missing");
    }
  }

  private Task.Builder task(Language language, PropertyChoice choice) throws InputException {
    inputs.excludes(definition);
    require();
    Task.Builder task = language == Language.C ? Task.c() : Task.java();
    if (definition.isGiven()) {
      task = defined(language, choice);
    } else {
      inputs.values().forEach(task::input);
      complete(task);
    }
    if (language == Language.C) {
      dataModel().ifPresent(task::dataModel);
    }
    return task;
  }

  private Task.Builder complete(Task.Builder task) {
    property.value().ifPresent(task::property);
    return task.baseDirectory(base());
  }

  private Task.Builder defined(Language language, PropertyChoice choice) throws InputException {
    TaskDefinition read = readDefinition();
    if (read.language() != language) {
      throw new InputException(
          Code.WRONG_LANGUAGE,
          Place.of(read.file().toString()),
          "the task is in " + read.language() + ", but " + language + " is needed here");
    }
    TaskDefinition based = baseDirectory.isGiven() ? read.withBaseDirectory(base()) : read;
    boolean choosesOneOfTheTask = property.isGiven() && !based.properties().isEmpty();
    if (choosesOneOfTheTask) {
      return based.task(property.required().toString());
    }
    return complete(choice.task(based));
  }

  private TaskDefinition readDefinition() throws InputException {
    if (defined == null) {
      defined = TaskDefinition.read(definitionFile().orElseThrow());
    }
    return defined;
  }

  private boolean holdFileEndingIn(String suffix) {
    if (inputs.values().stream().anyMatch(input -> input.toString().endsWith(suffix))) {
      return true;
    }
    Sources sources = new Sources(base(), inputs.values(), List.of(suffix));
    return sources.files().stream().anyMatch(file -> file.name().endsWith(suffix));
  }

  private Path base() {
    return baseDirectory.value().orElse(Path.of(""));
  }
}
