package io.github.witnesskit.viewer.steps;

import io.github.witnesskit.Diagnostic;
import io.github.witnesskit.InputException;
import io.github.witnesskit.Producer;
import io.github.witnesskit.Property;
import io.github.witnesskit.Task;
import io.github.witnesskit.io.Diagnostics;
import io.github.witnesskit.resolve.Resolver;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;

/**
 * A run or a witness of any origin, as steps beside their source. This package fills it, and the
 * listing, the page and SARIF only read it. Without a task, or where the places do not fit it, the
 * steps only lack their source.
 */
public final class Timeline {
  /** What the steps amount to. */
  public enum Heading {
    VIOLATION("violation"),
    PASSED("no violation"),
    /** Events that do not say how they end. */
    RUN("run"),
    CORRECTNESS("correctness witness"),
    REPLAY("replay");

    public final String label;

    Heading(String label) {
      this.label = label;
    }
  }

  /** A line of the head. */
  public record HeadFact(String name, String text) {}

  /** A frame of the violation's stack. */
  public record StackFrame(String function, SourceSpot spot) {}

  /**
   * Where a replayed run and its witness part.
   *
   * @param lead the words before the place, such as {@code the run left the witness at}
   * @param step the index of the first step that tells of it. All later ones do too
   */
  public record Departure(String lead, int step) {}

  final String name;
  final Optional<Task> task;
  final Optional<Resolver> resolver;
  final Diagnostics diagnostics = new Diagnostics();
  final SourceSpots spots;
  final FunctionNames functions;
  final List<ViewStep> steps = new ArrayList<>();

  /** The stack at the failure, innermost first, if the steps have no calls to tell it. */
  final List<StackFrame> stack = new ArrayList<>();

  /** What heads the steps, such as the property and the producer. */
  final List<HeadFact> facts = new ArrayList<>();

  Heading heading = Heading.VIOLATION;

  /** What follows the heading, such as what went wrong. */
  String summary = "";

  /** That of the witness, or else of the task. */
  Optional<Property> property = Optional.empty();

  Optional<Departure> departure = Optional.empty();

  Timeline(String name, Optional<Task> task) throws InputException {
    this.name = name;
    this.task = task;
    resolver = task.isPresent() ? Optional.of(Resolver.of(task.get())) : Optional.empty();
    resolver.ifPresent(known -> known.index().sources().diagnostics().forEach(diagnostics::add));
    spots = new SourceSpots(resolver, diagnostics);
    functions = new FunctionNames(resolver);
  }

  public String name() {
    return name;
  }

  public Optional<Task> task() {
    return task;
  }

  public Heading heading() {
    return heading;
  }

  public String summary() {
    return summary;
  }

  public Optional<Property> property() {
    return property;
  }

  public Optional<Departure> departure() {
    return departure;
  }

  public List<HeadFact> facts() {
    return Collections.unmodifiableList(facts);
  }

  public List<ViewStep> steps() {
    return Collections.unmodifiableList(steps);
  }

  public List<StackFrame> stack() {
    return Collections.unmodifiableList(stack);
  }

  /** What the reader lost, and where the sources do not fit. */
  public List<Diagnostic> diagnostics() {
    return diagnostics.list();
  }

  /** The task's sources, whether or not a step lies in them, and its property file. */
  public List<Path> taskFiles() {
    List<Path> files = new ArrayList<>();
    resolver.ifPresent(
        known -> known.index().sources().files().forEach(file -> files.add(file.path())));
    task.flatMap(Task::propertyFile).ifPresent(files::add);
    return files;
  }

  void fact(String name, String text) {
    facts.add(new HeadFact(name, text));
  }

  /** Notes the property and the producer, as far as known. */
  void describe(Optional<Property> stated, Optional<Producer> producer) throws InputException {
    property = stated;
    if (property.isEmpty() && task.isPresent()) {
      property = task.get().property();
    }
    property.ifPresent(known -> fact("property", ShownText.oneLine(known.specification())));
    producer
        .map(known -> (known(known.name()) + " " + known(known.version())).strip())
        .filter(known -> !known.isEmpty())
        .ifPresent(known -> fact("producer", known));
  }

  private static String known(String part) {
    return part.equals(Producer.UNKNOWN.name()) ? "" : part;
  }

  /** Each step's number. Internal steps after step 3 are 3.1, 3.2 and so on, to leave no gaps. */
  public List<String> numbers() {
    List<String> numbers = new ArrayList<>(steps.size());
    int major = 0;
    int minor = 0;
    for (ViewStep step : steps) {
      if (step.internal()) {
        minor++;
        numbers.add(major + "." + minor);
      } else {
        major++;
        minor = 0;
        numbers.add(Integer.toString(major));
      }
    }
    return numbers;
  }

  /** Where the property is violated: at one step, at the two of a race, or at none. */
  public List<ViewStep> failures() {
    return steps.stream().filter(ViewStep::fails).toList();
  }
}
