package io.github.witnesskit.cli.batch;

import io.github.witnesskit.Code;
import io.github.witnesskit.Diagnostic.Place;
import io.github.witnesskit.InputException;
import io.github.witnesskit.Task;
import io.github.witnesskit.Witness;
import io.github.witnesskit.io.Lines;
import io.github.witnesskit.yaml.TaskDefinition;
import io.github.witnesskit.yaml.VerifierResult;
import java.io.IOException;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * One witness of a batch, or a result folder that lacks its witness. Jobs come from the lines of a
 * file or from a directory of BenchExec's results.
 *
 * @param name the witness, or else the folder
 * @param property the user's choice among the task's
 * @param result present for a batch that is a directory
 */
public record BatchJob(
    Path name,
    Optional<Path> definitionFile,
    Optional<String> property,
    Optional<VerifierResult> result) {
  /** Where a line has a tab, only tabs separate, so that paths may hold spaces. */
  private static final Pattern TAB_FIELD = Pattern.compile("\"([^\"]++)\"|([^\\t ][^\\t]*+)");

  private static final Pattern FIELD = Pattern.compile("\"([^\"]++)\"|(\\S++)");

  /**
   * A job for each line of the form {@code TASK.yml WITNESS [PROPERTY]}.
   *
   * @param file a relative path starts in its directory
   * @param property for the lines that name none
   */
  public static List<BatchJob> ofLines(Lines lines, Path file, Optional<String> property)
      throws IOException {
    List<BatchJob> jobs = new ArrayList<>();
    for (String line = lines.next(); line != null; line = lines.next()) {
      List<String> fields = fields(line.strip());
      if (fields.isEmpty()) {
        continue;
      }
      if (fields.size() < 2 || fields.size() > 3) {
        throw bad(
            lines.place(),
            "a line must be TASK.yml WITNESS [PROPERTY]; put a path with spaces in double quotes");
      }
      try {
        Path task = file.resolveSibling(fields.get(0));
        Path witness = file.resolveSibling(fields.get(1));
        Optional<String> chosen = fields.size() == 3 ? Optional.of(fields.get(2)) : property;
        jobs.add(new BatchJob(witness, Optional.of(task), chosen, Optional.empty()));
      } catch (InvalidPathException e) {
        throw bad(lines.place(), "this is no path: " + e.getReason());
      }
    }
    if (jobs.isEmpty()) {
      throw bad(Place.of(lines.place().file()), "the batch lists no witness");
    }
    return jobs;
  }

  /** A job for each result below a directory, whose task definition is below another. */
  public static List<BatchJob> ofResults(Path directory, Path tasks, Optional<String> property)
      throws InputException {
    List<BatchJob> jobs = new ArrayList<>();
    for (VerifierResult result : VerifierResult.below(directory, tasks)) {
      Path name = result.witness().orElse(result.folder());
      jobs.add(new BatchJob(name, result.definitionFile(), property, Optional.of(result)));
    }
    if (jobs.isEmpty()) {
      throw bad(
          Place.of(directory.toString()),
          "there is no witness, and no folder that is named after a task definition");
    }
    return jobs;
  }

  /** The fields of a line, up to a comment. */
  static List<String> fields(String line) {
    List<String> fields = new ArrayList<>();
    Matcher field = (line.contains("\t") ? TAB_FIELD : FIELD).matcher(line);
    while (field.find() && !field.group().startsWith("#")) {
      String quoted = field.group(1);
      fields.add(quoted != null ? quoted : field.group(2).strip());
    }
    return fields;
  }

  private static InputException bad(Place place, String message) {
    return new InputException(Code.BAD_BATCH, place, message);
  }

  boolean hasWitness() {
    return result.isEmpty() || result.get().witness().isPresent();
  }

  TaskDefinition definition() throws InputException {
    if (result.isPresent()) {
      return result.get().definition();
    }
    return TaskDefinition.read(definitionFile.orElseThrow());
  }

  Task.Builder task(TaskDefinition definition, Witness witness) throws InputException {
    if (property.isPresent()) {
      return definition.task(property.get());
    }
    if (result.isPresent()) {
      return result.get().taskFor(witness);
    }
    return definition.taskFor(witness);
  }

  /** The property's file, as far as it is known without the witness. */
  Optional<Path> propertyFile(TaskDefinition definition) throws InputException {
    Optional<String> named = property.or(() -> result.flatMap(own -> own.propertyIn(definition)));
    if (named.isPresent()) {
      return definition.task(named.get()).build().propertyFile();
    }
    if (definition.properties().size() == 1) {
      return definition.properties().stream().findFirst();
    }
    return Optional.empty();
  }
}
