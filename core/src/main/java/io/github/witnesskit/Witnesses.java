package io.github.witnesskit;

import static java.util.Objects.requireNonNull;

import io.github.witnesskit.io.Diagnostics;
import io.github.witnesskit.locate.Locating;
import java.nio.file.Path;
import java.time.Clock;
import java.time.OffsetDateTime;
import java.time.ZoneOffset;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Collects a counterexample, locates it in the task's sources, and writes the witness.
 *
 * <pre>{@code
 * Report report = Witnesses.of(task)
 *     .returned(Value.of(42), CallSite.inClass("Main", "Main.java", 12, 0))
 *     .violation(Violation.of(assertionError))
 *     .writeTo(Path.of("output"));
 * }</pre>
 *
 * <p>An instance serves one witness and one thread at a time; only {@link #prepare} may run beside
 * the other calls. Bad data never throws: it becomes a {@link Diagnostic}. A null argument does.
 */
public final class Witnesses {
  private final Task task;
  private final Locating locating;
  private final List<Counterexample.Event> events = new ArrayList<>();
  private final List<Diagnostic> inherited = new ArrayList<>();
  private final List<String> skippedPrefixes = new ArrayList<>();
  private Violation violation = Violation.unknown();
  private Optional<Producer> producer = Optional.empty();
  private Optional<UUID> uuid = Optional.empty();
  private @Nullable Witness earlier;
  private Clock clock = Clock.systemUTC();
  private Consumer<Diagnostic> listener = Witnesses::log;

  private Witnesses(Task task) {
    this.task = task;
    locating = new Locating(task);
  }

  public static Witnesses of(Task task) {
    return new Witnesses(requireNonNull(task));
  }

  /** Adds the next value that a nondet call returned. */
  public Witnesses returned(Value value, CallSite site) {
    events.add(new Counterexample.Returned(value, site, 0));
    return this;
  }

  public Witnesses violation(Violation violation) {
    this.violation = requireNonNull(violation);
    return this;
  }

  /** Adds the events of a counterexample, and takes its violation. */
  public Witnesses from(Counterexample counterexample) {
    events.addAll(counterexample.events());
    inherited.addAll(counterexample.diagnostics());
    producer = counterexample.producer();
    return violation(counterexample.violation());
  }

  /**
   * Starts from a witness, such as one that was read, in place of a counterexample. Locating it
   * fills in columns, hashes and what other formats need, and turns an assumption on the variable
   * that a nondet call assigns into that call's result. It keeps its UUID and time, and its
   * property, producer and data model unless the task has its own. A waypoint that cannot be
   * located is an error, and then there is no witness.
   */
  public Witnesses from(Witness witness) {
    earlier = requireNonNull(witness);
    return this;
  }

  /** Keeps the target out of classes whose names start like this, even if they are in the task. */
  public Witnesses skipFrames(String classNamePrefix) {
    skippedPrefixes.add(classNamePrefix.replace('/', '.'));
    return this;
  }

  /** Sets the source of the creation time. With a fixed UUID too, equal input gives equal bytes. */
  public Witnesses clock(Clock clock) {
    this.clock = requireNonNull(clock);
    return this;
  }

  /** Sets the witness's UUID, which is otherwise random. */
  public Witnesses uuid(UUID uuid) {
    this.uuid = Optional.of(uuid);
    return this;
  }

  /** Sends diagnostics here, in place of the {@link System.Logger} {@code io.github.witnesskit}. */
  public Witnesses onDiagnostic(Consumer<Diagnostic> listener) {
    this.listener = requireNonNull(listener);
    return this;
  }

  /**
   * Does now what needs no counterexample: reads, hashes and parses the sources, and loads the
   * classes that writing needs. Optional. Call it from another thread while the verifier works, and
   * little is left for the last moment. Problems are reported when the witness is made.
   */
  public Witnesses prepare() {
    locating.prepare();
    return this;
  }

  /**
   * Locates the counterexample and returns the witness.
   *
   * @throws InputException if there can be none: the property or every source is unreadable, or a C
   *     task lacks its property or data model
   */
  public Witness build() throws InputException {
    Diagnostics diagnostics = new Diagnostics(inherited);
    try {
      return locate(diagnostics);
    } finally {
      diagnostics.list().forEach(listener);
    }
  }

  /** Writes every {@linkplain WitnessFormat#available available} format into a directory. */
  public Report writeTo(Path directory) {
    return writeTo(directory, WitnessFormat.available());
  }

  /**
   * Writes a file for each format into a directory, which is created if need be. Each file appears
   * whole or not at all. If a format fails, an older file of its name is removed.
   */
  public Report writeTo(Path directory, List<? extends WitnessFormat> formats) {
    requireNonNull(directory);
    requireNonNull(formats);
    Diagnostics diagnostics = new Diagnostics(inherited);
    Map<String, Path> files = Map.of();
    try {
      Witness witness = locate(diagnostics);
      files = new WitnessOutput(directory, locating.inputs(), diagnostics).write(witness, formats);
    } catch (InputException e) {
      diagnostics.add(e.diagnostic());
    }
    Report report = new Report(files, diagnostics.list());
    report.diagnostics().forEach(listener);
    return report;
  }

  private Witness locate(Diagnostics diagnostics) throws InputException {
    if (earlier != null && (!events.isEmpty() || !violation.frames().isEmpty())) {
      throw new IllegalStateException("start from a witness or from a counterexample, not both");
    }
    Optional<Metadata> kept = Optional.ofNullable(earlier).map(Witness::metadata);
    Locating.Stamp stamp =
        new Locating.Stamp(
            uuid.or(() -> kept.flatMap(Metadata::uuid)).orElseGet(UUID::randomUUID),
            kept.flatMap(Metadata::creationTime).orElseGet(this::now),
            task.producer()
                .or(() -> kept.map(Metadata::producer))
                .or(() -> producer)
                .orElse(Producer.UNKNOWN));
    return earlier == null
        ? locating.locate(events, violation, skippedPrefixes, stamp, diagnostics)
        : locating.relocate(earlier, stamp, diagnostics);
  }

  private OffsetDateTime now() {
    return clock.instant().truncatedTo(ChronoUnit.SECONDS).atOffset(ZoneOffset.UTC);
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
