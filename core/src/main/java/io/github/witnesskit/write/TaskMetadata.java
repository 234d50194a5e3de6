package io.github.witnesskit.write;

import io.github.witnesskit.Code;
import io.github.witnesskit.Diagnostic.Place;
import io.github.witnesskit.InputException;
import io.github.witnesskit.Metadata;
import io.github.witnesskit.Metadata.InputFile;
import io.github.witnesskit.Property;
import io.github.witnesskit.Task;
import io.github.witnesskit.Task.Language;
import io.github.witnesskit.Violation;
import io.github.witnesskit.Witness;
import io.github.witnesskit.io.Diagnostics;
import io.github.witnesskit.resolve.java.JavaTaskIndex;
import io.github.witnesskit.source.SourceFile;
import io.github.witnesskit.task.TaskIndex;
import io.github.witnesskit.task.TaskSources;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** Completes a witness's metadata from its task: the property, the data model and the hashes. */
public final class TaskMetadata {
  private TaskMetadata() {}

  /**
   * What the task says, in place of what is known.
   *
   * @param throwable the classes of the violation, which choose a Java task's missing property
   * @throws InputException if a part is missing that cannot be guessed, or no source can be read
   */
  static Metadata complete(
      Metadata known, Task task, TaskIndex index, List<String> throwable, Diagnostics diagnostics)
      throws InputException {
    Metadata overlaid = overlaid(known, task);
    Metadata.Builder metadata = overlaid.toBuilder();
    if (overlaid.property().isEmpty()) {
      metadata.property(defaultProperty(index, throwable, diagnostics));
    }
    requireDataModel(overlaid);
    if (task.producer().isPresent()) {
      metadata.producer(task.producer().get());
    }
    return metadata.build();
  }

  /**
   * A witness's metadata, with the task's property and data model in place of its own.
   *
   * @throws InputException if the witness is for another language
   */
  public static Metadata overlaid(Metadata known, Task task) throws InputException {
    if (known.language() != task.language()) {
      throw new InputException(
          Code.WRONG_LANGUAGE,
          Place.NONE,
          "the witness is for " + known.language() + ", but the sources are " + task.language());
    }
    Metadata.Builder metadata = known.toBuilder();
    if (task.property().isPresent()) {
      metadata.property(task.property().get());
    }
    if (task.dataModel().isPresent()) {
      metadata.dataModel(task.dataModel().get());
    }
    return metadata.build();
  }

  /** Refuses the metadata of a C task that has no data model. */
  public static void requireDataModel(Metadata metadata) throws InputException {
    if (metadata.language() == Language.C && metadata.dataModel().isEmpty()) {
      throw new InputException(
          Code.NO_DATA_MODEL, Place.NONE, "a C task needs its data model, ILP32 or LP64");
    }
  }

  /** Where the violated part of the property is known, the witness is for that part alone. */
  static Metadata narrowed(Metadata complete, Violation violation, Diagnostics diagnostics) {
    Property.Kind violated = violation.violated().orElse(null);
    if (violated == null) {
      return complete;
    }
    Property part = complete.property().flatMap(whole -> whole.part(violated)).orElse(null);
    if (part == null) {
      diagnostics.error(
          Code.WRONG_PROPERTY,
          Place.NONE,
          "the violation is of "
              + violated.word()
              + ", which is no part of the property; is this the property that was verified?");
      return complete;
    }
    return complete.toBuilder().property(part).build();
  }

  /** A violation witness that names one part of its task's property keeps to that part. */
  static Metadata narrowed(Metadata complete, Witness read) {
    Set<Property.Kind> named = read.metadata().property().map(Property::kinds).orElse(Set.of());
    if (read.proof().isPresent() || named.size() != 1) {
      return complete;
    }
    return complete
        .property()
        .flatMap(whole -> whole.part(named.iterator().next()))
        .map(part -> complete.toBuilder().property(part).build())
        .orElse(complete);
  }

  /** Adds the hashes. Call it after the sources have been parsed, which so are read only once. */
  static Metadata hashed(Metadata known, TaskSources sources, Diagnostics diagnostics)
      throws InputException {
    sources.diagnostics().forEach(diagnostics::add);
    sources.checkHashes(known.files(), diagnostics);
    List<InputFile> files = new ArrayList<>();
    for (SourceFile file : sources.files()) {
      try {
        files.add(new InputFile(file.name(), Optional.of(TaskSources.hashOf(file))));
      } catch (InputException e) {
        diagnostics.add(e.diagnostic());
      }
    }
    if (files.isEmpty()) {
      throw new InputException(Code.NO_SOURCE, Place.NONE, "none of the sources can be read");
    }
    return known.toBuilder().files(files).build();
  }

  private static Property defaultProperty(
      TaskIndex index, List<String> throwable, Diagnostics diagnostics) throws InputException {
    if (!(index instanceof JavaTaskIndex java)) {
      throw new InputException(Code.NO_PROPERTY, Place.NONE, "a C task needs its property");
    }
    boolean runtime = throwable.stream().anyMatch(java::isRuntimeException);
    diagnostics.note(
        Code.DEFAULT_PROPERTY,
        Place.NONE,
        "no property was given, so the witness is for "
            + (runtime ? "no-runtime-exception" : "valid-assert"));
    return runtime ? Property.NO_RUNTIME_EXCEPTION : Property.VALID_ASSERT;
  }
}
