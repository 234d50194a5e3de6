package io.github.witnesskit;

import static java.util.Objects.requireNonNull;

import io.github.witnesskit.io.Diagnostics;
import io.github.witnesskit.resolve.Rehearsal;
import io.github.witnesskit.resolve.Resolver;
import io.github.witnesskit.source.SourceFile;
import io.github.witnesskit.source.SourceIndex;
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

/** What each way to a witness shares: its task and sources, its settings, and the writing. */
final class WitnessMaker {
  /** Resolves a witness's content. */
  interface Content {
    Witness resolve(Resolver resolver, Metadata metadata, Diagnostics diagnostics)
        throws InputException;
  }

  /**
   * A witness that is still to be made.
   *
   * @param known the metadata that does not come from the task
   * @param throwable see {@link Violation#throwable}
   * @param inherited what reading the input has reported
   * @param afterRun whether it is the result of a verifier's run, and no conversion
   */
  record Draft(
      Metadata known,
      List<String> throwable,
      List<Diagnostic> inherited,
      boolean afterRun,
      Content content) {
    static Draft ofRun(
        Metadata known, List<String> throwable, List<Diagnostic> inherited, Content content) {
      return new Draft(known, throwable, inherited, true, content);
    }
  }

  private static final int JLISA_WIT_CHARS = 3 << 20;

  private final Task task;
  private @Nullable Resolver resolver;
  private @Nullable UUID uuid;
  private Clock clock = Clock.systemUTC();
  private Consumer<Diagnostic> listener = WitnessMaker::log;

  WitnessMaker(Task task) {
    this.task = requireNonNull(task);
  }

  void clock(Clock clock) {
    this.clock = requireNonNull(clock);
  }

  void uuid(UUID uuid) {
    this.uuid = requireNonNull(uuid);
  }

  void onDiagnostic(Consumer<Diagnostic> listener) {
    this.listener = requireNonNull(listener);
  }

  /** See {@link Witnesses#prepare}. */
  void prepare() {
    try {
      SourceIndex index = resolver().index();
      for (SourceFile file : index.sources().files()) {
        ReadAhead.read(index, file);
      }
      Rehearsal.run(task.language(), WitnessFormat.available());
      rehearseResolving(index);
    } catch (InputException e) {
      // Making the witness meets the same problem, and reports it.
    }
  }

  Witness build(Draft draft) throws InputException {
    Diagnostics diagnostics = new Diagnostics(draft.inherited);
    try {
      return make(draft, diagnostics);
    } finally {
      diagnostics.list().forEach(listener);
    }
  }

  Report write(Draft draft, Path directory, List<? extends WitnessFormat> formats) {
    requireNonNull(directory);
    requireNonNull(formats);
    Diagnostics diagnostics = new Diagnostics(draft.inherited);
    Map<String, Path> files = Map.of();
    try {
      Witness witness = make(draft, diagnostics);
      files =
          new WitnessOutput(directory, inputs(), draft.afterRun, diagnostics)
              .write(witness, formats);
      noteSize(files.get("yaml"), diagnostics);
    } catch (InputException e) {
      diagnostics.add(e.diagnostic());
    }
    Report report = new Report(files, diagnostics.list());
    report.diagnostics().forEach(listener);
    return report;
  }

  /** Resolves and checks a made-up run, and drops the result. */
  private void rehearseResolving(SourceIndex index) throws InputException {
    Diagnostics dropped = new Diagnostics();
    Metadata metadata =
        TaskMetadata.complete(
            Metadata.builder(task.language()).build(), task, index, List.of(), dropped);
    Resolver resolver = resolver().with(metadata);
    List<Waypoint> waypoints = resolver.waypoints(Rehearsal.runIn(index), List.of(), dropped);
    SelfCheck.ofRun(new Witness(metadata, waypoints), resolver, dropped);
  }

  private Witness make(Draft draft, Diagnostics diagnostics) throws InputException {
    SourceIndex index = resolver().index();
    Metadata metadata =
        TaskMetadata.complete(draft.known, task, index, draft.throwable, diagnostics);
    Resolver resolver = resolver().with(metadata);
    Witness witness = draft.content.resolve(resolver, metadata, diagnostics);
    if (draft.afterRun) {
      SelfCheck.ofRun(witness, resolver, diagnostics);
    } else {
      SelfCheck.ofConversion(witness, resolver, diagnostics);
    }
    return witness.with(stamped(TaskMetadata.hashed(metadata, index.sources(), diagnostics)));
  }

  /** A YAML witness is ASCII, so its bytes are its characters. */
  private void noteSize(@Nullable Path yaml, Diagnostics diagnostics) {
    if (yaml != null && task.language() == Task.Language.JAVA && sizeOf(yaml) > JLISA_WIT_CHARS) {
      diagnostics.note(
          Code.VALIDATOR_LIMIT,
          Diagnostic.Place.of(yaml.toString()),
          "JLiSA-Wit reads no witness of more than " + JLISA_WIT_CHARS + " characters");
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
    if (uuid != null || known.uuid().isEmpty()) {
      stamped.uuid(uuid == null ? UUID.randomUUID() : uuid);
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
