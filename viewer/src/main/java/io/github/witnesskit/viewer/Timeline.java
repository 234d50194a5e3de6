package io.github.witnesskit.viewer;

import io.github.witnesskit.Diagnostic;
import io.github.witnesskit.InputException;
import io.github.witnesskit.Producer;
import io.github.witnesskit.Property;
import io.github.witnesskit.Task;
import io.github.witnesskit.io.Diagnostics;
import io.github.witnesskit.resolve.Resolver;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * A counterexample of any origin, as steps beside their source. {@link Listing} and {@link Page}
 * display it. Without a task, or where the places do not fit it, the steps only lack their source.
 */
final class Timeline {
  /** A frame of the violation's stack. */
  record StackFrame(String function, SourceSpot spot) {}

  final String name;
  final Optional<Task> task;
  final Optional<Resolver> resolver;
  final Diagnostics diagnostics = new Diagnostics();
  final SourceSpots spots;
  final List<ViewStep> steps = new ArrayList<>();

  /** The stack at the failure, innermost first, if the steps have no calls to tell it. */
  final List<StackFrame> stack = new ArrayList<>();

  /** What heads the steps, such as the property and the producer. */
  final Map<String, String> facts = new LinkedHashMap<>();

  /** What went wrong, in a few words. */
  String violation = "";

  /** Whether the verifier found no violation. */
  boolean passed;

  Timeline(String name, Optional<Task> task) throws InputException {
    this.name = name;
    this.task = task;
    resolver = task.isPresent() ? Optional.of(Resolver.of(task.get())) : Optional.empty();
    resolver.ifPresent(known -> known.index().sources().diagnostics().forEach(diagnostics::add));
    spots = new SourceSpots(resolver, diagnostics);
  }

  /** What the reader lost, and where the sources do not fit. */
  List<Diagnostic> diagnostics() {
    return diagnostics.list();
  }

  /** The task's sources, whether or not a step lies in them, and its property file. */
  List<Path> taskFiles() {
    List<Path> files = new ArrayList<>();
    resolver.ifPresent(
        known -> known.index().sources().files().forEach(file -> files.add(file.path())));
    task.flatMap(Task::propertyFile).ifPresent(files::add);
    return files;
  }

  /** The task's property, if it has one. */
  Optional<Property> property() throws InputException {
    return task.isPresent() ? task.get().property() : Optional.empty();
  }

  /** Notes the property and the producer, as far as known. The task's property comes first. */
  void describe(Optional<Property> property, Optional<Producer> producer) throws InputException {
    property()
        .or(() -> property)
        .ifPresent(known -> facts.put("property", known.specification().replace('\n', ' ')));
    producer
        .map(known -> (known(known.name()) + " " + known(known.version())).strip())
        .filter(known -> !known.isEmpty())
        .ifPresent(known -> facts.put("producer", known));
  }

  private static String known(String part) {
    return part.equals(Producer.UNKNOWN.name()) ? "" : part;
  }

  /** Each step's number. Internal steps after step 3 are 3.1, 3.2 and so on, to leave no gaps. */
  List<String> numbers() {
    List<String> numbers = new ArrayList<>(steps.size());
    int major = 0;
    int minor = 0;
    for (ViewStep step : steps) {
      minor = step.internal() ? minor + 1 : 0;
      numbers.add(step.internal() ? major + "." + minor : Integer.toString(++major));
    }
    return numbers;
  }

  /** The index of the first failing step, or -1. */
  int failure() {
    for (int i = 0; i < steps.size(); i++) {
      if (steps.get(i).kind() == ViewStep.StepKind.FAILURE) {
        return i;
      }
    }
    return -1;
  }
}
