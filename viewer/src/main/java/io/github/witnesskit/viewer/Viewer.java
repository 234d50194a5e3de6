package io.github.witnesskit.viewer;

import static java.util.Objects.requireNonNull;

import io.github.witnesskit.Code;
import io.github.witnesskit.Counterexample;
import io.github.witnesskit.Diagnostic.Place;
import io.github.witnesskit.EventFile;
import io.github.witnesskit.Evidence;
import io.github.witnesskit.InputException;
import io.github.witnesskit.ReportedProof;
import io.github.witnesskit.Task;
import io.github.witnesskit.Task.Language;
import io.github.witnesskit.Witness;
import io.github.witnesskit.WitnessFormat;
import io.github.witnesskit.io.Failures;
import io.github.witnesskit.io.Utf8;
import io.github.witnesskit.smackd.SmackTrace;
import io.github.witnesskit.viewer.replayed.RunProgress;
import io.github.witnesskit.viewer.steps.Timeline;
import io.github.witnesskit.viewer.steps.Timelines;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Makes a {@link View} of a witness, a counterexample, a SMACK trace, or a file that holds one.
 * Immutable. A task needs no property or data model. Steps whose places it lacks still show,
 * without their source.
 *
 * <pre>{@code
 * Viewer.of(task).read(Path.of("witness.yml")).writePage(Path.of("witness.html"));
 * }</pre>
 *
 * <p>Each method that makes a view throws {@link InputException} if the task has no source, or is
 * in another language than what is shown.
 */
public final class Viewer {
  /**
   * Gives the task once a file's language is known.
   *
   * <pre>{@code
   * Viewer viewer = Viewer.byLanguage(language -> {
   *   Task.Builder builder = language == Task.Language.C ? Task.c() : Task.java();
   *   return builder.input(Path.of("src")).build();
   * });
   * }</pre>
   */
  public interface TaskByLanguage {
    Task task(Language language) throws InputException;

    /** The language to take events for, as they do not state theirs. */
    default Language languageOfEvents() throws InputException {
      return Language.JAVA;
    }
  }

  private final @Nullable Task task;
  private final @Nullable TaskByLanguage tasks;

  private Viewer(@Nullable Task task, @Nullable TaskByLanguage tasks) {
    this.task = task;
    this.tasks = tasks;
  }

  /** Shows each step beside its line in a task's sources. */
  public static Viewer of(Task task) {
    return new Viewer(requireNonNull(task), null);
  }

  /** The same, for files whose language is not known before they are read. */
  public static Viewer byLanguage(TaskByLanguage tasks) {
    return new Viewer(null, requireNonNull(tasks));
  }

  /** Shows the steps alone. */
  public static Viewer withoutSources() {
    return new Viewer(null, null);
  }

  /**
   * Reads a witness, a SMACK trace or an event file, told apart by their content. A witness needs
   * the module of its format at run time.
   *
   * @throws InputException if it cannot be read, or is none of them
   */
  public View read(Path file) throws InputException {
    try (InputStream in = Utf8.open(file)) {
      return new View(timeline(in, file.toString()), List.of(file));
    } catch (IOException e) {
      throw Failures.unreadable(file.toString(), e);
    }
  }

  /**
   * Reads the same from a stream, without closing it.
   *
   * @param name what the page and diagnostics call the stream
   */
  public View read(InputStream in, String name) throws InputException {
    try {
      return new View(timeline(in, name), List.of());
    } catch (IOException e) {
      throw Failures.unreadable(name, e);
    }
  }

  /** A step for each waypoint or claim. The name is what the page calls the witness. */
  public View view(Witness witness, String name) throws InputException {
    return new View(timeline(witness, name), List.of());
  }

  /** A step for each event. */
  public View view(Counterexample counterexample, String name) throws InputException {
    return new View(timeline(counterexample, name), List.of());
  }

  /**
   * A run that was made along a witness: its events among the waypoints that it passed, its
   * violation unless that is {@linkplain io.github.witnesskit.Violation#unknown unknown}, and then
   * the waypoint or claim that failed, with what the run did there.
   *
   * @param ending a sentence on how the run ended, which heads the view
   * @throws IndexOutOfBoundsException if the progress names a part that the witness lacks
   */
  public View viewAlong(
      Counterexample run, Witness witness, RunProgress progress, String ending, String name)
      throws InputException {
    Timeline timeline =
        timelines(name, witness.metadata().language())
            .ofReplay(run, witness, progress, requireNonNull(ending));
    return new View(timeline, List.of());
  }

  /**
   * The same if only a number of segments is known. After the run comes all of the first segment
   * that it did not pass.
   *
   * @param segmentsPassed may exceed the witness's number of segments, as in a cycle
   * @param ending a sentence on how the run ended, which heads the view
   * @throws IllegalArgumentException if {@code segmentsPassed} is negative
   */
  public View viewAlong(
      Counterexample run, Witness witness, int segmentsPassed, String ending, String name)
      throws InputException {
    if (segmentsPassed < 0) {
      throw new IllegalArgumentException("a run cannot pass " + segmentsPassed + " segments");
    }
    Timeline timeline =
        timelines(name, witness.metadata().language())
            .ofReplay(run, witness, segmentsPassed, requireNonNull(ending));
    return new View(timeline, List.of());
  }

  /**
   * The last execution of a trace, up to its failure.
   *
   * @throws InputException if it has no verdict
   */
  public View view(SmackTrace trace, String name) throws InputException {
    return new View(timeline(trace, name), List.of());
  }

  private Timeline timeline(InputStream stream, String name) throws IOException {
    InputStream in = Utf8.withoutBom(stream, name);
    return switch (FileKind.of(in, name)) {
      case EVENTS -> timeline(EventFile.readEither(in, name), name);
      case TRACE -> timeline(SmackTrace.read(in, name), name);
      case WITNESS ->
          timeline(WitnessFormat.read(in, name, WitnessFormat.available()).witness(), name);
    };
  }

  private Timeline timeline(Witness witness, String name) throws InputException {
    return timelines(name, witness.metadata().language()).ofWitness(witness);
  }

  private Timeline timeline(Evidence evidence, String name) throws InputException {
    Language language = languageOf(evidence);
    if (evidence instanceof ReportedProof proof) {
      return timelines(name, language).ofProof(proof);
    }
    return timelines(name, language).ofRun((Counterexample) evidence, language);
  }

  private Timeline timeline(SmackTrace trace, String name) throws InputException {
    return timelines(name, Language.C).ofTrace(trace);
  }

  /** Events do not state their language. */
  private Language languageOf(Evidence evidence) throws InputException {
    if (tasks != null) {
      return tasks.languageOfEvents();
    }
    if (task != null) {
      return task.language();
    }
    // A proof has no values to spell, so any language will do for it.
    return evidence instanceof Counterexample run ? Timelines.spellingOf(run) : Language.C;
  }

  private Timelines timelines(String name, Language language) throws InputException {
    Task chosen = tasks == null ? task : tasks.task(language);
    if (chosen != null && chosen.language() != language) {
      throw new InputException(
          Code.WRONG_LANGUAGE,
          Place.of(name),
          "this is about a program in " + language + ", but the task is in " + chosen.language());
    }
    return new Timelines(requireNonNull(name), Optional.ofNullable(chosen));
  }
}
