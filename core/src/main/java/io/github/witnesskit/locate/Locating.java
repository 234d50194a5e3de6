package io.github.witnesskit.locate;

import io.github.witnesskit.Code;
import io.github.witnesskit.Constraint;
import io.github.witnesskit.Counterexample;
import io.github.witnesskit.Diagnostic;
import io.github.witnesskit.Diagnostic.Place;
import io.github.witnesskit.InputException;
import io.github.witnesskit.Location;
import io.github.witnesskit.Metadata;
import io.github.witnesskit.Metadata.InputFile;
import io.github.witnesskit.Producer;
import io.github.witnesskit.Property;
import io.github.witnesskit.Task;
import io.github.witnesskit.Task.DataModel;
import io.github.witnesskit.Task.Language;
import io.github.witnesskit.Violation;
import io.github.witnesskit.Waypoint;
import io.github.witnesskit.Waypoint.Action;
import io.github.witnesskit.Witness;
import io.github.witnesskit.Witnesses;
import io.github.witnesskit.io.Diagnostics;
import io.github.witnesskit.source.SourceFile;
import io.github.witnesskit.source.Sources;
import java.nio.file.Path;
import java.time.OffsetDateTime;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Turns what was reported into a witness, whatever the language. */
public final class Locating {
  /** The metadata that does not come from the task's files. */
  public record Stamp(UUID uuid, OffsetDateTime time, Producer producer) {}

  private record Index(Sources sources, Locator locator) {}

  private final Task task;
  private @Nullable Index index;

  public Locating(Task task) {
    this.task = task;
  }

  private synchronized Index index() throws InputException {
    if (index == null) {
      Sources sources = Sources.of(task);
      index = new Index(sources, Locator.of(task.language(), task.dataModel(), sources));
    }
    return index;
  }

  /** See {@link Witnesses#prepare}. */
  public void prepare() {
    try {
      Index all = index();
      for (SourceFile file : all.sources.files()) {
        all.locator.prepare(file);
        file.hash();
      }
      Rehearsal.write(task.language());
    } catch (InputException e) {
      // Making the witness meets the same problem, and reports it.
    }
  }

  /** Every file that the task consists of. */
  public List<Path> inputs() throws InputException {
    return Stream.concat(
            index().sources.files().stream().map(SourceFile::path), task.propertyFile().stream())
        .toList();
  }

  public Witness locate(
      List<Counterexample.Event> events,
      Violation violation,
      List<String> skipped,
      Stamp stamp,
      Diagnostics diagnostics)
      throws InputException {
    Property property = task.property().orElse(null);
    Locator locator = index().locator;
    if (property == null) {
      property = locator.defaultProperty(violation, diagnostics);
    }
    List<Waypoint> waypoints = new ArrayList<>(events.size() + 1);
    int forks = addEvents(events, locator, waypoints, diagnostics);
    try {
      // The witness cannot name a thread whose start it has lost.
      int thread =
          violation.thread() <= forks || task.language() == Language.JAVA ? violation.thread() : 0;
      waypoints.add(new Waypoint.Target(locator.target(violation, skipped, diagnostics), thread));
    } catch (InputException e) {
      Diagnostic cause = e.diagnostic();
      diagnostics.warning(
          Code.NO_TARGET, cause.place(), cause.message() + ", so the witness has no target");
    }
    return new Witness(metadata(stamp, property, task.dataModel(), diagnostics), waypoints);
  }

  /** See {@link Witnesses#from(Witness)}. */
  public Witness relocate(Witness witness, Stamp stamp, Diagnostics diagnostics)
      throws InputException {
    Metadata earlier = witness.metadata();
    if (earlier.language() != task.language()) {
      throw new InputException(
          Code.WRONG_LANGUAGE,
          Place.NONE,
          "the witness is for " + earlier.language() + ", but the sources are " + task.language());
    }
    Property property = task.property().or(earlier::property).orElse(null);
    Index all = index();
    if (property == null) {
      property = all.locator.defaultProperty(Violation.unknown(), diagnostics);
    }
    Optional<DataModel> dataModel = task.dataModel().or(earlier::dataModel);
    Locator locator =
        dataModel.equals(task.dataModel())
            ? all.locator
            : Locator.of(task.language(), dataModel, all.sources);
    for (InputFile listed : earlier.files()) {
      SourceFile file = all.sources.named(listed.name()).orElse(null);
      if (file != null && !file.matches(listed)) {
        diagnostics.warning(
            Code.HASH_MISMATCH,
            Place.of(file.name()),
            "the witness was written for another version of this file");
      }
    }
    List<Waypoint> waypoints =
        new Relocator(all.sources, locator, witness, diagnostics).waypoints(property);
    return new Witness(metadata(stamp, property, dataModel, diagnostics), waypoints);
  }

  /**
   * Adds a waypoint for each event up to the first that is lost. Returns how many start a thread.
   */
  private static int addEvents(
      List<Counterexample.Event> events,
      Locator locator,
      List<Waypoint> waypoints,
      Diagnostics diagnostics) {
    int forks = 0;
    try {
      for (Counterexample.Event event : events) {
        if (event instanceof Counterexample.Forked fork) {
          Location call = locator.fork(fork, diagnostics);
          Optional<Waypoint.Fork> child = Optional.of(new Waypoint.Fork(++forks, fork.function()));
          waypoints.add(new Waypoint.FunctionEnter(call, child, Action.FOLLOW, fork.thread()));
        } else if (event instanceof Counterexample.ReturnedText text) {
          waypoints.add(locator.untyped(text, diagnostics));
        } else if (event instanceof Counterexample.Returned returned) {
          waypoints.add(
              new Waypoint.FunctionReturn(
                  locator.call(returned, diagnostics),
                  new Constraint.Result(returned.value()),
                  Action.FOLLOW,
                  returned.thread()));
        }
      }
    } catch (InputException e) {
      diagnostics.lostValue(e.diagnostic().place(), e.diagnostic().message());
    }
    return forks;
  }

  private Metadata metadata(
      Stamp stamp, Property property, Optional<DataModel> dataModel, Diagnostics diagnostics)
      throws InputException {
    if (task.language() == Language.C && dataModel.isEmpty()) {
      throw new InputException(
          Code.NO_DATA_MODEL, Place.NONE, "a C task needs its data model, ILP32 or LP64");
    }
    Metadata.Builder made =
        Metadata.builder(task.language())
            .uuid(stamp.uuid)
            .creationTime(stamp.time)
            .producer(stamp.producer)
            .property(property);
    dataModel.ifPresent(made::dataModel);
    return made.files(hashes(diagnostics)).build();
  }

  private List<InputFile> hashes(Diagnostics diagnostics) throws InputException {
    Sources sources = index().sources;
    sources.diagnostics().forEach(diagnostics::add);
    List<InputFile> files = new ArrayList<>();
    for (SourceFile file : sources.files()) {
      try {
        files.add(new InputFile(file.name(), Optional.of(file.hash())));
      } catch (InputException e) {
        diagnostics.add(e.diagnostic());
      }
    }
    if (files.isEmpty()) {
      throw new InputException(Code.NO_SOURCE, Place.NONE, "none of the sources can be read");
    }
    return files;
  }
}
