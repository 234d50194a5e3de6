package io.github.witnesskit;

import static java.util.Comparator.comparingInt;
import static java.util.Objects.requireNonNull;

import io.github.witnesskit.Diagnostic.Place;
import io.github.witnesskit.Diagnostic.Severity;
import io.github.witnesskit.io.Diagnostics;
import io.github.witnesskit.io.FileTree;
import io.github.witnesskit.io.Parallel;
import io.github.witnesskit.io.RecordCaches;
import io.github.witnesskit.lint.TaskRules;
import io.github.witnesskit.lint.ValidatorNotes;
import io.github.witnesskit.lint.WitnessRules;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Checks witnesses. Each finding has a stable code, the line of the faulty field, and what to do.
 * An instance reads each source at most once, so make a new one after the sources have changed. It
 * is safe for several threads.
 */
public final class Lint {
  /**
   * Gives the task for a witness, which may depend on that witness's language and property.
   *
   * <pre>{@code
   * Lint lint = Lint.choosing(read -> TaskDefinition.read(Path.of("Task.yml")).taskFor(read).build());
   * }</pre>
   */
  public interface Tasks {
    /** Is called once for each language and property, and never by two threads at a time. */
    Task taskFor(Witness witness) throws InputException;
  }

  private interface Rules {
    @Nullable TaskRules of(Witness witness) throws InputException;
  }

  private final Rules rules;

  private Lint(Rules rules) {
    this.rules = rules;
  }

  /** Checks structure, metadata and syntax, by the rules of the version that a witness declares. */
  public static Lint withoutSources() {
    return new Lint(witness -> null);
  }

  /**
   * Also checks the property, hashes, each location, each name, and that each value fits its call.
   *
   * @throws InputException if the task's inputs hold no source, or its property cannot be read
   */
  public static Lint of(Task task) throws InputException {
    TaskRules only = new TaskRules(task);
    return new Lint(witness -> only);
  }

  /** The same where the witness chooses the task. That it has none is a finding. */
  public static Lint choosing(Tasks tasks) {
    requireNonNull(tasks);
    Map<List<Object>, TaskRules> known = new HashMap<>();
    return new Lint(
        witness -> {
          List<Object> key = List.of(witness.metadata().language(), witness.metadata().property());
          synchronized (known) {
            if (!known.containsKey(key)) {
              known.put(key, new TaskRules(tasks.taskFor(witness)));
            }
            return known.get(key);
          }
        });
  }

  /** The findings for a file, by line. That it cannot be read at all is a finding too. */
  public List<Diagnostic> check(Path witness) {
    return check(witness, WitnessFormat.available());
  }

  /** The findings for a witness that was read, by line. */
  public List<Diagnostic> check(Reading reading) {
    Diagnostics findings = new Diagnostics(reading.findings());
    TaskRules task = null;
    try {
      task = rules.of(reading.witness());
    } catch (InputException e) {
      findings.add(e.diagnostic());
    }
    WitnessRules.check(reading, task, findings);
    ValidatorNotes.of(reading, task).forEach(findings::add);
    RecordCaches.clear();
    return findings.list().stream()
        .sorted(
            comparingInt(d -> d.place().file().isEmpty() ? Integer.MAX_VALUE : d.place().line()))
        .toList();
  }

  /** The findings for a witness that is in no file. Their places are those in the program. */
  public List<Diagnostic> check(Witness witness) {
    return check(Reading.of(witness));
  }

  /**
   * The findings for each of some files, in order. The work is spread over all cores. A directory
   * stands for each {@code .yml}, {@code .yaml} and {@code .graphml} file below it, gzipped or not,
   * except other documents such as task definitions. One without a witness is a finding, and so is
   * each folder below it that cannot be read.
   */
  public Map<Path, List<Diagnostic>> checkAll(List<Path> paths) {
    List<WitnessFormat> formats = WitnessFormat.available();
    Map<Path, FileTree> directories = new HashMap<>();
    Map<Path, List<Diagnostic>> results = new LinkedHashMap<>();
    Set<Path> files = new LinkedHashSet<>();
    for (Path path : paths) {
      if (!Files.isDirectory(path)) {
        files.add(path);
        continue;
      }
      try {
        FileTree tree = FileTree.below(path);
        directories.put(path, tree);
        files.addAll(tree.possibleWitnesses());
        tree.unreadable().forEach((folder, error) -> results.put(folder, List.of(error)));
      } catch (InputException e) {
        results.put(path, List.of(e.diagnostic()));
      }
    }
    List<Path> all = List.copyOf(files);
    int threads = Math.min(all.size(), Runtime.getRuntime().availableProcessors());
    List<List<Diagnostic>> findings = Parallel.map(all, threads, file -> check(file, formats));
    Set<Path> named = Set.copyOf(paths);
    for (int i = 0; i < all.size(); i++) {
      if (named.contains(all.get(i)) || !isOtherDocument(all.get(i), findings.get(i))) {
        results.put(all.get(i), findings.get(i));
      }
    }
    for (Path path : paths) {
      FileTree tree = directories.get(path);
      if (tree == null || !tree.unreadable().isEmpty()) {
        continue;
      }
      if (tree.possibleWitnesses().stream().noneMatch(results::containsKey)) {
        String message = "no witness is below this directory";
        results.put(
            path,
            List.of(
                new Diagnostic(
                    Severity.ERROR, Code.NOT_A_WITNESS, Place.of(path.toString()), message)));
      }
    }
    return Collections.unmodifiableMap(results);
  }

  private List<Diagnostic> check(Path witness, List<WitnessFormat> formats) {
    try {
      return check(WitnessInput.inspect(witness, formats));
    } catch (InputException e) {
      return List.of(e.diagnostic());
    }
  }

  /** An empty file, or one that has the name that SV-COMP expects, is meant to be a witness. */
  private static boolean isOtherDocument(Path file, List<Diagnostic> findings) {
    return findings.size() == 1
        && findings.get(0).kind() == Code.NOT_A_WITNESS
        && file.toFile().length() > 0
        && !String.valueOf(file.getFileName()).contains("witness.");
  }
}
