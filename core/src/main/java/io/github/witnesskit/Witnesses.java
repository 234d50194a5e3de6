package io.github.witnesskit;

import static java.util.Objects.requireNonNull;

import io.github.witnesskit.Task.Language;
import java.nio.file.Path;
import java.time.Clock;
import java.util.ArrayList;
import java.util.List;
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
  private final WitnessMaker maker;
  private final Language language;
  private final List<Counterexample.Event> events = new ArrayList<>();
  private final List<Diagnostic> inherited = new ArrayList<>();
  private final List<String> skippedPrefixes = new ArrayList<>();
  private Violation violation = Violation.unknown();
  private Producer producer = Producer.UNKNOWN;
  private @Nullable Witness earlier;

  private Witnesses(Task task) {
    maker = new WitnessMaker(task);
    language = task.language();
  }

  public static Witnesses of(Task task) {
    return new Witnesses(task);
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
    producer = counterexample.producer().orElse(Producer.UNKNOWN);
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
    maker.clock(clock);
    return this;
  }

  /** Sets the witness's UUID, which is otherwise random. */
  public Witnesses uuid(UUID uuid) {
    maker.uuid(uuid);
    return this;
  }

  /** Sends diagnostics here, in place of the {@link System.Logger} {@code io.github.witnesskit}. */
  public Witnesses onDiagnostic(Consumer<Diagnostic> listener) {
    maker.onDiagnostic(listener);
    return this;
  }

  /**
   * Does now what needs no counterexample: reads, hashes and parses the sources, and loads the
   * classes that writing needs. Optional. Call it from another thread while the verifier works, and
   * little is left for the last moment. Problems are reported when the witness is made.
   */
  public Witnesses prepare() {
    maker.prepare();
    return this;
  }

  /**
   * Locates the counterexample and returns the witness.
   *
   * @throws InputException if there can be none: the property or every source is unreadable, or a C
   *     task lacks its property or data model
   */
  public Witness build() throws InputException {
    return maker.build(draft());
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
    return maker.write(draft(), directory, formats);
  }

  private WitnessMaker.Draft draft() {
    Witness read = earlier;
    if (read == null) {
      return new WitnessMaker.Draft(
          Metadata.builder(language).producer(producer).build(),
          violation.throwable(),
          inherited,
          (resolver, metadata, diagnostics) ->
              new Witness(
                  metadata,
                  resolver.waypoints(
                      new Counterexample(events, violation), skippedPrefixes, diagnostics)));
    }
    if (!events.isEmpty() || !violation.frames().isEmpty()) {
      throw new IllegalStateException("start from a witness or from a counterexample, not both");
    }
    return new WitnessMaker.Draft(
        read.metadata(),
        List.of(),
        inherited,
        (resolver, metadata, diagnostics) ->
            new Witness(metadata, resolver.converted(read, diagnostics)));
  }
}
