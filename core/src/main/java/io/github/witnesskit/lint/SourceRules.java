package io.github.witnesskit.lint;

import io.github.witnesskit.Code;
import io.github.witnesskit.Diagnostic.Place;
import io.github.witnesskit.InputException;
import io.github.witnesskit.Metadata;
import io.github.witnesskit.Metadata.InputFile;
import io.github.witnesskit.Property;
import io.github.witnesskit.Reading;
import io.github.witnesskit.Task;
import io.github.witnesskit.io.Diagnostics;
import io.github.witnesskit.resolve.Resolver;
import io.github.witnesskit.source.SourceFile;
import io.github.witnesskit.source.Sources;
import java.util.List;
import java.util.Optional;

/** The rules that compare a witness with its task's sources. */
public final class SourceRules {
  private final Task task;
  private final Sources sources;
  private final Optional<Property> property;
  private final Resolver resolver;

  public SourceRules(Task task) throws InputException {
    this.task = task;
    resolver = Resolver.of(task);
    sources = resolver.index().sources();
    property = task.property();
  }

  public void check(Reading reading, Diagnostics findings) {
    Metadata metadata = reading.witness().metadata();
    sources.diagnostics().forEach(findings::add);
    Place top = Place.of(reading.file(), 1);
    if (metadata.language() != task.language()) {
      findings.error(
          Code.WRONG_LANGUAGE,
          top,
          "the witness is for "
              + metadata.language()
              + ", but the sources are "
              + task.language()
              + "; give its own task");
      return;
    }
    if (task.dataModel().isPresent()
        && metadata.dataModel().isPresent()
        && !task.dataModel().equals(metadata.dataModel())) {
      findings.error(
          Code.WRONG_DATA_MODEL,
          top,
          "the task's data model is " + task.dataModel().get() + "; write the witness for it");
    }
    // A witness may name one line of a property, or just its formula.
    if (property.isPresent()
        && metadata.property().isPresent()
        && !property.get().includes(metadata.property().get())) {
      findings.error(
          Code.WRONG_PROPERTY,
          top,
          "the witness is for another property than the task's; write it for "
              + property.get().specification().replace('\n', ' '));
    }
    checkHashes(reading, findings);
    WaypointRules rules = new WaypointRules(resolver.with(metadata), findings);
    for (int i = 0; i < reading.witness().waypoints().size(); i++) {
      rules.check(reading.witness().waypoints().get(i), reading.placeOfWaypoint(i));
    }
  }

  private void checkHashes(Reading reading, Diagnostics findings) {
    List<InputFile> files = reading.witness().metadata().files();
    for (int i = 0; i < files.size(); i++) {
      Place place = reading.placeOfInputFile(i);
      SourceFile source = sources.named(files.get(i).name()).orElse(null);
      try {
        if (source == null) {
          findings.warning(
              Code.UNCHECKED_FILE,
              place,
              files.get(i).name()
                  + " is not among the inputs, so its hash is not checked; add it as an input");
        } else if (!source.matches(files.get(i))) {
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
}
