package io.github.witnesskit.lint;

import io.github.witnesskit.Code;
import io.github.witnesskit.Diagnostic.Place;
import io.github.witnesskit.InputException;
import io.github.witnesskit.Metadata;
import io.github.witnesskit.Metadata.InputFile;
import io.github.witnesskit.Property;
import io.github.witnesskit.Reading;
import io.github.witnesskit.Task;
import io.github.witnesskit.format.FieldPlaces;
import io.github.witnesskit.format.FieldPlaces.Field;
import io.github.witnesskit.io.Diagnostics;
import io.github.witnesskit.resolve.Resolver;
import io.github.witnesskit.source.SourceFile;
import io.github.witnesskit.task.TaskSources;
import java.util.Optional;

/** The rules that compare a witness's metadata with its task. Safe for several threads. */
public final class TaskRules {
  private final Task task;
  private final Optional<Property> property;
  private final Resolver resolver;

  /**
   * Lists the task's files, and reads its property.
   *
   * @throws InputException if its inputs hold no source, or its property cannot be read
   */
  public TaskRules(Task task) throws InputException {
    this.task = task;
    resolver = Resolver.of(task);
    property = task.property();
  }

  Resolver resolver() {
    return resolver;
  }

  /** Returns what the witness's places are held against, unless it is in another language. */
  Optional<Program> check(Reading reading, Diagnostics findings) {
    Metadata metadata = reading.witness().metadata();
    FieldPlaces places = reading.metadataPlaces();
    resolver.index().sources().diagnostics().forEach(findings::add);
    if (metadata.language() != task.language()) {
      findings.error(
          Code.WRONG_LANGUAGE,
          places.of(Field.LANGUAGE),
          "the witness is for %s, but the sources are %s; give its own task"
              .formatted(metadata.language(), task.language()));
      return Optional.empty();
    }
    boolean bothHaveDataModel = task.dataModel().isPresent() && metadata.dataModel().isPresent();
    if (bothHaveDataModel && !task.dataModel().equals(metadata.dataModel())) {
      findings.error(
          Code.WRONG_DATA_MODEL,
          places.of(Field.DATA_MODEL),
          "the task's data model is " + task.dataModel().get() + "; write the witness for it");
    }
    // A witness may name one line of a property, or just its formula.
    boolean bothHaveProperty = property.isPresent() && metadata.property().isPresent();
    if (bothHaveProperty && !property.get().includes(metadata.property().get())) {
      findings.error(
          Code.WRONG_PROPERTY,
          places.of(Field.PROPERTY),
          "the witness is for another property than the task's; write it for "
              + property.get().specification().replace('\n', ' '));
    }
    for (int i = 0; i < metadata.files().size(); i++) {
      checkHash(metadata.files().get(i), reading.placeOfInputFile(i), findings);
    }
    Metadata.Builder known = metadata.toBuilder();
    property.ifPresent(known::property);
    Metadata complete = known.build();
    return Optional.of(new Program(resolver.with(complete), complete.property()));
  }

  private void checkHash(InputFile listed, Place place, Diagnostics findings) {
    SourceFile source = resolver.index().sources().named(listed.name()).orElse(null);
    try {
      if (source == null) {
        findings.warning(
            Code.UNCHECKED_FILE,
            place,
            listed.name()
                + " is not among the inputs, so its hash is not checked; add it as an input");
      } else if (!TaskSources.matches(source, listed)) {
        findings.error(
            Code.HASH_MISMATCH,
            place,
            "this is not the hash of "
                + source.name()
                + "; the file has changed, so write the witness again");
      }
    } catch (InputException e) {
      findings.add(e.diagnostic());
    }
  }
}
