package io.github.witnesskit.write;

import static java.util.Objects.requireNonNull;

import io.github.witnesskit.Code;
import io.github.witnesskit.Counterexample;
import io.github.witnesskit.Diagnostic;
import io.github.witnesskit.InputException;
import io.github.witnesskit.Metadata;
import io.github.witnesskit.Producer;
import io.github.witnesskit.Report;
import io.github.witnesskit.Task;
import io.github.witnesskit.Waypoint;
import io.github.witnesskit.Witness;
import io.github.witnesskit.WitnessFormat;
import io.github.witnesskit.convert.Conversion;
import io.github.witnesskit.io.Diagnostics;
import io.github.witnesskit.io.RecordCaches;
import io.github.witnesskit.lint.ValidatorNotes;
import io.github.witnesskit.lint.WitnessRules;
import io.github.witnesskit.resolve.Rehearsal;
import io.github.witnesskit.resolve.Resolver;
import io.github.witnesskit.source.SourceFile;
import io.github.witnesskit.task.TaskIndex;
import io.github.witnesskit.validators.ValidatorLimit;
import io.github.witnesskit.write.WitnessOutput.OlderFile;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Clock;
import java.time.ZoneOffset;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Makes a witness of a {@link Draft}, and writes it:
 *
 * <ol>
 *   <li>{@link TaskMetadata} adds what the task says.
 *   <li>The resolver finds the places of a violation or a proof, or converts a witness.
 *   <li>Lint checks the result, so that what is written without an error has none in lint.
 *   <li>{@link WitnessOutput} writes a file for each format.
 * </ol>
 */
public final class WitnessMaker {
  private final Task task;
  private @Nullable Resolver resolver;
  private @Nullable UUID uuid;
  private Clock clock = Clock.systemUTC();
  private Consumer<Diagnostic> listener = WitnessMaker::log;

  public WitnessMaker(Task task) {
    this.task = requireNonNull(task);
  }

  public void clock(Clock clock) {
    this.clock = requireNonNull(clock);
  }

  public void uuid(UUID uuid) {
    this.uuid = requireNonNull(uuid);
  }

  public void onDiagnostic(Consumer<Diagnostic> listener) {
    this.listener = requireNonNull(listener);
  }

  /** Reads, hashes and parses the sources, and loads the classes that writing needs. */
  public void prepare() {
    try {
      TaskIndex index = resolver().index();
      for (SourceFile file : index.sources().files()) {
        ReadAhead.read(index, file);
      }
      Rehearsal.run(task.language(), WitnessFormat.available());
      rehearseResolving(index);
    } catch (InputException e) {
      // Making the witness meets the same problem, and reports it.
    }
    RecordCaches.clear();
  }

  /** The listener gets all diagnostics, and the first error is thrown. */
  public Witness build(Draft draft) throws InputException {
    Diagnostics diagnostics = new Diagnostics(draft.inherited());
    Witness witness;
    try {
      witness = make(draft, diagnostics);
    } finally {
      diagnostics.list().forEach(listener);
      RecordCaches.clear();
    }
    for (Diagnostic diagnostic : diagnostics.list()) {
      if (diagnostic.severity() == Diagnostic.Severity.ERROR) {
        throw new InputException(diagnostic);
      }
    }
    return witness;
  }

  /** As much of a witness as can be made, for a replay to complete. Nothing is reported. */
  public Witness sketch(Counterexample run) throws InputException {
    return make(new Draft.OfViolation(run, List.of()), new Diagnostics());
  }

  public Report write(Draft draft, Path directory, List<? extends WitnessFormat> formats) {
    requireNonNull(directory);
    requireNonNull(formats);
    Diagnostics diagnostics = new Diagnostics(draft.inherited());
    Map<String, Path> files = Map.of();
    try {
      Witness witness = make(draft, diagnostics);
      OlderFile older = draft instanceof Draft.OfWitness ? OlderFile.KEEP : OlderFile.REMOVE;
      files = new WitnessOutput(directory, inputs(), older, diagnostics).write(witness, formats);
      noteLimits(witness, resolver(), files, diagnostics);
    } catch (InputException e) {
      diagnostics.add(e.diagnostic());
    }
    Report report = new Report(files, diagnostics.list());
    report.diagnostics().forEach(listener);
    RecordCaches.clear();
    return report;
  }

  /**
   * Writes a witness as it is, without sources. An error of lint leaves the directory as it was.
   */
  public static Report writeAsItIs(
      Witness witness, Path directory, List<? extends WitnessFormat> formats) {
    Diagnostics diagnostics = new Diagnostics();
    Map<String, Path> files = Map.of();
    try {
      lintConversion(witness, null, diagnostics);
      files =
          new WitnessOutput(directory, List.of(), OlderFile.KEEP, diagnostics)
              .write(witness, formats);
      noteLimits(witness, null, files, diagnostics);
    } catch (InputException e) {
      diagnostics.add(e.diagnostic());
    }
    RecordCaches.clear();
    return new Report(files, diagnostics.list());
  }

  /** Resolves and checks a made-up run, and drops the result. */
  private void rehearseResolving(TaskIndex index) throws InputException {
    Diagnostics dropped = new Diagnostics();
    Metadata metadata =
        TaskMetadata.complete(
            Metadata.builder(task.language()).build(), task, index, List.of(), dropped);
    Resolver resolver = resolver().with(metadata);
    List<Waypoint> waypoints = resolver.waypoints(Rehearsal.runIn(index), List.of(), dropped);
    lintRun(new Witness(metadata, waypoints), resolver, dropped);
  }

  private Witness make(Draft draft, Diagnostics diagnostics) throws InputException {
    Witness witness;
    if (draft instanceof Draft.OfViolation violation) {
      witness = makeViolation(violation, diagnostics);
    } else if (draft instanceof Draft.OfProof proof) {
      witness = makeProof(proof, diagnostics);
    } else {
      witness = convert(((Draft.OfWitness) draft).witness(), diagnostics);
    }
    Metadata hashed =
        TaskMetadata.hashed(witness.metadata(), resolver().index().sources(), diagnostics);
    return witness.with(stamped(hashed));
  }

  private Witness makeViolation(Draft.OfViolation draft, Diagnostics diagnostics)
      throws InputException {
    Counterexample run = draft.run();
    Metadata known =
        Metadata.builder(task.language()).producer(run.producer().orElse(Producer.UNKNOWN)).build();
    Metadata metadata =
        TaskMetadata.narrowed(
            complete(known, run.violation().throwable(), diagnostics),
            run.violation(),
            diagnostics);
    Resolver resolver = resolver().with(metadata);
    Witness witness;
    ReadAhead ahead = new ReadAhead(resolver.index(), run.events());
    try (ahead) {
      witness = new Witness(metadata, resolver.waypoints(run, draft.skipped(), diagnostics));
    }
    lintRun(witness, resolver, diagnostics);
    return witness;
  }

  private Witness makeProof(Draft.OfProof draft, Diagnostics diagnostics) throws InputException {
    Producer producer = draft.proof().producer().orElse(Producer.UNKNOWN);
    Metadata known = Metadata.builder(task.language()).producer(producer).build();
    Metadata metadata = complete(known, List.of(), diagnostics);
    return new Witness(
        metadata, new ProofMaker(resolver().with(metadata), diagnostics).make(draft.proof()));
  }

  private Witness convert(Witness read, Diagnostics diagnostics) throws InputException {
    Metadata metadata =
        TaskMetadata.narrowed(complete(read.metadata(), List.of(), diagnostics), read);
    Resolver resolver = resolver().with(metadata);
    Witness witness = Conversion.of(resolver, read.with(metadata), diagnostics);
    lintConversion(witness, resolver, diagnostics);
    return witness;
  }

  private Metadata complete(Metadata known, List<String> throwable, Diagnostics diagnostics)
      throws InputException {
    return TaskMetadata.complete(known, task, resolver().index(), throwable, diagnostics);
  }

  /** A verifier's run is written in spite of lint's errors, which become part of the report. */
  private static void lintRun(Witness witness, Resolver resolver, Diagnostics diagnostics) {
    for (Diagnostic error : WitnessRules.errors(witness, resolver)) {
      if (!isExplained(error, diagnostics)) {
        diagnostics.add(error);
      }
    }
  }

  /** Resolving has said why there is no target, or one that suits another property. */
  private static boolean isExplained(Diagnostic error, Diagnostics said) {
    if (error.kind() == Code.WRONG_PLACE) {
      return said.list().stream().anyMatch(earlier -> earlier.kind() == Code.WRONG_PROPERTY);
    }
    return error.kind() == Code.NO_TARGET;
  }

  /** An error refuses a witness that was read, unless it only lacks its target. */
  private static void lintConversion(
      Witness witness, @Nullable Resolver resolver, Diagnostics diagnostics) throws InputException {
    for (Diagnostic error : WitnessRules.errors(witness, resolver)) {
      if (error.kind() != Code.NO_TARGET) {
        throw new InputException(error);
      }
      diagnostics.add(error);
    }
  }

  /** Says which validators cannot use the YAML file, if one was written. */
  private static void noteLimits(
      Witness witness,
      @Nullable Resolver resolver,
      Map<String, Path> files,
      Diagnostics diagnostics) {
    Path yaml = files.get("yaml");
    if (yaml == null) {
      return;
    }
    ValidatorNotes.ofWritten(witness, resolver).forEach(diagnostics::add);
    // A YAML witness is ASCII, so its bytes are its characters.
    if (witness.metadata().language() == Task.Language.JAVA
        && sizeOf(yaml) > ValidatorLimit.JLISA_WIT_CHARS) {
      diagnostics.add(ValidatorLimit.LONG_FILE.at(Diagnostic.Place.of(yaml.toString())));
    }
  }

  private static long sizeOf(Path file) {
    try {
      return Files.size(file);
    } catch (IOException e) {
      return 0; // It was written, and a note is not worth an error.
    }
  }

  private Metadata stamped(Metadata known) {
    Metadata.Builder stamped = known.toBuilder();
    if (uuid != null) {
      stamped.uuid(uuid);
    } else if (known.uuid().isEmpty()) {
      stamped.uuid(UUID.randomUUID());
    }
    if (known.creationTime().isEmpty()) {
      stamped.creationTime(
          clock.instant().truncatedTo(ChronoUnit.SECONDS).atOffset(ZoneOffset.UTC));
    }
    return stamped.build();
  }

  private synchronized Resolver resolver() throws InputException {
    if (resolver == null) {
      resolver = Resolver.of(task);
    }
    return resolver;
  }

  /** Every file that the task consists of. */
  private List<Path> inputs() throws InputException {
    List<Path> inputs = new ArrayList<>();
    for (SourceFile file : resolver().index().sources().files()) {
      inputs.add(file.path());
    }
    task.propertyFile().ifPresent(inputs::add);
    return inputs;
  }

  private static void log(Diagnostic diagnostic) {
    System.Logger.Level level =
        switch (diagnostic.severity()) {
          case NOTE -> System.Logger.Level.INFO;
          case WARNING -> System.Logger.Level.WARNING;
          case ERROR -> System.Logger.Level.ERROR;
        };
    System.getLogger("io.github.witnesskit").log(level, diagnostic);
  }
}
